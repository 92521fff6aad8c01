"""Giving an initiative to the fighters who have none. One that was typed or rolled stands."""

from collections.abc import Callable
from dataclasses import replace

from tabard.rules.acts import Act, Plan
from tabard.rules.play import Play


def plan_missing_initiative(initiative: Callable[[Act], Plan], act: Act) -> Plan:
    """Rank those of the act's subjects who need it. A member of a ranked group takes its number."""
    listed = (fighter.combatant for fighter in reversed(act.world.fighters(act.encounter)))
    known = {c.slot: c.initiative for c in listed if c and c.initiative is not None}
    unranked = [
        (s, s.combatant) for s in act.subjects if s.combatant and s.combatant.initiative is None
    ]
    rolling = [subject for subject, combatant in unranked if combatant.slot not in known]
    # The copy shares the act's figures and dice, so the GM can still see and set them.
    plan = initiative(replace(act, subjects=rolling)) if rolling else Plan()

    def resolve(play: Play) -> None:
        plan.resolve(play)
        for _, combatant in unranked:
            if combatant.slot in known:
                play.draft.update(combatant, initiative=known[combatant.slot])

    return Plan(resolve, marks=plan.marks)
