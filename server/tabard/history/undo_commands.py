"""Undo, redo and rewind. Each is a new entry: the log only grows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from tabard.engine import reverting, seq_ranges
from tabard.engine.chat_messages import Message
from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.entries import Change, Entry
from tabard.engine.features import Feature, Rulebook
from tabard.engine.log_reader import LogReader, entry_at
from tabard.engine.reverting import REDONE, REWOUND, UNDONE
from tabard.engine.seats import READER_EVERYONE
from tabard.engine.state import Record, State
from tabard.history import undo_fighter_removal, undo_permissions
from tabard.history.entry_summaries import summarise_entry
from tabard.history.reference_checks import integrity_violations
from tabard.history.undo_conflicts import LaterEntries
from tabard.referee import token_sync
from tabard.referee.system_access import start_play, system_of
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.card_messages import card_message_view
from tabard.rules.phrase_formatting import format_phrase
from tabard.rules.prompts import Prompt
from tabard.rules.settings import Settings
from tabard.rules.sheets import word
from tabard.table.active_scene import play_time
from tabard.table.actors import Actor
from tabard.table.command_arguments import require_entry
from tabard.table.scenes import Stage
from tabard.table.timeline.chapters import CHAPTER_RESUMED, chapter_views
from tabard.table.timeline.preparation import PREPARATION_MARKED
from tabard.table.timeline.withheld_ranges import gm_only_ranges, last_replayable_seq
from tabard.table.tokens import MOVE_COMMANDS, Token, is_move
from tabard.table.vision.explored import Explored
from tabard.table.vision.last_seen_scenery import SceneryMemory
from tabard.table.vision.newly_explored import FOG_EXPLORED
from tabard.table.vision.restored_exploration import (
    never_seen_patches,
    stretch_factors,
    without_never_seen_patches,
)
from tabard_protocol.cards import Card
from tabard_protocol.model import Input, Seq
from tabard_protocol.records import RollMode
from tabard_protocol.refusals import Refusal, Value
from tabard_protocol.results import LogPosition

MAX_LOOKBACK_ENTRIES = 20_000
"""How many entries back a seat's last action is looked for."""
MAX_BLOCKING_ENTRIES = 100
"""How many later entries one undo takes back with its target."""
_MAX_LISTED = 20

FEATURE = Feature()


class Undo(Input):
    seq: Seq | None = None
    """Nil takes the sender's last action that still stands."""
    through: Seq | None = None
    """Also undo the entries that stand in the way, if none of them is later than this one."""


class Rewind(Input):
    seq: Seq


class _UndoBlocked(Exception):
    """An entry cannot be undone while a later one stands, which may not be known."""

    def __init__(self, later: Entry | None) -> None:
        super().__init__(later)
        self.later = later


@dataclass(frozen=True, slots=True)
class _UndoProgress:
    """The entries that one command has taken back so far, and the state that this leaves."""

    state: State
    entries: tuple[Entry, ...] = ()
    changes: tuple[Change, ...] = ()
    flips: seq_ranges.SeqRanges = ()

    def with_entry(self, entry: Entry, draft: Draft) -> "_UndoProgress":
        changes = (change for event in draft.outcome().events for change in event.changes)
        flips = seq_ranges.symmetric_difference(
            [self.flips, seq_ranges.from_range(entry.seq, entry.seq), entry.flips]
        )
        return _UndoProgress(draft.state, (*self.entries, entry), (*self.changes, *changes), flips)


@FEATURE.command("history.undo", players=True, reads_log=True)
def undo(draft: Draft, args: Undo) -> LogPosition:
    """Take back one entry and keep what has come since; a player takes back only their own."""
    context = draft.context
    if args.seq is None:
        return _undo_entry(draft, _last_action(context), args.through)
    if not 0 < args.seq <= context.state.seq:
        raise Refusal("entry_not_found", seq=args.seq)
    return _undo_entry(draft, entry_at(_log_reader(context), args.seq), args.through)


@FEATURE.command("history.redo", players=True, reads_log=True)
def redo(draft: Draft, args: Input) -> LogPosition:
    """Take back the sender's last undo, unless they have done something else since."""
    return _undo_entry(draft, _last_undo(draft.context))


