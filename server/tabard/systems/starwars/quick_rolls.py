"""Commands that roll a test or a hit on a ship without a sheet, for bots."""

from typing import Annotated

from pydantic import Field

from tabard.rules import Input, Line, Play, command, figure, say
from tabard.systems.starwars.resolution import D20, RolledTest
from tabard.systems.starwars.space.damage import Hull, status

_SignedPoints = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Points = Annotated[int, Field(ge=0, le=10**6)]


class QuickTest(Input):
    """The score and the difficulty of a test without a sheet."""

    score: _SignedPoints
    difficulty: _SignedPoints = 0


class QuickHit(Input):
    """The numbers of a hit on a ship that has no sheet."""

    damage: _Points
    shields: _Points
    armour: Annotated[str, Field(max_length=200)]
    structure: _SignedPoints


@command("starwars.test")
def quick_test(play: Play, args: QuickTest) -> dict[str, object]:
    score = figure("score", args.score)
    difficulty = figure("difficulty", args.difficulty, signed=True)
    result = RolledTest(play.roll(D20, "die"), [score], difficulty)
    play.tell(say("action.test"), *result.lines())
    return {
        "faces": result.face.faces,
        "success": result.success,
        "critical": result.critical,
        "margin": result.margin.value,
    }


@command("starwars.ship_hit")
def quick_hit(play: Play, args: QuickHit) -> dict[str, object]:
    armour = play.roll(args.armour, "armour")
    hull = Hull(args.shields, args.structure).after_hit(args.damage, armour.value)
    state = status(hull.structure)
    given = [figure(key, getattr(args, key)) for key in ("damage", "shields")]
    left = [figure(key, points) for key, points in hull._asdict().items()]
    play.tell(
        say("quick.hit"),
        Line(say("figure.damage"), [*given, armour]),
        Line(say(f"condition.{state}"), left, "plain" if state == "ok" else "bad"),
    )
    return {"faces": armour.faces, **hull._asdict(), "status": state}
