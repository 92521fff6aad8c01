"""Tests an Empire Galactique session, from the lobby's demo to its rewards, with real dice."""

import re

from playwright.async_api import expect

from tests.support.browser.tab import PHONE
from tests.support.servers.processes import tabard_json

DEMO = "Grounded at Port Meridian"
SMALL = {"width": 1000, "height": 640}


def cards(screen, text):
    return screen.log.locator(".card", has_text=text)


async def open_chat(screen):
    """Its name goes on to count the unread messages."""
    await screen.page.get_by_role("button", name=re.compile("^Chat")).click()


async def open_sheet(screen, tab, name):
    await screen.button(tab).click()
    await screen.page.get_by_role("button", name=name).first.click()
    return screen.page.get_by_role("dialog", name=name, exact=True)


async def earn_a_mark(gm, player, name, button, choices, roll):
    """Each attempt succeeds nine times in ten."""
    told = cards(gm, f"{name} tests")
    before = await told.count()
    for attempt in range(1, 13):
        await player.button(button).click()
        for choice in choices:
            await player.page.get_by_role("radio", name=choice, exact=True).check()
        await player.button(roll).click()
        await expect(told).to_have_count(before + attempt)
        if "gains a mark of 3" in await told.last.inner_text():
            return
    raise AssertionError(f"{name} never succeeded")


async def test_a_session_ends_with_one_player_taking_a_level_and_the_other_destiny(served, visit):
    gm = await visit(f"{served.url}/#host={served.host_token}", viewport=SMALL)
    await gm.page.get_by_role("button", name=DEMO).click()
    await gm.until(lambda drawn: len(drawn) == 4)
    worlds = tabard_json("worlds", "--data", served.data)["worlds"]
    (world,) = (listed for listed in worlds if listed["name"] == DEMO)
    token = served.call(served.host_token, "POST", f"worlds/{world['id']}/open")["token"]
    links = {
        seat["name"]: served.call(token, "POST", f"seats/{seat['id']}/links")["url"]
        for seat in world["seats"][1:]
    }
    ysa = await visit(links["Ysa Korrin"], viewport=SMALL)
    livia = await visit(links["Livia Sarn"], locale="fr-FR", **PHONE)

    # Destiny 43 at 52 years: 10 or more on 3d6.
    await gm.button("Table").click()
    await gm.button("Begin an adventure").click()
    await gm.button("Confirm").click()
    await open_chat(gm)
    await expect(livia.page.locator(".odds")).to_contain_text("62,5")
    await livia.button("Lancer").tap()
    await expect(cards(gm, "Livia Sarn makes a survival roll")).to_be_attached()

    mechanic = await open_sheet(ysa, "Characters", "Ysa Korrin")
    await ysa.button("Test · Mechanics").click()
    await ysa.field("Destiny to spend").fill("51")
    await expect(ysa.page.get_by_role("form")).to_contain_text("Not enough destiny")
    await ysa.field("Destiny to spend").fill("18")
    await expect(ysa.page.locator(".odds")).to_contain_text("100%")
    assert await ysa.accessibility_violations() == []
    await ysa.button("Roll").click()
    await expect(cards(gm, "18 destiny points spent")).to_contain_text("Success")

    await earn_a_mark(gm, ysa, "Ysa Korrin", "Test · Mechanics", ("Easy", "Precise"), "Roll")
    await expect(mechanic).to_contain_text("Level 4 · Marks 3")
    envoy = await open_sheet(livia, "Personnages", "Livia Sarn")
    await earn_a_mark(
        gm, livia, "Livia Sarn", "Tester · Diplomacy", ("Facile", "Précise"), "Lancer"
    )
    await expect(envoy).to_contain_text("Niveau 3 · Coches 3")

    await gm.button("Table").click()
    await gm.button("End the session").click()
    await gm.button("Change the numbers").click()
    await gm.field("Ysa Korrin, Mechanics: try 1").fill("16")
    await gm.field("Livia Sarn, Diplomacy: try 1").fill("15")
    assert await gm.accessibility_violations() == []
    await gm.button("Roll").click()

    await expect(livia.button("+1 niveau")).to_be_visible()
    assert await livia.accessibility_violations() == []
    await livia.button("+3 points de destin").tap()
    await ysa.button("+1 level").click()
    await expect(mechanic).to_contain_text("Level 5")
    await expect(mechanic).not_to_contain_text("Marks")
    await expect(mechanic.locator(".cell", has_text="Destiny")).to_contain_text("32")
    await expect(envoy.locator(".cell", has_text="Destin")).to_contain_text("46")
    await open_chat(gm)
    await expect(cards(gm, "chooses experience")).to_contain_text("rises from level 4 to 5")
    await expect(cards(gm, "chooses destiny")).to_contain_text("brings 3 destiny points")
    assert await gm.accessibility_violations() == []
