"""Phase 1: the commanders' tactics roll (jet de Tactique)."""

from tabard.rules import Act, Line, Plan, Play, action, say
from tabard.systems.etoiles.battle.armies import Battlefield
from tabard.systems.etoiles.battle.memory import Round
from tabard.systems.etoiles.tactics import Tactician, contest


def roll_tactics(act: Act) -> Plan:
    field = Battlefield(act.world, act.encounter)
    rivals = []
    for key, team in zip(("first", "second"), field.teams, strict=True):
        commander = field.commander(team)
        fit = commander if commander and not commander.is_out else None
        rivals.append(Tactician.prepare(act, key, fit, field.name(team)))

    def resolve(play: Play) -> None:
        winner, lines = contest(play, rivals)
        team = field.teams[winner]
        play.happened("battle.initiative_won")
        field.update(play, round=Round(initiative=team))
        verdict = Line(say("tactics.won", who=field.name(team)), tone="good")
        play.tell(say("battle.tactics", round=field.encounter.round), *lines, verdict)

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
    """Orders already committed stay so, and drafts wait for their side's window."""
    field = Battlefield(act.world, act.encounter)
    team = field.sequence[0]

    def resolve(play: Play) -> None:
        field.update_round(play, initiative=team)
        play.withdraw(field.encounter)
        play.tell(say("overridden.title"), say("tactics.won", who=field.name(team)))

    return Plan(resolve)
