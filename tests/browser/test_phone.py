"""Tests what leaves room for the map on a small screen."""

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
UNCOVERED = """() => {
    const rows = Array.from({ length: innerHeight }, (_, y) => y);
    const isMap = (y) => document.elementFromPoint(innerWidth / 2, y)?.tagName === "CANVAS";
    return rows.filter(isMap).length / innerHeight > 0.5;
}"""


async def test_a_tall_tool_bar_leaves_half_of_the_screen_to_the_map(gm_bot, visit):
    gm = await visit(gm_bot.link["url"], locale="fr-FR", **SMALL_PHONE)
    for tool in "Murs et portes", "Lumières", "Brouillard", "Dessiner et écrire":
        await gm.page.locator(".toolbox button").click()
        await gm.page.get_by_role("menuitem", name=tool).click()
        await gm.page.wait_for_function(UNCOVERED)
        await gm.page.locator(".basic-tools button").first.click()
        await expect(gm.log).to_be_visible()


async def test_the_rail_stays_in_reach_during_a_question(gm_bot, visit):
    luck = {"kind": "roll", "name": "Luck"}
    sheet = {"kind": "character", "name": "Ada", "owner": gm_bot.anne["seat"], "items": [luck]}
    ada = (await gm_bot.command("actor.create", sheet)).result
    await gm_bot.command("settings.update", {"values": {"gm_rolls": True}})
    gm = await visit(gm_bot.link["url"], **SMALL_PHONE)
    async with Client(gm_bot.anne["url"]) as anne:
        roll = {"action": "roll", "actor": ada["id"], "item": ada["items"][0]}
        await anne.command("action.take", roll)
    await expect(gm.page.locator(".rule-form")).to_be_visible()
    await gm.button("Undo my last action").click()
    await expect(gm.toasts).to_contain_text("Undone")
