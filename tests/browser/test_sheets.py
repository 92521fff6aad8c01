"""Tests sheets, actions and the turn tracker, as a person uses them."""

import sqlite3
from contextlib import closing

from playwright.async_api import expect

from tabard.store.storage import SQLITE_FILE
from tabard_protocol import Client
from tests.support.servers.processes import tabard_json


def sheet(screen, name):
    return screen.page.get_by_role("dialog", name=name, exact=True)


async def add_line(screen, button, **fields):
    await screen.button(button).click()
    for label, text in fields.items():
        await screen.dialog.get_by_label(label, exact=True).fill(text)
    await screen.button("Add").click()
    await expect(screen.button("Add")).to_have_count(0)


async def test_any_game_is_playable_with_free_sheets_copies_and_turns(gm_bot, visit):
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"])
    await anne.button("Characters").click()
    await anne.button("Character").click()
    await anne.field("Name").fill("Lia <b>")
    await anne.button("Create").click()
    await add_line(anne, "Add an attribute", Name="Dextérité", Value="3")
    await add_line(anne, "Add a roll", Name="Arc", Formula="1d1 + @dextérité")
    await anne.button("Roll · Arc").click()
    await expect(gm.log.locator(".card")).to_contain_text("Lia <b> rolls")
    await expect(gm.log.locator(".card")).to_contain_text("= 4")
    assert await anne.accessibility_violations() == []

    await gm.button("Characters").click()
    await gm.page.get_by_role("button", name="Lia <b> Anne").click()
    await gm.field("GM’s notes, never sent to players").fill("A changeling")
    await gm.page.keyboard.press("Escape")
    await gm_bot.until(lambda: any(actor["gm_notes"] for actor in gm_bot.view["actors"].values()))
    await expect(sheet(anne, "Lia <b>")).not_to_contain_text("GM’s notes")
    await anne.button("Close").click()

    await gm.button("Character").click()
    await gm.field("Name").fill("Thief")
    await gm.button("Create").click()
    await add_line(gm, "Add a bar", Name="HP")
    await gm.button("Put on the map").click()
    await expect(gm.field("How many")).to_be_focused()
    await gm.page.keyboard.type("3")
    await gm.dialog.get_by_role("button", name="Put on the map").click()
    drawn = await anne.until(lambda drawn: len(drawn) == 5)
    await gm.page.keyboard.press("Escape")
    await gm.click(*next(place for name, *place in drawn if name == "Thief 2"))
    await gm.field("HP").fill("-4")
    await gm.field("HP").press("Enter")

    def wounds():
        thieves = sorted((token["name"], token["bars"]) for token in gm_bot.view["tokens"].values())
        return [bars[0]["value"] for _, bars in thieves if bars]

    await gm_bot.until(lambda: wounds() == [10, 6, 10])

    await gm.button("Combat").click()
    await gm.button("New: Combat (5)").click()
    await gm.choose("Manage “Thief 2”", "Set the initiative")
    await expect(sheet(gm, "Thief 2").get_by_label("Initiative", exact=True)).to_be_focused()
    await gm.page.keyboard.type("25\n")
    await gm.button("Begin the first round").click()
    await expect(gm.page.locator(".roster .current .initiative")).to_have_text("25")
    await gm.button("Manage “Hero”").click()
    await gm.page.get_by_role("menuitem", name="Give them the turn").click()
    await expect(anne.page).to_have_title("● Your move · Test · Tabard")
    await anne.button("End the turn").click()
    await expect(anne.page.locator(".moment")).to_contain_text("Turn: ")
    await expect(anne.button("End the turn")).to_have_count(0)
    assert await gm.accessibility_violations() == []


