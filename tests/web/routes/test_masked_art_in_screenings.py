"""Tests that in a replay shown to the table, each seat gets the masked art that it knew then."""

import pytest

from tabard_protocol import apply
from tests.support.servers.in_process import eventually
from tests.support.servers.masked_map import lay_out, reaches


async def screened(host, wire, seq, view=None):
    """The seq that the page then asks art for, and its view."""
    await host.send(t="screen", seq=seq)
    told = await wire.next("screening")
    view = told["view"] or view
    apply(view, told["ops"])
    return told["seq"], view


@pytest.mark.rule(28, 30)
@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_a_screenings_art_follows_its_moment_and_never_names_the_picture(server, role):
    crypt = await lay_out(server)
    token = crypt.token if role == "player" else server.seat("spectator")
    crossed = await crypt.move_hero(15)
    host, wire, view = await server.wire(server.gm), await server.wire(token), None
    for moment, reach in (crypt.seq, 10), (crossed, 20), (crypt.seq, 10):
        seq, view = await screened(host, wire, moment, view)
        art = await crypt.art(seq, token)
        assert (view["scenes"][crypt.scene]["masked"], art.unseen(view)) == (True, {})
        assert reaches(art, crypt.scene) == {reach}
    assert crypt.name[:16].encode() not in b"".join(wire.frames)


@pytest.mark.rule(26, 28, 30)
@pytest.mark.parametrize("slip", ["withheld", "prepared"])
async def test_a_screening_of_a_concealed_slip_has_the_art_from_before_it(server, slip):
    crypt = await lay_out(server)
    if slip == "prepared":
        await crypt.anne.__aexit__()
        await eventually(lambda: not server.context.worlds.loaded[server.world].room.is_watched)
    lit = await crypt.gm.command("scene.update", {"id": crypt.scene, "vision": False})
    await crypt.gm.command("history.undo")
    if slip == "withheld":
        await crypt.gm.command("history.withhold", {"first": lit.seq, "last": lit.seq})
    host, wire = await server.wire(server.gm), await server.wire(crypt.token)
    seq, view = await screened(host, wire, lit.seq)
    assert crypt.name[:16].encode() not in b"".join(wire.frames)
    art = await crypt.art(seq)
    assert (art.unseen(view), reaches(art, crypt.scene)) == ({}, {10})