@FEATURE.command("history.rewind", REWOUND, reads_log=True)
def rewind(draft: Draft, args: Rewind) -> LogPosition:
    """Put the whole game back as it was after an entry."""
    context = draft.context
    require_entry(context, args.seq)
    past = _log_reader(context)
    reverting.rewind(draft, without_never_seen_patches(past.state(args.seq), context.state))
    _renew_deadlines(start_play(draft), draft.touched)
    draft.messages.append(_notice_message(context, "history.rewound", (READER_EVERYONE,)))
    draft.flips = _rewind_flips(context.rules, past, args.seq, context.state)
    return LogPosition(seq=args.seq)


def _undo_entry(draft: Draft, entry: Entry, through: int | None = None) -> LogPosition:
    context = draft.context
    try:
        reversal = _check_and_revert(context, entry, _UndoProgress(context.state))
    except _UndoBlocked as blocked:
        found = _revert_with_blockers(context, entry)
        needed = sorted(later.seq for later in found.entries[:-1]) if found else []
        if found is None or through is None or needed[-1] > through:
            raise _conflict_refusal(context, entry, blocked.later, needed) from None
        reversal = found
    play = start_play(draft)
    draft.begin_event(REDONE if _starts_with_event(entry, UNDONE) else UNDONE)
    draft.add_changes(reversal.changes, leaving=reversal.state)
    draft.flips = reversal.flips
    _renew_deadlines(play, draft.touched)
    # The roll itself is struck out, but it may be far up the chat by now.
    rolls = (message for past in reversal.entries if past.faces for message in past.messages)
    if readers := {key for message in rolls for key in message.readers}:
        named = (READER_EVERYONE,) if READER_EVERYONE in readers else tuple(sorted(readers))
        draft.messages.append(_notice_message(context, "history.roll_undone", named))
    if _original_removal(_log_reader(context), entry):
        draft.begin_event("initiative.rolled", perhaps=True)
        undo_fighter_removal.roll_initiative_for_restored(
            play, _log_reader(context).state(entry.seq - 1)
        )
    return LogPosition(seq=entry.seq)


def _revert_with_blockers(context: CommandContext, entry: Entry) -> _UndoProgress | None:
    """Undoes first what stands in the way. None if the sender may not, or it is too much."""
    hidden = () if context.actor.role == "gm" else gm_only_ranges(context.state)
    reversal, waiting = _UndoProgress(context.state), [entry]
    while waiting and len(waiting) + len(reversal.entries) <= MAX_BLOCKING_ENTRIES + 1:
        try:
            reversal = _check_and_revert(context, waiting[-1], reversal)
            waiting.pop()
        except _UndoBlocked as blocked:
            if blocked.later is None or seq_ranges.contains(hidden, blocked.later.seq):
                return None
            waiting.append(blocked.later)
        except Refusal:
            return None
    return None if waiting else reversal


def _check_and_revert(
    context: CommandContext, entry: Entry, reversal: _UndoProgress
) -> _UndoProgress:
    """Adds one entry to those taken back. Raises `_UndoBlocked` if a later one is in its way."""
    context = replace(context, state=reversal.state)
    past, is_gm = _log_reader(context), context.actor.role == "gm"
    if not is_gm and entry.seat != context.actor.id:
        raise Refusal("undo_not_yours")
    sequel = LaterEntries(past, entry, context.state, reversal.flips)
    if seq_ranges.contains(sequel.flips, entry.seq):
        raise Refusal("undo_done")
    before, after = past.state(entry.seq - 1), past.state(entry.seq)
    if not is_gm:
        undo_permissions.require_nothing_revealed(context, entry, before, after)
    draft = _revert_entry(context, sequel, before, after)
    if not is_gm:
        undo_permissions.require_still_allowed(
            system_of(context.rules), before, draft, redo=_starts_with_event(entry, UNDONE)
        )
    return reversal.with_entry(entry, draft)


def _revert_entry(
    context: CommandContext, sequel: LaterEntries, before: State, after: State
) -> Draft:
    if later := sequel.find_overlapping_undo():
        raise _UndoBlocked(later)
    restore = partial(_restore_records, context, sequel, before, after)
    everything = _restorable_keys(sequel.entry, after, context.state)
    everything -= {
        (piece.collection, piece.id) for piece in never_seen_patches(before, context.state)
    }
    removal = context.actor.role == "gm" and _original_removal(sequel.log, sequel.entry)
    if not removal:
        if later := sequel.find_encounter_progress(before, after):
            raise _UndoBlocked(later)
        return restore(everything)
    # While the fight is where the removal left it, the fighter gets its turn back too.
    if not sequel.find_encounter_progress(before, after, counting_rolls=False):
        with suppress(_UndoBlocked):
            return restore(everything)
    return restore(
        everything & undo_fighter_removal.removed_records(removal, before, context.state)
    )


