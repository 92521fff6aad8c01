"""Gives an initiative to the fighters who have none. One that was typed or rolled stands."""

from collections.abc import Callable
from dataclasses import replace

from tabard.referee.world_access import RefereePlay, as_plan_resolve
from tabard.rules.acts import Act, Plan
from tabard.rules.subjects import combatant_record


def plan_missing_initiative(initiative: Callable[[Act], Plan], act: Act) -> Plan:
    """Plan initiative for those who have none among the act's subjects, who are all the fighters.

    One whose group already has an initiative takes that number.
    """
    listed = list(map(combatant_record, act.subjects))
    known = {
        combatant.slot: combatant.initiative
        for combatant in reversed(listed)
        if combatant.initiative is not None
    }
    rolling = [fighter for fighter in act.subjects if combatant_record(fighter).slot not in known]
    # The copy shares the act's figures and dice, so the GM can still see and set them.
    plan = initiative(replace(act, subjects=rolling)) if rolling else Plan()

    def resolve(play: RefereePlay) -> None:
        plan.resolve(play)
        for combatant in listed:
            if combatant.initiative is None and combatant.slot in known:
                play.draft.update(combatant, initiative=known[combatant.slot])

    return Plan(as_plan_resolve(resolve), marks=plan.marks)
