"""Tests sight in the browser: what is drawn, and the GM's tools for it."""

import io
import time
from collections import Counter

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS, PHONE
from tests.support.servers.in_process import eventually

SMALL = {"viewport": {"width": 1000, "height": 700}}
COUNT_PAINTINGS = """() => {
    const pen = CanvasRenderingContext2D.prototype, gradient = pen.createRadialGradient;
    window.paintings = 0;
    pen.createRadialGradient = function (...all) {
        window.paintings += 1;
        return gradient.apply(this, all);
    };
}"""


def unseen(red, green, blue):
    return max(red, green, blue) < 20


def clear(red, green, blue):
    """The floor of a scene that has no picture is #cdbf9f."""
    return max(abs(red - 0xCD), abs(green - 0xBF), abs(blue - 0x9F)) < 6


def dimmed(red, green, blue):
    return 60 < red < 120


def flame(red, green, blue):
    return red > 180 and red - blue > 55


def gloom(red, green, blue):
    return 20 < red < 50 and blue > red


def twilight(red, green, blue):
    return 70 < red < 110 and blue > red


def grey(red, green, blue):
    return 90 < red < 130 and abs(red - green) < 8 and 0 <= blue - red < 16


async def looks(screen, expected, keep=None):
    """Wait until a screenshot has, at each place in cells, a colour that passes its test."""
    deadline = time.monotonic() + BROWSER_TIMEOUT_SECONDS
    while True:
        pixels = {at: await screen.pixel(*at) for at in expected}
        picture = Image.open(io.BytesIO(await screen.page.screenshot(path=keep))).convert("RGB")
        colours = {at: picture.getpixel(tuple(map(round, pixels[at]))) for at in expected}
        wrong = {at: colour for at, colour in colours.items() if not expected[at](*colour)}
        if not wrong:
            return
        assert time.monotonic() < deadline, wrong


def segments(gm_bot):
    return sorted(
        tuple(w[n] for n in ("x1", "y1", "x2", "y2")) for w in gm_bot.view["walls"].values()
    )


async def settles(read, expected):
    try:
        await eventually(lambda: read() == expected)
    finally:
        assert read() == expected


@pytest.fixture
async def rooms(gm_bot):
    """With vision, and the orc beyond a wall at x = 6 whose door is from y = 2 to 3."""
    parts = [{"y1": 0, "y2": 2}, {"y1": 2, "y2": 3, "door": True}, {"y1": 3, "y2": 8}]
    walls = [{"scene": gm_bot.scene, "x1": 6, "x2": 6, **part} for part in parts]
    gm_bot.door = (await gm_bot.command("walls.create", {"walls": walls})).result["ids"][1]
    await gm_bot.command("token.move", {"id": gm_bot.orc, "x": 9.5, "y": 2.5})
    await gm_bot.command("scene.update", {"id": gm_bot.scene, "vision": True})
    return gm_bot


