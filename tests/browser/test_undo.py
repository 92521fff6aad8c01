"""Tests undo, redo and their conflicts in the browser."""

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import PHONE

HERO, ORC = ("Hero", 2.5, 2.5), ("Orc", 5.5, 5.5)


async def test_fifty_tokens_dragged_together_are_one_entry_and_one_undo(visit, gm_bot):
    await gm_bot.command("tokens.delete", {"ids": [gm_bot.hero, gm_bot.orc]})
    ranks = [(f"Pike {n}", 0.5 + n % 10, 1.5 + n // 10) for n in range(50)]
    tokens = [{"scene": gm_bot.scene, "name": name, "x": x, "y": y} for name, x, y in ranks]
    await gm_bot.command("tokens.create", {"tokens": tokens})
    gm, before = await visit(gm_bot.link["url"]), gm_bot.seq
    await gm.shows(*ranks)
    await gm.drag((11.5, 7), (0.2, 1.2))
    await expect(gm.page.get_by_role("toolbar")).to_contain_text("50 tokens")
    await gm.drag((4.5, 3.5), (6.5, 4.5))
    await gm_bot.until(lambda: min(token["x"] for token in gm_bot.view["tokens"].values()) == 2.5)
    await gm.shows(*[(name, x + 2, y + 1) for name, x, y in ranks])
    assert gm_bot.seq == before + 1

    await gm.page.keyboard.press("Control+z")
    await expect(gm.toasts).to_contain_text("and 48 more")
    await gm.shows(*ranks)
    await gm_bot.until(lambda: gm_bot.seq == before + 2)


async def test_undo_and_redo_outlive_a_reload_and_leave_typing_alone(visit, gm_bot):
    anne = await visit(gm_bot.anne["url"])
    keys, moved = anne.page.keyboard, ("Hero", 4.5, 1.5)
    await anne.drag((2.5, 2.5), (4.5, 1.5))
    await gm_bot.until(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 4.5)
    await anne.page.reload()
    await anne.shows(moved, ORC)
    await anne.field("Message").press("Control+z")
    await anne.click(9, 1)
    await keys.press("Control+z")
    await expect(anne.toasts).to_have_text("Undone · Moved: HeroRedo")
    await anne.shows(HERO, ORC)

    await anne.page.reload()
    await anne.shows(HERO, ORC)
    await keys.press("Control+Shift+Z")
    await expect(anne.toasts).to_contain_text("Redone · Moved: Hero")
    await anne.shows(moved, ORC)
    # On an AZERTY keyboard, Z is where QWERTY has W.
    azerty = {"key": "z", "code": "KeyW", "metaKey": True}
    await anne.page.locator("canvas").dispatch_event("keydown", azerty)
    await anne.shows(HERO, ORC)
    await keys.press("Control+y")
    await anne.shows(moved, ORC)
    await keys.press("Control+y")
    await expect(anne.toasts).to_contain_text("There is nothing to redo.")


async def test_a_deletion_asks_nothing_and_its_toast_takes_back_that_very_entry(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.click(5.5, 5.5)
    await gm.page.keyboard.press("Delete")
    await expect(gm.toasts).to_contain_text("“Orc” was deleted.")
    await gm_bot.command("token.move", {"id": gm_bot.hero, "x": 3.5, "y": 2.5})
    await gm.button("Undo").click()
    await gm.shows(("Hero", 3.5, 2.5), ORC)


async def test_a_conflict_names_the_later_entry_and_offers_the_gm_a_rewind(visit, gm_bot):
    anne = await visit(gm_bot.anne["url"], locale="fr-FR", **PHONE)
    await anne.shows(HERO, ORC)
    await anne.drag((2.5, 2.5), (3.5, 3.5))
    await gm_bot.until(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 3.5)
    await gm_bot.command("token.update", {"id": gm_bot.orc, "name": "Chief"})
    await gm_bot.command("token.move", {"id": gm_bot.hero, "x": 4.5, "y": 3.5})
    await anne.button("Annuler ma dernière action").click()
    await expect(anne.page.get_by_role("alert")).to_contain_text("d’abord. Déplacement : Hero")

    gm = await visit(gm_bot.link["url"])
    await gm.button("History").click()
    hers = gm.page.locator(".history-entries li").filter(has_text="Anne")
    await hers.get_by_role("button", name="Options").click()
    assert await gm.accessibility_violations() == []
    await gm.page.get_by_role("menuitem", name="Undo this").click()
    await expect(gm.dialog.locator(".blocker")).to_contain_text("Moved: Hero")
    assert await gm.accessibility_violations() == []
    await gm.dialog.get_by_role("button", name="Rewind").click()
    await anne.shows(HERO, ORC)
    await expect(gm.page.locator(".history-entries .undone")).to_have_count(3)
    await gm.page.keyboard.press("Control+z")
    await anne.shows(("Hero", 4.5, 3.5), ("Chief", 5.5, 5.5))
    await expect(gm.page.locator(".history-entries .undone")).to_contain_text(["Rewind: "])


async def test_messages_are_struck_out_even_beyond_the_view_and_erased_to_a_tombstone(
    visit, gm_bot
):
    await gm_bot.command("chat.send", {"text": "/r 1d6 # first"})
    for number in range(100):
        await gm_bot.command("chat.send", {"text": f"line {number}"})
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"])
    for screen in (anne, gm):
        await screen.button("Earlier messages").click()

    async def pick(text, item):
        message = gm.log.locator("article").filter(has_text=text)
        await message.hover()
        await message.get_by_role("button", name="This message’s options").click()
        await gm.page.get_by_role("menuitem", name=item).click()

    await pick("first", "Undo this")
    for screen in (anne, gm):
        await expect(screen.log.locator(".retracted")).to_contain_text(["Taken back"])
        await expect(screen.log.locator(".retracted")).to_contain_text("first")
    await pick("line 99", "Erase this message")
    await gm.dialog.locator(".danger").click()
    await expect(anne.log.get_by_text("Erased by the GM")).to_be_visible()
    await expect(anne.log).not_to_contain_text("line 99")


async def test_ctrl_z_in_a_sheets_saved_field_undoes_the_edit_at_the_table(visit, gm_bot):
    life = {"kind": "resource", "name": "HP", "values": {"value": 9, "max": 9}}
    made = await gm_bot.command(
        "actor.create", {"kind": "character", "name": "Ada", "items": [life]}
    )
    await gm_bot.command("token.update", {"id": gm_bot.hero, "actor": made.result["id"]})
    gm = await visit(gm_bot.link["url"])
    await gm.shows(HERO, ORC)
    await gm.page.mouse.dblclick(*await gm.pixel(2.5, 2.5))
    field = gm.page.locator(".sheet [data-saved]:is(input)").first
    before, value = gm_bot.seq, await field.input_value()
    await field.fill("4")
    await field.press("Enter")
    await gm_bot.until(lambda: gm_bot.seq == before + 1)
    await expect(field).to_have_attribute("data-saved", "true")
    await field.press("Control+z")
    await expect(gm.toasts).to_contain_text("Undone")
    await expect(field).to_have_value(value)


async def test_an_undo_that_needs_others_lists_them_and_one_click_takes_them_all(visit, gm_bot):
    gm = await visit(gm_bot.link["url"])
    await gm.drag((2.5, 2.5), (3.5, 3.5))
    await gm_bot.until(lambda: gm_bot.view["tokens"][gm_bot.hero]["x"] == 3.5)
    async with Client(gm_bot.anne["url"]) as anne:
        for x in (4.5, 6.5):
            await anne.command("token.move", {"id": gm_bot.hero, "x": x, "y": 3.5})
    before = (await gm_bot.command("chat.send", {"text": "Stays"})).seq
    await gm.button("History").click()
    moves = gm.page.locator(".history-entries li").filter(has_text="Moved: Hero")
    await expect(moves).to_have_count(3)
    await moves.last.get_by_role("button", name="Options").click()
    await gm.page.get_by_role("menuitem", name="Undo this").click()
    await expect(gm.dialog.locator(".blocker")).to_contain_text(["Anne", "Anne"])
    await gm.button("Undo the 3 actions").click()
    await gm.shows(HERO, ORC)
    await expect(gm.page.locator(".history-entries .undone")).to_have_count(3)
    await gm_bot.until(lambda: gm_bot.seq == before + 1)
