"""Phase 3: the leaders (meneurs) of engaged units duel."""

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
    Subject,
    action,
    combine,
    say,
)
from tabard.systems.etoiles import resolution
from tabard.systems.etoiles.battle.battlefield import Battle, Troop
from tabard.systems.etoiles.battle.state import Duel
from tabard.systems.etoiles.characteristics import Characteristic
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.figure_labels import label_for
from tabard.systems.etoiles.resolution import PlannedTest
from tabard.systems.etoiles.units import UnitSheet


class Duellist(NamedTuple):
    """A unit's leader in a duel, with the characteristic and the threshold that they test."""

    troop: Troop
    leader: Subject
    characteristic: Characteristic
    threshold: Number


class Pairing(NamedTuple):
    """A duel still to be fought, and its two duellists."""

    duel: Duel
    first: Duellist
    second: Duellist


def pair_off(play: Play, encounter: Encounter) -> None:
    """Pair the leaders of engaged units, in the order of the engagements.

    Each duels once a round.
    """
    battle, duels, busy = Battle(play, encounter), [], set[str]()
    for attacker, defender in battle.engagements:
        first, second = battle.leader(attacker), battle.leader(defender)
        if first and second and len({first.actor_id, second.actor_id} - busy) == 2:
            leaders = first.actor_id, second.actor_id
            duels.append(Duel(units=(attacker.id, defender.id), leaders=leaders))
            busy.update(leaders)
    battle.update_round(play, duels=tuple(duels))


def resume(play: Play, encounter: Encounter) -> bool:
    """Settle any duel that has lost a duellist, and move on if none is left to fight.

    A leader who falls meanwhile, in a fight played out on the map, loses.
    """
    battle = Battle(play, encounter)
    for duel in battle.round.duels:
        if not duel.settled and len(left := _duellists(battle, duel)) < 2:
            line = _settle(play, battle, duel, left[0] if left else None)
            play.tell(say("duel.title"), line)
            return True
    if not pairings(battle):
        play.proceed(encounter)
    return False


def _duellists(battle: Battle, duel: Duel) -> list[Duellist]:
    """List a duel's leaders who are still able, each with the better of FOR and AGI."""
    found = []
    for id, actor in zip(duel.units, duel.leaders, strict=True):
        troop = battle.troops.get(id)
        leader = battle.leader(troop) if troop and troop.is_standing else None
        if troop and leader and leader.actor_id == actor:
            sheet = leader.read(Character)
            best: Characteristic = "force" if sheet.force >= sheet.agility else "agility"
            skill = battle.rules.skill_bonus * bool(sheet.skills("duels"))
            threshold = leader.number(battle.rules.test_base + sheet.rank(best) + skill)
            found.append(Duellist(troop, leader, best, threshold))
    return found


def pairings(battle: Battle) -> list[Pairing]:
    """List the duels still to be fought."""
    waiting = ((duel, _duellists(battle, duel)) for duel in battle.round.duels if not duel.settled)
    return [Pairing(duel, *both) for duel, both in waiting if len(both) == 2]


def percent_to_win(battle: Battle, duellist: Duellist, other: Duellist) -> Number:
    def percent(mine: int, theirs: int) -> int:
        return round(100 * resolution.chance_to_win(battle.rules.test_dice, mine, theirs))

    return combine(percent, duellist.threshold, other.threshold)


def _settle(play: Play, battle: Battle, duel: Duel, winner: Duellist | None) -> Line:
    play.happened("battle.duel_settled")
    settled = duel.model_copy(update={"settled": True, "winner": winner and winner.troop.id})
    duels = tuple(settled if known == duel else known for known in battle.round.duels)
    battle.update_round(play, duels=duels)
    if winner is None:
        return Line(say("duel.tied"))
    unit, bonus = winner.troop.subject, battle.rules.duel_bonus
    return Line(say("duel.won", who=winner.leader, unit=unit, bonus=bonus), tone="good")


def roll_duels(act: Act) -> Plan:
    """Plan the opposed tests of all the duels still to be fought."""
    battle = Battle(act.world, act.encounter)

    def plan_test(duellist: Duellist) -> PlannedTest:
        id, who, count = duellist.troop.id, duellist.leader, battle.rules.test_dice
        threshold = act.number(
            f"threshold {id}", duellist.threshold, label=label_for("threshold", who)
        )
        die = act.die(f"dice {id}", f"{count}d{resolution.SIDES}", label=label_for("roll", who))
        return PlannedTest(who, duellist.characteristic, threshold, die, count)

    bouts = [(pair, plan_test(pair.first), plan_test(pair.second)) for pair in pairings(battle)]

    def resolve(play: Play) -> None:
        for (duel, first, second), *both in bouts:
            results = [test.roll(play) for test in both]
            best = resolution.winner(*results)
            winner = None if best is None else first if best is results[0] else second
            play.tell(
                say("duel.between", who=first.leader, rival=second.leader),
                *(line for result in results for line in result.lines()),
                _settle(play, battle, duel, winner),
                marks=[Mark("clash", first.troop.subject, second.troop.subject)],
            )

    lone = bouts[0][1].chance_against(bouts[0][2]) if len(bouts) == 1 else None
    return Plan(resolve, lone)


@action(
    "name_winner", glyph="star", sheets=(UnitSheet,), encounter="battle", gm_only=True, at_once=True
)
def name_winner(act: Act) -> Plan:
    """Settle a duel that was played out, for the leader of the unit that the GM selects."""
    battle = Battle(act.world, act.encounter)
    found = [
        (pair, duellist)
        for pair in pairings(battle)
        for duellist in (pair.first, pair.second)
        if duellist.troop.id == act.subject.token_id
    ]
    if not found:
        raise Refusal("subject_unfit", name=act.subject.name)
    (duel, first, second), winner = found[0]
    title = say("duel.between", who=first.leader, rival=second.leader)
    return Plan(
        lambda play: play.tell(title, say("duel.named"), _settle(play, battle, duel, winner))
    )


def leader_modifier(battle: Battle, troop: Troop) -> int:
    """Return what its leader adds to a unit's rolls this round.

    A leader who had no duel counts as unopposed.
    """
    duels = battle.round.duels
    if any(duel.winner == troop.id for duel in duels):
        return battle.rules.duel_bonus
    if any(troop.sheet.leader in duel.leaders for duel in duels) or not battle.leader(troop):
        return 0
    return battle.rules.leader_bonus
