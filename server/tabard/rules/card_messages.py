"""Turns a rule system's card into a chat message that holds each reader's own version of it."""

from dataclasses import dataclass
from functools import partial

from tabard.engine.chat_messages import Message, MessageVersion
from tabard.engine.commands import CommandContext
from tabard.engine.seats import (
    READER_COMMON,
    READER_EVERYONE,
    READER_GMS,
    READER_SPECTATORS,
    Audience,
)
from tabard.engine.state import State
from tabard.rules.card_visibility import CardRedactor
from tabard.rules.redactor import UnredactedCard, names_in
from tabard.table.chat import card_message_view, readers_for_mode
from tabard.table.encounters import Encounter
from tabard.table.timeline.names_known_before_preparation import (
    KnownNames,
    make_provisional,
    public_readers,
)
from tabard_protocol.cards import Card
from tabard_protocol.records import RollMode


@dataclass(frozen=True, slots=True)
class CardScope:
    """The sender, roll mode and encounter that limit a card's readers, besides its contents."""

    sender: str
    mode: RollMode = "public"
    encounter: str | None = None


def card_message(
    context: CommandContext, state: State, unredacted: UnredactedCard, scope: CardScope
) -> Message | None:
    """Build the chat message for a card, or return None if nobody may read any of it."""
    build = partial(_message_with_versions, context, state, unredacted, scope)
    sent = build(None)
    return sent and make_provisional(context, sent, build)


def _message_with_versions(
    context: CommandContext,
    state: State,
    unredacted: UnredactedCard,
    scope: CardScope,
    known: KnownNames | None,
) -> Message | None:
    sender, mode = scope.sender, scope.mode
    encounter = state.get(Encounter, scope.encounter)
    public = public_readers(context.seats)
    players = {id: audience for id, audience in public.items() if audience.role == "player"}
    audiences = {
        READER_COMMON: public[READER_COMMON],
        READER_SPECTATORS: public[READER_SPECTATORS],
        READER_GMS: Audience("gm"),
    } | players
    if mode != "public":
        audiences[sender] = context.seats.get(sender, context.sender).audience
        audiences = {reader: audiences[reader] for reader in readers_for_mode(sender, mode)}

    # Readers who get the same card share one copy. The common one, if any, comes first: it
    # is the body, which a player who is invited later reads.
    groups: list[tuple[Card, list[str]]] = []
    for reader, audience in audiences.items():
        redactor = CardRedactor(
            state, audience, scope.encounter, players, unredacted.title, reader, known
        )
        if encounter and not redactor.sees_encounter(encounter):
            continue
        if card := redactor.card(unredacted):
            if not any(card == other for other, _ in groups):
                groups.append((card, []))
            next(readers for other, readers in groups if card == other).append(reader)
    if not groups:
        return None
    readers = tuple(reader for _, named in groups for reader in named)
    # Not if a player is elsewhere, or behind a wall: they would read the body.
    if mode == "public" and len(readers) == len(audiences):
        readers = (READER_EVERYONE, READER_COMMON) if len(groups) > 1 else (READER_EVERYONE,)
    # Or nobody would know who has bet, or asked for the weather.
    speaker = None if encounter or any(names_in(unredacted.title)) else context.sender.name
    if mode == "public" and not {READER_EVERYONE, READER_COMMON, READER_SPECTATORS} & {*readers}:
        mode = "gm"
    return Message(
        readers=readers,
        body=card_message_view(context, groups[0][0], mode, speaker),
        versions=tuple(
            MessageVersion(readers=tuple(named), card=card) for card, named in groups[1:]
        ),
    )