@pytest.mark.pixels
async def test_a_player_sees_what_is_in_sight_and_lit_and_a_gm_the_whole(visit, rooms, tmp_path):
    anne = await visit(rooms.anne["url"], **SMALL)
    await anne.shows(("Hero", 2.5, 2.5))
    await looks(anne, {(3.5, 6.5): clear, (8.5, 2.5): unseen, (11.9, 7.9): unseen})

    await anne.click(6, 2.5)
    await expect(anne.toasts).to_contain_text("None of your tokens is next to that door")
    await rooms.command("token.move", {"id": rooms.hero, "x": 5.5, "y": 2.5})
    await rooms.command("door.set", {"id": rooms.door, "state": "locked"})
    await anne.click(6.1, 2.5)
    await expect(anne.toasts).to_contain_text("That door is locked")
    await rooms.command("door.set", {"id": rooms.door, "state": "closed"})
    await anne.click(6.1, 2.5)
    await anne.shows(("Hero", 5.5, 2.5), ("Orc", 9.5, 2.5))
    await anne.click(5.9, 2.5)
    await anne.shows(("Hero", 5.5, 2.5))
    await looks(anne, {(3.5, 6.5): clear, (8.5, 2.5): dimmed, (7.5, 7.5): unseen})

    await rooms.command("fog.reset", {"scene": rooms.scene})
    await rooms.command("token.update", {"id": rooms.hero, "darkvision": 2})
    for x in (1.5, 10.5):
        torch = {"scene": rooms.scene, "x": x, "y": 6.5, "bright": 1.5, "dim": 2.5}
        await rooms.command("light.create", torch)
    await rooms.command("scene.update", {"id": rooms.scene, "darkness": 1})
    places = (1.5, 5.5), (4.3, 2.5), (1.5, 1.5), (10.5, 5.5)
    seen = dict(zip(places, (flame, grey, gloom, unseen), strict=True))
    await looks(anne, seen, tmp_path / "player.png")

    await anne.page.evaluate(COUNT_PAINTINGS)
    await anne.start_drag((5.5, 2.5), (4.5, 4.5))
    await anne.shows(("Hero", 4.5, 4.5))
    await anne.page.keyboard.press("Escape")
    await anne.shows(("Hero", 5.5, 2.5))
    assert await anne.page.evaluate("paintings") == 0
    await anne.page.keyboard.press("+")
    await anne.page.keyboard.press("+")
    await anne.page.wait_for_function("() => paintings > 0")
    await anne.page.close()

    gm = await visit(rooms.link["url"], **SMALL)
    whole = dict(zip(places, (flame, twilight, twilight, flame), strict=True))
    await looks(gm, whole, tmp_path / "gm.png")

    await gm.choose("View as a player", "Anne")
    await expect(gm.page.get_by_text("You see what Anne sees")).to_be_visible()
    await gm.shows(("Hero", 5.5, 2.5))
    await looks(gm, seen)
    await expect(gm.button("Walls and doors")).to_be_hidden()
    await rooms.command("token.move", {"id": rooms.orc, "x": 2.5, "y": 6.5})
    await gm.shows(("Hero", 5.5, 2.5), ("Orc", 2.5, 6.5))
    assert await gm.accessibility_violations() == []
    await gm.button("Back to my view").click()
    await looks(gm, whole)


async def test_a_gm_draws_walls_joins_them_reshapes_them_and_changes_their_kind(visit, gm_bot):
    gm = await visit(gm_bot.link["url"], **SMALL)
    await gm.until(bool)
    await gm.page.keyboard.press("w")
    await gm.button("Limit them to their tokens’ sight").click()
    await eventually(lambda: gm_bot.view["scenes"][gm_bot.scene]["vision"])

    for corner in (1.1, 2.9), (4.05, 3.1), (4, 6.45):
        await gm.click(*corner)
    await gm.page.keyboard.press("Escape")
    await gm.button("Secret door").click()
    await gm.drag((4.1, 6.4), (7, 6.5))
    await settles(lambda: segments(gm_bot), [(1, 3, 4, 3), (4, 3, 4, 6.5), (4, 6.5, 7, 6.5)])
    assert await gm.accessibility_violations() == []

    await gm.button("Select walls").click()
    await gm.drag((4, 3), (5, 4))
    await settles(lambda: segments(gm_bot), [(1, 3, 5, 4), (4, 6.5, 7, 6.5), (5, 4, 4, 6.5)])
    await gm.button("Undo my last action").click()
    await settles(lambda: segments(gm_bot), [(1, 3, 4, 3), (4, 3, 4, 6.5), (4, 6.5, 7, 6.5)])

    def natures():
        return Counter((w["way"], w["state"], w["secret"]) for w in gm_bot.view["walls"].values())

    await gm.click(6.5, 6.5)
    await gm.button("Lock the door").click()
    await gm.drag((0.5, 2), (4.5, 5.5))
    await gm.button("One-way").click()
    await gm.button("Flip the way").click()
    await settles(natures, {("left", None, False): 2, ("both", "locked", True): 1})
    await gm.page.keyboard.press("Delete")
    await settles(lambda: segments(gm_bot), [(4, 6.5, 7, 6.5)])
    assert len(gm_bot.view["tokens"]) == 2


