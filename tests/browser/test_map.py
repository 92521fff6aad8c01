"""Tests selecting, moving and editing tokens, and panning and zooming the map."""

import asyncio
import io

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS, PHONE
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.in_process import eventually

HERO, ORC = ("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5)


async def test_a_gm_selects_moves_turns_hides_copies_and_deletes_tokens(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    keys, tokens = gm.page.keyboard, gm_bot.view["tokens"]
    await gm.shows(HERO, ORC)
    before = gm_bot.seq
    await gm.drag((0.5, 0.5), (7, 7))
    await expect(gm.page.get_by_role("toolbar")).to_contain_text("2 tokens")
    await gm.drag((2.5, 2.5), (4.3, 3.7))
    await keys.press("ArrowUp")
    await gm.shows(("Hero", 4.5, 2.5), ("Orc", 7.5, 5.5))
    await eventually(lambda: tokens[gm_bot.orc]["y"] == 5.5 and tokens[gm_bot.orc]["x"] == 7.5)
    assert gm_bot.seq == before + 2

    await gm.click(7.5, 5.5)
    await keys.press("Shift+ArrowLeft")
    await gm.click(7.5, 5.5, button="right")
    await gm.page.get_by_role("menuitem", name="Hide from players").click()
    await eventually(lambda: tokens[gm_bot.orc]["hidden"] and tokens[gm_bot.orc]["facing"] == 315)
    await expect(gm.button("Reveal to players")).to_be_visible()
    await keys.press("Control+c")
    await gm.page.mouse.move(*await gm.pixel(10.5, 1.5))
    await keys.press("Control+v")
    await gm.shows(("Hero", 4.5, 2.5), ("Orc", 7.5, 5.5), ("Orc", 10.5, 1.5))
    await eventually(
        lambda: sorted(token["hidden"] for token in tokens.values()) == [False, True, True]
    )
    await expect(gm.button("Reveal to players")).to_be_visible()
    await keys.press("Delete")
    await gm.shows(("Hero", 4.5, 2.5), ("Orc", 7.5, 5.5))

    await gm.page.mouse.move(*await gm.pixel(4.5, 2.5))
    await keys.press("Control+v")
    await gm.shows(("Hero", 4.5, 2.5), ("Orc", 7.5, 5.5), ("Orc", 4.5, 1.5))


async def test_a_press_that_pings_may_still_draw_a_box_and_is_no_click(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    mouse, pings = gm.page.mouse, gm.page.locator(".ping")
    await gm.shows(HERO, ORC)

    async def hold_until_it_pings():
        await expect(pings).to_have_count(0)
        await mouse.move(*await gm.pixel(0.5, 0.5))
        await mouse.down()
        await expect(pings).to_have_count(1)

    await hold_until_it_pings()
    await mouse.move(*await gm.pixel(7, 7), steps=3)
    await mouse.up()
    await expect(gm.page.get_by_role("toolbar")).to_contain_text("2 tokens")
    await hold_until_it_pings()
    await mouse.up()
    await gm.page.keyboard.press("ArrowUp")
    await gm.shows(("Hero", 2.5, 1.5), ("Orc", 5.5, 4.5))


async def test_a_token_is_edited_in_french_with_a_decimal_comma(visit, gm_bot):
    gm = await visit(gm_bot.link["url"], locale="fr-FR")
    await gm.shows(HERO, ORC)
    await gm.click(5.5, 5.5, click_count=2)
    await gm.field("Nom").fill("Bête <i>")
    await gm.field("Taille (cases)").fill("grand")
    await gm.field("Joué par").select_option(label="Anne")
    await gm.button("Ajouter une jauge").click()
    await gm.field("Valeur").fill("7,5")
    await gm.button("À terre").click()
    await gm.field("Autre…").fill("maudit")
    async with gm.page.expect_file_chooser() as choosing:
        await gm.button("Choisir une image").click()
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    await (await choosing.value).set_files(file)
    await expect(gm.button("Changer l’image")).to_be_visible()
    await gm.button("Enregistrer").click()
    await expect(gm.dialog.get_by_role("alert")).to_have_text(
        "Le champ « Taille (cases) » doit contenir un nombre."
    )

    # What someone else changes meanwhile is not overwritten.
    await gm_bot.command("token.update", {"id": gm_bot.orc, "facing": 90, "conditions": ["dead"]})
    await gm.field("Taille (cases)").fill("1,5")
    await gm.field("Taille (cases)").press("Enter")
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.orc]["size"] == 1.5)
    orc = gm_bot.view["tokens"][gm_bot.orc]
    assert (orc["name"], orc["owner"], orc["facing"]) == ("Bête <i>", gm_bot.anne["seat"], 90)
    assert (orc["bars"][0]["value"], orc["conditions"]) == (7.5, ["dead", "prone", "maudit"])
    assert orc["picture"].endswith(".png")


async def test_a_refused_move_slides_back_until_the_gm_opens_the_door(visit, gm_bot):
    door = {"scene": gm_bot.scene, "x1": 4, "y1": 0, "x2": 4, "y2": 8, "door": True}
    await gm_bot.command("wall.create", door)
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"])
    await anne.drag((2.5, 2.5), (6.5, 2.5))
    await expect(anne.page.get_by_role("alert")).to_contain_text("closed door is in the way")
    await anne.shows(HERO, ORC)
    await gm.shows(HERO, ORC)
    await gm.click(4, 4)
    await eventually(lambda: [wall["state"] for wall in gm_bot.view["walls"].values()] == ["open"])
    await anne.drag((2.5, 2.5), (6.5, 2.5))
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 6.5)


