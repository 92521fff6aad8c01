"""Tests importing, exporting and drawing maps in the browser, large ones included."""

import io
import json
from itertools import product
from math import log

import numpy as np
import pytest
from PIL import Image
from playwright.async_api import expect

from tabard.formats.maps import read_map
from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS
from tests.support.samples.foundry_scenes import cellar, wall
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.servers.in_process import eventually

SMALL = {"viewport": {"width": 900, "height": 600}}
WATCHED = """
window.watched = { frames: 0, wakings: 0, longest: 0, bitmaps: [] };
const { clear } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.clear = function (mask) {
  watched.frames++;
  clear.call(this, mask);
};
const decode = createImageBitmap;
window.createImageBitmap = async (...args) => {
  const bitmap = await decode(...args);
  watched.longest = Math.max(watched.longest, bitmap.width, bitmap.height);
  watched.bitmaps.push(bitmap);
  return bitmap;
};
const nextFrame = requestAnimationFrame;
window.requestAnimationFrame = (draw) => {
  watched.wakings++;
  return nextFrame(draw);
};
window.framesDuring = async (ticks) => {
  const before = watched.frames;
  while (ticks--) await new Promise(nextFrame);
  return watched.frames - before;
};
"""


async def watched(visit, url):
    screen = await visit("about:blank", **SMALL)
    await screen.page.add_init_script(WATCHED)
    await screen.page.goto(url)
    return screen


async def settle(screen):
    await screen.page.evaluate("async () => { while (await framesDuring(8)); }")


async def seen(screen, x, y, width, height):
    shot = await screen.page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})
    return np.asarray(Image.open(io.BytesIO(shot)).convert("L"), dtype=float)


async def test_a_foundry_scene_is_dropped_given_its_picture_and_exported(visit, gm_bot):
    gm = await visit(gm_bot.link["url"], locale="fr-FR", **SMALL)
    await gm.until(bool)
    await gm.drop(
        "fvtt.json", json_bytes(cellar(walls=[wall(), wall(door=2)], tiles=[{}, {}])), (300, 300)
    )
    for text in ("Cave d’Éloi", "1 pion", "dont 1 secrète", "2 tuiles ont été écartées"):
        await expect(gm.dialog).to_contain_text(text)
    async with gm.page.expect_file_chooser() as chooser:
        await gm.button("Choisir une image").click()
    art = picture(1000, 800)
    await (await chooser.value).set_files({"name": "a.png", "mimeType": "image/png", "buffer": art})
    await expect(gm.dialog.locator("img")).to_have_js_property("naturalWidth", 768)
    assert await gm.accessibility_violations() == []
    await gm.button("La préparer d’abord").click()
    await gm.shows(("Rat", 5, 2))

    await gm.button("Réglages de la scène").click()
    await gm.button("Exporter en Universal VTT").click()
    await expect(gm.dialog).to_contain_text("1 porte secrète devient un mur")
    await gm.dialog.get_by_role("checkbox").check()
    await expect(gm.dialog).to_contain_text("1 porte secrète devient une porte ordinaire")
    assert await gm.accessibility_violations() == []
    async with gm.page.expect_download() as download:
        await gm.button("Télécharger").click()
    file = await download.value
    plan = read_map((await file.path()).read_bytes(), "map")
    assert file.suggested_filename == "Cave d’Éloi.dd2vtt"
    assert (plan.picture.data, sorted(segment.kind for segment in plan.walls)) == (
        art,
        ["door", "wall"],
    )

    await gm.button("Annuler").click()
    await gm.drop("Tour.dd2vtt", json.dumps(tower_uvtt()).encode(), (300, 300))
    vision = gm.field("Les joueurs ne voient que ce que voient leurs pions")
    await expect(vision).to_be_checked()
    await vision.click()
    scenes = lambda: {scene["name"]: scene["vision"] for scene in gm_bot.view["scenes"].values()}  # noqa: E731
    await eventually(lambda: scenes().get("Tour") is False)


