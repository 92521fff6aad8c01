"""Advancing the game's clock, and telling the GM beforehand what that would do."""

from contextlib import suppress
from itertools import count
from typing import Annotated

from pydantic import Field

from tabard.engine.chat_messages import visible_messages
from tabard.engine.commands import CommandContext
from tabard.engine.drafts import Draft
from tabard.engine.seats import HOST_SEAT
from tabard.referee.plan_execution import require_gm_for
from tabard.referee.system_commands import SystemCommands
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.durations import YEAR
from tabard.rules.redactor import Redactor
from tabard.rules.sheets import Sheet
from tabard.table.actors import Actor
from tabard_protocol.cards import ClockPreview
from tabard_protocol.model import Input, Plain

COMMANDS = SystemCommands()


class ClockAdvance(Input):
    minutes: Annotated[int, Field(ge=1, le=YEAR)]


class _RollNeeded(Exception):
    """The rules have asked for a die, whose face a preview cannot know."""


class _NoDice:
    def roll(self, sides: int) -> int:
        raise _RollNeeded


@COMMANDS.command("clock.advance", "clock.advanced")
def advance_clock(play: RefereePlay, args: ClockAdvance) -> None:
    play.pass_time(args.minutes)


@COMMANDS.query("clock.preview")
def preview_advance(world: RefereeWorld, eyes: Redactor, args: ClockAdvance) -> Plain:
    """Let the time pass on a draft that is thrown away, up to the first roll of a die."""
    require_gm_for(True, eyes)
    ids = (f"preview-{number:06}" for number in count())
    context = CommandContext(
        world.state, HOST_SEAT, {}, world.state.time, _NoDice(), ids.__next__, ()
    )
    play = RefereePlay(world.system, Draft(context))
    play.happened("clock.advanced")
    with suppress(_RollNeeded):
        play.pass_time(args.minutes)
    told = visible_messages(play.draft.messages, HOST_SEAT.audience)
    pairs = ((world.state.get(Actor, actor.id), actor) for actor in play.state.all(Actor))
    victims = (
        new.name for old, new in pairs if old and _is_put_out(world.sheet(old), play.sheet(new))
    )
    cards = tuple(message.card for message in told if message.card)
    return ClockPreview(cards=cards, victims=tuple(sorted(victims))).plain()


def _is_put_out(before: Sheet, after: Sheet) -> bool:
    """Whether it is put out of action, or goes from one such state to another, as to death."""
    return after.is_out and (not before.is_out or bool({*after.statuses()} - {*before.statuses()}))
