"""Parses what is typed in the chat: slash commands, their addressees and inline rolls."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabard.engine.seats import Seat
from tabard.table.text_folding import fold_text
from tabard_protocol.gm_markers import refuse_markers
from tabard_protocol.records import RollMode, Voice
from tabard_protocol.refusals import Refusal

MAX_COMMANDS = 20

_ROLL_COMMANDS: dict[str, RollMode | None] = {
    **dict.fromkeys(("r", "roll")),
    **dict.fromkeys(("pr", "proll", "publicr", "publicroll"), "public"),
    **dict.fromkeys(("gr", "gmr", "gmroll"), "gm"),
    **dict.fromkeys(("br", "broll", "blindr", "blindroll"), "blind"),
    **dict.fromkeys(("sr", "sroll", "selfr", "selfroll"), "self"),
}
_VOICE_COMMANDS: dict[str, Voice] = {
    **dict.fromkeys(("me", "e", "em", "emote"), "emote"),
    "ic": "ic",
    "ooc": "ooc",
}
_WHISPER_COMMANDS = {"w", "whisper"}
_REPLY_COMMANDS = {"reply", "repondre"}
_TEAM_COMMANDS = {"t", "team", "equipe"}
_GM_NAMES = {"gm", "mj"}
_PLAYERS_NAMES = {"players", "joueurs"}

_SLASH = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*/")
"""A command's start. Invisible characters from a paste must not make a secret roll public."""
_COMMAND = re.compile(rf"{_SLASH.pattern}(\S*)\s*(.*)", re.DOTALL)
_LISTED_NAMES = re.compile(r"""(?:\[([^\]]*)\]|["“«]([^"”»]*)["”»])\s*(.*)""", re.DOTALL)
# A formula may end in a label, whose bracket then touches the closing pair: [[2d6[feu]]].
INLINE_ROLL = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\](?:\{([^{}\[\]\n]+)\})?")
_NESTED_ROLL = re.compile(r"\[\[[^\[\]]*\[\[[^\[\]]+\]\][^\[\]]*(?:\[\[|\]\])")


class InlineFormula(NamedTuple):
    """A roll inside a text, such as `[[/r 1d6]]{Axe}`."""

    source: str
    formula: str
    mode: RollMode | None
    label: str


@dataclass(frozen=True, slots=True)
class ChatLine:
    """One parsed chat message: its text or formula, its voice and its addressees."""

    text: str = ""
    formula: str | None = None
    inline: tuple[InlineFormula, ...] = ()
    mode: RollMode | None = None
    voice: Voice = "plain"
    to: tuple[Seat, ...] = ()
    to_gm: bool = False
    to_team: bool = False
    is_reply: bool = False

    @property
    def is_whisper(self) -> bool:
        return self.to_gm or bool(self.to) or self.to_team or self.is_reply

    @property
    def formulas(self) -> list[str]:
        return [roll.formula for roll in self.inline] if self.formula is None else [self.formula]


def parse_chat_lines(typed: str, seats: Collection[Seat]) -> list[ChatLine]:
    """Parse typed text into messages.

    A line that starts with a slash begins a message, and any other line continues it.
    """
    messages: list[list[str]] = []
    for text in typed.strip().splitlines(keepends=True):
        if not messages or _SLASH.match(text):
            messages.append([])
        messages[-1].append(text)
    if len(messages) > MAX_COMMANDS:
        raise Refusal("chat_too_many_commands", limit=MAX_COMMANDS)
    if not messages:
        raise Refusal("chat_empty")
    lines = [_parse_line("".join(message).strip(), seats) for message in messages]
    for line in lines:
        # Only now, since "/w [gm] hello" has a list of names and no marker.
        refuse_markers(line.formula or line.text)
    return [_with_inline_rolls(line) for line in lines]


def parse_inline_formulas(text: str) -> list[InlineFormula]:
    rolls = []
    for found in INLINE_ROLL.finditer(text):
        command = _COMMAND.fullmatch(found[1])
        if command and fold_text(command[1]) not in _ROLL_COMMANDS:
            raise Refusal("chat_command_unknown", name=f"/{command[1]}")
        formula, mode = (
            (command[2], _ROLL_COMMANDS[fold_text(command[1])]) if command else (found[1], None)
        )
        rolls.append(InlineFormula(found[0], formula, mode, (found[2] or "").strip()))
    return rolls


