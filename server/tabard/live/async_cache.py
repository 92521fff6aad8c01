"""A cache of coroutines' results, in which concurrent requests for a key share a computation."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Generic, TypeVar

V = TypeVar("V")


class AsyncCache(Generic[V]):
    """A cache of coroutines' results, which drops the least recently used past `capacity`.

    A failure, or a value of no weight, is given to those who waited for it, and is not kept.
    """

    def __init__(self, capacity: int, weigh: Callable[[V], int]) -> None:
        self._capacity, self._weigh = capacity, weigh
        self._values: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._pending: dict[tuple[Hashable, Hashable], asyncio.Task[V]] = {}
        self.weight = 0

    async def get(
        self, key: Hashable, compute: Callable[[], Coroutine[None, None, V]], group: Hashable = None
    ) -> V:
        """Return the value of `key`, computing it unless it is cached.

        A caller waits only for a computation that its own `group` began.
        """
        if key in self._values:
            self._values.move_to_end(key)
            return self._values[key][0]
        if (key, group) not in self._pending:
            self._pending[key, group] = asyncio.create_task(compute())
            self._pending[key, group].add_done_callback(partial(self._store_result, key, group))
        return await asyncio.shield(self._pending[key, group])

    async def close(self) -> None:
        tasks = list(self._pending.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _store_result(self, key: Hashable, group: Hashable, task: asyncio.Task[V]) -> None:
        del self._pending[key, group]
        if task.cancelled() or task.exception() or key in self._values:
            return
        if not (weight := self._weigh(task.result())):
            return
        self._values[key] = task.result(), weight
        self.weight += weight
        while self.weight > self._capacity:
            self.weight -= self._values.popitem(last=False)[1][1]
