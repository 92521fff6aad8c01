"""The round's third step: every pilot tests piloting (pilotage), then all ships fly at once."""

from tabard.rules import Act, Form, Line, Mark, Number, Plan, Play, Subject, forms, say, word
from tabard.systems.starwars.resolution import D20, PlannedTest, RolledTest
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import Pose
from tabard.systems.starwars.space.crews import piloting_score
from tabard.systems.starwars.space.movement import Course, arrival
from tabard.systems.starwars.space.ships import Gun, Ship
from tabard.systems.starwars.space.state import (
    ShipRound,
    active_ships,
    update_ship_round,
)


class SpaceSetup(Form):
    """The form that the GM fills in to set up a space combat."""

    near_ground: bool = forms.switch()
    show_structure: bool = forms.switch()


def plan_piloting(act: Act) -> Plan:
    """Plan every pilot's test, and the flight of all ships that follows."""
    ships = active_ships(act.world, act.encounter)
    for ship in ships:
        _require_formulas(act, ship)
    tests = [(ship, _plan_pilot_test(act, ship)) for ship in ships]

    def resolve(play: Play) -> None:
        results = [(ship, test.roll(play)) for ship, test in tests]
        results.sort(key=lambda pair: -_rank(pair[1]))
        play.tell(
            say("piloting.title", round=act.encounter.round),
            *(_result_line(ship, result) for ship, result in results),
            marks=[Mark("label", s, text=say("note.failed")) for s, r in results if not r.success],
        )
        play.happened("ships.flew")
        for ship, result in results:
            _fly(play, ship, result)
        if not SpaceSetup.read(act.encounter.values).near_ground:
            drift = Course(distance=play.settings(HouseRules).drift)
            for ship in play.fighters(act.encounter, Ship):
                if ship.read(Ship).status == "disabled":
                    _move_along(play, ship, drift)

    return Plan(resolve, tests[0][1].chance if len(tests) == 1 else None)


def _require_formulas(act: Act, ship: Subject) -> None:
    """Refuse a ship's invalid formulas now, while the GM can be told.

    Later, an NPC's shot or armour would be dropped in silence.
    """
    sheet = ship.read(Ship)
    for formula in (sheet.armour_die, *(gun.damage for gun in sheet.items(Gun))):
        act.world.check_formula(formula, ship)


def _plan_pilot_test(act: Act, ship: Subject) -> PlannedTest:
    def figure(key: str, value: Number | int, *, signed: bool = False) -> Number:
        label = word(f"figure.{key}_of", name=ship.mention)
        return act.number(f"{key} {ship.token_id}", value, label=label, signed=signed)

    score = figure("score", piloting_score(act.world, ship))
    difficulty = figure("difficulty", ship.recall(ShipRound).difficulty, signed=True)
    die = act.die(f"die {ship.token_id}", D20, label=word("figure.die_of", name=ship.mention))
    return PlannedTest(die, [score], difficulty)


def _rank(result: RolledTest) -> int:
    """Return a pilot's place in the order of action, the highest first.

    A natural 20 may leave a margin, and still comes after every success.
    """
    return result.margin.value if result.success else min(result.margin.value, -1)


def _result_line(ship: Subject, result: RolledTest) -> Line:
    figures = [result.face.called("die"), result.score.called("score")]
    if result.difficulty.value or result.difficulty.overridden:
        figures.insert(1, result.difficulty.called("difficulty", signed=True))
    text = say("piloting.line", ship=ship, verdict=result.verdict)
    return Line(text, figures, "good" if result.success else "bad", ship.listing)


def _fly(play: Play, ship: Subject, result: RolledTest) -> None:
    declared = ship.recall(ShipRound)
    course, action = declared.course or Course(), declared.action
    if action == "pending" and not result.success:
        action = "failed"
    elif action == "pending" and declared.intent == "manoeuvre":
        course, action = course.manoeuvred(play), "taken"
    origin = Pose.of(ship).point
    update_ship_round(
        play, ship, origin=origin, margin=result.margin, rank=_rank(result), action=action
    )
    _move_along(play, ship, course)


def _move_along(play: Play, ship: Subject, course: Course) -> None:
    end = arrival(play, ship, course)
    play.move(ship, *play.reachable(ship, *end.point), end.facing)
