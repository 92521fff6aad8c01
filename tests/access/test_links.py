"""Tests seats' names, the number of links, and the links that go with a GM who is removed."""

import pytest
from sqlmodel import select

from tabard.store import host_links, seats
from tabard.store.sql.tables import UNKNOWN_MAKER, LinkRow, WorldRow
from tests.support.worlds.in_memory import raises_refusal


async def post(server, token, path, **body):
    return (await server.call(token, "POST", f"/api/{path}", json=body)).raise_for_status().json()


async def working(server, links):
    """The names of those that still open a seat."""
    answers = {name: await server.call(link["token"], "GET", "/api/seats") for name, link in links}
    return {name for name, answer in answers.items() if answer.status_code != 401}


async def seating(server, token):
    return (await server.call(token, "GET", "/api/seats")).json()["seats"]


@pytest.fixture
async def links(server):
    """The host's links, and those that a second GM has made, directly or through another."""
    made = {"host": await post(server, server.host, f"worlds/{server.world}/open")}

    async def make(name, by, path, /, **body):
        made[name] = await post(server, made[by]["token"], path, **body)

    await make("anne", "host", "seats", role="player", name="Anne")
    await make("second", "host", "seats", role="gm", name="Second")
    await make("host's fork", "host", "forks", seq=0, name="Mine")
    await make("to the host", "second", f"seats/{made['host']['seat']}/links")
    await make("to anne", "second", f"seats/{made['anne']['seat']}/links")
    await make("third", "second", "seats", role="gm", name="Third")
    await make("bea", "second", "seats", role="player", name="Bea")
    await make("crowd", "second", "seats", role="spectator")
    await make("director", "second", "seats", role="spectator", watch={"director": True})
    await make("bea again", "second", f"seats/{made['bea']['seat']}/links")
    await make("as the host", "to the host", f"seats/{made['host']['seat']}/links")
    await make("fork", "second", "forks", seq=0, name="Theirs")
    await make("in the fork", "fork", "seats", role="gm")
    await make("fork of the fork", "in the fork", "forks", seq=0, name="Further")
    return made


OWN = {"host", "anne", "host's fork"}
INVITATIONS = {"bea", "crowd"}
FORKS = {"fork", "in the fork", "fork of the fork"}


@pytest.mark.both_stores
@pytest.mark.parametrize(
    ("query", "left"),
    [
        ("", OWN | INVITATIONS | FORKS),
        ("?forks=true", OWN | INVITATIONS),
        ("?invitations=true&forks=true", OWN),
    ],
)
async def test_removing_a_gm_revokes_the_links_that_they_made(server, links, query, left):
    path, token = f"/api/seats/{links['second']['seat']}", links["host"]["token"]
    assert (await server.call(token, "GET", f"{path}/grants")).json() == {
        "revoked": [links[name]["seat"] for name in ("host", "anne", "third", "director", "bea")],
        "invited": [links[name]["seat"] for name in ("bea", "crowd")],
        "forks": ["Theirs", "Further"],
        "unattributed": [],
        "own": False,
    }
    lost = {name for name in ("to the host", "fork") if name not in left}
    sockets = [await server.wire(links[name]["token"]) for name in lost]
    assert (await server.call(token, "DELETE", path + query)).status_code == 204
    assert await working(server, links.items()) == left
    assert {await socket.closed() for socket in sockets} == {4403}


async def test_a_gm_keeps_no_link_by_removing_their_own_seat_with_it(server, links):
    path, token = f"/api/seats/{links['second']['seat']}", links["as the host"]["token"]
    assert (await server.call(token, "GET", f"{path}/grants")).json()["own"]
    await server.call(token, "DELETE", path)
    assert await working(server, links.items()) == OWN | INVITATIONS | FORKS


async def test_a_gm_who_removes_the_one_who_invited_them_stays(server, links):
    await server.call(links["third"]["token"], "DELETE", f"/api/seats/{links['second']['seat']}")
    assert await working(server, links.items()) == OWN | INVITATIONS | FORKS | {"third"}


