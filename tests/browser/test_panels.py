"""Tests the page's panels: worlds, scenes, chat, language and accessibility."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.servers.in_process import eventually


async def test_the_host_makes_a_world_and_a_scene_then_renames_and_deletes_it(served, visit):
    host = await visit(served.link)
    await host.page.get_by_role("link", name="All worlds").click()
    await host.button("New world").click()
    await host.field("Name").fill("<i>Été</i>")
    await host.button("Create").click()
    await host.button("Blank scene").click()
    await host.field("Name").fill("Moor")
    await host.field("Feet").check()
    await host.button("Create").click()
    await expect(host.page.get_by_text("1 cell = 5 ft")).to_be_visible()
    await expect(host.page).to_have_title("<i>Été</i> · Tabard")
    await host.button("Show to players").click()
    await host.button("Add a token").click()
    await host.field("Name").fill("Troll")
    await host.button("Create").click()
    await host.until(lambda drawn: [name for name, *_ in drawn] == ["Troll"])
    await host.button("Scene settings").click()
    await host.button("Delete the scene").click()
    await host.dialog.get_by_role("button", name="Delete", exact=True).click()
    await expect(host.page.get_by_role("heading", name="Drop a map here")).to_be_visible()

    await host.page.get_by_role("link", name="All worlds").click()
    await host.button("Rename “<i>Été</i>”").click()
    await host.field("Name").fill("Hiver")
    await host.button("Save").click()
    await host.button("Delete “Hiver”").click()
    await host.button("Delete").click()
    await expect(host.page.locator(".world")).to_have_text([re.compile("Valombre")])

    stranger = await visit(f"{served.url}/#lobby")
    await expect(stranger.page.get_by_role("heading")).to_have_text("Open the host’s link again")
    await stranger.page.goto(served.url)
    await expect(stranger.page.get_by_role("heading")).to_contain_text("You need a link")


async def test_the_chat_keeps_a_refused_line_recalls_and_pages(visit, gm_bot):
    await asyncio.gather(*(gm_bot.command("chat.send", {"text": f"line {n}"}) for n in range(130)))
    anne = await visit(gm_bot.anne["url"])
    await anne.say("/rol 1d6")
    unknown = "Unknown chat command “/rol”. Type /help to see them all."
    await expect(anne.page.get_by_role("alert")).to_have_text(unknown)
    await expect(anne.field("Message")).to_have_value("/rol 1d6")
    await anne.say("I hit for [[3d1]]")
    await expect(anne.page.locator(".inline-roll")).to_have_text("3d13")
    await anne.field("Message").press("ArrowUp")
    await expect(anne.field("Message")).to_have_value("I hit for [[3d1]]")

    await anne.field("Who sees your rolls").select_option(label="Blind")
    await anne.button("d20").click()
    await expect(anne.page.get_by_role("status")).to_contain_text("only the GM sees")
    await eventually(
        lambda: any(message["mode"] == "blind" for message in gm_bot.view["messages"].values())
    )
    await expect(anne.log.get_by_role("article")).to_have_count(101)
    await anne.button("Earlier messages").click()
    lines = [f"line {n}" for n in range(130)]
    await expect(anne.log.locator("article > p")).to_have_text([*lines, "I hit for 3d13"])
    await expect(anne.button("Earlier messages")).to_have_count(0)


async def test_the_language_follows_the_browser_until_it_is_switched(visit, gm_bot):
    anne = await visit(gm_bot.anne["url"], locale="fr-CA")
    await expect(anne.page.get_by_text("1 case = 1,5 m")).to_be_visible()
    await anne.button("Table").click()
    await anne.field("English").check()
    await anne.page.reload()
    await expect(anne.page.get_by_text("1 cell = 1.5 m")).to_be_visible()
    await expect(anne.page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("locale", ["en", "fr"])
async def test_every_screen_passes_axe(served, visit, locale):
    gm = await visit(served.link, locale=locale)
    await gm.until(lambda drawn: len(drawn) == 9)
    await gm.click(12.5, 9.5)
    openers = [
        ".sidebar nav button >> nth=1",
        ".sidebar nav button >> nth=2",
        ".people-online .primary",
    ]
    openers += [".selection button >> nth=0", ".scenes > button", ".view-controls button >> nth=3"]
    assert await gm.accessibility_violations() == []
    for opener in openers:
        await gm.page.locator(opener).click()
        if opener == ".people-online .primary":
            await gm.page.locator(".seats .actions button").first.click()
            await expect(gm.page.locator(".fresh-link")).to_be_visible()
        assert await gm.accessibility_violations() == [], opener
        if await gm.dialog.count():
            await gm.page.keyboard.press("Escape")
    await gm.page.locator(".home").click()
    await expect(gm.page.locator(".world")).to_have_count(1)
    assert await gm.accessibility_violations() == []


async def test_any_of_many_scenes_can_be_reached_and_shows_its_tab(visit, gm_bot):
    for number in range(20):
        await gm_bot.command("scene.create", {"name": f"Level {number}", "width": 5, "height": 5})
    gm = await visit(gm_bot.link["url"])
    await gm.button("All scenes").click()
    await gm.page.get_by_role("menuitem", name="Level 19").click()
    await expect(gm.button("Level 19")).to_be_in_viewport(ratio=0.9)
    await gm.shows()


async def test_a_buttons_tip_gives_way_to_its_menu(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.button("Replay").click()
    more, tip = gm.button("More"), "(button) => getComputedStyle(button, '::after').content"
    await more.hover()
    assert await more.evaluate(tip) == '"More"'
    await more.click()
    await expect(gm.page.get_by_role("menu")).to_be_visible()
    assert await more.evaluate(tip) == "none"
