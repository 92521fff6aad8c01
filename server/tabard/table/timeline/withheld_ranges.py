"""Stretches of the log that only GMs may replay."""

from dataclasses import replace
from typing import ClassVar

from tabard.engine import seq_ranges
from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.entries import create_change, delete_change, make_event
from tabard.engine.features import Collection, Feature
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import Record, State
from tabard.table.command_arguments import ById, require_entry
from tabard.table.scenes import is_gm
from tabard.table.timeline.preparation import (
    ReleasedPreparation,
    intermediate_ranges,
    preparation_ranges,
)
from tabard_protocol.model import Input, Seq
from tabard_protocol.records import WithheldView
from tabard_protocol.refusals import Refusal


class WithheldRange(Record):
    collection: ClassVar[str] = "withheld"
    kept_on_rewind: ClassVar[bool] = True

    first: int
    last: int


def _show(stretch: WithheldRange, gm: bool) -> WithheldView | None:
    return WithheldView.model_validate(vars(stretch)) if gm else None


FEATURE = Feature((Collection(WithheldRange, is_gm, _show),))


def withheld_ranges(state: State) -> SeqRanges:
    return seq_ranges.from_ranges((one.first, one.last) for one in state.all(WithheldRange))


def gm_only_ranges(state: State) -> SeqRanges:
    """The entries whose states only GMs may replay: those withheld, and preparation's drafts."""
    return seq_ranges.from_ranges(
        seq_ranges.to_ranges(
            withheld_ranges(state) + intermediate_ranges(preparation_ranges(state))
        )
    )


def replay_restrictions(state: State) -> tuple[SeqRanges, frozenset[str]]:
    """What GMs have withheld and released. When it changes, replays that were fetched are stale."""
    return withheld_ranges(state), frozenset(state.records(ReleasedPreparation.collection).keys())


def last_replayable_seq(kept: SeqRanges, seq: int) -> int:
    """`seq`, or the entry just before the stretch of `kept` that it lies in."""
    return next((a - 1 for a, b in seq_ranges.to_ranges(kept) if a <= seq <= b), seq)


def without_withheld_messages(state: State, kept: SeqRanges) -> State:
    """Without what was said in withheld stretches."""
    if not kept or kept[0] > state.seq:
        return state
    return replace(
        state, feed=state.feed.filter(lambda one: not seq_ranges.contains(kept, one.body.seq))
    )


class Withhold(Input):
    first: Seq
    last: Seq


@FEATURE.command("history.withhold")
def withhold(context: CommandContext, args: Withhold) -> Outcome:
    first = max(args.first, 1)
    require_entry(context, args.last)
    if args.last < first:
        raise Refusal("stretch_backwards")
    stretch = WithheldRange(id=context.new_id(), first=first, last=args.last)
    return Outcome([make_event("history.withheld", [create_change(stretch)])], {"id": stretch.id})


@FEATURE.command("history.release")
def release(context: CommandContext, args: ById) -> Outcome:
    if (stretch := context.state.get(WithheldRange, args.id)) is None:
        raise Refusal("stretch_not_found")
    return Outcome([make_event("history.released", [delete_change(stretch)])])
