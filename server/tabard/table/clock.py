"""The time in the game's own world. It moves only when it is told to."""

from typing import ClassVar

from tabard.engine.features import Feature, Kind
from tabard.engine.state import Record, State
from tabard_protocol.records import ClockView


class Clock(Record):
    collection: ClassVar[str] = "clock"

    minutes: int

    def blank(self) -> "Clock":
        return STOPPED


STOPPED = Clock(id="clock", minutes=0)

FEATURE = Feature(
    (Kind(Clock, lambda *_: None, lambda clock, _: ClockView.model_validate(vars(clock))),),
    words={"deed.clock.advanced": ("Time passed", "Le temps a passé")},
)


def minutes_gone(state: State) -> int:
    return (state.get(Clock, STOPPED.id) or STOPPED).minutes
