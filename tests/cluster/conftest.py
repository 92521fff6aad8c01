"""Fixtures for several nodes that share one PostgreSQL database."""

import pytest


@pytest.fixture
def store():
    return "postgres"


@pytest.fixture
async def pair(serve):
    """A function that starts two nodes with one world. They never poll: only notices join them."""

    async def start(**tuning):
        east, west = [
            await serve(**{"min_poll_interval": 3600, "heartbeat_interval": 0.1} | tuning)
            for _ in range(2)
        ]
        west.world, west.gm = east.world, east.gm
        return east, west

    return start
