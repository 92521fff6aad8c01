"""Commands that roll a test or work out crushing without a sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Line, Play, command, figure, say, word
from tabard.systems.polaris.creatures.crushing import crush_damage, max_crush_damage
from tabard.systems.polaris.margins import judge
from tabard.systems.polaris.resolution import D20, RolledTest, Score
from tabard.systems.polaris.sheets.base import Scale

_MAX_AMOUNT = 10**6
_SignedPoints = Annotated[int, Field(ge=-_MAX_AMOUNT, le=_MAX_AMOUNT)]
_Points = Annotated[int, Field(ge=0, le=_MAX_AMOUNT)]


class QuickTest(Input):
    """The level and the mastery of a test without a sheet."""

    level: _SignedPoints
    mastery: _Points = 0


class QuickCrush(Input):
    """The numbers of one turn of crushing, without a sheet."""

    force: _Points
    turn: Annotated[int, Field(ge=1, le=_MAX_AMOUNT)]
    scale: Scale
    bonus: _SignedPoints
    modifier: _SignedPoints


@command("polaris.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    level = figure("level", args.level)
    score = Score((level,), figure("mastery", args.mastery, signed=True))
    face = play.roll(D20, "die")
    second = play.roll(D20, "second_die") if judge(face.value, args.level).is_fumble else None
    result = RolledTest(score, level, face, second)
    play.tell(say("action.test"), *result.lines())
    return {
        "faces": [die.value for die in (face, second) if die],
        "success": result.success,
        "margin": result.margin.value,
        "modifier": result.modifier.value,
    }


@command("polaris.crush")
def quick_crush(play: Play, args: QuickCrush) -> dict[str, object]:
    damage = crush_damage(args.force, args.turn, args.scale, args.bonus, args.modifier)
    figures = [
        figure("turn", args.turn),
        figure("force", args.force),
        figure("modifier", args.modifier, signed=True),
        figure("cap", max_crush_damage(args.force, args.scale, args.bonus)),
    ]
    title = say("pressure", scale=word(f"scale.{args.scale}"))
    play.tell(title, Line(say("damage.dealt", damage=damage), figures))
    return {"damage": damage}
