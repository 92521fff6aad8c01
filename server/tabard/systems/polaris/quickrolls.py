"""Rolls that need no sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Line, Number, Play, command, say, word
from tabard.systems.polaris.creatures.pressure import crush_damage, most_damage
from tabard.systems.polaris.margins import judge
from tabard.systems.polaris.sheets.beings import Scale
from tabard.systems.polaris.trials import D20, Result, Score

_MOST = 10**6
_Amount = Annotated[int, Field(ge=-_MOST, le=_MOST)]
_Points = Annotated[int, Field(ge=0, le=_MOST)]


class QuickTest(Input):
    level: _Amount
    mastery: _Points = 0


class QuickCrush(Input):
    force: _Points
    turn: Annotated[int, Field(ge=1, le=_MOST)]
    scale: Scale
    bonus: _Amount
    modifier: _Amount


@command("polaris.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    level = Number(value=args.level).called("level")
    score = Score((level,), Number(value=args.mastery).called("mastery", signed=True))
    face = play.roll(D20, "die")
    second = play.roll(D20, "second_die") if judge(face.value, args.level).is_fumble else None
    result = Result(score, level, face, second)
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
        Number(value=args.turn).called("turn"),
        Number(value=args.force).called("force"),
        Number(value=args.modifier).called("modifier", signed=True),
        Number(value=most_damage(args.force, args.scale, args.bonus)).called("cap"),
    ]
    title = say("pressure", scale=word(f"scale.{args.scale}"))
    play.tell(title, Line(say("damage.dealt", damage=damage), figures))
    return {"damage": damage}
