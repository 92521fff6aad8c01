"""Tests the Polaris demo's intrusion, from the lobby to its end, with real dice."""

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.servers.processes import tabard_json

SMALL = {"width": 1000, "height": 640}


def meter(screen, name):
    return screen.page.locator(".meters li", has_text=name).locator("b")


async def test_a_gm_and_a_hacker_play_the_intrusion_to_its_end_and_watch_the_levels_fall(
    served, visit
):
    gm = await visit(f"{served.url}/#host={served.host_token}", viewport=SMALL)
    await gm.page.get_by_role("button", name="Break-in at Thetis Station").click()
    await gm.until(bool)
    world = tabard_json("worlds", "--data", served.data)["worlds"][0]
    link = served.call(served.host_token, "POST", f"worlds/{world['id']}/open")
    seat = next(candidate for candidate in world["seats"] if candidate["name"] == "Nessa Orlo")
    url = served.call(link["token"], "POST", f"seats/{seat['id']}/links")["url"]
    nessa = await visit(url, locale="fr-FR", viewport=SMALL)

    await gm.button("Begin the first round").click()
    await expect(meter(nessa, "Sécurité")).to_have_text("12 / 12")
    await expect(meter(nessa, "Masque")).to_have_text("9 / 9")
    question = nessa.page.get_by_role("form")
    await expect(question.get_by_role("button", name="Désactiver l’alerte")).to_contain_text("%")
    assert await nessa.accessibility_violations() == []
    await question.get_by_role("button", name="Explorer").click()

    # The GM sets the security's first dice: it wins by 13, which takes 5 off the mask.
    await gm.page.locator(".next").get_by_role("button").nth(1).click()
    await gm.field("d20 (Security)").fill("14")
    await gm.field("d20 (Mask)").fill("1")
    await gm.page.get_by_role("form").get_by_role("button", name="The security responds").click()
    await expect(meter(nessa, "Masque")).to_have_text("4 / 9")
    await expect(nessa.log).to_contain_text("Le MJ a imposé certaines valeurs.")

    # The bot only tells the test whose move it is.
    async with Client(link["url"]) as bot:

        def intrusion():
            return next(iter(bot.view["encounters"].values()))

        while not intrusion()["ended"]:
            seq = bot.seq
            if intrusion()["phase"] == "hacker":
                await question.get_by_role("button", name="Attaquer la sécurité").click()
            else:
                await gm.button("The security responds").click()
            await bot.until(lambda seq=seq: bot.seq > seq)
            security = intrusion()["meters"][0]["value"]
            await expect(meter(nessa, "Sécurité")).to_have_text(f"{security} / 12")

    await expect(nessa.log).to_contain_text("Fin de l’intrusion")
    for screen, over in ((gm, "Over"), (nessa, "Terminé")):
        await screen.button("Combat").click()
        await expect(screen.page.locator(".moment")).to_contain_text(over)
        await expect(screen.page.locator(".combat .meters .spent").first).to_be_visible()
        assert await screen.accessibility_violations() == []

    # A skill that is named after what it counts as does not say so twice.
    await gm.button("Characters").click()
    await gm.page.get_by_role("button", name="Nessa Orlo").first.click()
    about = gm.page.locator(".entry .about", has_text="Stealth").locator("small")
    await expect(about).to_have_text("Level 12 · Mastery 2")
