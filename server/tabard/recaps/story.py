"""A chapter as one seat may tell it: what still stands, in order, under its headings."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tabard.engine import seq_ranges
from tabard.engine.chat_messages import visible_messages
from tabard.engine.legacy_gm_passages import strip_gm_passages
from tabard.engine.seats import EVERYONE_SEAT, HOST_SEAT
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import State
from tabard.history.reader import EntryWithStates, HistoryReader
from tabard.history.timeline_landmarks import is_critical
from tabard.history.undo_commands import UNDONE
from tabard.recaps.handouts import handout_lines, shown_handouts
from tabard.recaps.message_text import MessageFormatter, StyledLine, sanitize_text
from tabard.recaps.scene_view import SceneSnapshot, more_explored_snapshot, take_scene_snapshot
from tabard.table.scenes import Scene, scene_of
from tabard.table.timeline.chapters import chapter_views
from tabard_protocol.history import Landmark, TimelineQuery
from tabard_protocol.journal import NoteView
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.records import ChapterView, MessageView
from tabard_protocol.refusals import Refusal

LazySnapshot = Callable[[], SceneSnapshot]
"""It costs a whole view, which only a format with pictures needs."""


@dataclass(slots=True)
class SceneHeading:
    scene: str
    name: str
    look: LazySnapshot
    snapshot_before_invitation: LazySnapshot | None = None
    """The last look from before the seat was invited, which shows what everyone had seen."""

    def overview(self) -> SceneSnapshot:
        """The glimpse that illustrates it. A latecomer has seen little of it by themselves."""
        return (
            more_explored_snapshot(self.snapshot_before_invitation(), self.look())
            if self.snapshot_before_invitation
            else self.look()
        )


class RoundHeading(NamedTuple):
    name: str
    look: LazySnapshot | None


class BookmarkBlock(NamedTuple):
    name: str


class MessageBlock(NamedTuple):
    time: str
    who: str | None
    """None for a card that names its own subject."""
    voice: int
    """The place of its author in the cast."""
    notes: tuple[str, ...]
    critical: str | None
    lines: list[StyledLine]
    card: bool
    secret: bool
    undone: bool
    picture: str | None = None
    """A handout's."""


StoryBlock = SceneHeading | RoundHeading | BookmarkBlock | MessageBlock


class Story(NamedTuple):
    world: str
    title: str
    byline: tuple[str, ...]
    """The date, who took part, and whose eyes these are."""
    passages: list[StoryBlock]
    nothing: str
    """What stands in for the passages if there are none."""
    positions: str
    """What a round's plan is called."""
    picture: str
    """What stands for a handout's picture where it cannot be shown."""


def build_story(
    chronicle: HistoryReader, narrator: MessageFormatter, world: str, number: int | None
) -> Story:
    """Of the last chapter, unless `number` names another."""
    chapter = _find_chapter(chronicle, number)
    telling = _StoryBuilder(chronicle, narrator)
    telling.follow(chapter.first, chapter.last or chronicle.max_seq)
    title, seat = narrator.word("chapter", number=chapter.number), chronicle.seat
    cast = tuple(name for id, name in telling.cast.items() if id != HOST_SEAT.id)
    began = telling.began or chapter.time
    eyes = "everyone" if seat.id == EVERYONE_SEAT.id else "seat"
    byline = (
        narrator.date(began) if began else "",
        narrator.word("cast", names=cast) if cast else "",
        narrator.word(eyes, name=seat.name),
    )
    name = strip_gm_passages(chapter.name, seat.audience)
    return Story(
        world=sanitize_text(world),
        title=f"{title} · {sanitize_text(name)}" if name else title,
        byline=tuple(filter(None, byline)),
        passages=telling.passages,
        nothing=narrator.word("empty"),
        positions=narrator.word("positions"),
        picture=narrator.word("picture"),
    )


def _find_chapter(chronicle: HistoryReader, number: int | None) -> ChapterView:
    known = chapter_views(chronicle.state_at(chronicle.max_seq))
    if number is not None and not 1 <= number <= len(known):
        raise Refusal("chapter_not_found")
    return known[-1 if number is None else number - 1]


