"""Tests drawings, props and the hotbar, as people use them."""

import io
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import PHONE
from tests.support.samples.pictures_and_maps import picture


async def only(bot, collection, **fields):
    """The record that has these fields, once there is one."""

    def found():
        return [item for item in bot.view[collection].values() if fields.items() <= item.items()]

    await bot.until(found)
    [record] = found()
    return record


async def shows_colour(screen, at, colour):
    x, y = await screen.pixel(*at)
    for _ in range(30):
        shot = await screen.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
        seen = Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))
        if all(abs(a - b) < 40 for a, b in zip(seen, colour, strict=True)):
            return
    raise AssertionError(f"{at} is {seen}")


@pytest.mark.pixels
async def test_a_player_draws_writes_moves_and_erases_only_her_own(gm_bot, visit):
    line = {"figure": "line", "points": [{"x": 1, "y": 7}, {"x": 11, "y": 7}], "width": 0.4}
    await gm_bot.command("drawing.create", {"scene": gm_bot.scene, "colour": "#ff0000", **line})
    anne = await visit(gm_bot.anne["url"])
    await shows_colour(anne, (10, 7), (255, 0, 0))
    await anne.page.keyboard.press("d")
    await anne.start_drag((1, 4), (4, 4))
    await anne.page.mouse.move(*await anne.pixel(4, 6), steps=4)
    await anne.page.mouse.up()
    stroke = await only(gm_bot, "drawings", figure="freehand")
    assert [round(step) for step in stroke["path"]] == [0, 0, 3, 0, 3, 2]

    await anne.button("Text").click()
    await anne.click(8.5, 4.5)
    await anne.page.keyboard.type("Well <b>\n")
    await only(gm_bot, "drawings", text="Well <b>")
    await anne.button("Select a drawing").click()
    await anne.drag((8.5, 4.5), (9.5, 5.5))
    await anne.button("Colour and size").click()
    await anne.field("White").click()
    assert await anne.accessibility_violations() == []
    await anne.button("Edit the text").click()
    await anne.dialog.get_by_role("textbox").fill("Dry well")
    await anne.button("Save").click()
    text = await only(gm_bot, "drawings", text="Dry well", colour="#ffffff")
    assert (round(text["x"], 1), round(text["y"], 1)) == (9.5, 5.5)

    await anne.button("Eraser").click()
    await anne.drag((2, 3.2), (2, 7.5))
    await gm_bot.until(lambda: stroke["id"] not in gm_bot.view["drawings"])
    await anne.choose("Clear", "Clear my drawings")
    await gm_bot.until(
        lambda: [drawing["figure"] for drawing in gm_bot.view["drawings"].values()] == ["line"]
    )

    await gm_bot.command("scene.update", {"id": gm_bot.scene, "vision": True})
    await gm_bot.command(
        "wall.create", {"scene": gm_bot.scene, "x1": 7, "y1": -2, "x2": 7, "y2": 10}
    )
    await gm_bot.command("fog.reset", {"scene": gm_bot.scene})
    await shows_colour(anne, (10, 7), (15, 17, 23))
    await shows_colour(anne, (6, 7), (255, 0, 0))


