"""Tests grids, rulers and templates, as a person uses them."""

import asyncio
import io
import math
from itertools import product

import pytest
from PIL import Image, ImageDraw
from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS, PHONE
from tests.support.servers.in_process import eventually
from tests.support.verification.hex_grid import centre


def point(pair):
    return {"x": pair[0], "y": pair[1]}


def pair(record):
    return record["x"], record["y"]


async def glide(screen, x, y):
    await screen.page.mouse.move(*await screen.pixel(x, y), steps=2)


async def is_centred(phone, x, y):
    async with asyncio.timeout(BROWSER_TIMEOUT_SECONDS):
        while abs((await phone.pixel(x, y))[0] - PHONE["viewport"]["width"] / 2) > 1:
            pass


async def test_rulers_and_waypoints_are_shared_and_a_gm_pulls_the_view(visit, gm_bot):
    await gm_bot.command("scene.update", {"id": gm_bot.scene, "diagonals": "equal"})
    await gm_bot.command("wall.create", {"scene": gm_bot.scene, "x1": 4, "y1": 0, "x2": 4, "y2": 4})
    gm, anne = (
        await visit(gm_bot.link["url"]),
        await visit(gm_bot.anne["url"], **PHONE, locale="fr"),
    )
    device = await anne.page.context.new_cdp_session(anne.page)
    ruler, hero = gm.page.locator(".ruler"), gm_bot.view["tokens"]

    async def touch(type, *cell):
        fingers = [point(await anne.pixel(*cell))] if cell else []
        await device.send(
            "Input.dispatchTouchEvent", {"type": f"touch{type}", "touchPoints": fingers}
        )

    # A finger that rests marks a waypoint, which takes the token round the wall.
    await touch("Start", 2.5, 2.5)
    await touch("Move", 2.5, 6.5)
    await expect(ruler).to_have_text("Anne6 m")
    # The page runs its timers in order, so this one ends after the one that the rest began.
    await anne.page.evaluate("new Promise((rested) => setTimeout(rested, 800))")
    await touch("Move", 7.5, 2.5)
    await expect(ruler.locator(".leg")).to_have_text(["6 m", "7.5 m"])
    await expect(anne.page.locator(".ruler b")).to_have_text("13,5 m")
    await touch("End")
    await eventually(lambda: pair(hero[gm_bot.hero]) == (7.5, 2.5))
    await expect(ruler).to_have_count(0)

    await anne.choose("Autres outils", "Règle")
    for cell in [(1.5, 3.5), (3.5, 5.5), (8.5, 5.5)]:
        await anne.tap(*cell)
    await expect(ruler.locator("b")).to_have_text("10.5 m")
    await anne.button("Garder la règle pour moi").click()
    await expect(ruler).to_have_count(0)
    await anne.button("Effacer la règle").click()

    await gm.start_drag((5.5, 5.5), (8.5, 5.5))
    await gm.page.keyboard.press("Space")
    await glide(gm, 8.5, 7.5)
    await gm.page.mouse.down(button="right")
    await gm.page.mouse.up(button="right")
    await glide(gm, 5.5, 7.5)
    await expect(ruler.locator("b")).to_have_text("12 m")
    await gm.page.keyboard.press("Backspace")
    await expect(ruler.locator("b")).to_have_text("9 m")
    await gm.page.mouse.up()
    await eventually(lambda: pair(hero[gm_bot.orc]) == (5.5, 7.5))

    await gm.page.keyboard.press("m")
    await gm.drag((0.5, 6.5), (2.5, 6.5))
    await gm.drag((2.5, 6.5), (2.5, 3.5))
    await expect(anne.page.locator(".ruler b")).to_have_text("7,5 m")
    assert await gm.accessibility_violations() == []
    await gm.page.keyboard.press("m")
    await expect(anne.page.locator(".ruler")).to_have_count(0)

    await gm.click(11, 7, button="right")
    await gm.page.get_by_role("menuitem", name="Bring everyone’s view here").click()
    await is_centred(anne, 11, 7)
    await glide(gm, 1, 1)
    await gm.page.keyboard.down("Shift")
    await gm.page.mouse.down()
    await is_centred(anne, 1, 1)


