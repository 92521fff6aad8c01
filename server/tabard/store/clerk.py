"""The database as the event loop uses it: reads in threads, writes in one thread, grouped."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, get_args

from sqlmodel import Session

from tabard.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")
Lane = Literal["seeks", "searches", "crowd"]
"""So that a seek waits for no search, and the table for no spectator."""
_Job = Callable[[Session], Any]


class Clerk:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._readers = ThreadPoolExecutor(4, "tabard-read")
        self._writer = ThreadPoolExecutor(1, "tabard-write")
        self._historians = {lane: ThreadPoolExecutor(1, "tabard-past") for lane in get_args(Lane)}
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def read(
        self, job: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._read(self._readers, lambda session: job(session, *args, **kwargs))

    async def research(self, job: Callable[[Session], T], lane: Lane = "searches") -> T:
        """A read of the past. Those of a lane take turns, and hold no thread that play needs."""
        return await self._read(self._historians[lane], job)

    async def write(
        self, job: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once durable. Jobs that arrive during a commit share the next one.

        A job runs again if another of its group fails, so it must change nothing but the database.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda session: job(session, *args, **kwargs), future))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await future

    async def close(self) -> None:
        if self._draining:
            await self._draining
        self._writer.shutdown()
        for pool in (self._readers, *self._historians.values()):
            pool.shutdown(cancel_futures=True)

    async def _read(self, pool: ThreadPoolExecutor, job: Callable[[Session], T]) -> T:
        def run() -> T:
            with self._database.reading() as session:
                return job(session)

        return await asyncio.get_running_loop().run_in_executor(pool, run)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting, []
            results = await loop.run_in_executor(self._writer, self._commit, [j for j, _ in group])
            for (_, future), result in zip(group, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    def _commit(self, jobs: Sequence[_Job]) -> list[Any]:
        try:
            with self._database.writing() as session:
                results = []
                for job in jobs:
                    results.append(job(session))
                    # The next job must see this one's rows as they are stored, not as cached.
                    session.flush()
                    session.expunge_all()
            return results
        except Exception as error:
            # One world's failure must not be another's: each job gets a commit of its own.
            return [error] if len(jobs) == 1 else [self._commit([job])[0] for job in jobs]