def _restore_records(
    context: CommandContext,
    sequel: LaterEntries,
    before: State,
    after: State,
    keys: set[reverting.RecordKey],
) -> Draft:
    play = start_play(Draft(context))
    play.happened(UNDONE)
    loose = partial(_derived_fields, RefereeWorld(play.system, after))
    try:
        reverting.undo(play.draft, before, after, keys, loose)
    except reverting.UndoConflict as conflict:
        raise _UndoBlocked(sequel.find_cause(conflict)) from None
    _rescale_explored(play.draft, before)
    if _changes_more_than_positions(play.draft):
        broken = integrity_violations(play) - integrity_violations(
            RefereeWorld(play.system, context.state)
        )
        # What was already amiss before the entry is not this undo's doing.
        if broken and (broken := broken - integrity_violations(RefereeWorld(play.system, before))):
            raise _UndoBlocked(sequel.find_cause(*min(broken, key=repr)))
        token_sync.refresh_after_undo(play, before, frozenset(play.draft.touched))
    return play.draft


def _conflict_refusal(
    context: CommandContext, entry: Entry, later: Entry | None, needed: list[int]
) -> Refusal:
    """`needed` lists the entries that the sender could undo with this one, if there are any."""
    past, is_gm = _log_reader(context), context.actor.role == "gm"
    kept = () if is_gm else gm_only_ranges(context.state)
    if later is None or seq_ranges.contains(kept, later.seq):
        return Refusal("undo_conflict_unseen")
    states = past.state(last_replayable_seq(kept, later.seq - 1)), past.state(later.seq)
    told = summarise_entry(
        system_of(context.rules), context.rules, later, *states, context.actor.audience
    )
    if told is None:
        return Refusal("undo_conflict_unseen")
    values: dict[str, Value] = {
        "seq": later.seq,
        "what": format_phrase(system_of(context.rules).all_words, told.text, "en"),
    }
    if needed:
        listed = " ".join(map(str, needed[:_MAX_LISTED]))
        values |= {"target": entry.seq, "through": needed[-1], "count": len(needed)}
        values["entries"] = listed
    if is_gm:
        return Refusal("undo_conflict_gm", **values, rewind=entry.seq - 1)
    return Refusal("undo_conflict", **values)


def _log_reader(context: CommandContext) -> LogReader:
    if context.log is None:
        raise RuntimeError("This command was decided without the past")
    return context.log


def _starts_with_event(entry: Entry, *events: str) -> bool:
    return any(event.name in events for event in entry.events[:1])


def _original_removal(past: LogReader, entry: Entry) -> Entry | None:
    """The entry if it removes fighters, or the removal which it alone redoes."""
    while _starts_with_event(entry, REDONE):
        undo = entry_at(past, entry.result["seq"])
        entry = entry_at(past, undo.result["seq"])
        if undo.flips != seq_ranges.symmetric_difference(
            [seq_ranges.from_range(entry.seq, entry.seq), entry.flips]
        ):
            return None
    return entry if entry.name in undo_fighter_removal.REMOVAL_COMMANDS else None


def _last_action(context: CommandContext) -> Entry:
    """Not from before the chapter that a GM started: a stray key must not alter an old evening."""
    past, head = _log_reader(context), context.state.seq
    opened = chapter_views(context.state)[-1].first
    by_hand = opened > 1 and entry_at(past, opened).name == "chapter.start"
    first = max(head - MAX_LOOKBACK_ENTRIES, opened if by_hand else 0)
    void = past.flips(first, head)
    for entry in past.entries(first, head, backwards=True, seat=context.actor.id):
        changes = any(event.changes for event in entry.events if event.name != PREPARATION_MARKED)
        idle = not entry.messages and not changes
        if not (
            idle
            or _starts_with_event(entry, UNDONE, REDONE)
            or seq_ranges.contains(void, entry.seq)
        ):
            return entry
    raise Refusal("undo_nothing")


def _last_undo(context: CommandContext) -> Entry:
    """As in an editor, a new action ends the chance to redo."""
    past, head = _log_reader(context), context.state.seq
    void = past.flips(head - MAX_LOOKBACK_ENTRIES, head)
    own = past.entries(head - MAX_LOOKBACK_ENTRIES, head, backwards=True, seat=context.actor.id)
    for entry in takewhile(lambda one: _starts_with_event(one, UNDONE, REDONE), own):
        if _starts_with_event(entry, UNDONE) and not seq_ranges.contains(void, entry.seq):
            return entry
    raise Refusal("redo_nothing")