async def test_a_template_is_placed_turned_moved_and_aims_at_what_it_covers(visit, served):
    link = served.new_world(system="etoiles")
    seat = served.invite(link, "player", "Anne")
    async with Client(link["url"]) as gm:
        scene = (
            await gm.command("scene.create", {"name": "Yard", "width": 14, "height": 10})
        ).result
        await gm.command("scene.activate", scene)
        pistol = {
            "kind": "weapon",
            "name": "Pistol",
            "values": {"damage": "1d6", "range": "ranged"},
        }
        for name, x, y, more in [
            ("Lia", 2.5, 6.5, {"owner": seat["seat"], "items": [pistol]}),
            ("Orc", 5.5, 6.5, {}),
            ("Troll", 6.5, 7.5, {}),
            ("Spy", 4.5, 6.5, {}),
        ]:
            actor = await gm.command("actor.create", {"kind": "character", "name": name} | more)
            token = {"name": name, "x": x, "y": y, "hidden": name == "Spy"}
            await gm.command(
                "token.create", token | {"scene": scene["id"], "actor": actor.result["id"]}
            )

        def laid():
            return next(iter(gm.view["templates"].values()), {})

        anne = await visit(seat["url"])
        bar = anne.page.get_by_role("region", name="Chosen template")
        await anne.click(2.5, 6.5)
        await anne.button("Templates").click()
        await anne.button("Cone").click()
        await anne.drag((2.5, 6.5), (7.5, 6.5))
        await eventually(lambda: (laid().get("length"), laid().get("facing")) == (5, 90))
        await expect(bar.get_by_role("listitem")).to_have_text(["Orc", "Troll"])
        await expect(anne.button("Delete the template")).to_be_visible()
        assert await anne.accessibility_violations() == []

        await anne.drag((7.5, 6.5), (2.5, 2.5))
        await eventually(lambda: (laid()["length"], laid()["facing"]) == (4, 0))
        await expect(bar).to_contain_text("It covers no token.")
        await bar.get_by_label("Length").fill("4,5")
        await anne.page.keyboard.press("Enter")
        label = anne.button("Cone, 4.5 m")
        await label.hover()
        box, (left, _), (right, _) = (
            await label.bounding_box(),
            await anne.pixel(0, 0),
            await anne.pixel(3, 0),
        )
        await anne.page.mouse.down()
        await anne.page.mouse.move(
            box["x"] + box["width"] / 2 + right - left, box["y"] + 12, steps=2
        )
        await anne.page.mouse.up()
        await eventually(lambda: pair(laid()) == (5.5, 6.5))
        await anne.page.keyboard.press("Shift+ArrowRight")
        await eventually(lambda: laid()["facing"] == 15)
        await anne.page.keyboard.press("Delete")
        await eventually(lambda: not laid())
        assert len(gm.view["tokens"]) == 4

        await anne.page.keyboard.press("g")
        await anne.button("Rectangle").click()
        await anne.drag((7, 8), (4, 6))
        await expect(anne.button("Rectangle, 4.5 m × 3 m")).to_be_visible()
        await anne.button("Act on each covered token").click()
        await anne.page.get_by_role("menuitem", name="Opposed test").click()
        for target in ["1 of 2: Orc", "2 of 2: Troll"]:
            await expect(anne.page.locator(".template-targets")).to_contain_text(target)
            await anne.page.locator(".rule-form").get_by_role("button", name="Close").click()
        await anne.button("Act on each covered token").click()
        attack, before = anne.page.get_by_role("menuitem", name="Attack · Pistol"), gm.seq
        await expect(attack).to_contain_text("2 targets")
        await attack.click()
        for name in ["Orc", "Troll"]:
            await expect(anne.log).to_contain_text(f"Lia attacks {name}")
        rats = [{"scene": scene["id"], "name": "Rat", "x": 4.5, "y": 7.5}] * 39
        # Both attacks were one entry, so this is the second since the click.
        assert (await gm.command("tokens.create", {"tokens": rats})).seq == before + 2
        await anne.button("Act on each covered token").click()
        await expect(anne.page.get_by_text("can go through 40 targets at most")).to_be_visible()


def hex_picture(grid, pixels, origin):
    """900 x 600, with hexes `pixels` apart."""
    image, file = Image.new("RGB", (900, 600), "#b9c79a"), io.BytesIO()
    for cell in product(range(-1, 24), repeat=2):
        x, y = (
            (at + shift) * pixels for at, shift in zip(centre(grid, *cell), origin, strict=True)
        )
        ImageDraw.Draw(image).regular_polygon((x, y, pixels / math.sqrt(3)), 6, outline="#223")
    image.save(file, "PNG")
    return file.getvalue()


async def test_a_gm_fits_hexes_to_a_picture_and_tokens_keep_to_them(visit, served, gm_bot):
    grid, origin = "hex_even_columns", (0.3, 0.2)
    content = hex_picture(grid, 50, origin)
    picture = served.call(gm_bot.link["token"], "POST", "pictures", content=content)["picture"]
    await gm_bot.command("scene.update", {"id": gm_bot.scene, "picture": picture})
    gm = await visit(gm_bot.link["url"])
    await gm.button("Scene settings").click()
    await gm.field("Grid").select_option(label="Hexes in columns, the first shifted")
    await gm.dialog.get_by_label("Feet").check()
    assert await gm.accessibility_violations() == []
    await gm.button("Fit the grid to the picture").click()
    await gm.field("Columns").fill("9")
    await gm.field("Rows").fill("6")

    def on_picture(column, row, dx=0, dy=0):
        x, y = centre(grid, column, row)
        return x + origin[0] + dx, y + origin[1] + dy

    # The scene is 12 cells wide, and its picture holds 18 hexes' widths.
    tip = 1 / math.sqrt(3)
    corners = on_picture(3, 4, -tip, -0.5), on_picture(11, 9, tip, 0.5)
    await gm.drag(*((x / 1.5, y / 1.5) for x, y in corners))
    await gm.button("Nudge left").click()
    await gm.button("Nudge right").click()
    assert await gm.accessibility_violations() == []
    before = gm_bot.seq
    await gm.button("Apply").click()
    await eventually(lambda: gm_bot.seq == before + 1)
    scene = gm_bot.view["scenes"][gm_bot.scene]
    assert (scene["width"], scene["height"]) == pytest.approx((18, 12), abs=0.1)
    await expect(gm.button("Apply")).to_have_count(0)

    def stands_on(*cell):
        return math.dist(pair(gm_bot.view["tokens"][gm_bot.hero]), on_picture(*cell)) < 0.1

    await gm.start_drag(pair(gm_bot.view["tokens"][gm_bot.hero]), on_picture(8, 5, 0.2, -0.2))
    await gm.page.mouse.up()
    await eventually(lambda: stands_on(8, 5))
    await gm.page.keyboard.press("ArrowRight")
    await gm.page.keyboard.press("ArrowRight")
    await eventually(lambda: stands_on(10, 5))
    for _ in range(4):
        seq = gm_bot.seq
        await gm.page.keyboard.press("Control+z")
        await eventually(lambda seq=seq: gm_bot.seq > seq)
    assert gm_bot.view["scenes"][gm_bot.scene]["width"] == 12
    assert pair(gm_bot.view["tokens"][gm_bot.hero]) == (2.5, 2.5)
