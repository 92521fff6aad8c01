"""Advances the game's clock, and tells the GM beforehand what that would do."""

from contextlib import suppress
from itertools import count
from typing import Annotated

from pydantic import Field

from tabard.engine.chat_messages import visible_messages
from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.queries import QueryContext
from tabard.engine.seats import HOST_SEAT
from tabard.referee.system_access import queried_world, start_play
from tabard.rules.durations import YEAR
from tabard.rules.sheets import Sheet
from tabard.table.actors import Actor
from tabard_protocol.cards import ClockPreview
from tabard_protocol.model import Input

FEATURE = Feature()


class ClockAdvance(Input):
    """The arguments of `clock.advance` and `clock.preview`."""

    minutes: Annotated[int, Field(ge=1, le=YEAR)]
    """How much game time passes: up to 365 days."""


class _RollNeeded(Exception):
    """The rules have asked for a die, whose face a preview cannot know."""


class _NoDice:
    """Dice that stop a preview at its first roll."""

    def roll(self, sides: int) -> int:
        raise _RollNeeded


@FEATURE.command("clock.advance", "clock.advanced")
def advance_clock(draft: Draft, args: ClockAdvance) -> None:
    """Let time pass in the game. The rule system applies all that happens meanwhile."""
    start_play(draft).pass_time(args.minutes)


@FEATURE.query("clock.preview")
def preview_advance(context: QueryContext, args: ClockAdvance) -> ClockPreview:
    """Tell a GM what `clock.advance` would do, up to the first roll of a die.

    It gives the cards that would be sent, and the names of those who would be killed or put out of
    action. A player is refused as `gm_only`.
    """
    world = queried_world(context)
    world.require_gm_for(True)
    ids = (f"preview-{number:06}" for number in count())
    scratch = CommandContext(
        context.rules, world.state, HOST_SEAT, {}, world.state.time, _NoDice(), ids.__next__, ()
    )
    play = start_play(Draft(scratch))
    play.happened("clock.advanced")
    with suppress(_RollNeeded):
        play.pass_time(args.minutes)
    told = visible_messages(play.draft.messages, HOST_SEAT.audience)
    pairs = ((world.state.get(Actor, actor.id), actor) for actor in play.state.all(Actor))
    victims = (
        new.name for old, new in pairs if old and _is_put_out(world.sheet(old), play.sheet(new))
    )
    cards = tuple(message.card for message in told if message.card)
    return ClockPreview(cards=cards, victims=tuple(sorted(victims)))


def _is_put_out(before: Sheet, after: Sheet) -> bool:
    """Tell whether a sheet is put out of action, or goes from one such state to another."""
    return after.is_out and (not before.is_out or bool({*after.statuses()} - {*before.statuses()}))
