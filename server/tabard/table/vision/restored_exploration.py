"""The explored ground that an undo or a rewind gives back to players."""

from tabard.engine import seq_ranges
from tabard.engine.state import State
from tabard.table.timeline.preparation import (
    intermediate_ranges,
    open_preparation_start,
    preparation_ranges,
)
from tabard.table.vision.explored import Explored
from tabard.table.vision.newly_explored import patches_added_since, without_patches


def never_seen_patches(then: State, now: State) -> list[Explored]:
    """Return the patches of a past state that only the steps of a preparation had explored."""
    first = open_preparation_start(then)
    if first is None or not seq_ranges.contains(
        intermediate_ranges(preparation_ranges(now)), then.seq
    ):
        return []
    return patches_added_since(then, first)


def without_never_seen_patches(then: State, now: State) -> State:
    """Return a past state with only the explored ground that players have seen."""
    return without_patches(then, never_seen_patches(then, now))
