"""Exchanges messages with the other nodes of a database, through LISTEN and NOTIFY."""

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
_SHUTDOWN_SECONDS = 2
_HEADS = TypeAdapter(dict[str, int | None])


class PeerListener(Protocol):
    """Receives what the other nodes announce."""

    def on_listening(self) -> None:
        """Note that nothing is missed from now on, though anything before may have been."""

    def on_world_changed(self, world: str, head: int | None) -> None:
        """Note a world's new head.

        It is None for a change to seats or links, an erasure or a deletion.
        """

    def on_message(self, node: str, message: ClusterMessage) -> None: ...


class Peers:
    """The link to the other nodes, which merges what is sent to them. On SQLite it does nothing."""

    def __init__(self, db: AsyncDatabase, listener: PeerListener) -> None:
        self._db, self._listener = db, listener
        self._node = new_id()
        self._heads: dict[str, int | None] = {}
        self._outbox: dict[Hashable, ClusterMessage] = {}
        self._send_due = asyncio.Event()
        self._open = False

    def publish(self, message: ClusterMessage | WorldVersion) -> None:
        if not self._open:
            return
        if not isinstance(message, WorldVersion):
            # Moved to the end, so that versions never go backwards.
            self._outbox.pop(message.topic, None)
            self._outbox[message.topic] = message
        elif self._heads.get(message.world, 0) is not None:
            self._heads[message.world] = message.head
        self._send_due.set()

    def publish_change(self, world: str) -> None:
        """Announce a change outside a world's log: to seats or links, an erasure or a deletion."""
        if self._open:
            self._heads[world] = None
            self._send_due.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if not self._db.database.is_shared:
            yield
            return
        call_soon: Callable[..., object] = asyncio.get_running_loop().call_soon_threadsafe
        on_listening = partial(call_soon, self._listener.on_listening)
        on_notice = partial(call_soon, self._on_notice)
        thread = listen_notify.NoticeListener(
            self._db.database, (LOG_CHANNEL, LIVE_CHANNEL), on_listening, on_notice
        )
        self._open = True
        thread.start()
        sending = asyncio.create_task(self._send_loop())
        try:
            yield
        finally:
            self._open = False
            self._send_due.set()
            thread.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(sending, _SHUTDOWN_SECONDS)
            await asyncio.to_thread(thread.join, _SHUTDOWN_SECONDS)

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
        heads, messages, self._heads, self._outbox = self._heads, self._outbox, {}, {}
        notices = {LOG_CHANNEL: _HEADS.dump_json(heads)} if heads else {}
        if messages:
            envelope = ClusterEnvelope(node=self._node, messages=list(messages.values()))
            notices[LIVE_CHANNEL] = envelope.model_dump_json().encode()
        if notices:
            await self._db.notify(listen_notify.send, notices)

    def _on_notice(self, channel: str, data: bytes) -> None:
        if not self._open:
            return
        try:
            if channel == LOG_CHANNEL:
                for world, head in _HEADS.validate_json(data).items():
                    self._listener.on_world_changed(world, head)
            elif (envelope := ClusterEnvelope.model_validate_json(data)).node != self._node:
                for message in envelope.messages:
                    self._listener.on_message(envelope.node, message)
        except ValidationError:
            # Without the error, which would quote it.
            logger.warning("A notice cannot be read. Do all nodes run the same version?")
