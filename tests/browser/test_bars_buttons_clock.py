"""Tests bars, buttons and the clock, where only a browser shows what a person gets."""

import asyncio

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS


async def furnished(gm):
    scene = await gm.command("scene.create", {"name": "Hall", "width": 12, "height": 8})
    await gm.command("scene.activate", scene.result)

    async def place(kind, name, x, **fields):
        id = (await gm.command("actor.create", {"kind": kind, "name": name} | fields)).result["id"]
        spot = {"id": id, "scene": scene.result["id"], "x": x, "y": 3.5, "linked": True}
        return id, (await gm.command("actor.place", spot)).result["ids"][0]

    return place


async def holds(bot, condition):
    await asyncio.wait_for(bot.until(condition), BROWSER_TIMEOUT_SECONDS)


async def enter(field, text):
    if not await field.evaluate("(input) => input.matches(':focus')"):
        await field.click()
    await field.press_sequentially(text)
    await field.press("Enter")


async def test_a_sign_is_a_change_in_the_bar_and_on_the_sheet_even_twice(any_server, visit):
    link = any_server.new_world(system="starwars")
    async with Client(link["url"]) as bot:
        place = await furnished(bot)
        ada, _ = await place("character", "Ada", 8.5, values={"body_roll": 6, "life": 22})
        gm = await visit(link["url"])

        async def types(field, text, life):
            await enter(field, text)
            await expect(field).to_have_value(str(life))
            await holds(bot, lambda: bot.view["actors"][ada]["values"]["life"] == life)

        await gm.click(8.5, 3.5)
        bar = gm.page.locator(".bar-value input").first
        for text, life in ("+20", 24), ("=-6", -6), ("-6", -12), ("10", 10):
            await types(bar, text, life)
        await gm.click(8.5, 3.5, click_count=2)
        field = gm.dialog.get_by_label("Life", exact=True)
        for text, life in ("-3", 7), ("=-3", -3), ("-3", -6):
            await types(field, text, life)
        await enter(field, "7-3")
        await expect(gm.toasts).to_contain_text("“7-3” cannot be read")
        await expect(field).to_have_value("-6")


async def test_a_double_click_rolls_the_characteristics_once(any_server, visit):
    link = any_server.new_world(system="starwars")
    async with Client(link["url"]) as bot:
        await (await furnished(bot))("character", "Ada", 8.5)
        gm = await visit(link["url"])
        await gm.click(8.5, 3.5, click_count=2)
        await gm.button("Roll the characteristics").dblclick()
        await gm.say("Done")
        await expect(gm.log).to_contain_text("Done")
        assert await gm.toasts.inner_text() == ""
        await expect(gm.log.locator(".card")).to_have_count(1)


async def test_a_new_bar_with_only_a_maximum_is_full(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    await gm.click(5.5, 5.5, click_count=2)
    await gm.button("Add a bar").click()
    await gm.field("Maximum").fill("7")
    await gm.button("Save").click()
    await holds(gm_bot, lambda: gm_bot.view["tokens"][gm_bot.orc]["bars"])
    assert [(bar["value"], bar["max"]) for bar in gm_bot.view["tokens"][gm_bot.orc]["bars"]] == [
        (7, 7)
    ]


async def test_the_gm_is_asked_before_a_month_bleeds_someone_to_death(any_server, visit):
    link = any_server.new_world(system="systotem")
    async with Client(link["url"]) as bot:
        place = await furnished(bot)
        wes, _ = await place("character", "Wes", 2.5, values={"damage": 9, "bleeding": True})
        gm = await visit(link["url"])
        await gm.choose("Let time pass", "+ 1 month")
        await expect(gm.dialog).to_contain_text("Wes dies")
        assert await gm.accessibility_violations() == []
        await gm.button("Cancel").click()
        await gm.choose("Let time pass", "+ 1 minute")
        await holds(bot, lambda: bot.view["actors"][wes]["values"]["damage"] == 10)
        await gm.choose("Let time pass", "+ 1 month")
        await gm.button("Let it pass anyway").click()
        await holds(bot, lambda: bot.view["actors"][wes]["statuses"] == ["dead"])


async def test_a_battles_last_chart_shows_once_beside_the_combat_tab(any_server, visit):
    link = any_server.new_world(system="starwars")
    async with Client(link["url"]) as bot:
        place = await furnished(bot)
        tokens = [(await place("character", name, x))[1] for name, x in (("A", 2.5), ("B", 3.5))]
        scene = bot.view["stage"]["stage"]["scene"]
        await bot.command("encounter.create", {"scene": scene, "kind": "combat", "tokens": tokens})
        gm = await visit(link["url"])
        await gm.button("Combat").click()
        await gm.button("Begin the first round").click()
        await expect(gm.page.locator(".moment")).to_contain_text("Round 1")
        await gm.choose("Manage the encounter", "End the encounter")
        await gm.dialog.get_by_role("button", name="End the encounter").click()
        await expect(gm.page.locator(".card-popup")).to_be_visible()
        assert await gm.page.locator(".chart:visible").count() == 1
