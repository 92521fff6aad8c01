"""The reaction duel (duel de Réactions), taken by whoever is under threat."""

from tabard.rules import Act, Plan, Play, action, say
from tabard.systems.polaris.oppositions import Opposition
from tabard.systems.polaris.scores import attribute_score
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.trials import plan_side, plan_trial


@action("react", glyph="clock", sheets=BEINGS, target="token", targets=BEINGS, at_once=True)
def react(act: Act) -> Plan:
    who, threat = act.subject, act.target
    duel = Opposition(
        plan_trial(act, attribute_score(act.world, who, "reaction")),
        plan_side(act, "rival", threat, attribute_score(act.world, threat, "reaction")),
    )

    def resolve(play: Play) -> None:
        clash = duel.roll(play)
        edge = who.number(clash.modifier.value * clash.won)
        play.edit(who, edge=edge.value)
        play.tell(
            say("reacts", who=who, threat=threat),
            *clash.lines(who, threat, modifier=False),
            say("edge.won", who=who, edge=edge) if clash.won else None,
        )

    return Plan(resolve, duel.chance)
