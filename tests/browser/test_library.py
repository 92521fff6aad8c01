"""Tests the host's library and character files in the browser."""

import json

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.samples.pictures_and_maps import json_bytes, picture


async def test_a_host_files_a_sheet_a_line_and_a_picture_and_uses_them_in_another_world(
    served, gm_bot, visit
):
    first = served.new_world("First")
    async with Client(first["url"]) as bot:
        items = [{"kind": "roll", "name": "Épée longue", "values": {"formula": "1d8"}}]
        await bot.command("actor.create", {"kind": "character", "name": "Ogre", "items": items})
    unit = {"system": "etoiles", "sheet": {"kind": "unit", "name": "Golems"}}
    served.call(served.host_token, "POST", "library/entries", json={"content": unit})

    host = await visit(f"{served.url}/#host={served.host_token}&open={first['world']}")
    page, library = host.page, host.page.locator(".library")

    def row(name):
        return library.get_by_role("listitem").filter(has=page.get_by_text(name, exact=True))

    await host.button("Characters").click()
    await page.get_by_role("button", name="Ogre").click()
    await host.choose("Save or export", "Save to the library")
    await page.get_by_title("Épée longue").click()
    await host.dialog.get_by_role("button", name="Save to the library").click()
    await expect(host.toasts).to_contain_text("“Épée longue” is in the library.")

    await page.goto("about:blank")
    await page.goto(f"{served.url}/#host={served.host_token}&open={gm_bot.link['world']}")
    await host.shows(("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5))
    await host.button("Characters").click()
    await host.field("Library").check()
    await host.drop("Moss.png", picture(140, 140), at=(900, 600))
    await host.button("New folder").click()
    await host.field("Name").fill("Armes")
    await host.button("Create").click()
    await row("Épée longue").drag_to(row("Armes"))
    await expect(library.locator("strong")).to_have_text(["Armes", "Moss", "Ogre", "Golems"])
    await expect(row("Moss").locator("img")).to_have_js_property("naturalWidth", 140)
    await host.choose("More about Ogre", "Duplicate")
    await host.choose("More about Ogre 2", "Rename")
    await host.field("Name").fill("Troll")
    await host.button("Save").click()
    await expect(row("Golems")).to_contain_text("Other rules")
    assert await host.accessibility_violations() == []

    x, y = await host.pixel(3.5, 6.5)
    onto_map = {"target": page.locator("canvas"), "target_position": {"x": x, "y": y}}
    await row("Golems").drag_to(**onto_map)
    await expect(host.toasts).to_contain_text("“Golems” was made for another rule system: Étoiles")
    await row("Troll").drag_to(**onto_map)
    await host.until(lambda drawn: ("Troll", 3.5, 6.5) in drawn)
    (troll,) = [actor for actor in gm_bot.view["actors"].values() if actor["name"] == "Troll"]
    assert troll["id"] in [token["actor"] for token in gm_bot.view["tokens"].values()]

    await host.click(3.5, 6.5, click_count=2)
    sheet = page.locator(".sheet")
    await row("Moss").drag_to(sheet)
    await host.field("Search").fill("EPEE")
    await expect(library.locator("strong")).to_have_text(["Épée longue"])
    await row("Épée longue").drag_to(sheet)
    await expect(sheet.get_by_title("Épée longue")).to_have_count(2)
    await gm_bot.until(lambda: gm_bot.view["actors"][troll["id"]]["picture"])
    await sheet.get_by_role("button", name="Close").click()

    await host.field("Search").fill("moss")
    for use, collection, count in (("prop", "props", 1), ("token", "tokens", 4)):
        await row("Moss").get_by_role("button").first.click()
        await page.get_by_role("menuitem", name=f"New {use}").click()
        await gm_bot.until(lambda c=collection, n=count: len(gm_bot.view[c]) == n)
    await row("Moss").drag_to(**onto_map)
    await page.get_by_role("menuitem", name="New scene").click()
    await gm_bot.until(
        lambda: "Moss" in [scene["name"] for scene in gm_bot.view["scenes"].values()]
    )


async def test_a_player_drops_a_character_exports_it_and_is_told_of_a_bad_file(gm_bot, visit):
    file = {"format": "tabard-character", "version": 1, "system": "generic", "kind": "character"}
    file |= {"name": "Zoé", "items": [{"kind": "resource", "name": "PV", "values": {"max": 12}}]}
    anne = await visit(gm_bot.anne["url"], locale="fr-FR")
    await anne.button("Personnages").click()
    await expect(anne.button("Importer un personnage")).to_be_visible()
    await expect(anne.field("Bibliothèque")).to_have_count(0)

    await anne.drop("zoé.json", json_bytes(file).replace(b"12", b"-12"))
    await expect(anne.toasts).to_contain_text("Ligne « PV » : Le champ « Maximum » doit")
    await anne.drop("zoé.json", json_bytes(file))
    async with anne.page.expect_download() as downloading:
        await anne.button("Exporter dans un fichier").click()
    exported = json.loads((await (await downloading.value).path()).read_bytes())
    assert (exported["name"], exported["items"][0]["values"]["max"]) == ("Zoé", 12)
    await gm_bot.until(lambda: gm_bot.view["actors"])
    assert [actor["owner"] for actor in gm_bot.view["actors"].values()] == [gm_bot.anne["seat"]]
