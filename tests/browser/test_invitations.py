"""Tests what a player is given with their link."""

from playwright.async_api import expect


async def test_a_player_comes_with_a_plain_token_a_new_sheet_or_one_that_waited(gm_bot, visit):
    for name, x in ("Lia", 8.5), ("Odo", 10.5):
        sheet = (await gm_bot.command("actor.create", {"kind": "character", "name": name})).result
        place = {"id": sheet["id"], "scene": gm_bot.scene, "x": x, "y": 6.5}
        [token] = (await gm_bot.command("actor.place", place)).result["ids"]
    copy = gm_bot.view["tokens"][token]["actor"]
    await gm_bot.command("actor.update", {"id": copy, "notes": "Written on the map"})

    gm = await visit(gm_bot.link["url"])
    await gm.button("Invite").click()
    parts = {"Bea": "No sheet for now", "Cy": "A new sheet: Character", "Di": "Lia", "Ed": "Odo"}
    for name, part in parts.items():
        await gm.field("Name").fill(name)
        await gm.field("Plays").select_option(label=part)
        await gm.button("Create the invitation").click()
        await expect(gm.dialog).to_contain_text(f"for {name} copied")
        await expect(gm.button("Create the invitation")).to_be_enabled()
    await expect(gm.field("Plays").locator("option")).to_have_count(2)

    await gm_bot.until(lambda: gm_bot.view["tokens"][token]["owner"])
    tokens = {placed["name"]: placed for placed in gm_bot.view["tokens"].values()}
    assert len(gm_bot.view["tokens"]) == 6
    bea, cy, lia, odo = (tokens[name] for name in ("Bea", "Cy", "Lia", "Odo"))
    assert len({hero["owner"] for hero in (bea, cy, lia, odo)} - {None}) == 4
    assert len({hero["colour"] for hero in (bea, cy, lia, odo)}) == 4
    assert bea["actor"] is None
    assert max(abs(bea["x"] - 2.5), abs(bea["y"] - 2.5)) == 1
    for owned in (cy, lia):
        sheet = gm_bot.view["actors"][owned["actor"]]
        assert (sheet["owner"], sheet["token"], owned["linked"]) == (owned["owner"], None, True)
    assert gm_bot.view["actors"][odo["actor"]]["notes"] == "Written on the map"
