"""Which of a world's alarms to ring. One that does not go away is tried ever more rarely."""

import time

from tabard.engine.commands import Alarm
from tabard.engine.state import State
from tabard.store.ledger import Ledger

_LONGEST_PAUSE = 600


class Alarms:
    def __init__(self, ledger: Ledger, first_pause: float) -> None:
        self._ledger, self._first_pause = ledger, first_pause
        self._paused: dict[str | None, tuple[float, float]] = {}
        """Until when, and for how long, by id. None stands for the search itself."""
        self._silent: State | None = None
        """The last state, if it has no alarm."""

    def due(self, now: int) -> Alarm | None:
        state = self._ledger.state
        if state is self._silent:
            return None
        clock = time.monotonic()
        self._paused = {
            id: pause for id, pause in self._paused.items() if clock < pause[0] + _LONGEST_PAUSE
        }
        resting = {id for id, (until, _) in self._paused.items() if clock < until}
        if None in resting:
            return None
        try:
            alarm = self._ledger.rules.next_alarm(state, resting)
        except Exception:
            self.pause(None)
            raise
        self._silent = None if alarm or resting else state
        return alarm if alarm and alarm.time <= now else None

    def pause(self, id: str | None, *, longer: bool = True) -> None:
        former = self._paused[id][1] if longer and id in self._paused else 0
        seconds = min(max(4 * former, self._first_pause), _LONGEST_PAUSE)
        self._paused[id] = time.monotonic() + seconds, seconds
