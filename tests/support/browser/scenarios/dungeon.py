"""The first session: a crypt of two rooms, by torchlight, under SYSTOTEM's rules.

1 ┌───────┬───────┐
  │       D       │    D  the door
  │       │ g     │    W  a window, which the GM walls up
  │       │      g│    g  a hidden ghoul
  │       │       │    K  their king
  │    M  W    K  │    M  where the heroes start
9 └───────┴───────┘
  1       5       9
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import expect

from tests.support.browser.tab import BrowserTab
from tests.support.samples.pictures_and_maps import json_bytes, picture, points, tower_uvtt

WORLD, SCENE, CHAPTER, HANDOUT = "The Dungeon", "The crypt", "Into the crypt", "The king’s letter"
KING, GHOULS = "Ghoul King", ("Ghoul 1", "Ghoul 2")
DOOR, WINDOW, START = (5, 2), (5, 8), (3.5, 8.5)
MONSTER_POSITIONS = {KING: (7.5, 7.5), "Ghoul 1": (6.5, 3.5), "Ghoul 2": (8.5, 4.5)}
HERO_POSITIONS = {"Maëlle": (6.5, 5.5), "Brann": (7.5, 5.5)}
POSITIONS = MONSTER_POSITIONS | HERO_POSITIONS
WEAPONS = {"Maëlle": "Épée", "Brann": "Axe", KING: "Cleaver", "Ghoul": "Claws"}
TARGETS = {"Maëlle": KING, "Brann": KING, KING: "Maëlle", "Ghoul 1": "Maëlle", "Ghoul 2": "Brann"}


@dataclass
class GroupTabs:
    """The tabs of the GM, a player on a phone, a player on a slow link and a spectator."""

    gm: BrowserTab
    phone: BrowserTab
    slow_player: BrowserTab
    spectator: BrowserTab

    @property
    def guests(self):
        return self.phone, self.slow_player, self.spectator

    @property
    def everyone(self):
        return self.gm, *self.guests

    def player_of(self, name):
        return {"Maëlle": self.phone, "Brann": self.slow_player}.get(name, self.gm)


async def play(participants):
    gm = await participants.gm()
    await make_a_world(participants, gm)
    await import_the_map(participants, gm)
    await wall_up_the_window(participants, gm)
    await hide_an_ambush(participants, gm)
    await make_the_heroes(participants, gm)
    table = await invite(participants, gm)
    await start_a_chapter(gm)
    await light_a_torch(participants, table)
    await open_the_door(participants, table)
    await spring_the_ambush(participants, table)
    await fight_a_round(participants, table, 1)
    await lose_a_connection(participants, table)
    await fight_a_round(participants, table, 2)
    await delete_the_boss_and_undo(participants, table)
    await fight_a_round(participants, table, 3)
    await end_the_fight(table)
    await share_a_handout(participants, table)
    for tab in table.everyone:
        await tab.page.close()


def map_file():
    if samples := os.environ.get("TABARD_SAMPLES"):
        return "sampleMap.dd2vtt", Path(samples, "sampleMap.dd2vtt").read_bytes()
    crypt = tower_uvtt()
    crypt["line_of_sight"] += [points((7, 3.5), (7, 8.5)), points((7, 9.5), (7, 10))]
    crypt["lights"].append(crypt["lights"][0] | {"position": {"x": 8.5, "y": 9}})
    return "crypt.dd2vtt", json_bytes(crypt)


async def expect_tokens(tab, *names):
    await tab.until(lambda drawn: {name for name, *_ in drawn} == set(names))


async def expect_token_at(tab, name, at):
    await tab.until(lambda drawn: (name, *at) in drawn)


async def place_of(tab, name):
    drawn = await tab.until(lambda drawn: any(label == name for label, *_ in drawn))
    return next((x, y) for label, x, y in drawn if label == name)


async def submit(tab, button):
    dialog = tab.page.locator("dialog[open]")
    await dialog.get_by_role("button", name=button, exact=True).click()
    await expect(dialog).to_have_count(0)


async def open_panel(tab, name):
    """Open a panel of the sidebar, by part of its name: the chat's also counts unread messages."""
    await tab.page.locator(".sidebar > nav").get_by_role("button", name=name).click()


async def make_a_world(participants, gm):
    await gm.page.get_by_role("link", name="All worlds").click()
    await gm.button("New world").click()
    await gm.field("Name").fill(WORLD)
    await gm.field("Rules").select_option(label="SYSTOTEM (Project: Pelican)")
    await participants.check_page(gm, "a new world")
    await gm.button("Create").click()
    await expect(gm.page.get_by_role("heading", name="Drop a map here")).to_be_visible()
    await participants.check_page(gm, "an empty table")


