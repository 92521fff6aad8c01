"""The game clock: the time in the game's own world, which moves only when it is told to."""

from typing import ClassVar

from tabard.engine.features import ApparentEvents, Collection, Feature
from tabard.engine.state import Record, State
from tabard_protocol.records import ClockView


class Clock(Record):
    """The one record that holds the minutes of game time since midnight on the first day."""

    collection: ClassVar[str] = "clock"

    minutes: int

    def default_record(self) -> "Clock":
        return INITIAL_CLOCK


INITIAL_CLOCK = Clock(id="clock", minutes=0)

FEATURE = Feature(
    (Collection(Clock, lambda *_: None, lambda clock, _: ClockView.model_validate(vars(clock))),),
    apparent_events=(ApparentEvents.single("clock", "clock.advanced", rank=3),),
)


def elapsed_minutes(state: State) -> int:
    return (state.get(Clock, INITIAL_CLOCK.id) or INITIAL_CLOCK).minutes
