"""The round's third step: every pilot tests piloting (pilotage), then all ships fly at once."""

from tabard.rules import Act, Form, Line, Mark, Number, Plan, Play, Subject, forms, say, word
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space.bearings import Pose
from tabard.systems.starwars.space.courses import Course, arrival
from tabard.systems.starwars.space.crews import pilot, post_terms
from tabard.systems.starwars.space.ships import Gun, Ship
from tabard.systems.starwars.space.sorties import STRUCTURE, Sortie, active_ships, amend
from tabard.systems.starwars.trials import D20, Result, Trial, score_of


class Surroundings(Form):
    near_ground: bool = forms.switch()
    show_structure: bool = forms.switch()


def plan_piloting(act: Act) -> Plan:
    ships = active_ships(act.world, act.encounter)
    for ship in ships:
        _require_formulas(act, ship)
    trials = [(ship, _trial(act, ship)) for ship in ships]

    def resolve(play: Play) -> None:
        results = [(ship, trial.roll(play)) for ship, trial in trials]
        results.sort(key=lambda pair: -_rank(pair[1]))
        play.tell(
            say("piloting.title", round=act.encounter.round),
            *(_line(ship, result) for ship, result in results),
            marks=[Mark("label", s, text=say("note.failed")) for s, r in results if not r.success],
        )
        play.happened("ships.flew")
        for ship, result in results:
            _fly(play, ship, result)
        if not Surroundings.read(act.encounter.values).near_ground:
            drift = Course(distance=play.settings(HouseRules).drift)
            for ship in STRUCTURE.fighters(play, act.encounter):
                if ship.read(Ship).status == "disabled":
                    _follow(play, ship, drift)

    return Plan(resolve, trials[0][1].chance if len(trials) == 1 else None)


def _require_formulas(act: Act, ship: Subject) -> None:
    """Now, while the GM can be told: an NPC's shot or armour would later be dropped in silence."""
    sheet = ship.read(Ship)
    for formula in (sheet.armour_die, *(gun.damage for gun in sheet.items(Gun))):
        act.world.formula(formula, ship)


def _trial(act: Act, ship: Subject) -> Trial:
    def figure(key: str, value: Number | int, *, signed: bool = False) -> Number:
        label = word(f"figure.{key}_of", name=ship.mention)
        return act.number(f"{key} {ship.place.id}", value, label=label, signed=signed)

    score = figure("score", score_of(post_terms(pilot(act.world, ship), "piloting")))
    difficulty = figure("difficulty", ship.recall(Sortie).difficulty, signed=True)
    die = act.die(f"die {ship.place.id}", D20, label=word("figure.die_of", name=ship.mention))
    return Trial(die, [score], difficulty)


def _rank(result: Result) -> int:
    """A natural 20 may leave a margin, and still comes after every success."""
    return result.margin.value if result.success else min(result.margin.value, -1)


def _line(ship: Subject, result: Result) -> Line:
    figures = [result.face.called("die"), result.score.called("score")]
    if result.difficulty.value or result.difficulty.overridden:
        figures.insert(1, result.difficulty.called("difficulty", signed=True))
    text = say("piloting.line", ship=ship, verdict=result.verdict)
    return Line(text, figures, "good" if result.success else "bad", ship.listing)


def _fly(play: Play, ship: Subject, result: Result) -> None:
    declared = ship.recall(Sortie)
    course, action = declared.course or Course(), declared.action
    if action == "pending" and not result.success:
        action = "failed"
    elif action == "pending" and declared.intent == "manoeuvre":
        course, action = course.times(play.settings(HouseRules).manoeuvre_factor), "taken"
    origin = Pose.of(ship).point
    amend(play, ship, origin=origin, margin=result.margin, rank=_rank(result), action=action)
    _follow(play, ship, course)


def _follow(play: Play, ship: Subject, course: Course) -> None:
    end = arrival(play, ship, course)
    play.move(ship, *play.reachable(ship, *end.point), end.facing)