async def import_the_map(participants, gm):
    await gm.drop(*map_file())
    await expect(gm.dialog).to_contain_text("7 walls")
    await expect(gm.dialog).to_contain_text("taken for a window")
    await gm.field("Name that the players see").fill(SCENE)
    await expect(gm.field("Players see only what their tokens see")).to_be_checked()
    await gm.field("Darkness").fill("1")
    await expect(gm.dialog).to_contain_text("Tokens see only what is lit")
    await participants.check_page(gm, "the map is read")
    await submit(gm, "Prepare it first")
    await expect(gm.button(SCENE)).to_be_visible()


async def wall_up_the_window(participants, gm):
    """Make the window a wall, or it would show the king to the heroes where they start."""
    await gm.button("Walls and doors").click()
    await gm.button("Select walls").click()
    await gm.click(*WINDOW)
    await expect(gm.page.locator(".tool-options")).to_contain_text("1 wall selected")
    await gm.button("Wall").click()
    await participants.check_page(gm, "the wall is fixed")
    await gm.button("Select and move").click()


async def make_a_sheet(gm, kind, name):
    """Make a sheet such that every blow lands, and six of them leave anyone standing."""
    await gm.button(kind).click()
    await gm.field("Name").fill(name)
    await submit(gm, "Create")
    await expect(gm.page.get_by_role("dialog", name=name, exact=True)).to_be_visible()
    await gm.field("Bear").fill("3")
    await gm.field("To be hit").fill("2")
    await gm.button("Add a weapon").click()
    await gm.field("Name").fill(WEAPONS[name])
    await gm.dialog.get_by_label("Damage", exact=True).fill("1d4")
    await submit(gm, "Add")
    await expect(gm.button(f"Attack · {WEAPONS[name]}")).to_be_visible()


async def drag_onto_the_map(gm, name, at):
    await gm.button("Close").click()
    x, y = await gm.pixel(*at)
    line = gm.page.locator(".sidebar li", has_text=name)
    await line.drag_to(gm.page.locator("canvas"), target_position={"x": x, "y": y})
    await expect_token_at(gm, name, at)


async def hide_an_ambush(participants, gm):
    await open_panel(gm, "Characters")
    await make_a_sheet(gm, "Creature", "Ghoul")
    await gm.button("Put on the map").click()
    await gm.field("How many").fill("2")
    await gm.field("Hidden from players").check()
    await submit(gm, "Put on the map")
    await gm.page.keyboard.press("Escape")
    for name in GHOULS:
        await gm.drag(await place_of(gm, name), MONSTER_POSITIONS[name])
        await expect_token_at(gm, name, MONSTER_POSITIONS[name])
    await make_a_sheet(gm, "Creature", KING)
    await drag_onto_the_map(gm, KING, MONSTER_POSITIONS[KING])
    await participants.check_page(gm, "the ambush is laid")


async def make_the_heroes(participants, gm):
    """Make two heroes. One goes on the map before she has a player; the other comes with his."""
    await make_a_sheet(gm, "Character", "Brann")
    await participants.check_page(gm, "a sheet")
    await make_a_sheet(gm, "Character", "Maëlle")
    await drag_onto_the_map(gm, "Maëlle", START)


async def make_a_link(gm, name, role, plays=None):
    await gm.dialog.get_by_role("radio", name=role).check()
    await gm.field("Name").fill(name)
    if plays:
        await gm.field("Plays").select_option(label=plays)
    await gm.button("Create the invitation").click()
    link = await gm.dialog.get_by_role("textbox", name=f"for {name} copied").input_value()
    await expect(gm.button("Create the invitation")).to_be_enabled()
    return link


async def invite(participants, gm):
    await gm.button("Invite").click()
    await expect(gm.dialog).to_contain_text("Only this computer can open these links")
    links = participants.links[WORLD] = {
        "phone": await make_a_link(gm, "Éloi", "Player", "Maëlle"),
        "slow_player": await make_a_link(gm, "Anne", "Player", "Brann"),
        "spectator": await make_a_link(gm, "Fans", "Spectator"),
    }
    await participants.check_page(gm, "the invitations")
    await gm.dialog.get_by_role("button", name="Copy link").first.click()
    links["gm"] = await gm.dialog.get_by_role("textbox", name="for GM copied").input_value()
    await gm.button("Close").click()
    assert [name for name, *_ in await gm.drawn()] == ["Brann", *GHOULS, KING, "Maëlle"]

    table = GroupTabs(
        gm,
        await participants.on_a_phone_in_french(links["phone"]),
        await participants.through_slow_link(links["slow_player"]),
        await participants.spectator(links["spectator"]),
    )
    await expect(table.phone.page.get_by_text("Le MJ plante le décor")).to_be_visible()
    await participants.check_page(table.phone, "waiting for the GM")
    here = table.slow_player.page.get_by_role("list", name="At the table").get_by_role("listitem")
    await expect(here).to_have_count(3)
    await expect(gm.page.get_by_title("1 spectator is watching")).to_be_visible()
    return table


