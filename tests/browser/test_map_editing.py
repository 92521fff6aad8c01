"""Tests doors on walls, tokens beside them, secret names and the GM's cursor."""

from playwright.async_api import expect

from tests.support.servers.in_process import eventually


async def test_a_door_is_drawn_on_a_slanting_wall_which_is_then_split(visit, gm_bot):
    ends = {"x1": 3.1, "y1": -1, "x2": 5.1, "y2": 9}
    await gm_bot.command("wall.create", {"scene": gm_bot.scene} | ends)
    await gm_bot.command("scene.update", {"id": gm_bot.scene, "vision": True})
    gm = await visit(gm_bot.link["url"])
    await gm.until(bool)
    await gm.page.keyboard.press("w")
    await gm.button("Door").click()
    await gm.drag((3.95, 3.2), (4.2, 4.8))
    await eventually(lambda: len(gm_bot.view["walls"]) == 3)
    await gm.button("Select walls").click()
    await gm.page.mouse.dblclick(*await gm.pixel(4.7, 7))
    await eventually(lambda: len(gm_bot.view["walls"]) == 4)

    anne = await visit(gm_bot.anne["url"])
    await anne.shows(("Hero", 2.5, 2.5))
    (door,) = (id for id, wall in gm_bot.view["walls"].items() if wall["kind"] == "door")
    await gm_bot.command("door.set", {"id": door, "state": "open"})
    await anne.shows(("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5))


async def test_a_token_grows_away_from_a_wall_and_keeps_its_name_secret(visit, gm_bot):
    await gm_bot.command("wall.create", {"scene": gm_bot.scene, "x1": 6, "y1": 0, "x2": 6, "y2": 8})
    gm = await visit(gm_bot.link["url"])
    await gm.page.mouse.dblclick(*await gm.pixel(5.5, 5.5))
    await gm.dialog.get_by_label("Size").fill("2")
    await gm.field("Secret name").check()
    before = gm_bot.seq
    await gm.button("Save").click()
    anne = await visit(gm_bot.anne["url"])
    await anne.shows(("Hero", 2.5, 2.5), ("?", 5, 5))
    assert gm_bot.seq == before + 1
    await gm.click(5, 5, button="right")
    await gm.page.get_by_role("menuitem", name="Tell players the name").click()
    await anne.shows(("Hero", 2.5, 2.5), ("Orc", 5, 5))


async def test_a_gms_cursor_is_shown_only_once_they_choose_to(visit, gm_bot):
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"])
    await anne.until(bool)
    await gm.start_drag((5.5, 5.5), (7.5, 5.5))
    await anne.shows(("Hero", 2.5, 2.5), ("Orc", 7.5, 5.5))
    await expect(anne.page.locator(".cursor")).to_have_count(0)
    await gm.page.mouse.up()
    await gm.page.locator(".sidebar > nav").get_by_role("button", name="Table").click()
    await gm.field("Show my cursor to others").check()
    await gm.page.mouse.move(*await gm.pixel(3, 6))
    await expect(anne.page.locator(".cursor")).to_have_count(1)
