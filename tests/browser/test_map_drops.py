"""Tests that a Foundry scene and its picture make one scene, however they are dropped."""

import base64

from playwright.async_api import expect

from tests.support.samples.foundry_scenes import cellar
from tests.support.samples.pictures_and_maps import json_bytes, picture, tower_uvtt
from tests.support.servers.in_process import eventually

SCENE = "fvtt-Scene.json", json_bytes(cellar(tokenVision=False))
ART = "cellar.png", picture(2500, 2000)
VISION = "Players see only what their tokens see"


async def drop(screen, *files):
    await screen.page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, encoded] of files) {
                const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name));
            }
            const init = { dataTransfer, clientX: 400, clientY: 300, bubbles: true };
            document.elementFromPoint(400, 300).dispatchEvent(new DragEvent("drop", init));
        }""",
        [(name, base64.b64encode(content).decode()) for name, content in files],
    )


async def test_a_scene_and_its_picture_make_one_scene_in_any_order(visit, gm_bot):
    async def made(count):
        """Each scene but the hall has the walls, the picture and vision."""
        await expect(gm.dialog).to_contain_text("Cave d’Éloi")
        await expect(gm.dialog.locator("img")).to_be_visible()
        await expect(gm.page.get_by_role("dialog")).to_have_count(1)
        await expect(gm.field(VISION)).to_be_checked()
        await gm.button("Prepare it first").click()
        await prepared(count)

    async def prepared(count):
        def imported():
            scenes = (
                scene for scene in gm_bot.view["scenes"].values() if scene["id"] != gm_bot.scene
            )
            return [(scene["name"], bool(scene["picture"]), scene["vision"]) for scene in scenes]

        await eventually(lambda: imported() == [("Cave d’Éloi", True, True)] * count)

    gm = await visit(gm_bot.link["url"])
    await gm.until(bool)
    before = gm_bot.seq
    await drop(gm, ART, SCENE)
    await made(1)
    assert gm_bot.seq == before + 1

    await drop(gm, SCENE)
    await expect(gm.dialog).to_contain_text("does not hold the map’s picture")
    await drop(gm, ("other.png", picture(1000, 500)))
    await expect(gm.dialog).to_contain_text("does not have the map’s proportions")
    await drop(gm, ART)
    await expect(gm.dialog).not_to_contain_text("proportions")
    await made(2)

    await drop(gm, ART)
    await expect(gm.dialog).to_contain_text("“cellar” is ready")
    await drop(gm, SCENE)
    await made(3)

    await drop(gm, SCENE)
    await gm.button("Prepare it first").click()
    await drop(gm, ART)
    await gm.button("The picture of “Cave d’Éloi”").click()
    await prepared(4)


async def test_maps_that_are_dropped_together_are_one_entry(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.until(bool)
    before = gm_bot.seq
    pictures = ("Moor.png", picture(2100, 300)), ("fvtt-Scene.png", ART[1])
    await drop(gm, *pictures, SCENE, ("Tower.uvtt", json_bytes(tower_uvtt())))
    await eventually(lambda: gm_bot.seq > before)
    assert (gm_bot.seq, len(gm_bot.view["scenes"])) == (before + 1, 4)
    await expect(gm.page.locator("dialog")).to_have_count(3)
    await gm_bot.command("history.undo", {})
    assert list(gm_bot.view["scenes"]) == [gm_bot.scene]


async def test_a_map_dropped_on_the_lobby_goes_to_the_world_that_the_host_chooses(
    served, gm_bot, visit
):
    host = await visit(f"{served.url}/#host={served.host_token}")
    await expect(host.page.locator(".world", has_text="Test")).to_have_count(1)
    await drop(host, SCENE, ART)
    await expect(host.dialog).to_contain_text("Which world is “fvtt-Scene.json” for?")
    assert await host.accessibility_violations() == []
    await host.dialog.get_by_role("button", name="Test").click()
    await expect(host.dialog).to_contain_text("“Cave d’Éloi” is ready")
    await eventually(lambda: [s["name"] for s in gm_bot.view["scenes"].values() if s["picture"]])
    assert len(gm_bot.view["scenes"]) == 2
