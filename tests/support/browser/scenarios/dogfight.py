"""Two players' ships against two pirates', watched in the broadcast view."""

import re

from playwright.async_api import expect

from tests.support.browser.scenarios.fight_driver import FightDriver, prompt_form
from tests.support.browser.tab import PHONE

FLEET = [
    ("Fighter", "Kestrel", "Téo", (9.5, 7.5)),
    ("Freighter", "Lucky Debt", "Mira", (9, 12)),
    ("Gunship", "Black Tithe", "Rook", (20.5, 7.5)),
    ("Interceptor", "Fang", "Vex", (20.5, 12.5)),
]


async def play(participants):
    table = FightDriver(participants, "The Dogfight")
    for step in STEPS:
        await step(table)


async def build_the_ships(table):
    await table.create_world("Star Wars (forum rules)", ("starwars", "space.webp", "High orbit"))
    gm = table.gm
    await gm.button("Characters").click()
    await table.create_character("Fighter pilot", "Téo", played_by="Élodie")
    await table.create_character("Smuggler", "Mira", played_by="Sam")
    await table.create_character("Pirate", "Rook")
    await table.create_character("Pirate", "Vex")
    await table.check_page(gm, "a pilot's sheet")
    for preset, name, pilot, at in FLEET:
        await table.new_sheet("Ship", preset, name, pilot=pilot)
        await table.deploy(at)
    await gm.page.locator(".entry", has_text="Kestrel").click()
    await expect(gm.page.locator(".sheet")).to_contain_text("Homing missile")
    await table.check_page(gm, "a ship's sheet")
    await gm.button("Close").click()


async def start_the_broadcast(table):
    gm = table.gm
    await table.start_chapter("Ambush in high orbit")
    await table.seat_players()
    table.crowd = await table.participants.spectator(table.broadcast)
    await gm.button("Combat").click()
    await gm.button("New: Space combat (4)").click()
    await gm.field("Show every ship’s structure and shields to all").click()
    await expect(gm.field("Show every ship’s structure and shields to all")).to_be_checked()
    await table.next("Begin the first round")
    scores = table.crowd.page.locator(".scoreboard .side")
    await expect(scores).to_have_text(["Players40 / 40", "Opponents32 / 32"])


async def set_the_shields(table):
    phone = table.phone
    await expect(prompt_form(phone)).to_contain_text("Placez vos écrans")
    (left, _), (right, _) = await phone.pixel(7.5, 12), await phone.pixel(22, 8)
    assert 0 < left < right < PHONE["viewport"]["width"], "the big ships are whole on screen"
    await phone.field("Sur les ailes").fill("3")
    await table.check_page(phone, "shields on a phone")
    await table.check_page(table.gm, "the pirates' shields")
    for tab in phone, table.slow_player, table.gm:
        await table.answer(tab)
    await expect(table.crowd.page.locator(".ticker")).to_contain_text(re.compile(r"Wings\s*3"))


async def declare(table):
    phone = table.phone
    await expect(prompt_form(phone)).to_contain_text("Annoncez votre action")
    await phone.tap(*await table.place_of("Black Tithe"))
    await expect(phone.field("Cible").locator(":checked")).to_have_text("Black Tithe")
    await expect(phone.field("Arme").locator(":checked")).to_have_text("Homing missile")
    await expect(phone.page.locator(".mark.cone")).to_have_count(1)
    await table.check_page(phone, "a declaration on a phone")
    await table.answer(phone)
    await expect(table.crowd.page.locator("main")).to_contain_text("Waiting for Sam and the GM")
    await expect(table.crowd.page.locator(".mark")).to_have_count(0)
    await expect(table.slow_player.log).not_to_contain_text("aims at")
    await table.check_page(table.slow_player, "a declaration")
    for tab in table.slow_player, table.gm, table.gm:
        await table.answer(tab)
    await expect(table.slow_player.log).to_contain_text(
        "Kestrel aims at Black Tithe (Homing missile)"
    )


async def fire_the_missile(table):
    """The GM rules that the Kestrel has the drop on everyone."""
    gm, phone = table.gm, table.phone
    await gm.page.locator(".next").get_by_role("button", name="Change the numbers").click()
    for _, ship, *_ in FLEET:
        await gm.field(f"{ship}: d20").fill("1" if ship == "Kestrel" else "20")
    await table.check_page(gm, "the GM's numbers")
    await gm.page.get_by_role("form").get_by_role("button", name="Roll piloting and fly").click()
    await expect(prompt_form(phone)).to_contain_text("Cible en vue")
    await table.check_page(phone, "a target in sight")
    await table.answer(phone, "Feu")
    shot = table.crowd.page.locator("article", has_text="Kestrel fires at Black Tithe")
    await expect(shot).to_contain_text("Homing missile")
    await table.check_page(table.crowd, "a missile, on air")


async def fight_on(table):
    await table.play_until(re.compile("Round 3|Over", re.IGNORECASE))
    await table.check_page(table.gm, "the thick of the dogfight")
    await table.end_encounter()
    await table.check_page(table.crowd, "the outcome, on air")
    await table.check_page(table.slow_player, "the dogfight's outcome")


STEPS = (
    build_the_ships,
    start_the_broadcast,
    set_the_shields,
    declare,
    fire_the_missile,
    fight_on,
    FightDriver.leave,
)
