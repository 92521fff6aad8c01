"""A roll that needs no sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Number, Play, command, say
from tabard.systems.systotem.pools import Pool
from tabard.systems.systotem.totems import HIGHEST_RANK
from tabard.systems.systotem.trials import Result
from tabard.systems.systotem.wounds import BOXES

_Rank = Annotated[int, Field(ge=0, le=HIGHEST_RANK)]


class QuickTest(Input):
    skill: _Rank
    totem: _Rank
    wounds: Annotated[int, Field(ge=0, le=BOXES[-1].lost)] = 0
    threshold: Annotated[int, Field(ge=-(10**6), le=10**6)]


@command("systotem.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    dice = play.roll(Pool(args.skill, args.wounds).formula, "dice")
    result = Result(
        rank=Number(value=args.skill).called("skill"),
        lost=Number(value=args.wounds).called("wounds"),
        dice=dice,
        bonuses=[Number(value=args.totem).called("totem", signed=True)],
        hurdles=[Number(value=args.threshold)],
    )
    play.tell(say("action.test"), *result.lines())
    return {"faces": dice.faces, "total": result.total.value, "success": result.success}