async def test_removing_a_seat_in_a_fork_revokes_nothing_in_its_source(server, links):
    path = f"/api/seats/{links['second']['seat']}?forks=true&invitations=true"
    assert (await server.call(links["host's fork"]["token"], "DELETE", path)).status_code == 204
    assert await working(server, links.items()) == links.keys()


def test_a_link_that_is_revoked_after_its_request_was_admitted_makes_no_other(
    storage, stored_world
):
    with storage.database.writing() as session:
        token = seats.add_link(session, stored_world.world, stored_world.anne.id)
        session.flush()
        link = seats.admit(session, token).link
        seats.revoke_link(session, stored_world.world, link)
        with raises_refusal("link_invalid"):
            seats.add_link(session, stored_world.world, stored_world.anne.id, by=link)


async def test_revoking_a_host_link_ends_every_copy_of_the_seat_that_it_opened(server):
    with server.storage.database.writing() as session:
        stolen = host_links.add_link(session)
    opened = await post(server, stolen, f"worlds/{server.world}/open")
    copy = await post(server, opened["token"], f"seats/{opened['seat']}/links")
    anne = await post(server, opened["token"], "seats", role="player")
    await server.call(server.host, "DELETE", "/api/host/other-links")
    assert await working(server, [("opened", opened), ("copy", copy), ("anne", anne)]) == {"anne"}


async def test_a_link_keeps_its_number_when_others_are_revoked(server):
    anne = await post(server, server.gm, "seats", role="player")
    for _ in range(2):
        await post(server, server.gm, f"seats/{anne['seat']}/links")
    for link in (await seating(server, server.gm))[1]["links"][:2]:
        await server.call(server.gm, "DELETE", f"/api/links/{link['id']}")
    await post(server, server.gm, f"seats/{anne['seat']}/links")
    assert [link["number"] for link in (await seating(server, server.gm))[1]["links"]] == [3, 4]


async def test_no_two_seats_share_a_name(server):
    asked = ["Zoé", "ZOE\u0301", "zoé", None, None]
    made = [await post(server, server.gm, "seats", role="player", name=name) for name in asked]
    await server.call(server.gm, "DELETE", f"/api/seats/{made[3]['seat']}")
    await post(server, server.gm, "seats", role="player")
    await post(server, server.host, f"worlds/{server.world}/open")
    names = ["GM", "Zoé", "ZOE\u0301 (2)", "zoé (3)", "Player 5", "Player 6", "GM (2)"]
    assert [seat["name"] for seat in await seating(server, server.gm)] == names

    async def rename(seat, name):
        return await server.call(server.gm, "PATCH", f"/api/seats/{seat}", json={"name": name})

    assert (await rename(made[1]["seat"], "zoé")).json()["code"] == "seat_name_taken"
    assert (await rename(made[0]["seat"], "ZOÉ")).status_code == 204


@pytest.mark.both_stores
@pytest.mark.parametrize("query", ["", "?unattributed=true&forks=true"])
async def test_removing_a_gm_offers_the_older_links_that_they_may_have_made(server, links, query):
    with server.storage.database.writing() as session:
        for link in session.exec(select(LinkRow)):
            link.is_invitation = False
            link.made_by = "" if link.host_link else UNKNOWN_MAKER
        for order, world in enumerate(session.exec(select(WorldRow).order_by(WorldRow.created))):
            world.created = order
    path, token = f"/api/seats/{links['second']['seat']}", links["host"]["token"]
    later = await post(server, links["third"]["token"], f"seats/{links['host']['seat']}/links")
    newcomer = await post(server, token, "seats", role="gm")
    grants = (await server.call(token, "GET", f"/api/seats/{newcomer['seat']}/grants")).json()
    assert grants["unattributed"] == []
    grants = (await server.call(token, "GET", f"{path}/grants")).json()
    first = (await seating(server, token))[0]["id"]
    suspects = {first, *(links[name]["seat"] for name in ("host", "third", "director"))}
    assert (set(grants["unattributed"]), grants["forks"]) == (suspects, ["Theirs"])
    await server.call(token, "DELETE", path + query)
    links |= {"later": later}
    offered = {"to the host", "as the host", "third", "director", "later", "fork"}
    lost = {"second"} | (offered if query else set())
    assert await working(server, links.items()) == links.keys() - lost
