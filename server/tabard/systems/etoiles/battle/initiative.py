"""Phase 1: the commanders' tactics roll (jet de Tactique)."""

from tabard.rules import Act, Line, Plan, Play, action, say
from tabard.systems.etoiles.battle.battlefield import Battle
from tabard.systems.etoiles.battle.state import Round
from tabard.systems.etoiles.tactical_capacity import Tactician, roll_contest


def roll_tactics(act: Act) -> Plan:
    """Plan the commanders' tactics roll, whose winner has the round's initiative."""
    battle = Battle(act.world, act.encounter)
    rivals = []
    for key, team in zip(("first", "second"), battle.teams, strict=True):
        commander = battle.commander(team)
        fit = commander if commander and not commander.is_out else None
        rivals.append(Tactician.prepare(act, key, fit, battle.name(team)))

    def resolve(play: Play) -> None:
        winner, lines = roll_contest(play, rivals)
        team = battle.teams[winner]
        play.happened("battle.initiative_won")
        battle.update(play, round=Round(initiative=team))
        verdict = Line(say("tactics.won", who=battle.name(team)), tone="good")
        play.tell(say("battle.tactics", round=battle.encounter.round), *lines, verdict)

    return Plan(resolve)


@action(
    "swap_initiative",
    glyph="flag",
    encounter="battle",
    phases=("orders",),
    gm_only=True,
    at_once=True,
)
def swap_initiative(act: Act) -> Plan:
    """Give the initiative to the other side.

    Orders already committed stay so, and drafts wait for their side's turn.
    """
    battle = Battle(act.world, act.encounter)
    team = battle.side_order[0]

    def resolve(play: Play) -> None:
        battle.update_round(play, initiative=team)
        play.withdraw(battle.encounter)
        play.tell(say("overridden.title"), say("tactics.won", who=battle.name(team)))

    return Plan(resolve)
