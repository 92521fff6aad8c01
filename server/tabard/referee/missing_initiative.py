"""Gives an initiative to the fighters who have none. One that was typed or rolled stands."""

from collections.abc import Callable
from dataclasses import replace

from tabard.referee.world_access import RefereePlay, as_plan_resolve
from tabard.rules.acts import Act, Plan
from tabard.rules.subjects import combatant_record


def plan_missing_initiative(initiative: Callable[[Act], Plan], act: Act) -> Plan:
    """Plan initiative for the act's subjects who have none.

    One whose group already has an initiative takes that number.
    """
    listed = (combatant_record(fighter) for fighter in reversed(act.world.fighters(act.encounter)))
    known = {
        combatant.slot: combatant.initiative
        for combatant in listed
        if combatant and combatant.initiative is not None
    }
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