@pytest.mark.pixels
async def test_a_picture_larger_than_any_texture_shows_and_is_sharp_when_zoomed(
    visit, served, gm_bot
):
    """Its stripes are 2 px wide: plain grey in the preview, black and white only in the tiles."""
    row = np.arange(9046) // 2 % 2 == 0
    stripes, file = Image.fromarray(np.broadcast_to(row, (12050, 9046))), io.BytesIO()
    stripes.save(file, "PNG")
    anne = await watched(visit, gm_bot.anne["url"])
    await anne.until(bool)
    sent = served.call(gm_bot.link["token"], "POST", "maps", content=file.getvalue())
    await gm_bot.command("scene.update", {"id": sent["scene"], "grid_shown": False})
    await gm_bot.command("scene.activate", {"id": sent["scene"]})
    progress = anne.page.get_by_role("progressbar", name="Sharpening this large map")
    await expect(progress).to_be_visible()
    await expect(progress).to_be_hidden(timeout=4 * BROWSER_TIMEOUT_SECONDS * 1000)

    x, y = await anne.pixel(45, 60)

    async def comes(condition):
        for _ in range(BROWSER_TIMEOUT_SECONDS):
            await settle(anne)
            if condition(patch := await seen(anne, x - 100, y - 100, 200, 200)):
                return
        raise AssertionError(f"Grey is {patch.mean():.0f}, give or take {patch.std():.0f}")

    await comes(lambda patch: abs(patch.mean() - 127) < 8 and patch.std() < 20)
    await anne.page.mouse.move(x, y)
    for _ in range(12):
        await anne.page.mouse.wheel(0, -200)
    await comes(lambda patch: patch.std() > 85)

    # At 65 pixels a cell, each window of this walk needs more of the finest tiles.
    scale = (await anne.pixel(1, 0))[0] - (await anne.pixel(0, 0))[0]
    for _ in range(4):
        await anne.page.mouse.wheel(0, 150 * log(scale / 65))
    await anne.page.mouse.down(button="middle")
    for across, down in product((-2, -1, 1, 2), range(-3, 4)):
        if (decoded := await anne.page.evaluate("watched.bitmaps.length")) > 105:
            break
        await anne.page.mouse.move(x + 1100 * across, y + 900 * down)
        await anne.page.wait_for_function(f"() => watched.bitmaps.length >= {decoded + 4}")
        await settle(anne)
    await settle(anne)
    assert decoded > 105
    held = "watched.bitmaps.filter((bitmap) => bitmap.width).length"
    await anne.page.wait_for_function(f"() => {held} === 96 + 1")
    assert await anne.page.evaluate("watched.longest") == 2048


@pytest.mark.pixels
async def test_the_canvas_rests_when_nothing_changes_and_a_crowd_stays_put_under_a_drag(
    visit, gm_bot
):
    await gm_bot.command("scene.update", {"id": gm_bot.scene, "vision": True, "darkness": 1})
    await gm_bot.command("light.create", {"scene": gm_bot.scene, "x": 4, "y": 4, "dim": 12})
    await gm_bot.command(
        "wall.create", {"scene": gm_bot.scene, "x1": 11, "y1": 0, "x2": 11, "y2": 3}
    )
    places = [{"x": 1 + n % 20 / 2, "y": 5 + n // 20 / 2} for n in range(120)]
    rats = [{"scene": gm_bot.scene, "name": "Rat", "size": 0.5} | at for at in places]
    first, *_ = (await gm_bot.command("tokens.create", {"tokens": rats})).result["ids"]
    anne = await watched(visit, gm_bot.anne["url"])
    await anne.until(lambda drawn: len(drawn) == 122)
    await settle(anne)
    await gm_bot.command("chat.send", {"text": "Nothing moves."})
    await expect(anne.log).to_contain_text("Nothing moves.")
    assert await anne.page.evaluate("framesDuring(60)") == 0
    assert (
        await anne.page.evaluate("watched.wakings = 0, framesDuring(8).then(() => watched.wakings)")
        == 0
    )

    (left, top), (right, bottom) = await anne.pixel(0.5, 4.7), await anne.pixel(4, 7)

    async def crowd():
        await settle(anne)
        return await seen(anne, left, top, right - left, bottom - top)

    before, frames = await crowd(), await anne.page.evaluate("watched.frames")
    await anne.start_drag((2.5, 2.5), (6.5, 1.5))
    assert abs(await crowd() - before).mean() < 2
    assert await anne.page.evaluate("watched.frames") > frames
    await gm_bot.command("token.delete", {"id": first})
    await anne.until(lambda drawn: len(drawn) == 121)
    assert (abs(await crowd() - before) > 30).sum() > 50
    await anne.page.mouse.up()
    await eventually(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 6.5)
