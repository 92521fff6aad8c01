"""Tests that a player replays a preparation's steps only once the GM opens it."""

from playwright.async_api import expect

from tests.support.browser.tab import PHONE

HERO, ORC, TROLL = ("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5), ("Troll", 8.5, 2.5)


async def test_a_player_replays_a_preparations_steps_only_once_the_gm_opens_it(visit, gm_bot):
    troll = {"scene": gm_bot.scene, "name": "Troll", "x": 8.5, "y": 2.5}
    placed = await gm_bot.command("token.create", troll)
    await gm_bot.command("token.update", placed.result | {"hidden": True})
    anne = await visit(gm_bot.anne["url"], locale="fr-FR", **PHONE)
    await anne.shows(HERO, ORC)
    await gm_bot.command("chat.send", {"text": "Good evening"})
    await anne.button("Revoir").tap()
    await anne.seek(placed.seq)
    await expect(anne.page.locator(".withheld-notice")).to_contain_text("Le MJ préparait la partie")
    await expect(anne.page.get_by_text("Aucune carte")).to_be_visible()

    gm = await visit(gm_bot.link["url"])
    await gm.button("Replay").click()
    await gm.seek(placed.seq)
    await gm.shows(HERO, ORC, TROLL)
    await expect(gm.page.locator(".band.prepared")).to_be_visible()
    await expect(gm.page.locator(".withheld-notice")).to_contain_text(
        "Prepared with nobody watching"
    )
    assert await gm.accessibility_violations() == []
    await gm.button("Open it to all").click()
    await anne.shows(HERO, ORC, TROLL)
    for screen in (gm, anne):
        await expect(screen.page.locator(".band.prepared, .withheld-notice")).to_have_count(0)