async def start_a_chapter(gm):
    await gm.button("Replay").click()
    await gm.choose("More", "Start a new chapter")
    await gm.field("Name").fill(CHAPTER)
    await submit(gm, "Save")
    await expect(gm.toasts).to_contain_text("A new chapter begins")
    await gm.button("Close the timeline").click()
    await open_panel(gm, "Chat")


async def light_a_torch(participants, table):
    gm, phone, slow_player = table.gm, table.phone, table.slow_player
    await gm.button("Show to players").click()
    await gm.say("The stairs end in the dark.")
    await expect_tokens(phone, "Maëlle")
    await expect_tokens(slow_player, "Brann")
    await expect(phone.page.get_by_text("vous n’avez pas de lumière")).to_be_visible()
    await participants.check_page(phone, "in the dark")
    await gm.click(*START)
    await gm.button("Light a torch").click()
    for tab in table.guests:
        await expect_tokens(tab, "Maëlle", "Brann")
    await expect(slow_player.page.get_by_text("you carry no light")).to_have_count(0)
    await participants.check_page(phone, "by torchlight")


async def walk(table, name, *path):
    player = table.player_of(name)
    for to in path:
        start = await place_of(table.gm, name)
        await expect_token_at(player, name, start)
        await player.wait_until_uncovered(*start)
        await (player.swipe if player is table.phone else player.drag)(start, to)
        await expect_token_at(table.gm, name, to)


async def open_the_door(participants, table):
    phone = table.phone
    await phone.wait_until_uncovered(*DOOR)
    await phone.tap(*DOOR)
    await expect(phone.toasts).to_contain_text("Aucun de vos pions n’est à côté de cette porte")
    await phone.swipe(START, (6.5, 7.5))
    await expect(phone.toasts).to_contain_text("barre la route")
    await expect_token_at(phone, "Maëlle", START)
    await walk(table, "Maëlle", (4.5, 2.5))
    await phone.tap(*DOOR)
    await walk(table, "Maëlle", (5.5, 1.5), HERO_POSITIONS["Maëlle"])
    await expect_tokens(phone, "Maëlle", KING)
    await expect_tokens(table.slow_player, "Brann")
    await participants.check_page(table.slow_player, "left behind")
    await walk(table, "Brann", (3.5, 1.5), (6.5, 2.5), HERO_POSITIONS["Brann"])
    for tab in table.guests:
        await expect_tokens(tab, "Maëlle", "Brann", KING)
    await participants.check_page(table.spectator, "the king, and no ghoul")


async def spring_the_ambush(participants, table):
    gm = table.gm
    await gm.drag((5.7, 2.9), (9.3, 4.9))
    await gm.button("Reveal to players").click()
    for tab in table.guests:
        await expect_tokens(tab, *POSITIONS)
    await gm.page.keyboard.press("Escape")
    await open_panel(gm, "Combat")
    await gm.page.get_by_role("button", name=re.compile(r"Combat \(5\)")).click()
    await gm.button("Begin the first round").click()
    await expect(gm.page.locator(".moment")).to_contain_text("Round 1")
    assert await gm.page.locator(".card-popup").count() == 0
    await participants.check_page(gm, "the order of battle")
    await open_panel(gm, "Chat")
    await table.phone.button("Cadrer sur ceux qui se battent encore").tap()


def cards(tab, text):
    return tab.log.locator(".card", has_text=text)


async def attack(table, name):
    """Attack in three clicks: attacker, target, weapon."""
    player, target = table.player_of(name), POSITIONS[TARGETS[name]]
    for at in (POSITIONS[name], target):
        await player.wait_until_uncovered(*at)
    if player is table.phone:
        await player.tap(*POSITIONS[name])
        await player.tap(*target)
    else:
        await player.click(*POSITIONS[name])
        await player.click(*target, button="right" if player is table.gm else "left")
    await player.page.get_by_role("menuitem", name=re.compile("^Atta(ck|quer) · ")).click()


async def take_the_hit(participants, table, name, look):
    victim, gm = table.player_of(name), table.gm
    french = victim is table.phone
    wounds = await cards(gm, f"{name} suffers a blow").count()
    await expect(victim.page).to_have_title(re.compile("À vous" if french else "Your move"))
    await victim.page.get_by_role("radio", name="Encaisser" if french else "Take the hit").check()
    if look:
        await participants.check_page(victim, f"{name} is hit")
    await victim.button("Valider" if french else "Confirm").click()
    await gm.button("Apply").click()
    await expect(cards(gm, f"{name} suffers a blow")).to_have_count(wounds + 1)


