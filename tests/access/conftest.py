"""Links of every role, for the tests of permissions."""

import pytest

from tabard.store import seats, worlds


@pytest.fixture
def tokens_for():
    """A function that makes a link's token for each of `permission_table.CALLERS`."""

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
