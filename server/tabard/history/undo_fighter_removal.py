"""Undoes the removal of a fighter from an encounter that has gone on since.

The fighter comes back as it was, and the encounter stays where it has got to.
"""

from itertools import takewhile

from tabard.engine import seq_ranges
from tabard.engine.entries import Entry
from tabard.engine.log_reader import LogReader, entry_at
from tabard.engine.reverting import REDONE, RecordKey, find_record
from tabard.engine.state import State
from tabard.history.undo_conflicts import prompt_keys
from tabard.referee.encounter_commands import roll_initiative
from tabard.referee.world_access import RefereePlay
from tabard.rules.prompts import Prompt
from tabard.table.encounters import Combatant, Encounter

REMOVAL_COMMANDS = ("token.delete", "tokens.delete", "actor.delete", "combatants.remove")
"""The commands that take fighters, or their sheets, away."""


def removed_records(removal: Entry, before: State, now: State) -> set[RecordKey]:
    """List what a removal took away and can still come back, without the steps that it set off."""
    first, *others = removal.events
    direct = [first, *takewhile(lambda event: event.name == "sheets.followed", others)]
    keys = {(change.collection, change.id) for event in direct for change in event.changes}
    return {key for key in keys if _can_restore(key, keys, before, now)}


def roll_initiative_for_restored(play: RefereePlay, before: State) -> None:
    """Roll initiative for the fighters that an undo has brought back after the others rolled."""
    present = play.draft.context.state
    for encounter in play.running_encounters():
        then = before.get(Encounter, encounter.id)
        if then and not then.round:
            late = {
                combatant.token
                for combatant in play.state.all(Combatant)
                if combatant.encounter == encounter.id
                and combatant.initiative is None
                and not present.get(Combatant, combatant.id)
            }
            roll_initiative(play, encounter, late)


def _can_restore(key: RecordKey, removed: set[RecordKey], before: State, now: State) -> bool:
    match find_record(before, key):
        case Combatant(encounter=encounter):
            return now.get(Encounter, encounter) is not None
        case Prompt(encounter=str(encounter)):
            # A question makes sense only at the moment of the fight at which it was asked.
            unmoved = before.get(Encounter, encounter) == now.get(Encounter, encounter)
            others = prompt_keys(before, encounter) - removed
            return unmoved and others == prompt_keys(now, encounter)
    return True


def original_removal(log: LogReader, entry: Entry) -> Entry | None:
    """Return the entry if it removes fighters, or else the removal that it alone redoes."""
    while entry.starts_with(REDONE):
        undo = entry_at(log, entry.result["seq"])
        entry = entry_at(log, undo.result["seq"])
        if undo.flips != seq_ranges.symmetric_difference(
            [seq_ranges.from_range(entry.seq, entry.seq), entry.flips]
        ):
            return None
    return entry if entry.name in REMOVAL_COMMANDS else None