@dataclass(slots=True)
class _StoryBuilder:
    chronicle: HistoryReader
    narrator: MessageFormatter
    passages: list[StoryBlock] = field(default_factory=list)
    cast: dict[str, str] = field(default_factory=dict)
    began: int | None = None
    _place: SceneHeading | None = None

    def follow(self, first: int, last: int) -> None:
        chronicle, marks = self.chronicle, defaultdict[int, list[Landmark]](list)
        for mark in chronicle.timeline(TimelineQuery(first=first, last=last)).landmarks:
            marks[mark.seq].append(mark)
        void = chronicle.log.flips(first, chronicle.max_seq)
        undone = self._undone(first, void)
        for moment in chronicle.replay(first, last):
            entry, stands = moment.entry, not seq_ranges.contains(void, moment.entry.seq)
            self.began = self.began or entry.time
            if stands:
                self._update_scene_heading(moment.after)
            if stands or seq_ranges.contains(undone, entry.seq):
                self._tell(moment, marks.get(entry.seq, []), stands)
        self._drop_empty(RoundHeading)

    def _undone(self, first: int, void: SeqRanges) -> SeqRanges:
        """Unlike what a rewind abandoned, it was taken back within the story."""
        later = self.chronicle.log.entries(first, self.chronicle.max_seq, mentioning=[UNDONE])
        standing = (one for one in later if not seq_ranges.contains(void, one.seq))
        return seq_ranges.from_ranges(
            span for one in standing for span in seq_ranges.to_ranges(one.flips)
        )

    def _scene(self, state: State) -> Scene | None:
        return state.get(Scene, scene_of(state, self.chronicle.seat.id) or "")

    def _update_scene_heading(self, state: State) -> None:
        if (scene := self._scene(state)) is None:
            return
        look = partial(take_scene_snapshot, self.chronicle, state, scene.id)
        if self._place is None or self._place.scene != scene.id:
            self._drop_empty(RoundHeading, SceneHeading)
            self._place = SceneHeading(scene.id, "", look)
            self.passages.append(self._place)
        # As it was left: a scene often gets its name or its picture once it is shown.
        seat = self.chronicle.seat
        self._place.name = sanitize_text(strip_gm_passages(scene.name, seat.audience))
        self._place.look = look
        if seat.audience_at(state.seq) != seat.audience:
            self._place.snapshot_before_invitation = look

    def _drop_empty(self, *headings: type[StoryBlock]) -> None:
        while self.passages and isinstance(self.passages[-1], headings):
            self.passages.pop()

    def _tell(self, moment: EntryWithStates, marks: list[Landmark], stands: bool) -> None:
        narrator, entry = self.narrator, moment.entry
        # An undo's or a rewind's own notice is about what the story leaves out.
        sent = () if entry.flips else entry.messages
        read = visible_messages(sent, self.chronicle.seat.audience_at(moment.after.seq))
        told = [one for one in read if not one.erased and (stands or _has_dice(one))]
        for mark in marks:
            if mark.kind == "round" and stands:
                closing = list(_previous_round_messages(told, _round_number(mark.text)))
                self.passages += [self._message_block(one, undone=False) for one in closing]
                self._drop_empty(RoundHeading)
                look = self._place.look if self._place else None
                self.passages.append(RoundHeading(narrator.say(mark.text), look))
                told = told[len(closing) :]
        self.passages += [self._message_block(one, undone=not stands) for one in told]
        if stands:
            shown = shown_handouts(self.chronicle, moment)
            self.passages += [self._handout(note, entry.time) for note in shown]
        named = (mark.text for mark in marks if mark.kind == "bookmark")
        self.passages += [BookmarkBlock(narrator.word("bookmark", name=name)) for name in named]
        if stands and any(mark.kind == "outcome" for mark in marks):
            self._drop_empty(RoundHeading)
            self.passages.append(RoundHeading(narrator.word("after"), None))

    def _handout(self, note: NoteView, time: int) -> MessageBlock:
        narrator, secret = self.narrator, not note.everyone
        return MessageBlock(
            time=f"{narrator.when(time):%H:%M}",
            who=None,
            voice=0,
            notes=(narrator.word("mode.card"),) if secret else (),
            critical=None,
            lines=handout_lines(narrator, note),
            card=True,
            secret=secret,
            undone=False,
            picture=note.picture,
        )

    def _message_block(self, message: MessageView, *, undone: bool) -> MessageBlock:
        narrator, author = self.narrator, sanitize_text(message.author)
        self.cast[message.seat] = self.chronicle.authors.get(message.seat, author)
        who = sanitize_text(message.speaker or author)
        if who != author and not message.card and message.seat != HOST_SEAT.id:
            who = f"{who} ({author})"
        critical = not undone and is_critical(self.chronicle.system, message)
        return MessageBlock(
            time=f"{narrator.when(message.time):%H:%M}",
            who=None if message.card and not message.speaker else who,
            voice=list(self.cast).index(message.seat),
            notes=(*narrator.notes(message), *([narrator.word("undone")] if undone else [])),
            critical=narrator.word("critical") if critical else None,
            lines=narrator.lines(message),
            card=message.card is not None,
            secret=message.mode != "public",
            undone=undone,
        )


def _previous_round_messages(messages: list[MessageView], round: object) -> Iterator[MessageView]:
    """One entry may end a round and begin the next. Only a card's title can say which it is of."""
    for message in messages if round != 1 else ():
        if message.card and _round_number(message.card.title) == round:
            return
        yield message


def _round_number(text: Text) -> object:
    return text.values.get("round") if isinstance(text, Phrase) else None


def _has_dice(message: MessageView) -> bool:
    def rolls() -> Iterator[object]:
        yield from (message.roll, *message.inline)
        for line in message.card.lines if message.card else ():
            yield from (figure.roll for figure in line.figures)

    return any(rolls())
