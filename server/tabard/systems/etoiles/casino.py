"""The casino table: a bet, settled by a d100."""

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
_MAX_STAKE = 10**9


class CasinoResult(NamedTuple):
    """A row of the casino table: its payout, and what the gambler feels driven to do."""

    times: int
    """The payout as a multiple of the stake, stake included."""
    urge: str | None = None


PAYOUTS = {
    Band(1, 1): CasinoResult(50),
    Band(2, 8): CasinoResult(2),
    Band(9, 20): CasinoResult(1),
    Band(21, 79): CasinoResult(0),
    Band(80, 91): CasinoResult(1, "play_on"),
    Band(92, 99): CasinoResult(2, "restake"),
    Band(100, 100): CasinoResult(50, "whole_purse"),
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
    """The form that gives a bet's stake."""

    stake: int = forms.integer(10, 1, _MAX_STAKE)


@action("casino", glyph="coins")
def bet(act: Act, form: Bet) -> Plan:
    die = act.die("roll", _DIE)
    return Plan(lambda play: _settle(play, form.stake, die.roll(play)))


class CasinoRoll(Input):
    """The stake of a bet made by a bot."""

    stake: Annotated[int, Field(ge=1, le=_MAX_STAKE)]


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
