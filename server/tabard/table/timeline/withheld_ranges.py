"""Withheld stretches: parts of the log that only GMs may replay."""

from dataclasses import replace
from typing import ClassVar

from tabard.engine import seq_ranges
from tabard.engine.drafts import Draft
from tabard.engine.features import ApparentEvents, Feature
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import Record, State
from tabard.table.command_arguments import ById, find_by_id, require_entry
from tabard.table.scenes import gm_only_collection
from tabard.table.timeline.preparation import (
    ReleasedPreparation,
    intermediate_ranges,
    preparation_ranges,
)
from tabard_protocol.model import Input, Seq
from tabard_protocol.records import WithheldView
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import Created


class WithheldRange(Record):
    """A stretch of the log that a GM has withheld, from `first` to `last` inclusive."""

    collection: ClassVar[str] = "withheld"
    triggers_rules: ClassVar[bool] = False
    kept_on_rewind: ClassVar[bool] = True

    first: int
    last: int


FEATURE = Feature(
    (gm_only_collection(WithheldRange, WithheldView),),
    apparent_events=(
        ApparentEvents(
            "withheld", "history.withheld", "history.withheld", "history.released", rank=24
        ),
    ),
)


def withheld_ranges(state: State) -> SeqRanges:
    return seq_ranges.from_ranges(
        (stretch.first, stretch.last) for stretch in state.all(WithheldRange)
    )


def gm_only_ranges(state: State) -> SeqRanges:
    """Return the entries whose states only GMs may replay: withheld ones and prepared steps."""
    return seq_ranges.from_ranges(
        seq_ranges.to_ranges(
            withheld_ranges(state) + intermediate_ranges(preparation_ranges(state))
        )
    )


def replay_restrictions(state: State) -> tuple[SeqRanges, frozenset[str]]:
    """Return what GMs have withheld and released. When it changes, fetched replays are stale."""
    return withheld_ranges(state), frozenset(state.records(ReleasedPreparation.collection).keys())


def last_replayable_seq(restricted: SeqRanges, seq: int) -> int:
    """Return `seq`, or the entry just before the stretch of `restricted` that it lies in."""
    return next(
        (first - 1 for first, last in seq_ranges.to_ranges(restricted) if first <= seq <= last), seq
    )


def without_withheld_messages(state: State, withheld: SeqRanges) -> State:
    """Return the state without the messages that were sent in withheld stretches."""
    if not withheld or withheld[0] > state.seq:
        return state
    return replace(
        state,
        feed=state.feed.filter(lambda message: not seq_ranges.contains(withheld, message.body.seq)),
    )


class HistoryWithhold(Input):
    """The arguments of `history.withhold`."""

    first: Seq
    """The seq of the first entry to withhold."""
    last: Seq
    """The seq of the last entry to withhold."""


@FEATURE.command("history.withhold", "history.withheld")
def withhold(draft: Draft, args: HistoryWithhold) -> Created:
    """Keep a stretch of the log out of all replays but those of GMs."""
    first = max(args.first, 1)
    require_entry(draft.context, args.last)
    if args.last < first:
        raise Refusal("stretch_backwards")
    stretch = WithheldRange(id=draft.context.new_id(), first=first, last=args.last)
    return Created(id=draft.create(stretch).id)


@FEATURE.command("history.release", "history.released")
def release(draft: Draft, args: ById) -> None:
    """Let everyone replay a stretch that was withheld, given its id in `withheld`."""
    draft.delete(find_by_id(draft.state, WithheldRange, args.id, "stretch_not_found"))
