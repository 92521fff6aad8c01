"""Builds a chapter's story as one seat saw it: what still stands, in order, under its headings."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tabard.engine import seq_ranges
from tabard.engine.chat_messages import visible_messages
from tabard.engine.legacy_gm_passages import strip_gm_passages
from tabard.engine.reverting import UNDONE
from tabard.engine.seats import EVERYONE_SEAT, HOST_SEAT
from tabard.engine.seq_ranges import SeqRanges
from tabard.engine.state import State
from tabard.history.reader import EntryWithStates, HistoryReader
from tabard.history.timeline_landmarks import is_critical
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
"""Takes a snapshot on demand. That costs a whole view, which only a format with pictures needs."""


@dataclass(slots=True)
class SceneHeading:
    """The heading that opens the part of a story played on one scene."""

    scene: str
    name: str
    snapshot: LazySnapshot
    snapshot_before_invitation: LazySnapshot | None = None
    """The last snapshot from before the seat was invited, which shows what everyone had seen."""

    def overview(self) -> SceneSnapshot:
        """Return the snapshot that illustrates it. A latecomer has seen little by themselves."""
        return (
            more_explored_snapshot(self.snapshot_before_invitation(), self.snapshot())
            if self.snapshot_before_invitation
            else self.snapshot()
        )


class RoundHeading(NamedTuple):
    """The heading of a round, or of what follows an encounter."""

    name: str
    snapshot: LazySnapshot | None


class BookmarkBlock(NamedTuple):
    """A bookmark, where it falls in the story."""

    name: str


class MessageBlock(NamedTuple):
    """A chat message, a card or a handout, formatted for the story."""

    time: str
    who: str | None
    """The speaker's name. None for a card that names its own subject."""
    voice: int
    """The position of its author in the cast, which chooses the name's colour."""
    notes: tuple[str, ...]
    critical: str | None
    lines: list[StyledLine]
    card: bool
    secret: bool
    undone: bool
    picture: str | None = None
    """The name of a handout's picture."""


StoryBlock = SceneHeading | RoundHeading | BookmarkBlock | MessageBlock


class Story(NamedTuple):
    """A chapter's recap in one language, before it is rendered in any format."""

    world: str
    title: str
    byline: tuple[str, ...]
    """The date, who took part, and whose view this is."""
    blocks: list[StoryBlock]
    empty_text: str
    """What stands in for the blocks if there are none."""
    diagram_label: str
    """What a round's diagram is called."""
    picture: str
    """What stands for a handout's picture where it cannot be shown."""


def build_story(
    reader: HistoryReader, formatter: MessageFormatter, world: str, number: int | None
) -> Story:
    """Build the story of the last chapter, unless `number` names another."""
    chapter = _find_chapter(reader, number)
    builder = _StoryBuilder(reader, formatter)
    builder.add_entries(chapter.first, chapter.last or reader.max_seq)
    title, seat = formatter.label("chapter", number=chapter.number), reader.seat
    cast = tuple(name for id, name in builder.cast.items() if id != HOST_SEAT.id)
    began = builder.began or chapter.time
    viewpoint_key = "everyone" if seat.id == EVERYONE_SEAT.id else "seat"
    byline = (
        formatter.format_date(began) if began else "",
        formatter.label("cast", names=cast) if cast else "",
        formatter.label(viewpoint_key, name=seat.name),
    )
    name = strip_gm_passages(chapter.name, seat.audience)
    return Story(
        world=sanitize_text(world),
        title=f"{title} · {sanitize_text(name)}" if name else title,
        byline=tuple(filter(None, byline)),
        blocks=builder.blocks,
        empty_text=formatter.label("empty"),
        diagram_label=formatter.label("positions"),
        picture=formatter.label("picture"),
    )


def _find_chapter(reader: HistoryReader, number: int | None) -> ChapterView:
    known = chapter_views(reader.state_at(reader.max_seq))
    if number is not None and not 1 <= number <= len(known):
        raise Refusal("chapter_not_found")
    return known[-1 if number is None else number - 1]


