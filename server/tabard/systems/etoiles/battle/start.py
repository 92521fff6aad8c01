"""The start of a battle, and taking in the units that join it later."""

from collections import Counter

from tabard.rules import Act, Plan, Play, Refusal, Saying, say
from tabard.systems.etoiles.battle.battlefield import Battle
from tabard.systems.etoiles.battle.state import Enrolment


def begin(act: Act) -> Plan:
    """Check the commanders and their armies, then fix the two sides and record their strength."""
    battle = Battle(act.world, act.encounter)
    if not all(map(act.world.actor, (battle.setup.first_commander, battle.setup.second_commander))):
        raise Refusal("actor_not_found")
    if len(battle.camps) < 2:
        raise act.refusal("same_side")
    for team in battle.teams:
        if not battle.standing(team) and (commander := battle.commander(team)):
            raise act.refusal("no_army", name=commander.actor_name)
    for team in battle.teams:
        commander, enemy = battle.commander(team), battle.enemy_of(team)
        if commander and commander.owner and act.world.team_of(commander.owner) == enemy:
            raise act.refusal("turncoat", name=commander.actor_name)
    for (_, name), tokens in Counter((u.actor_id, u.actor_name) for u in act.subjects).items():
        if tokens > 1:
            raise act.refusal("shared_sheet", name=name)

    def resolve(play: Play) -> None:
        enrol(play, battle)
        now = Battle(play, act.encounter)
        now.update(play, camps=now.camps, strengths=(now.strengths(),))
        play.tell(say("battle.begins"), *strength_lines(now))

    return Plan(resolve)


def strength_lines(battle: Battle) -> list[Saying]:
    return [
        say("battle.side", side=battle.name(team), strength=strength)
        for team, strength in battle.strengths().items()
    ]


def enrol(play: Play, battle: Battle) -> None:
    """Put each unit under its side's commander, and show its strength if the set-up says so."""
    for team in battle.teams:
        commander = battle.commander(team)
        for troop in battle.army(team):
            unit = troop.subject
            if unit.captain_id != (commander and commander.actor_id):
                play.set_captain(unit, commander)
            if not unit.recall(Enrolment).enrolled:
                play.remember(unit, Enrolment(enrolled=True))
                if battle.setup.show_strength:
                    play.show_bars(unit)