async def test_the_wheel_zooms_at_the_cursor_and_three_drags_pan(visit, gm_bot):
    anne = await visit(gm_bot.anne["url"])
    mouse, (x, y) = anne.page.mouse, map(round, await anne.pixel(6, 4))
    cell = (await anne.pixel(7, 4))[0] - x
    await mouse.move(x, y)
    await mouse.wheel(0, -200)
    await anne.page.wait_for_function(
        "x => document.querySelector('canvas').toScreen({x: 7, y: 4}).x > x", arg=x + 1.3 * cell
    )
    assert await anne.pixel(6, 4) == pytest.approx((x, y), abs=1)
    for button in ("right", "middle", "left"):
        if button == "left":
            await anne.page.keyboard.down("Space")
        await mouse.down(button=button)
        x, y = x + 20, y - 10
        await mouse.move(x, y)
        await mouse.up(button=button)
        assert await anne.pixel(6, 4) == pytest.approx((x, y), abs=1)


async def test_a_phone_drags_pinches_and_pings(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.shows(HERO, ORC)
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    anne = await visit(gm_bot.anne["url"], **phone)
    device = await anne.page.context.new_cdp_session(anne.page)

    async def touch(type, *points):
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        await device.send(
            "Input.dispatchTouchEvent", {"type": f"touch{type}", "touchPoints": fingers}
        )

    start, end = await anne.pixel(2.5, 2.5), await anne.pixel(4.5, 3.5)
    await touch("Start", start)
    await touch("Move", end)
    await touch("End")
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 4.5)

    await touch("Start", await anne.pixel(9, 2))
    await expect(gm.page.locator(".ping")).to_have_text("Anne")
    await touch("End")

    (left, y), (right, _) = await anne.pixel(7, 1), await anne.pixel(9, 1)
    gap = right - left
    await touch("Start", (left, y), (right, y))
    await touch("Move", (left - gap / 2, y), (right + gap / 2, y))
    await touch("End")
    assert await anne.pixel(7, 1) == pytest.approx((left - gap / 2, y), abs=2)
    assert await anne.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_a_dropped_file_becomes_a_token_a_scene_or_a_clear_refusal(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.drop("Troll.png", picture(200, 200), await gm.pixel(8.5, 2.5))
    await gm.shows(HERO, ORC, ("Troll", 8.5, 2.5))
    await gm.drop("Ogre.png", picture(1000, 800), await gm.pixel(9.5, 6.5))
    await gm.button("A token, where I dropped it").click()
    await gm.until(lambda drawn: ("Ogre", 9.5, 6.5) in drawn)
    await gm.drop("notes.dd2vtt", b'{"resolution": ')
    await expect(gm.page.get_by_role("alert")).to_contain_text("invalid JSON at line 1")
    await gm.drop("Marsh 30x10.jpg", picture(1500, 500, "JPEG"))
    await expect(gm.dialog).to_contain_text("30 × 10 cells")
    await gm.page.keyboard.type("still typing in the chat\n")
    await gm.button("Prepare it first").click()
    await gm.shows()
    assert gm_bot.view["stage"]["stage"]["scene"] == gm_bot.scene


async def test_wounds_are_typed_in_the_bar_and_an_open_dialog_does_not_undo_them(visit, gm_bot):
    def values():
        return [bar["value"] for bar in gm_bot.view["tokens"][gm_bot.orc]["bars"]]

    bars = [{"label": label, "value": 9, "max": 9} for label in ("HP", "Mana")]
    await gm_bot.command("token.update", {"id": gm_bot.orc, "bars": bars})
    gm = await visit(gm_bot.link["url"])
    await gm.shows(HERO, ORC)
    await gm.click(5.5, 5.5)
    await gm.field("Mana").fill("-5")
    await gm.page.keyboard.press("Escape")
    await gm.click(5.5, 5.5)
    await gm.field("HP").fill("-3")
    await gm.click(2.5, 2.5)
    await eventually(lambda: values() == [6, 9])

    await gm.click(5.5, 5.5, click_count=2)
    await gm.field("Value").last.fill("4")
    await gm_bot.command(
        "token.update", {"id": gm_bot.orc, "bars": [bars[0] | {"value": 1}, bars[1]]}
    )
    await expect(gm.page.locator(".bar-value input").first).to_have_value("1")
    await gm.button("Save").click()
    await eventually(lambda: values() == [1, 4])


async def test_nothing_reveals_a_token_by_accident(visit, gm_bot):
    await gm_bot.command("token.update", {"id": gm_bot.orc, "hidden": True})
    gm = await visit(gm_bot.link["url"], has_touch=True)
    await gm.shows(HERO, ORC)
    await gm.click(5.5, 5.5)

    # A key behind a dialog whose focused button has just gone.
    await gm.button("Edit").click()
    await gm.button("Add a bar").click()
    await gm.button("Remove this bar").click()
    await gm.page.keyboard.press("h")
    await gm.page.keyboard.press("Escape")
    await expect(gm.dialog).to_have_count(0)

    # A tap on a token that lies where its bar's button is about to appear.
    button = await gm.button("Reveal to players").bounding_box()
    spot = button["x"] + button["width"] / 2, button["y"] + button["height"] / 2
    await gm.page.keyboard.press("Escape")
    await gm.page.mouse.move(*await gm.pixel(5.5, 5.5))
    await gm.page.mouse.down(button="middle")
    await gm.page.mouse.move(*spot)
    await gm.page.mouse.up(button="middle")
    await gm.page.touchscreen.tap(*spot)
    await expect(gm.button("Reveal to players")).to_be_visible()
    await gm.say("done")
    await eventually(lambda: gm_bot.view["messages"])
    assert gm_bot.view["tokens"][gm_bot.orc]["hidden"]


async def test_another_persons_cursor_redraws_no_map(visit, gm_bot):
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"])
    cursor = gm.page.locator(".cursor", has_text="Anne")
    await anne.page.mouse.move(*await anne.pixel(8, 1))
    await expect(cursor).to_have_count(1)
    await gm.shows(HERO, ORC)
    await gm.page.evaluate(
        """() => {
            const gl = document.querySelector("canvas").getContext("webgl2");
            const draw = gl.drawElements.bind(gl);
            window.draws = 0;
            gl.drawElements = (...args) => (window.draws++, draw(...args));
        }"""
    )
    for y in (2, 3, 4):
        before = await cursor.get_attribute("style")
        await anne.page.mouse.move(*await anne.pixel(8, y))
        await expect(cursor).not_to_have_attribute("style", before)
    assert await gm.page.evaluate("draws") == 0

    await anne.start_drag((2.5, 2.5), (3.5, 4.5))
    await gm.shows(("Hero", 3.5, 4.5), ORC)
    assert await gm.page.evaluate("draws") > 0


async def test_on_a_phone_the_map_makes_way_when_a_panel_comes_over_ones_token(gm_bot, visit):
    anne = await visit(gm_bot.anne["url"], **PHONE)
    hero = 2.5, 2.5

    async def pan_hero_to(y):
        (_, now), (_, below) = await anne.pixel(*hero), await anne.pixel(2.5, 3.5)
        await anne.swipe((6.5, 2.5), (6.5, 2.5 + (y - now) / (below - now)))
        await anne.page.wait_for_function(
            "y => Math.abs(document.querySelector('canvas').toScreen({x: 0, y: 2.5}).y - y) < 2",
            arg=y,
        )

    await pan_hero_to(140)
    fight = {"scene": gm_bot.scene, "kind": "combat", "tokens": [gm_bot.hero, gm_bot.orc]}
    id = (await gm_bot.command("encounter.create", fight)).result["id"]
    await gm_bot.command(
        "encounter.next", {"id": id, "turn": gm_bot.view["encounters"][id]["turn"]}
    )
    await expect(anne.page.locator(".fight")).to_be_visible()
    await anne.wait_until_uncovered(*hero)

    await pan_hero_to(430)
    await anne.tap(*hero)
    await expect(anne.page.locator(".selection")).to_be_visible()
    await anne.wait_until_uncovered(*hero)
    await anne.choose("More for the selection", "Turn right")
    await gm_bot.until(lambda: gm_bot.view["tokens"][gm_bot.hero]["facing"] == 45)

    await gm_bot.command("game.pause", {"paused": True})
    await expect(anne.page.locator(".paused")).to_be_visible()
    await anne.wait_until_uncovered(*hero)
    await gm_bot.command("token.move", {"id": gm_bot.hero, "x": 2.5, "y": 7.5})
    await anne.wait_until_uncovered(2.5, 7.5)


async def test_a_tap_that_a_busy_phone_reports_late_still_opens_a_door(gm_bot, visit):
    door = {"scene": gm_bot.scene, "x1": 3, "y1": 3, "x2": 4, "y2": 3, "door": True}
    id = (await gm_bot.command("wall.create", door)).result["id"]
    anne = await visit(gm_bot.anne["url"], **PHONE)
    await anne.shows(HERO, ORC)
    await anne.tap(3.5, 3, delay=1.5)
    await eventually(lambda: gm_bot.view["walls"][id]["state"] == "open")


async def test_folding_a_phones_sheet_gives_its_room_to_the_map(gm_bot, visit):
    anne = await visit(gm_bot.anne["url"], **PHONE)
    _, before = await anne.pixel(6, 4)
    await anne.button("Collapse the panel").tap()
    await anne.page.wait_for_function(
        "y => document.querySelector('canvas').toScreen({x: 6, y: 4}).y > y + 100", arg=before
    )


async def test_a_phones_help_begins_with_what_fingers_do(gm_bot, visit):
    anne = await visit(gm_bot.anne["url"], **PHONE)
    await anne.button("Shortcuts").tap()
    await expect(anne.dialog.locator("section").first).to_contain_text("Pinch")


@pytest.mark.pixels
async def test_a_gm_sees_the_walls_of_a_scene_that_has_no_picture(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    x, y = await gm.pixel(8.5, 4.5)

    async def darkest():
        shot = await gm.page.screenshot(clip={"x": x - 3, "y": y, "width": 6, "height": 1})
        return Image.open(io.BytesIO(shot)).convert("L").getextrema()[0]

    await gm.page.wait_for_function("document.querySelector('canvas').drawn().length")
    floor = await darkest()
    wall = {"scene": gm_bot.scene, "x1": 8.5, "y1": 1, "x2": 8.5, "y2": 7}
    await gm_bot.command("wall.create", wall)
    async with asyncio.timeout(BROWSER_TIMEOUT_SECONDS):
        while await darkest() > floor - 30:
            pass
