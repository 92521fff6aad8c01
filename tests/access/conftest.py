import pytest

from tabard.store import seats, worlds


@pytest.fixture
def tokens_for():
    """A token for each of `rights.ASKERS`."""

    def tokens_for(server, system="generic"):
        revoked = server.seat("gm")
        with server.storage.database.writing() as session:
            other = worlds.create(session, "Other", system)
            seats.revoke_link(session, server.world, seats.admit(session, revoked).link)
        return {
            "host": server.host,
            "gm": server.gm,
            "player": server.seat("player"),
            "spectator": server.seat("spectator"),
            "other_gm": server.seat("gm", world=other),
            "revoked": revoked,
            "stranger": "",
        }

    return tokens_for
