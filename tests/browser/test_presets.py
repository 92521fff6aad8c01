"""Tests creating ships from presets in the browser."""

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.servers.processes import tabard_json


async def test_a_french_gm_mistypes_then_launches_ships_now_and_later(served, visit):
    world = tabard_json("new", "Orbite", "--system", "starwars", "--data", served.data)["world"]
    link = served.call(served.host_token, "POST", f"worlds/{world}/open")
    async with Client(link["url"]) as bot:
        await bot.command("scene.create", {"name": "Ciel", "width": 30, "height": 20})
        gm = await visit(link["url"], locale="fr-FR")
        await gm.shows()
        await gm.button("Personnages").click()
        await gm.button("Vaisseau").click()
        await gm.dialog.get_by_role("radio", name="Chasseur").check()
        await expect(gm.dialog).to_contain_text("Laser · Missile à tête chercheuse")
        await gm.field("Combien sur la carte").fill("deux")
        await gm.button("Créer").click()
        await expect(gm.dialog.get_by_role("alert")).to_contain_text("nombre entier")
        assert bot.view["actors"] == {}

        await gm.field("Combien sur la carte").fill("2")
        await gm.button("Créer").click()
        await expect(gm.page.locator(".placing")).to_contain_text("2 × Chasseur")
        assert await gm.accessibility_violations() == []
        await gm.page.keyboard.press("Escape")
        await expect(gm.page.locator(".placing")).to_have_count(0)
        (ship,) = bot.view["actors"].values()
        assert ship["picture"]
        assert ship["items"][1]["name"] == "Missile à tête chercheuse"
        assert bot.view["tokens"] == {}

        await gm.page.get_by_role("button", name="sur la carte").click()
        for count, why in ("deux", "nombre entier"), ("101", "100"):
            await gm.field("Combien").fill(count)
            await gm.field("Combien").press("Enter")
            await expect(gm.dialog.get_by_role("alert")).to_contain_text(why)
        await gm.field("Combien").fill("2")
        await gm.field("Combien").press("Enter")
        await expect(gm.page.locator("dialog")).to_have_count(0)
        await gm.click(25, 10)
        await gm.shows(("Chasseur 1", 25, 9), ("Chasseur 2", 25, 12))
