"""The other nodes of a database: what is said to them is merged, and what is heard handed on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Protocol

from pydantic import TypeAdapter, ValidationError
from sqlalchemy.exc import SQLAlchemyError

from tabard.live.words import Bulletin, Word
from tabard.sources import new_id
from tabard.store import notices
from tabard.store.clerk import Clerk
from tabard.store.log import Mark

logger = logging.getLogger(__name__)

LOG, LIVE = "tabard_log", "tabard_live"
_MERGING = 0.005
"""The shortest time between two sendings."""
_PARTING = 2
_HEADS = TypeAdapter(dict[str, int | None])


class Hearer(Protocol):
    def listening(self) -> None:
        """From now on nothing is missed; anything before may have been."""

    def moved(self, world: str, head: int | None) -> None:
        """`head` is None for a change beside the log: seats, links, an erasure, a deletion."""

    def hear(self, node: str, word: Word) -> None: ...


class Peers:
    """On SQLite there are none, and it says nothing."""

    def __init__(self, clerk: Clerk, hearer: Hearer) -> None:
        self._clerk, self._hearer = clerk, hearer
        self._node = new_id()
        self._heads: dict[str, int | None] = {}
        self._words: dict[Hashable, Word] = {}
        self._due = asyncio.Event()
        self._open = False

    def say(self, word: Word | Mark) -> None:
        if not self._open:
            return
        if not isinstance(word, Mark):
            # Moved to the end, so that marks never go backwards.
            self._words.pop(word.topic, None)
            self._words[word.topic] = word
        elif self._heads.get(word.world, 0) is not None:
            self._heads[word.world] = word.head
        self._due.set()

    def changed(self, world: str) -> None:
        if self._open:
            self._heads[world] = None
            self._due.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if not self._clerk.database.shared:
            yield
            return
        soon: Callable[..., object] = asyncio.get_running_loop().call_soon_threadsafe
        listening, heard = partial(soon, self._hearer.listening), partial(soon, self._heard)
        listener = notices.Listener(self._clerk.database, (LOG, LIVE), listening, heard)
        self._open = True
        listener.start()
        sending = asyncio.create_task(self._send_all())
        try:
            yield
        finally:
            self._open = False
            self._due.set()
            listener.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(sending, _PARTING)
            await asyncio.to_thread(listener.join, _PARTING)

    async def _send_all(self) -> None:
        while self._open or self._heads or self._words:
            await self._due.wait()
            self._due.clear()
            try:
                await self._send()
            except (SQLAlchemyError, OSError) as error:
                logger.debug("A notice was lost: %s", error)
            except Exception:
                logger.exception("A notice could not be made.")
            await asyncio.sleep(_MERGING)

    async def _send(self) -> None:
        heads, words, self._heads, self._words = self._heads, self._words, {}, {}
        said = {LOG: _HEADS.dump_json(heads)} if heads else {}
        if words:
            bulletin = Bulletin(node=self._node, words=list(words.values()))
            said[LIVE] = bulletin.model_dump_json().encode()
        if said:
            await self._clerk.announce(notices.send, said)

    def _heard(self, channel: str, data: bytes) -> None:
        if not self._open:
            return
        try:
            if channel == LOG:
                for world, head in _HEADS.validate_json(data).items():
                    self._hearer.moved(world, head)
            elif (bulletin := Bulletin.model_validate_json(data)).node != self._node:
                for word in bulletin.words:
                    self._hearer.hear(bulletin.node, word)
        except ValidationError:
            # Without the error, which would quote it.
            logger.warning("A notice cannot be read. Do all nodes run the same version?")