def refuse_nested_rolls(text: str) -> None:
    """Refuse Roll20's `[[ [[1d4]]d6 ]]`, of which only the inner roll would be read."""
    if _NESTED_ROLL.search(text):
        raise Refusal("chat_inline_nested")


def _parse_line(typed: str, seats: Collection[Seat]) -> ChatLine:
    command = _COMMAND.fullmatch(typed)
    if not command:
        return ChatLine(typed)
    name, rest = fold_text(command[1]), command[2]
    if name in _ROLL_COMMANDS:
        return ChatLine(formula=rest, mode=_ROLL_COMMANDS[name])
    if name in _WHISPER_COMMANDS:
        return _parse_whisper(rest, [seat for seat in seats if seat.role != "spectator"])
    if name not in {*_VOICE_COMMANDS, *_TEAM_COMMANDS, *_REPLY_COMMANDS}:
        raise Refusal("chat_command_unknown", name=f"/{command[1].lower()}")
    if not rest:
        raise Refusal("chat_empty")
    voice = _VOICE_COMMANDS.get(name, "plain")
    return ChatLine(
        rest, voice=voice, to_team=name in _TEAM_COMMANDS, is_reply=name in _REPLY_COMMANDS
    )


def _with_inline_rolls(line: ChatLine) -> ChatLine:
    """Add a line's inline rolls. A message has one set of readers, so their modes must agree."""
    refuse_nested_rolls(line.text)
    rolls = parse_inline_formulas(line.text)
    stated = next((roll for roll in rolls if roll.mode), None)
    if stated and (line.is_whisper or any(roll.mode != stated.mode for roll in rolls)):
        raise Refusal("chat_inline_mode", near=stated.source)
    return replace(line, inline=tuple(rolls), mode=stated.mode if stated else line.mode)


def _parse_whisper(rest: str, seats: list[Seat]) -> ChatLine:
    if listed := _LISTED_NAMES.fullmatch(rest):
        written, text = listed[1] or listed[2] or "", listed[3]
        # A name may itself hold a comma.
        names = [written] if _seats_named(written, seats) else written.split(",")
    else:
        name, text = _split_leading_name(rest, seats)
        names = [name]
    names = [name.strip() for name in names if name.strip()]
    if not names or not text:
        raise Refusal("whisper_incomplete")
    others = [name for name in names if _fold_name(name) not in _GM_NAMES]
    to = dict.fromkeys(seat for name in others for seat in _addressees(name, seats))
    return ChatLine(text, to=tuple(to), to_gm=len(others) < len(names))


def _addressees(name: str, seats: list[Seat]) -> list[Seat]:
    if _fold_name(name) not in _PLAYERS_NAMES or _seats_named(name, seats):
        return [_find_seat(name, seats)]
    if not (players := [seat for seat in seats if seat.role == "player"]):
        raise Refusal("whisper_no_players")
    return players


def _split_leading_name(rest: str, seats: list[Seat]) -> tuple[str, str]:
    """Split off the longest run of words that names a seat, so that "Jean Luc" is not "Jean"."""
    most_words = max((len(seat.name.split()) for seat in seats), default=1)
    ends = [word.end() for word in re.finditer(r"\S+", rest)][:most_words] or [0]
    # "/w gm 2 goblins" is for the GMs, even if a seat is called "GM 2".
    if _fold_name(rest[: ends[0]]) in _GM_NAMES:
        ends = ends[:1]
    end = max((end for end in ends if _seats_named(rest[:end], seats)), default=ends[0])
    return rest[:end], rest[end:].strip()


def _find_seat(name: str, seats: list[Seat]) -> Seat:
    by_first_word = [
        seat for seat in seats if _fold_name(seat.name).startswith(f"{_fold_name(name)} ")
    ]
    found = _seats_named(name, seats) or by_first_word
    if len(found) != 1:
        raise Refusal("whisper_ambiguous" if found else "whisper_unknown", name=name)
    return found[0]


def _seats_named(name: str, seats: list[Seat]) -> list[Seat]:
    exact = [seat for seat in seats if seat.name == name]
    return exact or [seat for seat in seats if _fold_name(seat.name) == _fold_name(name)]


def _fold_name(name: str) -> str:
    """Return a name without case, accents or odd spacing."""
    return " ".join(fold_text(name).split())
