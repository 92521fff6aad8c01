"""Tests SYSTOTEM's demo, from the lobby to the last day of rest."""

from playwright.async_api import expect

from tests.support.servers.processes import tabard_json

SMALL = {"viewport": {"width": 1000, "height": 640}, "locale": "fr-FR"}
WES, LENA, BIKER = (17.5, 9.5), (15.5, 8.5), (19.5, 10.5)


def latest(screen):
    return screen.log.locator(".card").last


def entry(screen, name):
    return screen.page.get_by_role("menuitem", name=name).first


async def wait(gm, span):
    await gm.button("Faire passer le temps").click()
    await entry(gm, f"+ {span}").click()


async def tend(lena, care):
    await lena.click(*WES)
    await entry(lena, care).click()


async def test_a_wound_bleeds_by_the_clock_is_treated_once_and_heals_with_rest(served, visit):
    gm = await visit(f"{served.url}/#host={served.host_token}", **SMALL)
    await gm.page.get_by_role("button", name="Dernier arrêt avant l’audience").click()
    await gm.until(bool)
    world = tabard_json("worlds", "--data", served.data)["worlds"][0]
    token = served.call(served.host_token, "POST", f"worlds/{world['id']}/open")["token"]
    links = {
        seat["name"]: served.call(token, "POST", f"seats/{seat['id']}/links")["url"]
        for seat in world["seats"][1:]
    }

    wes = await visit(links["Wes Arlen"], **SMALL)
    await gm.button("Lancer le premier round").click()
    await wes.button("Finir le tour").click()
    await expect(gm.page.locator(".moment")).to_contain_text("Motard 1")
    await gm.click(*BIKER)
    await gm.click(*WES, button="right")
    await entry(gm, "Options pour Attaquer · Chaîne").click()
    await gm.button("Modifier les valeurs").click()
    await gm.field("Dés").fill("20")
    await gm.button("Lancer").click()
    await wes.page.get_by_role("form").get_by_text("Encaisser").click()
    assert await wes.accessibility_violations() == []
    await wes.button("Valider").click()
    await expect(latest(wes)).to_contain_text("Dé de Tortue")
    await wes.button("Journal").click()
    await gm.field("Dégâts subis").fill("9")
    await gm.button("Appliquer").click()
    await expect(wes.page.locator(".card-popup")).to_contain_text("Subit 9 dégâts")
    await wes.page.get_by_role("button", name="Tchat").click()
    await expect(latest(wes)).to_contain_text("dégâts 9/25 · −1 dé")
    await wes.page.close()

    await gm.button("Combat").click()
    await gm.choose("Gérer la rencontre", "Terminer la rencontre")
    await gm.dialog.get_by_role("button", name="Terminer").click()
    await gm.button("Personnages").click()
    await gm.page.get_by_role("button", name="Wes Arlen").first.click()
    # With this much equipment, no fall of Lena's dice can fail.
    await gm.field("Modif. de matériel").fill("-20")
    await gm.field("Modif. de matériel").press("Enter")
    await gm.button("Fermer").click()

    lena = await visit(links["Lena Corvel"], **SMALL)
    await wait(gm, "10 minutes")
    await expect(latest(lena)).to_contain_text("Wes Arlen saigne et perd 10 points")
    await expect(lena.page.get_by_role("timer")).to_have_text("Jour 1, 19 h 40")
    await lena.click(*LENA)
    await tend(lena, "Stabiliser")
    await expect(latest(lena)).to_contain_text("Le saignement s’arrête")
    await wait(gm, "1 heure")
    await tend(lena, "Soigner")
    await expect(latest(lena)).to_contain_text("dégâts 16/25 · −3 dés")
    await lena.click(*WES)
    await expect(entry(lena, "Soigner")).to_be_disabled()
    await entry(lena, "Options pour Soigner").click()
    await lena.button("Valider").click()
    await expect(lena.page.get_by_role("form")).to_contain_text("a déjà reçu un soin")
    assert await lena.accessibility_violations() == []
    await lena.button("Fermer").click()
    await tend(lena, "Lancer la guérison")
    await expect(latest(lena)).to_contain_text("Case guérie dans 2 mois")

    await wait(gm, "1 mois")
    await expect(latest(lena)).to_contain_text("case guérie dans 1 mois")
    await wait(gm, "1 mois")
    await expect(latest(lena)).to_contain_text("dégâts 15/25 · −2 dés")
    await gm.page.get_by_role("button", name="Wes Arlen").first.click()
    await expect(gm.page.locator(".track [aria-current=true]")).to_contain_text("−2 dés")
    await expect(gm.page.locator(".track .on")).to_have_count(15)
    assert await gm.accessibility_violations() == []
