"""Tests rule systems on a real server: restarts, timeouts, stored cards and a missing system."""

import asyncio
import dataclasses
import threading

import pytest

from tabard.live.loaded_worlds import LoadedWorlds
from tabard.referee import template_offers
from tabard.systems import registry
from tabard_protocol import Refusal
from tests.support.servers.duels import cur_strikes_ada, life
from tests.support.servers.duels import installed as installed
from tests.support.servers.in_process import create_scene_with_token, eventually, run_server
from tests.support.systems.duelling import DUELLING


@pytest.mark.rule(19, 20)
@pytest.mark.parametrize("snapshot_every", [1, 2000])
async def test_a_prompt_and_each_readers_card_are_the_same_after_a_restart(storage, snapshot_every):
    async with run_server(storage, system="duelling", snapshot_every=snapshot_every) as first:
        links = [await cur_strikes_ada(first), first.gm, first.seat("spectator")]
        before = [await first.fresh_view(link) for link in links]
    async with run_server(storage) as second:
        assert [await second.fresh_view(link) for link in links] == before
        anne, gm, crowd = [await second.client(link) for link in links]
        skills = []
        for reader in (anne, gm, crowd):
            (paged,) = (await reader.query("chat.older", {"before": 99})).result["messages"]
            skills.append([figure["value"] for figure in paged["card"]["lines"][0]["figures"]])
        assert skills == [[1, None, 0], [1, 3, 0], [1, None, None]]

        (id,) = anne.view["prompts"]
        await anne.command("prompt.answer", {"id": id})
        assert life(anne.view) == 3
        with pytest.raises(Refusal, match="has been settled"):
            await anne.command("prompt.answer", {"id": id})
        with pytest.raises(Refusal, match="Spectators"):
            await crowd.query("action.offers", {})


@pytest.mark.rule(20)
async def test_a_timeout_fires_once_though_two_servers_see_it(serve):
    first, second = await serve(system="duelling"), await serve()
    await second.client(first.gm)
    anne = await first.client(await cur_strikes_ada(first, prompt_seconds=1))
    await eventually(lambda: life(anne.view) == 3)
    await anne.command("chat.send", {"text": "late"})
    assert [entry.name for entry in first.log()][-3:] == [
        "action.take",
        "prompt.expire",
        "chat.send",
    ]


@pytest.mark.rule(20)
async def test_a_faulty_timeout_is_not_tried_at_every_poll_and_holds_up_no_other(
    serve, monkeypatch
):
    server = await serve(system="duelling", timer_retry_delay=3600)
    handlers, tried, polls = registry.rulebook("duelling").handlers, [], []
    expire, follow = handlers["prompt.expire"].decide, LoadedWorlds._poll_versions

    def faulty(draft, args):
        tried.append(args.id)
        return 1 / 0 if args.id == tried[0] else expire(draft, args)

    broken = dataclasses.replace(handlers["prompt.expire"], decide=faulty)
    monkeypatch.setitem(handlers, "prompt.expire", broken)
    monkeypatch.setattr(
        LoadedWorlds, "_poll_versions", lambda self: polls.append(1) or follow(self)
    )
    for _ in range(2):
        await cur_strikes_ada(server, prompt_seconds=1)
    await eventually(lambda: server.log()[-1].name == "prompt.expire")
    polls.clear()
    await eventually(lambda: len(polls) > 5)
    assert tried.count(tried[0]) == 1


@pytest.mark.rule(11)
async def test_older_chat_can_be_paged_from_inside_an_entry(serve):
    server = await serve(system="duelling")
    gm = await server.client(server.gm)
    scene, _ = await create_scene_with_token(gm)
    actor = (await gm.command("actor.create", {"kind": "duellist", "name": "Cur"})).result
    placing = actor | {"scene": scene, "x": 3, "y": 3, "count": 3}
    del placing["items"]
    tokens = (await gm.command("actor.place", placing)).result["ids"]
    await gm.command("settings.update", {"values": {"npcs_answer": True}})
    duel = await gm.command("encounter.create", {"scene": scene, "kind": "duel", "tokens": tokens})
    seq = (await gm.command("encounter.next", duel.result | {"turn": duel.seq})).seq
    ids = sorted(gm.view["messages"])
    page = (await gm.query("chat.older", {"before": seq, "before_id": ids[2]})).result["messages"]
    assert [message["card"]["title"]["values"]["who"] for message in page] == ["Cur 1", "Cur 2"]


@pytest.mark.rule(21)
async def test_a_world_whose_system_is_missing_opens_read_only_and_plays_again_later(
    storage, installed
):
    async with run_server(storage, system="duelling") as first:
        link = await cur_strikes_ada(first)
        before = await first.fresh_view(link)
    del installed["duelling"]
    async with run_server(storage) as second:
        anne, gm = await second.wire(link), await second.wire(first.gm)
        assert (anne.snapshot["system"], anne.snapshot["system_missing"]) == ("duelling", True)
        assert [anne.view[name] for name in ("tokens", "messages")] == [
            before[name] for name in ("tokens", "messages")
        ]
        assert life(anne.view) == 6
        assert len(anne.view["actors"]) == 1
        refusal = await gm.command("chat.send", {"text": "hello"})
        assert (refusal["code"], refusal["values"]) == ("system_missing", {"name": "duelling"})
    installed["duelling"] = DUELLING
    async with run_server(storage) as third:
        assert await third.fresh_view(link) == before


async def test_the_routes_describe_the_systems_and_make_their_demos(server, installed):
    del installed["duelling"]
    listed = (await server.call("-", "GET", "/api/systems")).json()["systems"]
    assert {system["id"]: [demo["key"] for demo in system["demos"]] for system in listed} == {
        "etoiles": ["battle"],
        "empire": ["spaceport"],
        "generic": [],
        "polaris": ["station"],
        "starwars": ["dogfight"],
        "systotem": ["roadside"],
    }
    described = (await server.call("-", "GET", "/api/systems/generic")).json()
    assert described["words"]["fr"]["sheet.character"] == "Personnage"
    assert (await server.call("-", "GET", "/api/systems/gone")).status_code == 404

    new = {"name": "W", "system": "starwars", "demo": "fr", "demo_key": "battle"}
    refused = await server.call(server.host, "POST", "/api/worlds", json=new)
    assert refused.json()["values"] == {"name": "battle", "choices": "dogfight"}


async def test_play_goes_on_while_a_templates_offers_are_worked_out(serve, monkeypatch):
    begun, may_finish, list_offers = (
        threading.Event(),
        threading.Event(),
        template_offers.list_offers,
    )

    def held_up(context, situation):
        begun.set()
        assert may_finish.wait(20)
        return list_offers(context, situation)

    monkeypatch.setattr(template_offers, "list_offers", held_up)
    server = await serve(system="duelling")
    gm = await server.client(server.gm)
    scene, token = await create_scene_with_token(gm)
    circle = {"scene": scene, "shape": "circle", "x": 1, "y": 1, "length": 50}
    asking = asyncio.create_task(gm.query("template.offers", circle | {"tokens": [token]}))
    await eventually(begun.is_set)
    await gm.command("token.move", {"id": token, "x": 4.5, "y": 4.5})
    may_finish.set()
    assert (await asking).result == {"offers": []}
