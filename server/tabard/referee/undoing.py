"""Undo, redo and rewind. Each is a new entry: the log only grows."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from tabard.engine import reverting, stretches
from tabard.engine.commands import Context, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.entries import Entry
from tabard.engine.features import Feature, Handler, Rulebook
from tabard.engine.messages import Message
from tabard.engine.past import Past, entry_at
from tabard.engine.seats import EVERYONE
from tabard.engine.state import Record, State
from tabard.referee import links, regrets
from tabard.referee.accounts import account
from tabard.referee.dependants import MOVES, Sequel
from tabard.referee.references import faults
from tabard.rules.play import Play
from tabard.rules.prompts import Prompt
from tabard.rules.settings import Settings
from tabard.rules.sheets import word
from tabard.rules.system import System
from tabard.rules.telling import envelope
from tabard.rules.wording import worded
from tabard.rules.world import World
from tabard.table.actors import Actor
from tabard.table.arguments import require_entry
from tabard.table.chapters import RESUMED, chapters
from tabard.table.discoveries import EXPLORED
from tabard.table.tokens import Token, is_move
from tabard.table.withholding import last_open, withheld
from tabard_protocol.cards import Card
from tabard_protocol.model import Input, Seq
from tabard_protocol.records import RollMode
from tabard_protocol.refusals import Refusal

UNDONE, REDONE, REWOUND = "history.undone", "history.redone", "history.rewound"
REACH = 20_000
"""How many entries back a seat's last action is looked for."""


class Undo(Input):
    seq: Seq | None = None
    """Nil takes the sender's last action that still stands."""


class Rewind(Input):
    seq: Seq


def feature(system: System, rules: Rulebook) -> Feature:
    history = _History(system, rules)
    return Feature(
        handlers={
            "history.undo": Handler(Undo, history.undo, players=True, reads_past=True),
            "history.redo": Handler(Input, history.redo, players=True, reads_past=True),
            "history.rewind": Handler(Rewind, history.rewind, players=False, reads_past=True),
        }
    )


@dataclass(frozen=True, slots=True)
class _History:
    system: System
    rules: Rulebook

    def undo(self, context: Context, args: Undo) -> Outcome:
        if args.seq is None:
            return self._take_back(context, _last_action(context))
        if not 0 < args.seq <= context.state.seq:
            raise Refusal("entry_not_found", seq=args.seq)
        return self._take_back(context, entry_at(_past(context), args.seq))

    def redo(self, context: Context, args: Input) -> Outcome:
        return self._take_back(context, _last_undo(context))

    def rewind(self, context: Context, args: Rewind) -> Outcome:
        require_entry(context, args.seq)
        past, head, play = _past(context), context.state.seq, Play(self.system, Draft(context))
        play.happened(REWOUND)
        reverting.rewind(play.draft, past.state(args.seq))
        _renew_deadlines(play)
        play.draft.messages.append(_notice(context, "history.rewound", (EVERYONE,)))
        flips = _abandoned(self.rules, past, args.seq, head)
        return replace(play.draft.outcome({"seq": args.seq}), flips=flips)

    def _take_back(self, context: Context, entry: Entry) -> Outcome:
        past, is_gm = _past(context), context.actor.role == "gm"
        if not is_gm and entry.seat != context.actor.id:
            raise Refusal("undo_not_yours")
        sequel = Sequel(past, entry, context.state)
        if stretches.holds(sequel.flips, entry.seq):
            raise Refusal("undo_done")
        before, after = past.state(entry.seq - 1), past.state(entry.seq)
        if not is_gm:
            regrets.require_innocent(context, entry, before, after)
        play = self._reverted(context, sequel, before, after)
        if not is_gm:
            regrets.require_still_allowed(self.system, before, play.draft, redo=_is(entry, UNDONE))
        _renew_deadlines(play)
        # The roll itself is struck out, but it may be far up the chat by now.
        if entry.faces and (readers := {key for one in entry.messages for key in one.readers}):
            named = (EVERYONE,) if EVERYONE in readers else tuple(sorted(readers))
            play.draft.messages.append(_notice(context, "history.roll_undone", named))
        flips = stretches.toggled([stretches.span(entry.seq, entry.seq), entry.flips])
        return replace(play.draft.outcome({"seq": entry.seq}), flips=flips)

    def _reverted(self, context: Context, sequel: Sequel, before: State, after: State) -> Play:
        entry, play = sequel.entry, Play(self.system, Draft(context))
        if later := sequel.reversing() or sequel.fighting_on(before, after):
            raise self._conflict(context, entry, later)
        play.happened(REDONE if _is(entry, UNDONE) else UNDONE)
        loose = partial(_loose, World(self.system, after))
        try:
            reverting.undo(play.draft, before, after, _restorable(entry, after, play.state), loose)
        except reverting.Conflict as conflict:
            raise self._conflict(context, entry, sequel.causing(conflict)) from None
        if _reshapes(play.draft):
            broken = faults(play) - faults(World(self.system, context.state))
            # What was already amiss before the entry is not this undo's doing.
            if broken and (broken := broken - faults(World(self.system, before))):
                raise self._conflict(context, entry, sequel.causing(*min(broken, key=repr)))
            links.refresh(play, before, frozenset(play.draft.touched))
        return play

    def _conflict(self, context: Context, entry: Entry, later: Entry | None) -> Refusal:
        past, is_gm = _past(context), context.actor.role == "gm"
        kept = () if is_gm else withheld(context.state)
        if later is None or stretches.holds(kept, later.seq):
            return Refusal("undo_conflict_unseen")
        states = past.state(last_open(kept, later.seq - 1)), past.state(later.seq)
        told = account(self.system, self.rules, later, *states, context.actor.audience)
        if told is None:
            return Refusal("undo_conflict_unseen")
        what = worded(self.system.all_words, told.text, "en")
        if is_gm:
            return Refusal("undo_conflict_gm", seq=later.seq, what=what, rewind=entry.seq - 1)
        return Refusal("undo_conflict", seq=later.seq, what=what)