@pytest.mark.pixels
async def test_a_gm_drops_a_prop_then_moves_resizes_turns_hides_and_locks_it(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    await gm.drop("Cart.png", picture(300, 150, colour="#0000ff"), await gm.pixel(8, 4))
    await gm.button("A prop, under the tokens").click()
    await only(gm_bot, "props", width=2, height=1)
    await expect(gm.button("Duplicate")).to_be_visible()
    await gm.drag((8, 4), (7, 3))
    await only(gm_bot, "props", x=7, y=3)
    await gm.drag((8, 3.5), (10, 4.5))
    await only(gm_bot, "props", x=8, y=3.5, width=4, height=2)
    knob = await gm.page.locator(".selection-frame b").bounding_box()
    await gm.page.mouse.move(knob["x"], knob["y"])
    await gm.page.mouse.down()
    await gm.page.mouse.move(*await gm.pixel(11, 3.5), steps=2)
    await gm.page.mouse.up()
    await only(gm_bot, "props", angle=90)
    await shows_colour(gm, (8.5, 5.2), (0, 0, 255))
    assert await gm.accessibility_violations() == []

    await gm.button("Locked").click()
    await expect(gm.button("Delete the prop")).to_be_disabled()
    await gm.button("Duplicate").click()
    await expect(gm.button("Delete the prop")).to_be_enabled()
    await gm.button("Hidden from players").click()
    await only(gm_bot, "props", x=8.5, hidden=True, locked=False)
    await gm.page.keyboard.press("Delete")
    await gm_bot.until(lambda: [prop["x"] for prop in gm_bot.view["props"].values()] == [8])


@pytest.mark.pixels
async def test_several_props_are_boxed_moved_copied_and_deleted_and_one_undo_is_enough(
    gm_bot, visit
):
    def places():
        return sorted((prop["x"], prop["y"]) for prop in gm_bot.view["props"].values())

    gm = await visit(gm_bot.link["url"])
    await gm.drop("Crate.png", picture(300, 150), await gm.pixel(8, 2))
    await gm.button("A prop, under the tokens").click()
    crate = await only(gm_bot, "props")
    await gm_bot.command(
        "prop.update", {"id": crate["id"], "x": 8, "y": 2, "width": 1, "height": 1}
    )
    others = {"scene": gm_bot.scene, "picture": crate["picture"], "y": 2, "width": 1, "height": 1}
    await gm_bot.command("props.create", {"props": [others | {"x": 10}, others | {"x": 4}]})
    await shows_colour(gm, (10, 2), (0x55, 0x77, 0x44))
    await gm.drag((11, 4), (7, 1))
    await expect(gm.page.locator(".selection-frame")).to_have_count(2)
    await gm.drag((10, 2), (10, 5))
    await gm_bot.until(lambda: places() == [(4, 2), (8, 5), (10, 5)])
    await gm.page.keyboard.press("Control+d")
    await gm_bot.until(lambda: places() == [(4, 2), (8, 5), (8.5, 5.5), (10, 5), (10.5, 5.5)])
    await gm.page.keyboard.press("Control+z")
    await gm_bot.until(lambda: len(places()) == 3)
    await expect(gm.page.locator(".selection-frame")).to_have_count(0)
    await gm.page.keyboard.press("Control+a")
    await gm.page.keyboard.down("Shift")
    await gm.click(8, 5)
    await gm.page.keyboard.up("Shift")
    await gm.button("Delete the props").click()
    await gm_bot.until(lambda: places() == [(8, 5)])


async def test_several_drawings_are_moved_and_restyled_together(gm_bot, visit):
    anne = await visit(gm_bot.anne["url"])
    await anne.until(bool)
    await anne.page.keyboard.press("d")
    await anne.button("Line").click()
    for y in (4, 5, 7):
        await anne.drag((7, y), (9, y))
    await gm_bot.until(lambda: len(gm_bot.view["drawings"]) == 3)
    await anne.button("Select a drawing").click()
    await anne.drag((6.5, 3.5), (10, 6))
    await anne.drag((8, 5), (8, 4))
    await anne.button("Colour and size").click()
    await anne.field("White").click()

    def lines():
        drawn = gm_bot.view["drawings"].values()
        return sorted((round(drawing["y"]), drawing["colour"] == "#ffffff") for drawing in drawn)

    await gm_bot.until(lambda: lines() == [(3, True), (4, True), (7, False)])


async def test_a_hotbar_is_filled_used_by_azerty_keys_reordered_and_says_what_has_gone(
    gm_bot, visit
):
    items = [
        {"kind": "attribute", "name": "Force", "values": {"value": 3}},
        {"kind": "roll", "name": "Bow", "values": {"formula": "1d1 + 20"}},
    ]
    lia = {"kind": "character", "name": "Lia", "owner": gm_bot.anne["seat"], "items": items}
    actor = (await gm_bot.command("actor.create", lia)).result["id"]
    await gm_bot.command("token.update", {"id": gm_bot.hero, "actor": actor})
    anne = await visit(gm_bot.anne["url"])
    bar = anne.page.get_by_role("region", name="Hotbar")
    await anne.click(2.5, 2.5)
    await anne.say("/r 1d1 + @force # Shove")
    await anne.button("Save Shove to the hotbar").click()
    await anne.button("Arrange the hotbar").click()
    await anne.button("Fill slot 2").click()
    await anne.field("Formula").fill("1d1 +")
    await anne.button("Save").click()
    await expect(anne.dialog).to_contain_text("The formula stops too early.")
    await anne.field("Action").click()
    await anne.field("Which action").select_option(label="Roll · Bow")
    assert await anne.accessibility_violations() == []
    await anne.button("Save").click()
    await anne.button("Change Bow").drag_to(anne.button("Fill slot 0"))
    await expect(anne.button("Change Bow")).to_have_attribute("aria-keyshortcuts", "0")
    await anne.button("Arrange the hotbar").click()
    selection, slots = (
        await anne.page.locator(".selection").bounding_box(),
        await bar.bounding_box(),
    )
    assert 0 < slots["y"] - selection["y"] - selection["height"] < 20
    assert await anne.accessibility_violations() == []

    canvas = anne.page.locator("canvas")
    await canvas.dispatch_event("keydown", {"key": "&", "code": "Digit1"})
    await gm_bot.until(lambda: len(gm_bot.view["messages"]) == 2)
    assert [message["roll"]["total"] for message in gm_bot.view["messages"].values()] == [4, 4]
    await canvas.dispatch_event("keydown", {"key": "à", "code": "Digit0"})
    await expect(anne.log.locator(".card")).to_contain_text("= 21")
    bow = gm_bot.view["actors"][actor]["items"][1]["id"]
    await gm_bot.command("item.remove", {"actor": actor, "id": bow})
    await expect(anne.button("Bow")).to_have_attribute("data-state", "broken")
    await anne.button("Bow").click()
    await expect(anne.toasts).to_contain_text("Lia has no “Bow”.")


async def test_an_attack_saved_from_one_guards_form_serves_whoever_is_selected(served, visit):
    link = served.new_world(system="starwars")
    async with Client(link["url"]) as bot:
        scene = (await bot.command("scene.create", {"name": "Bay", "width": 9, "height": 6})).result
        await bot.command("scene.activate", scene)
        blaster = {"kind": "weapon", "name": "Blaster", "values": {"kind": "ranged"}}
        for name, x in ("Guard", 1.5), ("Rogue", 4.5), ("Monk", 7.5):
            sheet = {"kind": "character", "name": name, "items": [blaster]}
            id = (await bot.command("actor.create", sheet)).result["id"]
            place = {"id": id, "scene": scene["id"], "x": x, "y": 2.5, "linked": False}
            await bot.command("actor.place", place)
    gm = await visit(link["url"])
    await gm.click(1.5, 2.5)
    await gm.click(7.5, 2.5, button="right")
    await gm.page.get_by_role("menuitem", name="Options for Attack · Blaster").click()
    await gm.button("Save to the hotbar").click()
    await expect(gm.toasts).to_contain_text("“Blaster” is on key 1.")
    await gm.button("Close").click()
    await gm.click(4.5, 4.5)
    await gm.page.keyboard.press("1")
    await expect(gm.toasts).to_contain_text("Select the token that uses “Blaster” first.")
    await gm.click(4.5, 2.5)
    await gm.page.keyboard.press("1")
    await expect(gm.page.locator(".rule-form h2")).to_contain_text("Rogue")
    await gm.click(7.5, 2.5)
    await gm.button("Roll").click()
    await expect(gm.log).to_contain_text(re.compile("Rogue.* attacks Monk"))


async def test_on_a_phone_in_french_a_finger_draws_and_a_slot_rolls(gm_bot, visit):
    async with Client(gm_bot.anne["url"]) as bot:
        await bot.command("hotbar.set", {"place": 3, "label": "Dague", "text": "/r 1d1 + 6"})
    anne = await visit(gm_bot.anne["url"], **PHONE, locale="fr-FR")
    await anne.button("Dague").tap()
    await expect(anne.log).to_contain_text("7")
    await anne.choose("Autres outils", "Dessiner et écrire")
    await anne.button("Flèche").tap()
    finger = await anne.page.context.new_cdp_session(anne.page)
    for kind, x in ("touchStart", 60), ("touchMove", 120), ("touchMove", 200), ("touchEnd", None):
        points = [{"x": x, "y": 330}] if x else []
        await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert (await only(gm_bot, "drawings", figure="arrow"))["path"][2] > 1
