"""Tactical capacity (capacité tactique): which of two commanders has the initiative."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Self, get_args

from pydantic import Field

from tabard.rules import (
    Act,
    Die,
    Input,
    Line,
    Number,
    Phrase,
    Plan,
    Play,
    Saying,
    Subject,
    TableView,
    action,
    command,
    figure,
    say,
    word,
)
from tabard.systems.etoiles.characters import Character, TacticalCapacity, require_able
from tabard.systems.etoiles.figure_labels import label_for
from tabard.systems.etoiles.resolution import chance_to_outroll
from tabard.systems.etoiles.settings import HouseRules

_SIDES = 6
_LEADERLESS = (1, 2)
"""The tactics and strategist bonuses of a side without a commander: CT 1, Faible in all."""


@dataclass(frozen=True, slots=True)
class Tactician:
    """One commander's dice and bonuses for a tactics roll."""

    name: Saying
    tactics: Number
    tactics_die: Die
    strategy: Number
    strategy_die: Die

    @classmethod
    def prepare(cls, act: Act, key: str, who: Subject | None, name: Subject | str | Phrase) -> Self:
        """Plan a commander's rolls.

        Their keys begin with `key`, and their labels end with `name`, or with "someone" if
        that is a hidden subject.
        """
        tactics, strategy = (Number(value=bonus) for bonus in _LEADERLESS)
        if who:
            sheet = who.read(Character)
            tactics, strategy = who.number(sheet.tactics_bonus), who.number(sheet.strategist_bonus)
        sides = act.world.settings(HouseRules).strategist_die
        return cls(
            say("plain", text=name),
            act.number(f"{key}.ct", tactics, label=label_for("ct", name), signed=True),
            act.die(f"{key}.tactics", f"1d{_SIDES}", label=label_for("tactics_roll", name)),
            act.number(f"{key}.strategy", strategy, label=label_for("strategy", name), signed=True),
            act.die(f"{key}.strategist", f"1d{sides}", label=label_for("strategist_roll", name)),
        )


def roll_contest(play: Play, rivals: Sequence[Tactician]) -> tuple[int, list[Line]]:
    """Roll for two rivals, and return the winner's index and the card's lines.

    A tie is an opposition, which strategist rolls settle.
    """
    lines: list[Line] = []

    def compare(faces: list[Number], bonuses: list[Number]) -> int:
        scores = [face + bonus for face, bonus in zip(faces, bonuses, strict=True)]
        for rival, face, bonus, score in zip(rivals, faces, bonuses, scores, strict=True):
            text = say("score", who=rival.name, score=score)
            lines.append(Line(text, [face.called("roll"), bonus]))
        return scores[0].value - scores[1].value

    strategies = [rival.strategy.called("strategy", signed=True) for rival in rivals]
    lead = compare(
        [rival.tactics_die.roll(play) for rival in rivals],
        [rival.tactics.called("ct", signed=True) for rival in rivals],
    )
    if not lead:
        lines.append(Line(say("tactics.opposition"), tone="heading"))
        lead = compare([tactician.strategy_die.roll(play) for tactician in rivals], strategies)
    while not lead:
        lines.append(Line(say("tactics.again"), tone="heading"))
        lead = compare([tactician.strategy_die.reroll(play) for tactician in rivals], strategies)
    return (0 if lead > 0 else 1), lines


def chance_to_win(mine: Tactician, theirs: Tactician, rules: HouseRules) -> Fraction:
    def ahead_and_behind(sides: int, edge: int) -> tuple[Fraction, Fraction]:
        return chance_to_outroll(sides, edge), chance_to_outroll(sides, -edge)

    wins, loses = ahead_and_behind(_SIDES, mine.tactics.value - theirs.tactics.value)
    ahead, behind = ahead_and_behind(
        rules.strategist_die, mine.strategy.value - theirs.strategy.value
    )
    return wins + (1 - wins - loses) * ahead / (ahead + behind)


@action("tactics", glyph="flag", sheets=(Character,), target="token", targets=(Character,))
def tactics_contest(act: Act) -> Plan:
    require_able(act)
    who, rival = act.subject, act.target
    mine = Tactician.prepare(act, "first", who, name=who)
    theirs = Tactician.prepare(act, "second", rival, name=rival)

    def resolve(play: Play) -> None:
        winner, lines = roll_contest(play, (mine, theirs))
        verdict = Line(say("tactics.won", who=(who, rival)[winner]), tone="good")
        play.tell(say("tactics.between", who=who, rival=rival), *lines, verdict)

    return Plan(resolve, chance_to_win(mine, theirs, act.world.settings(HouseRules)))


_PAIR = Field(min_length=2, max_length=2)


class TacticsRoll(Input):
    """Two commanders' tactical capacities, for a roll made by a bot."""

    ct: Annotated[list[Annotated[int, Field(ge=1, le=6)]], _PAIR]
    skilled: Annotated[list[bool], _PAIR] = Field(default_factory=lambda: [False, False])


@command("etoiles.tactics")
def quick_tactics(play: Play, args: TacticsRoll) -> dict[str, object]:
    faces, scores, lines = [], [], []
    for side, (ct, skilled) in enumerate(zip(args.ct, args.skilled, strict=True)):
        face, bonus = play.roll(f"1d{_SIDES}"), figure("ct", ct + skilled, signed=True)
        faces.append(face.value)
        scores.append(face.value + bonus.value)
        lines.append(Line(say("score", who=say(f"side.{side}"), score=scores[-1]), [face, bonus]))
    winner = None if scores[0] == scores[1] else scores.index(max(scores))
    verdict = (
        say("tactics.tied") if winner is None else say("tactics.won", who=say(f"side.{winner}"))
    )
    play.tell(say("figure.tactics_roll"), *lines, Line(verdict, tone="heading"))
    return {"faces": faces, "initiative": winner}


CT_TABLE = TableView(
    key="ct",
    origin="source",
    header=(word("field.ct"),),
    rows=tuple((word(f"ct.{degree}"),) for degree in get_args(TacticalCapacity)),
)
