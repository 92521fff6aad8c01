"""Chat: talk, whispers and rolls, and who reads each."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from tabard.dice import prepare, prepare_together
from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import event
from tabard.engine.features import Feature
from tabard.engine.messages import Message, readable
from tabard.engine.seats import EVERYONE, GMS, SPECTATORS
from tabard.table.chatlines import INLINE_ROLL, Line, read_line
from tabard.table.tokens import TOKENS, Token, controlled
from tabard_protocol.model import Id, Input, Plain
from tabard_protocol.records import InlineRoll, MessageView, RollMode
from tabard_protocol.refusals import Refusal

LONGEST_TEXT = 10_000
MOST_INLINE_ROLLS = 20

FEATURE = Feature()


class ChatSend(Input):
    text: Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
    mode: RollMode = "public"
    """Who sees the line, unless its command says."""
    speaker: Id | None = None
    """The token that speaks, and whose bars `@label` reads."""


@FEATURE.command("chat.send", players=True)
def send(context: Context, args: ChatSend) -> Outcome:
    line = read_line(args.text, context.seats.values())
    token = None if args.speaker is None else controlled(context, args.speaker)
    references = {bar.label: bar.value for bar in token.bars} if token else {}

    # Every formula is checked before the first die falls.
    found = list(INLINE_ROLL.finditer(line.text))
    if len(found) > MOST_INLINE_ROLLS:
        raise Refusal("chat_too_many_rolls", limit=MOST_INLINE_ROLLS)
    inline = prepare_together((match[1] for match in found), references)
    formula = None if line.formula is None else prepare(line.formula, references)

    mode = _mode(line, args.mode)
    body = MessageView(
        id=context.new_id(),
        seq=context.seq,
        time=context.time,
        seat=context.actor.id,
        author=context.actor.name,
        speaker=_speaker(context, line, token),
        voice=line.voice,
        mode=mode,
        to=tuple(seat.name for seat in line.to),
        to_gm=line.to_gm,
        text=line.text,
        roll=formula.roll(context.dice) if formula else None,
        inline=tuple(
            InlineRoll(source=match[0], roll=one.roll(context.dice))
            for match, one in zip(found, inline, strict=True)
        ),
    )
    message = Message(readers=_readers(context.actor.id, mode, line), body=body)
    return Outcome([event("message.sent")], _result(context, message), [message])


def _mode(line: Line, chosen: RollMode) -> RollMode | Literal["whisper"]:
    return "whisper" if line.is_whisper else line.mode or chosen


def _readers(sender: str, mode: RollMode | Literal["whisper"], line: Line) -> tuple[str, ...]:
    readers = {
        "public": [EVERYONE],
        "gm": [sender, GMS],
        "blind": [GMS],
        "self": [sender],
        "whisper": [sender, *(seat.id for seat in line.to), *([GMS] if line.to_gm else [])],
    }
    return tuple(dict.fromkeys(readers[mode]))


def _speaker(context: Context, line: Line, token: Token | None) -> str | None:
    """A token lends its name only while everyone sees it: a GM often has a hidden one selected."""
    in_character = line.voice in ("ic", "emote") or line.formula is not None
    if token and in_character and TOKENS.seen(context.state, SPECTATORS, token.id):
        return token.name
    return None


def _result(context: Context, message: Message) -> Plain:
    if not readable([message], context.actor.audience):
        return {"blind": True}
    roll = message.body.roll
    return {"id": message.body.id} | ({"total": roll.total} if roll else {})
