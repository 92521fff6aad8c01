"""A GM, two players and a spectator in a new world, and what any of their fights asks of them."""

import asyncio
from importlib.resources import files

from playwright.async_api import expect

from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS

ANSWER_BUTTONS = ".options button:enabled, [type=submit]:enabled"


class FightDriver:
    """Sets up a world through the interface, and plays its fights on four people's tabs."""

    def __init__(self, participants, world):
        self.participants, self.world = participants, world
        self.check_page = participants.check_page

    @property
    def tabs(self):
        return self.gm, self.phone, self.slow_player, self.crowd

    async def create_world(self, rules, art):
        """Have the GM make a world, a map, and the invitations."""
        served = self.participants.served
        gm = self.gm = await self.participants.gm(f"{served.url}/#host={served.host_token}")
        await gm.button("New world").click()
        await gm.field("Name").fill(self.world)
        await gm.field("Rules").select_option(label=rules)
        await gm.button("Create").click()
        await gm.button("Invite").click()
        guests = {"phone": ("Élodie", "Player"), "slow_player": ("Sam", "Player")}
        guests |= {"spectator": ("Fans", "Spectator"), "gm": ("Morgan", "GM")}
        self.links = {key: await self._invite(*who) for key, who in guests.items()}
        self.participants.links[self.world] = self.links
        await gm.button("Close").click()
        await self._create_scene(*art)

    async def _invite(self, name, role):
        gm = self.gm
        await gm.dialog.get_by_role("radio", name=role).check()
        await gm.field("Name").fill(name)
        await gm.button("Create the invitation").click()
        link = await gm.dialog.get_by_role("textbox", name=f"for {name} copied").input_value()
        if role == "Spectator":
            address = gm.dialog.get_by_role("textbox", name="Broadcast view")
            self.broadcast = await address.input_value()
        await expect(gm.button("Create the invitation")).to_be_enabled()
        return link

    async def _create_scene(self, system, picture, name):
        gm = self.gm
        await gm.button("Blank scene").click()
        await gm.field("Name").fill(name)
        async with gm.page.expect_file_chooser() as choosing:
            await gm.button("Choose a picture").click()
        await (await choosing.value).set_files(files(f"tabard.systems.{system}") / "art" / picture)
        await expect(gm.button("Change the picture")).to_be_visible()
        await gm.field("Width (cells)").fill("30")
        await gm.field("Height (cells)").fill("20")
        await gm.button("Create").click()
        await gm.shows()
        await expect(gm.page.locator("dialog")).to_have_count(0)
        if await gm.button("Show to players").count():
            await gm.button("Show to players").click()

    async def seat_players(self):
        self.phone = await self.participants.on_a_phone_in_french(self.links["phone"])
        self.slow_player = await self.participants.through_slow_link(self.links["slow_player"])

    async def start_chapter(self, name):
        gm = self.gm
        await gm.button("Replay").click()
        await gm.choose("More", "Start a new chapter")
        await gm.field("Name").fill(name)
        await gm.field("Name").press("Enter")
        await expect(gm.page.locator("dialog")).to_have_count(0)
        await gm.button("Replay").click()
        await expect(gm.page.locator(".timeline")).to_have_count(0)

    async def new_sheet(self, kind, preset, name=None, **selects):
        """Fill in the dialog of a new sheet, and leave it open."""
        gm = self.gm
        await gm.button(kind).click()
        await gm.dialog.get_by_role("radio", name=preset, exact=True).check()
        if name:
            await gm.field("Name").fill(name)
        for label, choice in selects.items():
            field = gm.dialog.get_by_label(label.replace("_", " ").capitalize(), exact=True)
            await field.select_option(label=choice)

    async def create_character(self, preset, name, **selects):
        await self.new_sheet("Character", preset, name, **selects)
        await self.gm.button("Create").click()
        await expect(self.gm.page.locator(".sheet h2")).to_have_text(name)

    async def deploy(self, at, count=1):
        """Submit the filled dialog, and put its tokens on the map."""
        gm = self.gm
        before = len(await gm.drawn())
        if count > 1:
            await gm.field("How many on the map").fill(str(count))
        await gm.button("Create").click()
        await expect(gm.page.locator(".placing")).to_be_visible()
        await expect(gm.page.locator("dialog")).to_have_count(0)
        await gm.click(*at)
        await gm.until(lambda drawn: len(drawn) == before + count)

    async def place_of(self, name):
        return next((x, y) for label, x, y in await self.gm.drawn() if label == name)

    async def next(self, label):
        await self.gm.page.locator(".next").get_by_role("button", name=label).click()

    async def press(self, tab, control):
        await (control.tap() if tab is self.phone else control.click())

    async def answer(self, tab, preferred=""):
        """Answer a prompt with the button named by `preferred` if there is one, else the first."""
        buttons = prompt_form(tab).locator(ANSWER_BUTTONS)
        await expect(buttons.first).to_be_visible()
        form, chosen = (
            await prompt_form(tab).element_handle(),
            buttons.filter(has_text=preferred),
        )
        await self.press(tab, (chosen if await chosen.count() else buttons).first)
        await tab.page.wait_for_function("form => !form.isConnected", arg=form)

    async def play_until(self, moment, preferred=""):
        """Have whoever is awaited play, until the GM's banner matches `moment`."""
        gm, clock = self.gm.page, asyncio.get_running_loop().time
        advance, deadline = gm.locator(".next .primary:enabled"), clock() + BROWSER_TIMEOUT_SECONDS
        while True:
            # Looked for before the banner is read, which is then no older than they are.
            people = self.gm, self.phone, self.slow_player
            asked = [
                person
                for person in people
                if await prompt_form(person).locator(ANSWER_BUTTONS).count()
            ]
            ready = await advance.count()
            if moment.search(banner := await gm.locator(".fight").inner_text()):
                return
            if asked:
                await self.answer(asked[0], preferred)
            elif ready:
                await advance.click()
            else:
                assert clock() < deadline, f"Nobody can play: {banner}"
                await asyncio.sleep(0.05)
                continue
            deadline = clock() + BROWSER_TIMEOUT_SECONDS

    async def end_encounter(self):
        """Have the GM end the fight, unless the dice already have."""
        gm = self.gm
        await gm.button("Combat").click()
        if "Over" not in await gm.page.locator(".moment strong").text_content():
            await gm.choose("Manage the encounter", "End the encounter")
            await gm.dialog.get_by_role("button", name="End the encounter").click()
        await expect(gm.page.locator(".outcome")).to_be_visible()
        await expect(self.phone.page.locator(".moment")).to_contain_text("Terminé")
        await expect(self.slow_player.page.locator(".moment")).to_contain_text("Over")

    async def leave(self):
        for tab in self.tabs:
            await tab.page.context.close()


def prompt_form(tab):
    return tab.page.locator("form.rule-form.urgent")
