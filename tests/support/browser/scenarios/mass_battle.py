"""Élodie's Guard against Sam's Horde: twelve units a side, a duel and a commando raid."""

import re

from playwright.async_api import expect

from tests.support.browser.scenarios.fight_driver import FightDriver, prompt_form

GUARD = [("Troopers", 5, 8.5), ("Gunners", 3, 6.5), ("Skimmers", 3, 4.5)]
HORDE = [("Ghouls", 5, 21.5), ("Drones", 3, 23.5), ("Golems", 3, 25.5)]
CHARGE = re.compile("attack the nearest|attaquent|Tenter")


async def play(participants):
    table = FightDriver(participants, "The War")
    for step in STEPS:
        await step(table)


async def take_sides(table):
    await table.create_world("Étoiles Lointaines", ("etoiles", "field.webp", "The fords"))
    gm = table.gm
    await gm.button("Table").click()
    await gm.button("Teams and loans").click()
    for team, name in ("Players", "Guard"), ("Opponents", "Horde"):
        await gm.button(f"Edit “{team}”").click()
        await gm.field("Name").fill(name)
        await gm.button("Save").click()
    await gm.field("Team of Sam").select_option(label="Horde")
    await gm.button("Close").click()


async def name_the_officers(table):
    gm = table.gm
    await gm.button("Characters").click()
    await table.create_character("Marshal", "Orsane", played_by="Élodie")
    await table.check_page(gm, "a commander's sheet")
    await table.create_character("Mentalist", "Ilyan", played_by="Élodie")
    await table.create_character("Technomage", "Zharek", played_by="Sam")
    await table.create_character("Champion", "Karg", played_by="Sam")
    await table.create_character("Scout", "Nyx", played_by="Élodie")
    await gm.button("Put on the map").click()
    await gm.page.locator("dialog").get_by_role("button", name="Put on the map").click()
    await gm.until(len)
    await gm.drag(await table.place_of("Nyx"), (12.5, 16.5))


async def raise_the_armies(table):
    for preset, name, leader, x, troops in [
        ("Walkers", "Vanguard", "Ilyan", 10.5, GUARD),
        ("Raiders", "Reavers", "Karg", 19.5, HORDE),
    ]:
        # The leader gives the side, which the troops that follow keep.
        await table.new_sheet("Unit", preset, name, leader=leader)
        await table.check_page(table.gm, "a ready-made unit")
        await table.deploy((x, 9.5))
        for kind, count, rank in troops:
            await table.new_sheet("Unit", kind)
            await table.deploy((rank, 9.5), count)
    drawn = await table.gm.drawn()
    assert len(drawn) == 25
    assert [(x, y) for name, x, y in drawn if "Gunners" in name] == [
        (6.5, 7.5), (6.5, 9.5), (6.5, 11.5)
    ]  # fmt: skip


async def start_the_battle(table):
    gm = table.gm
    await table.start_chapter("The battle of the fords")
    await table.seat_players()
    table.crowd = await table.participants.spectator(table.links["spectator"])
    await gm.button("Combat").click()
    await gm.button("New: Mass battle (24)").click()
    await gm.field("First commander").select_option(label="Orsane")
    await gm.field("Second commander").select_option(label="Zharek")
    await expect(gm.page.locator(".army .roster li")).to_have_count(24)
    await expect(gm.page.locator(".roster [aria-current=true]")).to_have_count(0)
    await table.check_page(gm, "two armies")
    for tab in table.phone, table.slow_player, table.crowd:
        await tab.until(lambda drawn: len(drawn) == 25)
        await expect(tab.page.locator(".fight")).to_have_count(0)
    await table.next("Begin the first round")
    await table.next("Roll tactics")


async def give_orders(table):
    """Have each side send its leader at the other's, in the order that the dice decide."""
    moment = table.gm.page.locator(".moment")
    await expect(moment).to_contain_text(re.compile("Waiting for (Élodie|Sam)"))
    turns = [_elodie_orders, _sam_orders]
    for turn in turns if "Élodie" in await moment.inner_text() else turns[::-1]:
        await turn(table)