@dataclass(slots=True)
class _StoryBuilder:
    reader: HistoryReader
    formatter: MessageFormatter
    blocks: list[StoryBlock] = field(default_factory=list)
    cast: dict[str, str] = field(default_factory=dict)
    began: int | None = None
    _scene_heading: SceneHeading | None = None

    def add_entries(self, first: int, last: int) -> None:
        reader, landmarks = self.reader, defaultdict[int, list[Landmark]](list)
        for landmark in reader.timeline(TimelineQuery(first=first, last=last)).landmarks:
            landmarks[landmark.seq].append(landmark)
        taken_back = reader.log.flips(first, reader.max_seq)
        undone = self._undone(first, taken_back)
        for moment in reader.replay(first, last):
            entry, stands = moment.entry, not seq_ranges.contains(taken_back, moment.entry.seq)
            self.began = self.began or entry.time
            if stands:
                self._update_scene_heading(moment.after)
            if stands or seq_ranges.contains(undone, entry.seq):
                self._add_entry(moment, landmarks.get(entry.seq, []), stands)
        self._drop_empty(RoundHeading)

    def _undone(self, first: int, taken_back: SeqRanges) -> SeqRanges:
        """Return the entries undone within the story, unlike those that a rewind abandoned."""
        later = self.reader.log.entries(first, self.reader.max_seq, mentioning=[UNDONE])
        standing = (entry for entry in later if not seq_ranges.contains(taken_back, entry.seq))
        return seq_ranges.from_ranges(
            span for entry in standing for span in seq_ranges.to_ranges(entry.flips)
        )

    def _scene(self, state: State) -> Scene | None:
        return state.get(Scene, scene_of(state, self.reader.seat.id))

    def _update_scene_heading(self, state: State) -> None:
        if (scene := self._scene(state)) is None:
            return
        snapshot = partial(take_scene_snapshot, self.reader, state, scene.id)
        if self._scene_heading is None or self._scene_heading.scene != scene.id:
            self._drop_empty(RoundHeading, SceneHeading)
            self._scene_heading = SceneHeading(scene.id, "", snapshot)
            self.blocks.append(self._scene_heading)
        # As it was left: a scene often gets its name or its picture once it is shown.
        seat = self.reader.seat
        self._scene_heading.name = sanitize_text(strip_gm_passages(scene.name, seat.audience))
        self._scene_heading.snapshot = snapshot
        if seat.audience_at(state.seq) != seat.audience:
            self._scene_heading.snapshot_before_invitation = snapshot

    def _drop_empty(self, *headings: type[StoryBlock]) -> None:
        while self.blocks and isinstance(self.blocks[-1], headings):
            self.blocks.pop()

    def _add_entry(self, moment: EntryWithStates, landmarks: list[Landmark], stands: bool) -> None:
        formatter, entry = self.formatter, moment.entry
        # An undo's or a rewind's own notice is about what the story leaves out.
        sent = () if entry.flips else entry.messages
        read = visible_messages(sent, self.reader.seat.audience_at(moment.after.seq))
        messages = [
            message for message in read if not message.erased and (stands or _has_dice(message))
        ]
        for landmark in landmarks:
            if landmark.kind == "round" and stands:
                closing = list(_previous_round_messages(messages, _round_number(landmark.text)))
                self.blocks += [self._message_block(message, undone=False) for message in closing]
                self._drop_empty(RoundHeading)
                snapshot = self._scene_heading.snapshot if self._scene_heading else None
                self.blocks.append(RoundHeading(formatter.format_text(landmark.text), snapshot))
                messages = messages[len(closing) :]
        self.blocks += [self._message_block(message, undone=not stands) for message in messages]
        if stands:
            shown = shown_handouts(self.reader, moment)
            self.blocks += [self._handout(note, entry.time) for note in shown]
        named = (landmark.text for landmark in landmarks if landmark.kind == "bookmark")
        self.blocks += [BookmarkBlock(formatter.label("bookmark", name=name)) for name in named]
        if stands and any(landmark.kind == "outcome" for landmark in landmarks):
            self._drop_empty(RoundHeading)
            self.blocks.append(RoundHeading(formatter.label("after"), None))

    def _handout(self, note: NoteView, time: int) -> MessageBlock:
        formatter, secret = self.formatter, not note.everyone
        return MessageBlock(
            time=f"{formatter.local_time(time):%H:%M}",
            who=None,
            voice=0,
            notes=(formatter.label("mode.card"),) if secret else (),
            critical=None,
            lines=handout_lines(formatter, note),
            card=True,
            secret=secret,
            undone=False,
            picture=note.picture,
        )

    def _message_block(self, message: MessageView, *, undone: bool) -> MessageBlock:
        formatter, author = self.formatter, sanitize_text(message.author)
        self.cast[message.seat] = self.reader.authors.get(message.seat, author)
        who = sanitize_text(message.speaker or author)
        if who != author and not message.card and message.seat != HOST_SEAT.id:
            who = f"{who} ({author})"
        critical = not undone and is_critical(self.reader.system, message)
        return MessageBlock(
            time=f"{formatter.local_time(message.time):%H:%M}",
            who=None if message.card and not message.speaker else who,
            voice=list(self.cast).index(message.seat),
            notes=(*formatter.notes(message), *([formatter.label("undone")] if undone else [])),
            critical=formatter.label("critical") if critical else None,
            lines=formatter.lines(message),
            card=message.card is not None,
            secret=message.mode != "public",
            undone=undone,
        )


def _previous_round_messages(messages: list[MessageView], round: object) -> Iterator[MessageView]:
    """Yield the messages that close the round before.

    One entry may end a round and begin the next, and only a card's title can say which it is of.
    """
    for message in messages if round != 1 else ():
        if message.card and _round_number(message.card.title) == round:
            return
        yield message


def _round_number(text: Text) -> object:
    return text.values.get("round") if isinstance(text, Phrase) else None


def _has_dice(message: MessageView) -> bool:
    lines = message.card.lines if message.card else ()
    on_card = any(figure.roll for line in lines for figure in line.figures)
    return bool(message.roll or message.inline or on_card)
