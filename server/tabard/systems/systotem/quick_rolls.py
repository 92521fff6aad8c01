"""A command that rolls a test without a sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Number, Play, command, figure, say
from tabard.systems.systotem.dice_pools import DicePool
from tabard.systems.systotem.resolution import RolledTest
from tabard.systems.systotem.totems import MAX_RANK
from tabard.systems.systotem.wounds import BOXES

_Rank = Annotated[int, Field(ge=0, le=MAX_RANK)]


class QuickTest(Input):
    """The numbers of a test without a sheet."""

    skill: _Rank
    totem: _Rank
    wounds: Annotated[int, Field(ge=0, le=BOXES[-1].lost)] = 0
    threshold: Annotated[int, Field(ge=-(10**6), le=10**6)]


@command("systotem.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    dice = play.roll(DicePool(args.skill, args.wounds).formula, "dice")
    result = RolledTest(
        rank=figure("skill", args.skill),
        lost=figure("wounds", args.wounds),
        dice=dice,
        bonuses=[figure("totem", args.totem, signed=True)],
        threshold_terms=[Number(value=args.threshold)],
    )
    play.tell(say("action.test"), *result.lines())
    return {"faces": dice.faces, "total": result.total.value, "success": result.success}
