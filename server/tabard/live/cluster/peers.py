"""The other nodes of a database: what is said to them is merged, and what is heard handed on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol

from pydantic import TypeAdapter, ValidationError

from tabard.environment import new_id
from tabard.live.cluster.messages import ClusterEnvelope, ClusterMessage
from tabard.store.log import WorldVersion
from tabard.store.sql import listen_notify
from tabard.store.sql.async_database import AsyncDatabase
from tabard.store.sql.database import STORAGE_ERRORS

logger = logging.getLogger(__name__)

LOG_CHANNEL, LIVE_CHANNEL = "tabard_log", "tabard_live"
_MIN_SEND_INTERVAL_SECONDS = 0.005
"""The shortest time between two sendings."""
_SHUTDOWN_SECONDS = 2
_HEADS = TypeAdapter(dict[str, int | None])


class PeerListener(Protocol):
    def on_listening(self) -> None:
        """From now on nothing is missed; anything before may have been."""

    def on_world_changed(self, world: str, head: int | None) -> None:
        """`head` is None for a change beside the log: seats, links, an erasure, a deletion."""

    def on_message(self, node: str, word: ClusterMessage) -> None: ...


class Peers:
    """On SQLite there are none, and it says nothing."""

    def __init__(self, clerk: AsyncDatabase, hearer: PeerListener) -> None:
        self._db, self._listener = clerk, hearer
        self._node = new_id()
        self._heads: dict[str, int | None] = {}
        self._outbox: dict[Hashable, ClusterMessage] = {}
        self._send_due = asyncio.Event()
        self._open = False

    def publish(self, word: ClusterMessage | WorldVersion) -> None:
        if not self._open:
            return
        if not isinstance(word, WorldVersion):
            # Moved to the end, so that marks never go backwards.
            self._outbox.pop(word.topic, None)
            self._outbox[word.topic] = word
        elif self._heads.get(word.world, 0) is not None:
            self._heads[word.world] = word.head
        self._send_due.set()

    def publish_change(self, world: str) -> None:
        if self._open:
            self._heads[world] = None
            self._send_due.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if not self._db.database.is_shared:
            yield
            return
        soon: Callable[..., object] = asyncio.get_running_loop().call_soon_threadsafe
        listening, heard = (
            partial(soon, self._listener.on_listening),
            partial(soon, self._on_notice),
        )
        listener = listen_notify.NoticeListener(
            self._db.database, (LOG_CHANNEL, LIVE_CHANNEL), listening, heard
        )
        self._open = True
        listener.start()
        sending = asyncio.create_task(self._send_loop())
        try:
            yield
        finally:
            self._open = False
            self._send_due.set()
            listener.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(sending, _SHUTDOWN_SECONDS)
            await asyncio.to_thread(listener.join, _SHUTDOWN_SECONDS)

    async def _send_loop(self) -> None:
        while self._open or self._heads or self._outbox:
            await self._send_due.wait()
            self._send_due.clear()
            try:
                await self._send()
            except STORAGE_ERRORS as error:
                logger.debug("A notice was lost: %s", error)
            except Exception:
                logger.exception("A notice could not be made.")
            await asyncio.sleep(_MIN_SEND_INTERVAL_SECONDS)

    async def _send(self) -> None:
        heads, words, self._heads, self._outbox = self._heads, self._outbox, {}, {}
        said = {LOG_CHANNEL: _HEADS.dump_json(heads)} if heads else {}
        if words:
            bulletin = ClusterEnvelope(node=self._node, messages=list(words.values()))
            said[LIVE_CHANNEL] = bulletin.model_dump_json().encode()
        if said:
            await self._db.notify(listen_notify.send, said)

    def _on_notice(self, channel: str, data: bytes) -> None:
        if not self._open:
            return
        try:
            if channel == LOG_CHANNEL:
                for world, head in _HEADS.validate_json(data).items():
                    self._listener.on_world_changed(world, head)
            elif (bulletin := ClusterEnvelope.model_validate_json(data)).node != self._node:
                for word in bulletin.messages:
                    self._listener.on_message(bulletin.node, word)
        except ValidationError:
            # Without the error, which would quote it.
            logger.warning("A notice cannot be read. Do all nodes run the same version?")
