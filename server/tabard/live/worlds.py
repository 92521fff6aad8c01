"""The worlds in memory: loaded when someone needs one, and let go when nobody has for a while."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from tabard.engine.commands import Sources
from tabard.live.tuning import Tuning
from tabard.live.world import World
from tabard.store import worlds
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard.store.seats import Admission

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Slot:
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    world: World | None = None
    users: int = 0
    used: float = 0


class Worlds:
    def __init__(self, clerk: Clerk, sources: Sources, tuning: Tuning) -> None:
        self._clerk = clerk
        self._sources = sources
        self._tuning = tuning
        self._slots: dict[str, _Slot] = {}

    @property
    def loaded(self) -> dict[str, World]:
        return {id: slot.world for id, slot in self._slots.items() if slot.world}

    @asynccontextmanager
    async def using(self, admission: Admission) -> AsyncIterator[World]:
        """The admitted person's world, at least as recent as their admission."""
        slot = self._slots.setdefault(admission.world, _Slot())
        slot.users += 1
        try:
            async with slot.loading:
                if slot.world is None:
                    ledger = await self._clerk.read(Ledger, admission.world, self._sources)
                    slot.world = World(ledger, self._clerk, self._tuning)
            mark = slot.world.ledger.mark
            if mark.head < admission.head or mark.roster < admission.roster:
                await slot.world.catch_up()
            if slot.world.ended:
                raise slot.world.ended
            yield slot.world
        finally:
            slot.users -= 1
            slot.used = time.monotonic()

    async def changed(self, id: str) -> None:
        """Act at once on a change made to the store, rather than at the next poll."""
        if (slot := self._slots.get(id)) and slot.world:
            await slot.world.catch_up()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            watching.cancel()
            with suppress(asyncio.CancelledError):
                await watching
            for world in self.loaded.values():
                await world.finish()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._tuning.poll)
            try:
                await self._unload_idle()
                await self._follow_others()
                self._ring_alarms()
            except Exception:
                logger.exception("The store could not be polled.")

    async def _unload_idle(self) -> None:
        for id, slot in list(self._slots.items()):
            if self._is_idle(slot) and slot.world:
                await slot.world.finish()
            # Someone may have come in meanwhile.
            if self._is_idle(slot):
                del self._slots[id]

    def _is_idle(self, slot: _Slot) -> bool:
        return not slot.users and time.monotonic() - slot.used > self._tuning.idle

    def _ring_alarms(self) -> None:
        for slot in self._slots.values():
            if slot.world and slot.users and not slot.world.ended:
                slot.world.ring(self._sources.now())

    async def _follow_others(self) -> None:
        playable = {id: world for id, world in self.loaded.items() if not world.ended}
        if playable:
            marks = set(map(tuple, await self._clerk.read(worlds.marks, list(playable))))
            stale = [world for world in playable.values() if world.ledger.mark not in marks]
            await asyncio.gather(*(world.catch_up() for world in stale))
