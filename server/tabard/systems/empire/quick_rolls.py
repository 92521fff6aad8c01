"""A command that rolls a test without a sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Play, command, figure, say
from tabard.systems.empire.resolution import DICE, succeeds, verdict_line


class QuickTest(Input):
    """The threshold and the number of dice of a test without a sheet."""

    threshold: Annotated[int, Field(ge=-(10**6), le=10**6)]
    dice: Annotated[int, Field(ge=DICE["easy"]["vague"], le=DICE["hard"]["precise"])]


@command("empire.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    rolled = play.roll(f"{args.dice}d6")
    play.tell(say("quick.test"), verdict_line(rolled, figure("threshold", args.threshold)))
    return {"faces": rolled.faces, "success": succeeds(rolled.value, args.threshold)}
