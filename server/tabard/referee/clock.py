"""The GM's hand on the game's clock."""

from typing import Annotated

from pydantic import Field

from tabard.referee.binding import Duties
from tabard.rules.play import Play
from tabard.rules.times import YEAR
from tabard_protocol.model import Input

DUTIES = Duties()


class ClockAdvance(Input):
    minutes: Annotated[int, Field(ge=1, le=YEAR)]


@DUTIES.command("clock.advance", "clock.advanced")
def advance(play: Play, args: ClockAdvance) -> None:
    play.pass_time(args.minutes)
