"""The worlds in memory: loaded when someone needs one, and let go when nobody has for a while."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from tabard.engine.commands import Sources
from tabard.live.faults import STORAGE
from tabard.live.peers import Peers
from tabard.live.traffic import Traffic
from tabard.live.tuning import Tuning
from tabard.live.words import Word
from tabard.live.world import World
from tabard.store import worlds
from tabard.store.clerk import Clerk
from tabard.store.ledger import Ledger
from tabard.store.log import Mark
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
        self.traffic = Traffic(tuning)
        self._slots: dict[str, _Slot] = {}
        self._peers = Peers(clerk, self)
        self._polled: set[Mark] = set()
        self._closing = False
        self._unreachable = False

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
                if slot.world and slot.world.ended:
                    await slot.world.finish()
                    slot.world = None
                if slot.world is None:
                    ledger = await self._clerk.read(Ledger, admission.world, self._sources)
                    slot.world = World(
                        ledger, self._clerk, self._tuning, self.traffic, self._peers.say
                    )
                    slot.world.closing = self._closing
            world = slot.world
            if not world.ledger.mark.covers(
                Mark(admission.world, admission.head, admission.roster)
            ):
                await world.catch_up()
            if world.ended:
                raise world.ended
            yield world
        finally:
            slot.users -= 1
            slot.used = time.monotonic()

    async def changed(self, id: str) -> None:
        """Act at once on a change made to the store, rather than at the next poll."""
        self._peers.changed(id)
        if world := self._playable(id):
            await world.catch_up()

    def listening(self) -> None:
        self._each(World.nudge)
        self._each(lambda world: world.room.remind())

    def moved(self, world: str, head: int | None) -> None:
        if (found := self._playable(world)) and (head is None or head > found.ledger.state.seq):
            found.nudge()

    def hear(self, node: str, word: Word) -> None:
        self._with(word.mark.world, lambda world: world.hear(node, word))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._peers.running():
            tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self._beat())]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
                await self.finish()
                self._each(lambda world: world.room.flush())

    async def finish(self) -> None:
        """Answer the commands that are queued, and take no more from sockets."""
        self._closing = True
        for world in self.loaded.values():
            world.closing = True
        for world in self.loaded.values():
            await world.finish()

    def _playable(self, id: str) -> World | None:
        world = self._slots[id].world if id in self._slots else None
        return None if world is None or world.ended else world

    def _with(self, id: str, work: Callable[[World], None]) -> None:
        try:
            if world := self._playable(id):
                work(world)
        except Exception:
            logger.exception("A world has a fault.", extra={"world": id})

    def _each(self, work: Callable[[World], None]) -> None:
        for id in list(self._slots):
            self._with(id, work)

    async def _beat(self) -> None:
        while self._clerk.database.shared:
            await asyncio.sleep(self._tuning.heartbeat)
            self._each(lambda world: world.room.remind())
            self._each(lambda world: world.room.forget_silent())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self._tuning.poll_interval(len(self._slots)))
            try:
                await self._unload_idle()
                await self._follow_others()
            except Exception as error:
                if not self._unreachable or not isinstance(error, STORAGE):
                    logger.exception("The store could not be polled.")
                self._unreachable = True
                continue
            if self._unreachable:
                logger.warning("The store answers again.")
                self._unreachable = False
            tend = partial(World.tend, now=self._sources.now())
            for id in [id for id, slot in self._slots.items() if slot.users]:
                self._with(id, tend)

    async def _unload_idle(self) -> None:
        for id, slot in [pair for pair in self._slots.items() if not pair[1].users]:
            if self._is_idle(slot) and slot.world:
                await slot.world.finish()
            # Someone may have come in meanwhile.
            if self._is_idle(slot):
                del self._slots[id]

    def _is_idle(self, slot: _Slot) -> bool:
        return not slot.users and time.monotonic() - slot.used > self._tuning.idle

    async def _follow_others(self) -> None:
        """The net under the notices, and all that there is on SQLite.

        A world that has moved since the last poll has just been checked against the store.
        """
        playable = {world.ledger.mark: world for world in self.loaded.values() if not world.ended}
        still, self._polled = self._polled & playable.keys(), set(playable)
        if still:
            stored = await self._clerk.read(worlds.marks, [mark.world for mark in still])
            for mark in still.difference(map(tuple, stored)):
                playable[mark].nudge()