@pytest.mark.pixels
async def test_a_gm_lights_a_scene_in_its_own_unit_and_paints_fog_on_it(visit, gm_bot):
    def lights():
        return [(v["x"], v["y"], v["bright"], v["dim"]) for v in gm_bot.view["lights"].values()]

    gm = await visit(gm_bot.link["url"], **SMALL)
    await gm.button("Lights").click()
    await gm.button("Candle").click()
    await gm.click(8.4, 4.6)
    await settles(lights, [(8.5, 4.5, 1, 2)])
    await gm.drag((8.5, 4.5), (9, 6))
    await gm.button("Edit the light").click()
    await gm.field("Dim light (m)").fill("4,5")
    assert await gm.accessibility_violations() == []
    await gm.button("Save").click()
    await settles(lights, [(9, 6, 1, 3)])
    await expect(gm.dialog).to_be_hidden()
    await gm.button("Delete").click()
    await settles(lights, [])
    await gm.field("Darkness").fill("0.5")
    await eventually(lambda: gm_bot.view["scenes"][gm_bot.scene]["darkness"] == 0.5)
    await gm.field("Darkness").fill("0")

    await gm.button("Select and move").click()
    await gm.page.mouse.dblclick(*await gm.pixel(2.5, 2.5))
    await gm.field("Sight range (m)").fill("9")
    await gm.field("Darkvision (m)").fill("3")
    await gm.button("Torch").click()
    await gm.button("Save").click()
    senses = "sight", "darkvision", "light_bright", "light_dim"
    await settles(
        lambda: [gm_bot.view["tokens"][gm_bot.hero][name] for name in senses], [6, 2, 4, 8]
    )

    await gm.button("Fog").click()
    await gm.button("Cover all").click()
    await expect(gm.field("Reveal")).to_be_checked()
    await gm.drag((1.5, 6.5), (3.5, 6.5))
    await gm.button("Rectangle").click()
    await gm.drag((7, 2), (9, 4))
    await gm.button("Polygon").click()
    for corner in (9, 5), (12, 5), (9, 8), (9, 5):
        await gm.click(*corner)
    revealed = dict.fromkeys([(2.5, 6.5), (8.5, 3.5), (9.5, 5.5)], clear)
    await looks(gm, revealed | {(5.5, 3.5): dimmed, (11.5, 7.5): dimmed})
    await gm.page.close()

    anne = await visit(gm_bot.anne["url"], **SMALL)
    await anne.shows(("Hero", 2.5, 2.5))
    await looks(anne, revealed | {(5.5, 3.5): unseen, (11.5, 7.5): unseen, (11.97, 0.5): unseen})
    await looks(anne, {(2.5, 2.2): lambda *colour: not unseen(*colour)})


async def test_from_a_phone_a_gm_taps_out_a_wall_pauses_and_sends_a_player_away(visit, gm_bot):
    cellar = {"name": "Cellar", "width": 6, "height": 6, "vision": True}
    await gm_bot.command("scene.create", cellar)
    gm, anne = await visit(gm_bot.link["url"], **PHONE), await visit(gm_bot.anne["url"], **PHONE)
    await gm.choose("More tools", "Walls and doors")
    for corner in (7, 7), (10, 7):
        await gm.tap(*corner)
    await gm.button("Finish").tap()
    await settles(lambda: segments(gm_bot), [(7, 7, 10, 7)])
    for button in await gm.page.locator(":is(.rail, .top, .tool-options) .button:visible").all():
        await expect(button).to_be_in_viewport(ratio=1)

    await gm.button("Select and move").tap()
    await gm.button("Table").tap()
    await gm.button("Pause the game").tap()
    await expect(anne.page.get_by_text("Game paused")).to_be_visible()
    await gm.page.keyboard.press("p")
    await expect(anne.page.get_by_text("Game paused")).to_be_hidden()

    await gm.button("Send players").tap()
    await gm.dialog.get_by_label("Anne").select_option(label="Cellar")
    await expect(anne.page.get_by_text("All is dark: here you see through")).to_be_visible()
    await gm.button("Close").tap()
    await expect(gm.page.get_by_title("Cellar · Anne is on this scene")).to_be_attached()
    await gm.button("Bring back").tap()
    await anne.shows(("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5))
