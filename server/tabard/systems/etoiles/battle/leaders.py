"""Phase 3: the leaders (meneurs) of engaged units duel."""

from fractions import Fraction
from typing import NamedTuple

from tabard.rules import (
    Act,
    Encounter,
    Line,
    Mark,
    Number,
    Plan,
    Play,
    Refusal,
    Saying,
    Subject,
    action,
    combine,
    say,
)
from tabard.systems.etoiles import trials
from tabard.systems.etoiles.battle.armies import Battlefield, Troop
from tabard.systems.etoiles.battle.memory import Duel
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.labels import label_for
from tabard.systems.etoiles.trials import Trial
from tabard.systems.etoiles.units import Unit


class Duellist(NamedTuple):
    troop: Troop
    leader: Subject
    characteristic: Characteristic
    threshold: Number


class Pairing(NamedTuple):
    duel: Duel
    first: Duellist
    second: Duellist


def pair_off(play: Play, encounter: Encounter) -> None:
    """In the order of the engagements. A leader duels once a round."""
    field, duels, busy = Battlefield(play, encounter), [], set[str]()
    for attacker, defender in field.engagements:
        one, other = field.leader(attacker), field.leader(defender)
        if one and other and len({one.actor.id, other.actor.id} - busy) == 2:
            leaders = one.actor.id, other.actor.id
            duels.append(Duel(units=(attacker.id, defender.id), leaders=leaders))
            busy.update(leaders)
    field.update_round(play, duels=tuple(duels))


def resume(play: Play, encounter: Encounter) -> bool:
    """A leader who falls meanwhile, in a fight played out on the map, loses."""
    field = Battlefield(play, encounter)
    for duel in field.round.duels:
        if not duel.settled and len(left := _duellists(field, duel)) < 2:
            line = _settle(play, field, duel, left[0] if left else None)
            play.tell(say("duel.title"), line)
            return True
    if not pairings(field):
        play.proceed(encounter)
    return False


def _duellists(field: Battlefield, duel: Duel) -> list[Duellist]:
    """Those still able, each with the better of FOR and AGI."""
    found = []
    for id, actor in zip(duel.units, duel.leaders, strict=True):
        troop = field.troops.get(id)
        leader = field.leader(troop) if troop and troop.stands else None
        if troop and leader and leader.actor.id == actor:
            sheet = leader.read(Character)
            best: Characteristic = "force" if sheet.force >= sheet.agility else "agility"
            skill = field.rules.skill_bonus * bool(sheet.skills("duels"))
            threshold = leader.number(field.rules.test_base + sheet.rank(best) + skill)
            found.append(Duellist(troop, leader, best, threshold))
    return found


def pairings(field: Battlefield) -> list[Pairing]:
    """The duels still to be fought."""
    waiting = ((duel, _duellists(field, duel)) for duel in field.round.duels if not duel.settled)
    return [Pairing(duel, *both) for duel, both in waiting if len(both) == 2]


def percent_to_win(field: Battlefield, one: Duellist, other: Duellist) -> Number:
    def percent(mine: int, theirs: int) -> int:
        return round(100 * trials.chance_to_win(field.rules.test_dice, mine, theirs))

    return combine(percent, one.threshold, other.threshold)


def _settle(play: Play, field: Battlefield, duel: Duel, winner: Duellist | None) -> Line:
    play.happened("battle.duel_settled")
    settled = duel.model_copy(update={"settled": True, "winner": winner and winner.troop.id})
    duels = tuple(settled if one == duel else one for one in field.round.duels)
    field.update_round(play, duels=duels)
    if winner is None:
        return Line(say("duel.tied"))
    unit, bonus = winner.troop.subject, field.rules.duel_bonus
    return Line(say("duel.won", who=winner.leader, unit=unit, bonus=bonus), tone="good")


def roll_duels(act: Act) -> Plan:
    field = Battlefield(act.world, act.encounter)

    def trial(one: Duellist) -> Trial:
        id, who, count = one.troop.id, one.leader, field.rules.test_dice
        threshold = act.number(f"threshold {id}", one.threshold, label=label_for("threshold", who))
        die = act.die(f"dice {id}", f"{count}d{trials.SIDES}", label=label_for("roll", who))
        return Trial(who, one.characteristic, threshold, die, count)

    bouts = [(pair, trial(pair.first), trial(pair.second)) for pair in pairings(field)]

    def resolve(play: Play) -> None:
        for (duel, first, second), *both in bouts:
            results = [one.roll(play) for one in both]
            best = trials.winner(*results)
            winner = None if best is None else first if best is results[0] else second
            play.tell(
                say("duel.between", who=first.leader, rival=second.leader),
                *(line for result in results for line in result.lines()),
                _settle(play, field, duel, winner),
                marks=[Mark("clash", first.troop.subject, second.troop.subject)],
            )

    lone: Fraction | None = bouts[0][1].chance_against(bouts[0][2]) if len(bouts) == 1 else None
    return Plan(resolve, lone)


@action("name_winner", glyph="star", sheets=(Unit,), encounter="battle", gm_only=True, at_once=True)
def name_winner(act: Act) -> Plan:
    """The GM selects the unit whose leader won the fight that was played out."""
    field = Battlefield(act.world, act.encounter)
    for duel, *both in pairings(field):
        for one in both:
            if one.troop.id == act.subject.place.id:
                title = say("duel.between", who=both[0].leader, rival=both[1].leader)
                return _named(field, duel, one, title)
    raise Refusal("subject_unfit", name=act.subject.name)


def _named(field: Battlefield, duel: Duel, winner: Duellist, title: Saying) -> Plan:
    return Plan(
        lambda play: play.tell(title, say("duel.named"), _settle(play, field, duel, winner))
    )


def influence(field: Battlefield, troop: Troop) -> int:
    """What its leader adds to its rolls this round. One who had no duel is unopposed."""
    duels = field.round.duels
    if any(duel.winner == troop.id for duel in duels):
        return field.rules.duel_bonus
    if any(troop.sheet.leader in duel.leaders for duel in duels) or not field.leader(troop):
        return 0
    return field.rules.leader_bonus