async def test_an_attack_takes_three_clicks_and_shows_only_the_odds_that_one_may_know(
    served, visit
):
    link = served.new_world(system="starwars")
    seat = served.invite(link, "player", "Anne")
    async with Client(link["url"]) as bot:
        scene = (
            await bot.command("scene.create", {"name": "Bay", "width": 12, "height": 8})
        ).result
        await bot.command("scene.activate", scene)
        blaster = {"kind": "weapon", "name": "Blaster", "values": {"kind": "ranged"}}
        rolled = {f"{name}_roll": 9 for name in ("body", "dexterity", "perception")}
        ids = {}
        for name, x, owner in (("Lia", 2.5, seat["seat"]), ("Guard", 8.5, None)):
            made = {"kind": "character", "name": name, "owner": owner, "items": [blaster]}
            ids[name] = (await bot.command("actor.create", made | {"values": rolled})).result["id"]
            place = {"id": ids[name], "scene": scene["id"], "x": x, "y": 2.5, "linked": True}
            await bot.command("actor.place", place)
        gm, anne = await visit(link["url"]), await visit(seat["url"])

        # Combat 9, +5 at 9 m for Perception 9, against a defence of 3: 11 or less on a d20.
        for sharing, odds in (("owner", "?"), ("all", "55%")):
            await bot.command("actor.update", {"id": ids["Guard"], "sharing": sharing})
            await anne.page.keyboard.press("Escape")
            await anne.click(2.5, 2.5)
            await anne.click(8.5, 2.5)
            shot = anne.page.get_by_role("menuitem", name="Attack · Blaster").first
            await expect(shot.locator("b")).to_have_text(odds)
        await shot.click()
        await expect(gm.log).to_contain_text("Lia attacks Guard")

        await gm.click(8.5, 2.5)
        await gm.click(2.5, 2.5, button="right")
        await gm.page.get_by_role("menuitem", name="Options for Attack · Blaster").click()
        await gm.button("Change the numbers").click()
        await gm.field("d20").fill("10")
        await gm.field("Damage").fill("7")
        await gm.button("Roll").click()
        await expect(anne.log.locator(".card").last).to_contain_text("Set by the GM")
        # A margin of 1, doubled, against Movement 9.
        await expect(anne.page.get_by_role("button", name="Dodge")).to_contain_text("35%")
        await anne.page.get_by_role("button", name="Take the hit").click()
        await expect(anne.page.get_by_role("toolbar").get_by_label("Life")).to_have_value("29")


async def test_a_world_whose_system_is_missing_opens_read_only_and_says_why(served, visit):
    (world,) = tabard_json("demo", "dogfight", "--data", served.data)["worlds"]
    with closing(sqlite3.connect(served.data / SQLITE_FILE)) as database, database:
        database.execute("UPDATE worlds SET system = 'comet' WHERE id = ?", [world["world"]])
    gm = await visit(world["seats"][0]["url"], locale="fr-FR")
    await gm.until(lambda drawn: len(drawn) == 5)
    await expect(gm.page.locator(".notice")).to_contain_text("« comet », n’est pas installé")
    await expect(gm.field("Message")).to_have_count(0)
    await gm.button("Personnages").click()
    await gm.page.get_by_role("button", name="Kestrel").click()
    await expect(sheet(gm, "Kestrel")).to_contain_text("sont conservées")


async def test_on_a_phone_a_sheet_explains_a_typo_shows_its_roll_and_a_question_folds(
    served, visit
):
    (world,) = tabard_json("demo", "battle", "--language", "fr", "--data", served.data)["worlds"]
    phone = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
    marshal = await visit(world["seats"][1]["url"], locale="fr-FR", **phone)
    await marshal.button("Personnages").tap()
    await marshal.page.get_by_role("button", name="Maréchale Orsane PV").tap()
    for typed, cause in (("abc", "un nombre."), ("2,5", "un nombre entier.")):
        await marshal.field("Niveau").fill(typed)
        await marshal.field("Niveau").press("Enter")
        await expect(marshal.page.get_by_role("alert").last).to_contain_text(
            f"« Niveau » doit contenir {cause}"
        )
    await marshal.button("Tester APP").tap()
    await expect(marshal.button("Lancer")).to_be_focused()
    await marshal.button("Lancer").tap()
    await expect(marshal.page.locator(".card-popup")).to_contain_text("Maréchale Orsane")
    assert await marshal.accessibility_violations() == []
    await marshal.button("Masquer cette carte").tap()
    await marshal.button("Fermer").tap()

    async with Client(world["seats"][0]["url"]) as gm:
        await gm.command("settings.update", {"values": {"npcs_answer": True}})
        for _ in range(2):
            ((id, battle),) = gm.view["encounters"].items()
            await gm.command("encounter.next", {"id": id, "turn": battle["turn"]})
    await marshal.button("Mettre de côté").tap()
    await marshal.button("Combat").tap()
    await marshal.button("Tout sélectionner (10)").tap()
    await marshal.button("Choisir une cible").tap()
    await marshal.page.get_by_role("button", name="Golems").tap()
    await marshal.page.get_by_role("menuitem", name="Attaquer cette unité", exact=True).tap()
    await marshal.button("1 question vous attend").tap()
    await marshal.button("Valider : les autres tiennent").tap()
    await expect(marshal.page.locator(".moment")).to_contain_text("Round 2")
