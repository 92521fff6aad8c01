"""Personal combat (combat): four phases a round, and one action for each character in each."""

from tabard.rules import (
    Act,
    Board,
    Encounter,
    Fight,
    Line,
    Model,
    Phase,
    Plan,
    Play,
    Subject,
    World,
    say,
)
from tabard.systems.starwars.characters import Character
from tabard.systems.starwars.gear import Power, Weapon
from tabard.systems.starwars.sides import Annals, Strength, standing, victory

LIFE = Strength(Character, "life")


class LastAction(Model):
    round: int = 0
    phase: str | None = None


def require_action(act: Act) -> None:
    if act.within and _has_acted(act.subject, act.within):
        raise act.refusal("already_acted", name=act.subject.name)


def spend_action(play: Play, act: Act) -> None:
    if act.within:
        play.remember(act.subject, LastAction(round=act.within.round, phase=act.within.phase))


def _has_acted(who: Subject, encounter: Encounter) -> bool:
    return who.recall(LastAction) == LastAction(round=encounter.round, phase=encounter.phase)


def _begin(act: Act) -> Plan:
    if sum(not one.is_out for one in LIFE.fighters(act.world, act.encounter)) < 2:
        raise act.refusal("alone")
    return Plan()


def _watch(play: Play, encounter: Encounter) -> None:
    """A fight within one team goes on until one of its members is left."""
    if play.prompts(encounter):
        return
    fighters = LIFE.fighters(play, encounter)
    teams = {team for totals in encounter.recall(Annals).rounds for team in totals}
    able = [one for one in fighters if not one.is_out]
    if len(teams | {one.team for one in fighters}) > 1:
        if len(standing(fighters)) < 2:
            LIFE.finish(play, encounter, victory(play, fighters))
    elif len(able) < 2:
        LIFE.finish(
            play, encounter, say("last_standing", who=able[0]) if able else say("no_victor")
        )


def _board(world: World, encounter: Encounter) -> Board:
    fighters = LIFE.fighters(world, encounter)
    notes = {one.place.id: _note(one, encounter) for one in fighters}
    acting = {one.place.id for one in fighters if _may_act(one, encounter)}
    return Board(LIFE.sides(world, fighters), notes, acting, chart=LIFE.chart(world, encounter))


def _may_act(who: Subject, encounter: Encounter) -> bool:
    """Whoever has no power, or no weapon to shoot, is not called on in that phase."""
    sheet = who.read(Character)
    equipped = {
        "powers": bool(sheet.items(Power)),
        "projectiles": any(weapon.kind == "ranged" for weapon in sheet.items(Weapon)),
    }
    fit = encounter.running and equipped.get(encounter.phase or "", True)
    return fit and not _has_acted(who, encounter)


def _note(who: Subject, encounter: Encounter) -> Line:
    sheet = who.read(Character)
    if encounter.running and not who.is_out and _has_acted(who, encounter):
        return Line(say("has_acted"))
    secret = () if sheet.is_out else who.gauge(sheet.life).secret
    return Line(say("plain", text=sheet.state), secret=secret)


COMBAT = Fight(
    "combat",
    (
        Phase("powers", enter=LIFE.record, moves=False),
        Phase("projectiles", moves=False),
        Phase("melee", moves=False),
        Phase("movement"),
    ),
    sheets=(Character,),
    begin=_begin,
    watch=_watch,
    conclude=LIFE.stop,
    board=_board,
)