async def _elodie_orders(table):
    phone = table.phone
    await expect(prompt_form(phone)).to_contain_text("Validez vos ordres")
    await table.check_page(phone, "orders on a phone")
    await phone.wait_until_uncovered(19.5, 9.5)
    selection = phone.page.get_by_role("toolbar")
    await phone.button("Sélectionner toute l’armée (12)").tap()
    await expect(selection).to_contain_text("12 pions")
    await phone.tap(8.5, 5.5)
    await expect(selection).to_contain_text("11 pions")
    await phone.button("Sélectionner toute l’armée (12)").tap()
    await phone.button("Tout désélectionner").tap()
    await phone.tap(10.5, 9.5)
    await phone.tap(19.5, 9.5)
    await phone.page.get_by_role("menuitem", name="Attaquer cette unité", exact=True).tap()
    await _check_draft_is_secret(table, phone, table.slow_player)
    await table.answer(phone, "tiennent")


async def _sam_orders(table):
    slow_player = table.slow_player
    await expect(prompt_form(slow_player)).to_contain_text("Commit your orders")
    await slow_player.click(19.5, 9.5)
    await slow_player.click(10.5, 9.5)
    await slow_player.page.get_by_role("menuitem", name="Attack this unit", exact=True).click()
    await _check_draft_is_secret(table, slow_player, table.phone)
    await table.answer(slow_player, "hold")


async def _check_draft_is_secret(table, commander, enemy):
    await expect(commander.page.locator(".mark.arrow.dashed")).to_have_count(1)
    await table.check_page(commander, "a drafted order")
    # A later message shows that their screens are past the draft.
    await table.gm.page.get_by_role("button", name=re.compile("^Chat")).click()
    await table.gm.say(call := f"{'Horde' if enemy is table.phone else 'Guard'}, are you ready?")
    await expect(table.crowd.log).to_contain_text(call)
    if enemy is table.slow_player:
        await expect(enemy.log).to_contain_text(call)
    for tab in enemy, table.crowd:
        await expect(tab.page.locator(".mark.dashed")).to_have_count(0)


async def duel(table):
    await expect(table.gm.page.locator(".next")).to_contain_text("Roll the duels")
    await table.next("Roll the duels")
    for tab in table.slow_player, table.crowd:
        await expect(tab.log).to_contain_text(re.compile("Duel: (Ilyan|Karg) against"))
    await table.check_page(table.crowd, "a duel, watched")


async def raid(table):
    gm, phone = table.gm, table.phone
    await expect(prompt_form(gm)).to_contain_text("What can Nyx try?")
    await prompt_form(gm).get_by_label("Action", exact=True).fill("Saboter le pont")
    await table.check_page(gm, "a briefing")
    await table.answer(gm)
    await expect(prompt_form(phone)).to_contain_text("Saboter le pont")
    await expect(prompt_form(table.slow_player)).to_have_count(0)
    await table.check_page(phone, "a commando raid")
    await table.answer(phone, "Tenter")
    await expect(table.slow_player.log).to_contain_text("Nyx: Saboter le pont")
    # A critical failure has questions of its own.
    await table.play_until(re.compile("Roll the engagements"))
    await table.next("Roll the engagements")
    await expect(table.crowd.log).to_contain_text("Round 1: report")


async def fight_on(table):
    async def cell():
        """Measure a cell in one reading, since the camera may move between two."""
        return await table.slow_player.page.locator("canvas").evaluate(
            "c => c.toScreen({x: 1, y: 0}).x - c.toScreen({x: 0, y: 0}).x"
        )

    from_afar = await cell()
    # That moves the camera, but is no wish to look elsewhere.
    await table.slow_player.page.set_viewport_size({"width": 1120, "height": 700})
    await table.play_until(re.compile("Round 4|Over", re.IGNORECASE), CHARGE)
    await expect(table.slow_player.log).to_contain_text("Round 2: engagements")
    assert await cell() > from_afar, "the camera closes in with the armies"
    await table.check_page(table.slow_player, "the thick of the battle")
    await table.end_encounter()
    outcome = await table.gm.page.locator(".outcome").inner_text()
    await expect(table.crowd.page.locator(".moment")).to_contain_text(outcome)
    await table.check_page(table.gm, "the battle's outcome")
    await table.phone.button("Combat").tap()
    await expect(table.phone.page.locator(".combat .chart")).to_be_attached()
    await table.check_page(table.phone, "the outcome on a phone")


STEPS = (
    take_sides,
    name_the_officers,
    raise_the_armies,
    start_the_battle,
    give_orders,
    duel,
    raid,
    fight_on,
    FightDriver.leave,
)
