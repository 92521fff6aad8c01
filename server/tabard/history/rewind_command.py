"""The command that puts the whole game back to an earlier entry, as a new entry."""

from tabard.engine import reverting, seq_ranges
from tabard.engine.drafts import Draft
from tabard.engine.entries import Entry
from tabard.engine.features import Feature, Rulebook
from tabard.engine.log_reader import LogReader
from tabard.engine.reverting import REWOUND
from tabard.engine.seats import READER_EVERYONE
from tabard.engine.state import State
from tabard.history.reversal_effects import notice_message, renew_deadlines
from tabard.referee.system_access import start_play
from tabard.table.command_arguments import require_entry
from tabard.table.tokens import MOVE_COMMANDS
from tabard.table.vision.newly_explored import FOG_EXPLORED
from tabard.table.vision.restored_exploration import without_never_seen_patches
from tabard_protocol.model import Input, Seq
from tabard_protocol.results import LogPosition

FEATURE = Feature()


class Rewind(Input):
    """The arguments of `history.rewind`."""

    seq: Seq
    """The entry after which the game is to stand."""


@FEATURE.command("history.rewind", REWOUND, reads_log=True)
def rewind(draft: Draft, args: Rewind) -> LogPosition:
    """Put the whole game back as it was after an entry.

    The rewind is a new entry, and retracts the messages sent since. [Rule 24](../protocol.md#rules)
    lists what it leaves in place.
    """
    context = draft.context
    require_entry(context, args.seq)
    log = context.require_log()
    reverting.rewind(draft, without_never_seen_patches(log.state(args.seq), context.state))
    renew_deadlines(start_play(draft), draft.touched)
    draft.messages.append(notice_message(context, "history.rewound", (READER_EVERYONE,)))
    draft.flips = _rewind_flips(context.rules, log, args.seq, context.state)
    return LogPosition(seq=args.seq)


def _rewind_flips(rules: Rulebook, log: LogReader, seq: int, now: State) -> seq_ranges.SeqRanges:
    """Return the entries that a rewind flips: all since `seq`, but for what it leaves in place."""
    flips = seq_ranges.symmetric_difference(
        [seq_ranges.from_range(seq + 1, now.seq), log.flips(seq, now.seq)]
    )
    lasting = [
        name for name, record_type in rules.record_types.items() if record_type.kept_on_rewind
    ]
    entries = list(log.entries(seq + 1, now.seq, excluding=MOVE_COMMANDS, mentioning=lasting))
    left, spared = _keys_surviving_rewind(rules, entries, log.state(seq), now), set[int]()
    for entry in entries:
        events = [event for event in entry.events if event.name != FOG_EXPLORED]
        keys = {(change.collection, change.id) for event in events for change in event.changes}
        if events[0].changes and keys <= left:
            spans = seq_ranges.to_ranges(entry.flips)
            spared.update([entry.seq], *(range(first, last + 1) for first, last in spans))
    singles = (
        seq_ranges.from_range(kept, kept) for kept in spared if seq_ranges.contains(flips, kept)
    )
    return seq_ranges.symmetric_difference([flips, *singles])


def _keys_surviving_rewind(
    rules: Rulebook, entries: list[Entry], then: State, now: State
) -> set[reverting.RecordKey]:
    """Find the records that these entries change, and that a rewind to `then` leaves."""
    left = set()
    for collection, id, before, after in (change for entry in entries for change in entry.changes):
        if (record_type := rules.record_types[collection]).kept_on_rewind:
            versions = [reverting.find_record(state, (collection, id)) for state in (then, now)]
            if before is None or after is None:
                versions.append(record_type.model_validate(before or after))
            if any(record and record.survives_rewind for record in versions):
                left.add((collection, id))
    return left