async def whose_turn(gm, round, left):
    moment = gm.page.locator(".moment")
    await expect(moment).to_contain_text(re.compile(f"Round {round}.*({'|'.join(left)})"))
    text = await moment.inner_text()
    return next(name for name in left if name in text)


async def fight_a_round(participants, table, round):
    left = set(POSITIONS)
    while left:
        name = await whose_turn(table.gm, round, left)
        left.remove(name)
        player = table.player_of(name)
        end = player.button("Finir le tour" if player is table.phone else "End the turn")
        await expect(end).to_be_enabled()
        # After their ambush, the ghouls only circle.
        if round == 1 or name not in GHOULS:
            await attack(table, name)
            await take_the_hit(
                participants, table, TARGETS[name], look=round == 1 and name in GHOULS
            )
        await end.click()
    await expect(cards(table.spectator, "Brann attacks Ghoul King")).to_have_count(round)
    await expect(cards(table.phone, "Maëlle attaque Ghoul King")).to_have_count(round)
    await expect(cards(table.gm, "Brann attacks").last).to_contain_text(
        re.compile(r"Threshold\s*2")
    )
    await expect(cards(table.slow_player, "Brann attacks").last).to_contain_text(
        re.compile(r"Threshold\s*\?")
    )


async def lose_a_connection(participants, table):
    slow_player = table.slow_player
    with participants.relay.unplugged():
        await expect(slow_player.page.get_by_role("alert")).to_contain_text("Offline")
        await slow_player.say("Am I still here?")
        await table.gm.say("The king laughs.")
        await expect(table.phone.log).to_contain_text("The king laughs.")
        await participants.check_page(slow_player, "offline")
        await expect(table.gm.log).not_to_contain_text("Am I still here?")
    await expect(slow_player.log).to_contain_text("The king laughs.")
    await expect(slow_player.page.get_by_role("alert")).to_have_count(0)
    for tab in table.everyone:
        await expect(tab.log.get_by_text("Am I still here?")).to_have_count(1)


async def delete_the_boss_and_undo(participants, table):
    gm = table.gm
    await gm.click(*MONSTER_POSITIONS[KING])
    await expect(gm.page.locator(".selection")).to_contain_text(KING)
    damage = gm.page.locator(".selection").get_by_role("textbox", name="Damage")
    wounds = await damage.input_value()
    assert 4 <= int(wounds) <= 16
    await gm.page.keyboard.press("Delete")
    await expect_tokens(table.phone, *HERO_POSITIONS, *GHOULS)
    await expect(gm.toasts).to_contain_text("“Ghoul King” was deleted")
    await participants.check_page(gm, "the boss is gone")
    await gm.page.keyboard.press("Control+z")
    for tab in table.everyone:
        await expect_tokens(tab, *POSITIONS)
    await expect(damage).to_have_value(wounds)


async def end_the_fight(table):
    gm = table.gm
    await expect(gm.page.locator(".moment")).to_contain_text("Round 4")
    await gm.say("The king yields, and holds out a letter.")
    await open_panel(gm, "Combat")
    await gm.choose("Manage the encounter", "End the encounter")
    await submit(gm, "End the encounter")
    for tab in table.guests:
        await expect(tab.log).to_contain_text("The king yields")


async def share_a_handout(participants, table):
    gm, phone = table.gm, table.phone
    text = "Come at **midnight**, by the well. [gm]It is a trap.[/gm]"
    await open_panel(gm, "Journal")
    await gm.button("Note").click()
    await gm.field("Title").fill(HANDOUT)
    await gm.field("Text").fill(text)
    await phone.field("Message").fill("Je la lis à voix")
    for tab in (gm, phone):
        await tab.page.reload()
    await expect(gm.field("Text")).to_have_value(text)
    await expect(phone.field("Message")).to_have_value("Je la lis à voix")
    async with gm.page.expect_file_chooser() as chooser:
        await gm.button("Choose a picture").click()
    seal = {"name": "seal.png", "mimeType": "image/png", "buffer": picture(320, 160)}
    await (await chooser.value).set_files(seal)
    await expect(gm.page.locator(".journal-page .thumbnail")).to_be_visible()
    await gm.button("Save").click()
    await gm.button("Show now").click()
    await submit(gm, "Share and show")
    await expect(gm.page.get_by_role("dialog", name=HANDOUT)).to_contain_text("It is a trap.")
    for tab in table.guests:
        letter = tab.page.get_by_role("dialog", name=HANDOUT)
        await expect(letter).to_contain_text("Come at midnight, by the well.")
        await expect(letter.get_by_role("img", name=HANDOUT)).to_be_visible()
        assert "trap" not in await tab.page.content()
    await participants.check_page(phone, "a handout")
