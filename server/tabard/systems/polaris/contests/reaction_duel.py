"""The reaction duel (duel de Réactions), taken by whoever is under threat."""

from tabard.rules import Act, Plan, Play, say
from tabard.systems.polaris.action_kinds import aimed_action
from tabard.systems.polaris.opposed_tests import PlannedOpposition
from tabard.systems.polaris.resolution import plan_other_test, plan_test
from tabard.systems.polaris.scores import attribute_score


@aimed_action("react", glyph="clock", at_once=True)
def react(act: Act) -> Plan:
    who, threat = act.subject, act.target
    duel = PlannedOpposition(
        plan_test(act, attribute_score(act, who, "reaction")),
        plan_other_test(act, "rival", threat, attribute_score(act, threat, "reaction")),
    )

    def resolve(play: Play) -> None:
        opposed = duel.roll(play)
        edge = who.number(opposed.modifier.value * opposed.won)
        play.edit(who, edge=edge.value)
        play.tell(
            say("reacts", who=who, threat=threat),
            *opposed.lines(who, threat, modifier=False),
            say("edge.won", who=who, edge=edge) if opposed.won else None,
        )

    return Plan(resolve, duel.chance)
