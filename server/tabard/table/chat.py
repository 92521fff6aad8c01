"""Turns chat lines into messages (talk, whispers and rolls), and decides who reads each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Annotated, Literal

from pydantic import StringConstraints

from tabard.dice import Formula, prepare_together
from tabard.engine.chat_messages import Message, MessageVersion
from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.seats import READER_COMMON, READER_EVERYONE, READER_GMS, SPECTATOR_AUDIENCE
from tabard.table.chat_parsing import ChatLine, InlineFormula, parse_chat_lines
from tabard.table.scenes import scene_of
from tabard.table.teams import permissions_of
from tabard.table.timeline.names_known_before_preparation import (
    KnownNames,
    make_provisional,
    public_readers,
)
from tabard.table.tokens import UNKNOWN_NAME, Token
from tabard.table.vision.sight import TOKENS
from tabard_protocol.cards import Card
from tabard_protocol.model import HANDLES_MARKERS, Id, Input
from tabard_protocol.records import InlineRoll, MessageView, RollMode
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import SentMessage, SentMessages
from tabard_protocol.rolls import Roll

MAX_TEXT_LENGTH = 10_000
MAX_INLINE_ROLLS = 20


class ChatSend(Input):
    """The arguments of `chat.send`."""

    text: Annotated[str, StringConstraints(max_length=MAX_TEXT_LENGTH), HANDLES_MARKERS]
    """What to say. It may hold [slash commands](../reference/playing.md#chat), one to a line."""
    mode: RollMode = "public"
    """Who reads a line, unless its slash command says: everyone (`public`), the sender and the GMs
    (`gm`), the GMs alone (`blind`), or the sender alone (`self`)."""
    speaker: Id | None = None
    """The id of the token that speaks, and whose sheet or bars `@key` reads."""
    roll_mode: RollMode | None = None
    """The mode to use instead of `mode` for a line that rolls dice."""


def post(
    draft: Draft, args: ChatSend, token: Token | None, references: Mapping[str, float]
) -> SentMessages:
    """Add a message to the draft for each line, rolling its dice with these values for `@key`."""
    context = draft.context
    lines = [
        _resolve_recipients(context, line)
        for line in parse_chat_lines(args.text, context.seats.values())
    ]
    # Every formula is checked before the first die falls.
    formulas = iter(prepare_formulas(lines, references))
    messages = []
    # An entry's messages are read in the order of their ids.
    for id, line in zip(sorted(context.new_id() for _ in lines), lines, strict=True):
        rolls = [formula.roll(context.dice) for formula in islice(formulas, len(line.formulas))]
        mode = _mode(line, args.roll_mode if args.roll_mode and rolls else args.mode)
        body = MessageView(
            id=id,
            seq=context.seq,
            time=context.time,
            seat=context.sender.id,
            author=context.sender.name,
            speaker=_speaker_name(context, line, token),
            voice=line.voice,
            mode=mode,
            to=tuple(seat.name for seat in line.to),
            to_gm=line.to_gm,
            text=line.text,
            roll=None if line.formula is None else rolls[0],
            inline=tuple(map(_inline_roll, line.inline, rolls)),
        )
        readers = _readers(context.sender.id, mode, line)
        versions = _true_name_versions(context, token) if token and body.speaker else ()
        message = Message(readers=readers, body=body, versions=versions)
        # A roll takes the name of whatever is selected, whereas speaking as it is a choice.
        if token and body.speaker and line.formula is not None:
            message = make_provisional(
                context, message, partial(_preparation_version, context, token, message)
            )
        messages.append(message)
    results = [_command_result(context, message) for message in messages]
    draft.messages += messages
    several = {"messages": results} if len(results) > 1 else {}
    return SentMessages.model_validate(results[0].plain() | several)


def card_message_view(
    context: CommandContext, card: Card, mode: RollMode, speaker: str | None
) -> MessageView:
    """Return the body of a message from the sender that holds only a card."""
    return MessageView(
        id=context.new_id(),
        seq=context.seq,
        time=context.time,
        seat=context.sender.id,
        author=context.sender.name,
        speaker=speaker,
        voice="plain",
        mode=mode,
        to=(),
        to_gm=False,
        text="",
        roll=None,
        inline=(),
        card=card,
    )


def prepare_formulas(lines: Sequence[ChatLine], references: Mapping[str, float]) -> list[Formula]:
    """Check and return the lines' formulas, in order. They share one formula's limit of dice."""
    if sum(len(line.inline) for line in lines) > MAX_INLINE_ROLLS:
        raise Refusal("chat_too_many_rolls", limit=MAX_INLINE_ROLLS)
    return prepare_together((formula for line in lines for formula in line.formulas), references)


def _inline_roll(typed: InlineFormula, roll: Roll) -> InlineRoll:
    comment = " · ".join(filter(None, (typed.label, roll.comment)))
    return InlineRoll(source=typed.source, roll=roll.model_copy(update={"comment": comment}))


def _resolve_recipients(context: CommandContext, line: ChatLine) -> ChatLine:
    if line.is_reply:
        return _address_to_last_whisperer(context, line)
    return _address_to_team(context, line) if line.to_team else line


def _address_to_last_whisperer(context: CommandContext, line: ChatLine) -> ChatLine:
    """Address a reply to the last whisperer alone, whoever else their whisper went to."""
    for message in reversed(context.state.feed.latest_for(context.sender.audience).values()):
        body = message.body
        if body.mode == "whisper" and body.seat != context.sender.id and not body.retracted:
            if body.seat not in context.seats:
                raise Refusal("whisper_unknown", name=body.author)
            return replace(line, to=(context.seats[body.seat],))
    raise Refusal("whisper_unanswerable")


def _address_to_team(context: CommandContext, line: ChatLine) -> ChatLine:
    """Address a line to the sender's team, and to the GMs, who know every team's secrets."""
    permissions = permissions_of(context.state, context.sender.audience)
    team = permissions.team or permissions.team_of(None)
    allies = (
        seat
        for seat in context.players
        if seat != context.sender and permissions.team_of(seat.id) == team
    )
    return replace(line, to=tuple(allies), to_gm=True)


def _mode(line: ChatLine, chosen: RollMode) -> RollMode | Literal["whisper"]:
    return "whisper" if line.is_whisper else line.mode or chosen


def _readers(sender: str, mode: RollMode | Literal["whisper"], line: ChatLine) -> tuple[str, ...]:
    if mode != "whisper":
        return readers_for_mode(sender, mode)
    to = (sender, *(seat.id for seat in line.to), *([READER_GMS] if line.to_gm else []))
    return tuple(dict.fromkeys(to))


def readers_for_mode(sender: str, mode: RollMode) -> tuple[str, ...]:
    """Return who reads a message that the seat `sender` sends in this mode."""
    return {
        "public": (READER_EVERYONE,),
        "gm": (sender, READER_GMS),
        "blind": (READER_GMS,),
        "self": (sender,),
    }[mode]


def _speaker_name(context: CommandContext, line: ChatLine, token: Token | None) -> str | None:
    """Return the name of the token that speaks a line, if it may be shown.

    A GM often has a hidden token selected, so theirs lend their name only while all see them.
    """
    in_character = line.voice in ("ic", "emote") or line.formula is not None
    if not token or not in_character:
        return None
    name = UNKNOWN_NAME if token.name_hidden else token.name
    if token.owner and not token.hidden and token.scene == scene_of(context.state, token.owner):
        return name
    audiences = {SPECTATOR_AUDIENCE, *(seat.audience for seat in context.seats.values())}
    return (
        name
        if all(TOKENS.get_visible(context.state, audience, token.id) for audience in audiences)
        else None
    )


def _preparation_version(
    context: CommandContext, token: Token, roll: Message, known: KnownNames
) -> Message:
    """Rewrite a roll for a preparation: it names its token to GMs alone, unless all knew of it."""
    others = public_readers(context.seats)
    del others[READER_COMMON]
    if all(
        known.has_token(reader, token, permissions_of(context.state, audience))
        for reader, audience in others.items()
    ):
        return roll
    body = roll.body.model_copy(update={"speaker": None})
    versions = (MessageVersion(readers=(READER_GMS,), speaker=token.name),)
    return Message(readers=roll.readers, body=body, versions=versions)


def _true_name_versions(context: CommandContext, token: Token) -> tuple[MessageVersion, ...]:
    """Return the version for GMs and whoever plays the speaker, if its name is secret."""
    if not token.name_hidden:
        return ()
    knowing = (
        player.id
        for player in context.players
        if token.shows_name(permissions_of(context.state, player.audience))
    )
    return (MessageVersion(readers=(READER_GMS, *knowing), speaker=token.name),)


def _command_result(context: CommandContext, message: Message) -> SentMessage:
    if not message.is_visible_to(context.sender.audience):
        return SentMessage(blind=True)
    id, roll = message.body.id, message.body.roll
    return SentMessage(id=id, total=roll.total) if roll else SentMessage(id=id)
