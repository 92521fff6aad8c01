"""Which of a world's alarms to ring. One that does not go away is tried ever more rarely."""

import time

from tabard.engine.commands import ScheduledCommand
from tabard.engine.state import State
from tabard.store.world_replica import WorldReplica

_MAX_PAUSE_SECONDS = 600


class Timers:
    def __init__(self, ledger: WorldReplica, first_pause: float) -> None:
        self._replica, self._first_pause = ledger, first_pause
        self._paused: dict[str | None, tuple[float, float]] = {}
        """Until when, and for how long, by id. None stands for the search itself."""
        self._state_without_timers: State | None = None
        """The last state, if it has no alarm."""

    def next_due(self, now: int) -> ScheduledCommand | None:
        state = self._replica.state
        if state is self._state_without_timers:
            return None
        clock = time.monotonic()
        self._paused = {
            id: pause for id, pause in self._paused.items() if clock < pause[0] + _MAX_PAUSE_SECONDS
        }
        resting = {id for id, (until, _) in self._paused.items() if clock < until}
        if None in resting:
            return None
        try:
            alarm = self._replica.rules.next_scheduled_command(state, resting)
        except Exception:
            self.pause(None)
            raise
        self._state_without_timers = None if alarm or resting else state
        return alarm if alarm and alarm.time <= now else None

    def pause(self, id: str | None, *, longer: bool = True) -> None:
        former = self._paused[id][1] if longer and id in self._paused else 0
        seconds = min(max(4 * former, self._first_pause), _MAX_PAUSE_SECONDS)
        self._paused[id] = time.monotonic() + seconds, seconds