def _restorable_keys(entry: Entry, after: State, now: State) -> set[reverting.RecordKey]:
    """Not what was seen, marks that the log sets by itself, or a gone token of its sheet."""
    changes = (
        change
        for event in entry.events
        if event.name not in (CHAPTER_RESUMED, FOG_EXPLORED, PREPARATION_MARKED)
        for change in event.changes
    )
    keys = {(c.collection, c.id) for c in changes if c.collection != SceneryMemory.collection}
    for collection, id in entry.touched:
        token = after.get(Token, id) if collection == Token.collection else None
        followed = token and token.linked and (Actor.collection, token.actor) in keys
        if followed and not now.get(Token, id):
            keys.remove((collection, id))
    return keys


def _derived_fields(world: RefereeWorld, record: Record) -> set[str]:
    if isinstance(record, Token):
        return token_sync.derived_fields(world, record) | {"via"}
    if isinstance(record, Stage):
        return {"paused_at", "paused_for"}
    return {"deadline"} if isinstance(record, Prompt) else set()


def _rewind_flips(rules: Rulebook, past: LogReader, seq: int, now: State) -> seq_ranges.SeqRanges:
    """What a rewind flips: all since `seq`, but for what it leaves in place."""
    flips = seq_ranges.symmetric_difference(
        [seq_ranges.from_range(seq + 1, now.seq), past.flips(seq, now.seq)]
    )
    lasting = [name for name, kind in rules.record_types.items() if kind.kept_on_rewind]
    entries = list(past.entries(seq + 1, now.seq, but=MOVE_COMMANDS, mentioning=lasting))
    left, spared = _keys_surviving_rewind(rules, entries, past.state(seq), now), set[int]()
    for entry in entries:
        events = [event for event in entry.events if event.name != FOG_EXPLORED]
        keys = {(change.collection, change.id) for event in events for change in event.changes}
        if events[0].changes and keys <= left:
            spans = seq_ranges.to_ranges(entry.flips)
            spared.update([entry.seq], *(range(first, last + 1) for first, last in spans))
    singles = (seq_ranges.from_range(one, one) for one in spared if seq_ranges.contains(flips, one))
    return seq_ranges.symmetric_difference([flips, *singles])


def _keys_surviving_rewind(
    rules: Rulebook, entries: list[Entry], then: State, now: State
) -> set[reverting.RecordKey]:
    """The records that these entries change, and that a rewind from `now` to `then` leaves."""
    left = set()
    for collection, id, before, after in (change for entry in entries for change in entry.changes):
        if (kind := rules.record_types[collection]).kept_on_rewind:
            versions = [reverting.find_record(state, (collection, id)) for state in (then, now)]
            if before is None or after is None:
                versions.append(kind.model_validate(before or after))
            if any(record and record.survives_rewind for record in versions):
                left.add((collection, id))
    return left


def _rescale_explored(draft: Draft, then: State) -> None:
    """Stretches the explored ground that comes back, if its map was stretched meanwhile."""
    for collection, id in sorted(draft.touched):
        piece = draft.state.get(Explored, id) if collection == Explored.collection else None
        if piece is None or draft.context.state.get(Explored, id):
            continue
        if stretch := stretch_factors(then, draft.state, piece.scene):
            draft.update(piece, **piece.stretched(*stretch))


def _changes_more_than_positions(draft: Draft) -> bool:
    """Whether it does more than move tokens, which cannot break a reference or outdate a bar."""
    return not all(is_move(change) for event in draft.outcome().events for change in event.changes)


def _renew_deadlines(play: RefereePlay, restored: set[reverting.RecordKey]) -> None:
    """A question that comes back would otherwise be out of time before anyone had seen it."""
    context, seconds = play.draft.context, play.settings(Settings).prompt_seconds
    now = play_time(context.state, context.time)
    for prompt in play.prompts():
        late = prompt.deadline is not None and prompt.deadline <= now
        if late and (Prompt.collection, prompt.id) in restored:
            play.draft.update(prompt, deadline=now + 1000 * seconds if seconds else None)


def _notice_message(context: CommandContext, key: str, readers: tuple[str, ...]) -> Message:
    card = Card(title=word(key), lines=(), chart=None, marks=())
    mode: RollMode = "public" if READER_EVERYONE in readers else "gm"
    return Message(readers=readers, body=card_message_view(context, card, mode, context.actor.name))
