"""Giving an initiative to the fighters who have none. One that was typed or rolled stands."""

from collections.abc import Callable
from dataclasses import replace

from tabard.referee.world_access import RefereePlay, as_plan_resolve
from tabard.rules.acts import Act, Plan
from tabard.rules.subjects import combatant_record


def plan_missing_initiative(initiative: Callable[[Act], Plan], act: Act) -> Plan:
    """Rank those of the act's subjects who need it. A member of a ranked group takes its number."""
    listed = (combatant_record(fighter) for fighter in reversed(act.world.fighters(act.encounter)))
    known = {c.slot: c.initiative for c in listed if c and c.initiative is not None}
    unranked = [
        (subject, combatant)
        for subject in act.subjects
        if (combatant := combatant_record(subject)) and combatant.initiative is None
    ]
    rolling = [subject for subject, combatant in unranked if combatant.slot not in known]
    # The copy shares the act's figures and dice, so the GM can still see and set them.
    plan = initiative(replace(act, subjects=rolling)) if rolling else Plan()

    def resolve(play: RefereePlay) -> None:
        plan.resolve(play)
        for _, combatant in unranked:
            if combatant.slot in known:
                play.draft.update(combatant, initiative=known[combatant.slot])

    return Plan(as_plan_resolve(resolve), marks=plan.marks)
