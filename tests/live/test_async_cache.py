"""Tests the asynchronous cache: shared computations and eviction."""

import asyncio

import pytest

from tabard.live.async_cache import AsyncCache


class Work:
    """Computations that end when the test says so."""

    def __init__(self):
        self.begun, self.done = [], asyncio.Event()

    def of(self, value):
        async def compute():
            self.begun.append(value)
            await self.done.wait()
            if isinstance(value, Exception):
                raise value
            return value

        return compute


async def test_all_who_ask_share_one_computation_which_outlives_the_first_of_them():
    cache, work = AsyncCache(10, len), Work()
    first, *others = [asyncio.create_task(cache.get("k", work.of("abc"))) for _ in range(3)]
    await asyncio.sleep(0)
    first.cancel()
    work.done.set()
    assert await asyncio.gather(*others, cache.get("k", work.of("late"))) == ["abc"] * 3
    assert work.begun == ["abc"]


async def test_one_group_does_not_wait_for_anothers_computation_but_shares_its_result():
    cache, slow, quick = AsyncCache(10, len), Work(), Work()
    crowd = asyncio.create_task(cache.get("k", slow.of("abc"), "crowd"))
    await asyncio.sleep(0)
    quick.done.set()
    assert await cache.get("k", quick.of("abc"), "table") == "abc"
    slow.done.set()
    assert (await crowd, await cache.get("k", slow.of("again"), "crowd")) == ("abc", "abc")
    assert cache.weight == 3


async def test_the_least_recently_used_go_once_the_capacity_is_passed():
    cache, work = AsyncCache(10, len), Work()
    work.done.set()
    for value in ("aaaa", "bbbb", "aaaa", "cccc", "aaaa", "bbbb"):
        await cache.get(value, work.of(value))
    assert (work.begun, cache.weight) == (["aaaa", "bbbb", "cccc", "bbbb"], 8)


async def test_neither_a_failure_nor_a_value_of_no_weight_is_kept():
    cache, work = AsyncCache(10, len), Work()
    work.done.set()
    with pytest.raises(KeyError):
        await cache.get("k", work.of(KeyError()))
    assert [await cache.get("k", work.of(value)) for value in ("", "a", "b")] == ["", "a", "a"]
