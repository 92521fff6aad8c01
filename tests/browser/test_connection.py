"""Tests the page under lag, lost connections and revoked links."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.servers.in_process import eventually
from tests.support.servers.tcp_relay import TcpRelay

ORC = ("Orc", 5.5, 5.5)


async def test_two_people_with_lag_drop_one_token_and_every_screen_agrees(served, visit, gm_bot):
    async with TcpRelay(served.port, lag=0.2) as relay:
        gm, anne = [await visit(relay.through(link["url"])) for link in (gm_bot.link, gm_bot.anne)]
        for screen in (gm, anne):
            await screen.shows(("Hero", 2.5, 2.5), ORC)
        before = gm_bot.seq
        # Both press before either moves, or the second would find the token already carried off.
        for screen in (gm, anne):
            await screen.page.mouse.move(*await screen.pixel(2.5, 2.5))
            await screen.page.mouse.down()
        for screen, cell in [(gm, (8.5, 1.5)), (anne, (1.5, 6.5))]:
            await screen.page.mouse.move(*await screen.pixel(*cell), steps=2)
        await asyncio.gather(gm.page.mouse.up(), anne.page.mouse.up())
        await eventually(lambda: gm_bot.seq == before + 2)
        hero = gm_bot.view["tokens"][gm_bot.hero]
        assert (hero["x"], hero["y"]) in [(8.5, 1.5), (1.5, 6.5)]
        for screen in (gm, anne):
            await screen.say("done")
        for screen in (gm, anne):
            await expect(screen.log.get_by_text("done")).to_have_count(2)
            await screen.shows(("Hero", hero["x"], hero["y"]), ORC)


async def test_a_token_deleted_while_in_hand_stays_gone(served, visit, gm_bot):
    async with TcpRelay(served.port) as relay:
        anne = await visit(relay.through(gm_bot.anne["url"]))
        await anne.shows(("Hero", 2.5, 2.5), ORC)
        await anne.start_drag((2.5, 2.5), (4.5, 2.5))
        await gm_bot.command("token.delete", {"id": gm_bot.hero})
        await anne.page.mouse.up()
        await expect(anne.page.get_by_role("alert")).to_contain_text("no longer")
        await anne.shows(ORC)
    assert list(gm_bot.view["tokens"]) == [gm_bot.orc]


@pytest.mark.rule(15)
async def test_a_page_whose_link_goes_silent_notices_and_comes_back(served, visit, gm_bot):
    async with TcpRelay(served.port) as relay:
        anne = await visit(relay.through(gm_bot.anne["url"]))
        await anne.shows(("Hero", 2.5, 2.5), ORC)
        relay.go_silent()
        await gm_bot.command("token.move", {"id": gm_bot.orc, "x": 9.5, "y": 0.5})
        await anne.drag((2.5, 2.5), (3.5, 3.5))
        await anne.shows(("Hero", 3.5, 3.5), ("Orc", 9.5, 0.5))
        await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 3.5)


async def test_a_proxy_that_drops_websockets_is_named(served, visit, gm_bot):
    async with TcpRelay(served.port, upgrades=False) as relay:
        anne = await visit(relay.through(gm_bot.anne["url"]))
        await expect(anne.page.get_by_role("alert")).to_contain_text("Websockets are blocked")
        relay.upgrades = True
        await anne.shows(("Hero", 2.5, 2.5), ORC)


async def test_a_link_revoked_in_the_dialog_shuts_its_page_at_once(visit, gm_bot):
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"], locale="fr")
    await anne.shows(("Hero", 2.5, 2.5), ORC)
    await gm.button("Invite").click()
    await gm.button("List and revoke links").last.click()
    await gm.button("Revoke").click()
    await expect(anne.page.get_by_role("heading")).to_have_text(
        "Ce lien est inconnu ou a été révoqué."
    )

    await gm.button("Copy link").last.click()
    await anne.page.goto(await gm.dialog.get_by_role("textbox", name="Anne").input_value())
    await expect(anne.log).to_be_visible()
    await anne.drag((2.5, 2.5), (3.5, 3.5))
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 3.5)


async def test_what_is_done_offline_is_shown_waiting_and_adds_up(served, visit, gm_bot):
    anne = await visit(gm_bot.anne["url"])
    await anne.shows(("Hero", 2.5, 2.5), ORC)
    await anne.click(2.5, 2.5)
    served.kill()
    await expect(anne.page.get_by_role("alert")).to_contain_text("Offline")
    for _ in range(4):
        await anne.page.keyboard.press("Shift+ArrowRight")
    await anne.button("d20").click()
    await expect(anne.page.get_by_text("/r 1d20waiting")).to_be_visible()
    await anne.button("Edit").click()
    await anne.field("Name").fill("Queen")
    await anne.button("Save").click()
    await expect(anne.dialog).to_contain_text("as soon as the connection is back")
    await asyncio.to_thread(served.start)
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["name"] == "Queen")
    assert (gm_bot.view["tokens"][gm_bot.hero]["facing"], len(gm_bot.view["messages"])) == (180, 1)
