"""A bet at the casino."""

from typing import Annotated, NamedTuple

from pydantic import Field

from tabard.rules import (
    Act,
    Band,
    Form,
    Input,
    Line,
    Number,
    Plan,
    Play,
    TableView,
    action,
    band_of,
    command,
    forms,
    say,
    word,
)

_DIE = "1d100"
_HIGHEST_STAKE = 10**9


class Luck(NamedTuple):
    times: int
    """The payout, stake included."""
    urge: str | None = None


PAYOUTS = {
    Band(1, 1): Luck(50),
    Band(2, 8): Luck(2),
    Band(9, 20): Luck(1),
    Band(21, 79): Luck(0),
    Band(80, 91): Luck(1, "play_on"),
    Band(92, 99): Luck(2, "restake"),
    Band(100, 100): Luck(50, "whole_purse"),
}


def _settle(play: Play, stake: int, face: Number) -> int:
    luck = band_of(PAYOUTS, face.value)
    payout = stake * luck.times
    text = say("casino.paid", payout=payout) if payout else say("casino.lost")
    line = Line(text, [face], "good" if payout > stake else "plain" if payout else "bad")
    play.tell(
        say("casino.title", stake=stake), line, say(f"urge.{luck.urge}") if luck.urge else None
    )
    return payout


class Bet(Form):
    stake: int = forms.integer(10, 1, _HIGHEST_STAKE)


@action("casino", glyph="coins")
def bet(act: Act, form: Bet) -> Plan:
    die = act.die("roll", _DIE)
    return Plan(lambda play: _settle(play, form.stake, die.roll(play)))


class CasinoRoll(Input):
    stake: Annotated[int, Field(ge=1, le=_HIGHEST_STAKE)]


@command("etoiles.casino")
def quick_casino(play: Play, args: CasinoRoll) -> dict[str, object]:
    face = play.roll(_DIE)
    return {"faces": [face.value], "payout": _settle(play, args.stake, face)}


CASINO_TABLE = TableView(
    key="casino",
    origin="source",
    header=(_DIE, word("column.payout"), word("column.effect")),
    rows=tuple(
        (str(band), f"× {luck.times}", word(f"urge.{luck.urge}") if luck.urge else "")
        for band, luck in PAYOUTS.items()
    ),
)