def _past(context: Context) -> Past:
    if context.past is None:
        raise RuntimeError("This command was decided without the past")
    return context.past


def _is(entry: Entry, *events: str) -> bool:
    return any(event.name in events for event in entry.events[:1])


def _last_action(context: Context) -> Entry:
    """Not from before the chapter that a GM started: a stray key must not alter an old evening."""
    past, head = _past(context), context.state.seq
    opened = chapters(context.state)[-1].first
    by_hand = opened > 1 and entry_at(past, opened).name == "chapter.start"
    first = max(head - REACH, opened if by_hand else 0)
    void = past.flips(first, head)
    for entry in past.entries(first, head, backwards=True, seat=context.actor.id):
        idle = not entry.messages and not entry.touched
        if not (idle or _is(entry, UNDONE, REDONE) or stretches.holds(void, entry.seq)):
            return entry
    raise Refusal("undo_nothing")


def _last_undo(context: Context) -> Entry:
    """As in an editor, a new action ends the chance to redo."""
    past, head = _past(context), context.state.seq
    void = past.flips(head - REACH, head)
    own = past.entries(head - REACH, head, backwards=True, seat=context.actor.id)
    for entry in takewhile(lambda one: _is(one, UNDONE, REDONE), own):
        if _is(entry, UNDONE) and not stretches.holds(void, entry.seq):
            return entry
    raise Refusal("redo_nothing")


def _restorable(entry: Entry, after: State, now: State) -> set[reverting.Key]:
    """Not explored ground, a chapter begun by a pause, or a gone token that followed its sheet."""
    changes = (
        change
        for event in entry.events
        if event.name not in (RESUMED, EXPLORED)
        for change in event.changes
    )
    keys = {(change.collection, change.id) for change in changes}
    for collection, id in entry.touched:
        token = after.get(Token, id) if collection == Token.collection else None
        followed = token and token.linked and (Actor.collection, token.actor) in keys
        if followed and not now.get(Token, id):
            keys.remove((collection, id))
    return keys


def _loose(world: World, record: Record) -> set[str]:
    if isinstance(record, Token):
        return links.derived(world, record) | {"via"}
    return {"deadline"} if isinstance(record, Prompt) else set()


def _abandoned(rules: Rulebook, past: Past, seq: int, head: int) -> stretches.Stretches:
    """What a rewind flips: all since `seq`, but for what it leaves in place."""
    flips = stretches.toggled([stretches.span(seq + 1, head), past.flips(seq, head)])
    lasting, spared = [name for name, kind in rules.records.items() if kind.lasting], set[int]()
    for entry in past.entries(seq + 1, head, but=MOVES, mentioning=lasting):
        if any(change.collection in lasting for change in entry.events[0].changes):
            spans = stretches.spans(entry.flips)
            spared.update([entry.seq], *(range(first, last + 1) for first, last in spans))
    singles = (stretches.span(one, one) for one in spared if stretches.holds(flips, one))
    return stretches.toggled([flips, *singles])


def _reshapes(draft: Draft) -> bool:
    """Whether it does more than move tokens, which cannot break a reference or outdate a bar."""
    return not all(is_move(change) for event in draft.outcome().events for change in event.changes)


def _renew_deadlines(play: Play) -> None:
    """A question that comes back would otherwise be out of time before anyone had seen it."""
    now, seconds = play.draft.context.time, play.settings(Settings).prompt_seconds
    for prompt in play.prompts():
        late = prompt.deadline is not None and prompt.deadline <= now
        if late and (Prompt.collection, prompt.id) in play.draft.touched:
            play.draft.update(prompt, deadline=now + 1000 * seconds if seconds else None)


def _notice(context: Context, key: str, readers: tuple[str, ...]) -> Message:
    card = Card(title=word(key), lines=(), chart=None, marks=())
    mode: RollMode = "public" if EVERYONE in readers else "gm"
    return Message(readers=readers, body=envelope(context, card, mode, context.actor.name))
