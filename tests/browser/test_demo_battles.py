"""Tests two demo battles, from the lobby to their last round, with real dice."""

import pytest
from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.servers.processes import tabard_json

SMALL = {"width": 1000, "height": 640}


def tonight(screen, text=""):
    """The latest such message, of those that come after the demo's recorded battle."""
    return screen.log.locator("article:has-text('(R)') ~ article", has_text=text).last


class DemoSession:
    """A GM, two players and a spectator. A bot only tells the test whose move it is."""

    def __init__(self, bot, gm, players, crowd):
        self.bot, self.gm, self.players, self.crowd = bot, gm, players, crowd
        self.screens = [gm, *players.values(), crowd]

    @property
    def encounter(self):
        return next(iter(self.bot.view["encounters"].values()))

    @property
    def question(self):
        open = (prompt for prompt in self.bot.view["prompts"].values() if not prompt["answered"])
        return min(open, key=lambda prompt: prompt["order"], default=None)

    def token(self, name):
        return next(placed for placed in self.bot.view["tokens"].values() if placed["name"] == name)

    def place(self, name):
        return self.token(name)["x"], self.token(name)["y"]

    async def step(self, preferred):
        """Whoever is awaited presses the button named by `preferred`, or else the first."""
        seq, question = self.bot.seq, self.question
        if question is None:
            await self.gm.page.locator(".next .primary").click()
        else:
            form = self.players.get(question["seat"], self.gm).page.get_by_role("form")
            buttons = form.locator(".options button:enabled, [type=submit]:enabled")
            await expect(buttons.first).to_be_visible()
            chosen = buttons.filter(has_text=preferred)
            await (chosen if await chosen.count() else buttons).first.click()
        await self.bot.until(lambda: self.bot.seq > seq)

    async def play_until(self, condition, preferred):
        for _ in range(600):
            if condition():
                return
            await self.step(preferred)
        raise AssertionError(f"Still going in round {self.encounter['round']}")

    async def finish(self, preferred, over):
        await self.play_until(lambda: self.encounter["ended"], preferred)
        outcomes = set()
        for screen in self.screens:
            await expect(tonight(screen).locator(".chart")).to_be_visible()
            await screen.button("Combat").click()
            await expect(screen.page.locator(".moment")).to_contain_text(over)
            outcomes.add(await screen.page.locator(".outcome").inner_text())
            assert await screen.accessibility_violations() == []
        assert len(outcomes) == 1


@pytest.fixture
async def sit(served, visit):
    bots = []

    async def sit(title, locale):
        gm = await visit(f"{served.url}/#host={served.host_token}", locale=locale, viewport=SMALL)
        await gm.page.get_by_role("button", name=title).click()
        await gm.until(bool)
        world = tabard_json("worlds", "--data", served.data)["worlds"][0]
        link = served.call(served.host_token, "POST", f"worlds/{world['id']}/open")
        players = {}
        for seat in world["seats"][1:]:
            url = served.call(link["token"], "POST", f"seats/{seat['id']}/links")["url"]
            players[seat["id"]] = await visit(url, locale=locale, viewport=SMALL)
        url = served.invite(link, "spectator")["url"]
        crowd = await visit(url, locale=locale, viewport=SMALL)
        bots.append(await Client(link["url"]).__aenter__())
        return DemoSession(bots[-1], gm, players, crowd)

    yield sit
    for bot in bots:
        await bot.__aexit__(None, None, None)


async def test_a_gm_and_two_players_fight_the_mass_battle_to_its_end_in_french(sit):
    session = await sit("Les gués de Filmur", "fr-FR")
    (seat, marshal), _ = session.players.items()
    charge = "attaquent"
    await session.play_until(lambda: session.question and session.question["seat"] == seat, charge)
    await expect(marshal.page).to_have_title("● À vous · Les gués de Filmur · Tabard")

    # Ten units, one order, which only their side sees until it is committed.
    await marshal.button("Combat").click()
    await marshal.button("Tout sélectionner (10)").click()
    await marshal.click(*session.place("Golems"))
    await marshal.page.get_by_role("menuitem", name="Attaquer cette unité", exact=True).click()
    await expect(marshal.page.locator(".mark.arrow.dashed")).to_have_count(10)
    await marshal.button("Tchat").click()
    await marshal.say("Prêts ?")
    await expect(session.crowd.log).to_contain_text("Prêts ?")
    await expect(session.crowd.page.locator(".mark.dashed")).to_have_count(0)
    await session.step(charge)
    await expect(tonight(session.crowd, "Ordres : Garde centaurienne")).to_be_attached()

    await session.play_until(lambda: session.encounter["phase"] == "troops", charge)
    await expect(session.crowd.page.locator(".mark.clash").first).to_be_attached()
    await session.finish(charge, "Terminé")
    await session.crowd.button("Tchat").click()
    report = f"Round {session.encounter['round']} : bilan"
    await expect(tonight(session.crowd, report)).to_be_attached()


async def test_a_gm_and_two_players_fight_the_dogfight_to_its_end_through_a_restart(sit, served):
    session = await sit("Ambush in high orbit", "en-GB")
    teo, _ = session.players.values()
    await session.step("")
    await teo.field("On the wings").fill("3")
    await session.play_until(lambda: session.encounter["phase"] == "declarations", "")
    shields = {bar["label"]: bar["value"] for bar in session.token("Kestrel")["bars"]}
    assert (shields["Front shields"], shields["Wing shields"]) == (5, 3)

    served.kill()
    served.start()
    await teo.page.reload()
    await expect(teo.page.get_by_role("form")).to_contain_text("Declare your action")
    await teo.click(*session.place("Black Tithe"))
    await expect(teo.field("Target").locator(":checked")).to_have_text("Black Tithe")
    await expect(teo.page.locator(".mark.cone")).to_have_count(1)
    await session.step("")
    await expect(session.crowd.page.locator(".moment")).to_contain_text("Waiting for Mira Solenne")
    await expect(session.crowd.page.locator(".mark")).to_have_count(0)
    await session.play_until(lambda: session.encounter["phase"] == "piloting", "")
    await expect(tonight(session.crowd, "Kestrel aims at Black Tithe")).to_be_attached()

    def shot_drawn():
        return any(mark["kind"] in ("shot", "miss") for mark in session.encounter["marks"])

    await session.play_until(shot_drawn, "Take the hit")
    await expect(session.crowd.page.locator(".mark .bolt").first).to_be_attached()
    await session.finish("Take the hit", "Over")
