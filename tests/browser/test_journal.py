"""Tests notes, handouts, pins and roll tables in the browser."""

from playwright.async_api import expect

from tests.support.browser.tab import PHONE
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.in_process import eventually

SMALL = {"viewport": {"width": 1000, "height": 680}}
SHEET = "sep=;\r\nd100;Résultat\r\n01–05;Un bœuf\r\n07-95;[[2d1]] loups\r\n96-00;Rien\r\n"


async def test_a_gm_writes_shows_and_pins_a_note_that_a_player_on_a_phone_reads(gm_bot, visit):
    gm = await visit(gm_bot.link["url"], **SMALL)
    await gm.button("Journal").click()
    await gm.button("Note").click()
    await gm.field("Title").fill("L’Auberge")
    await gm.field("Folder").fill("Village")
    await gm.field("Text").fill("# Chère <b>Élodie</b>\n\nThe host is kind. A cultist")
    await gm.field("Text").press("Control+Shift+ArrowLeft")
    await gm.field("Text").press("Control+Shift+ArrowLeft")
    await gm.button("GM-only passage").click()
    await gm.field("Preview").check()
    await expect(gm.page.locator(".gm-only")).to_contain_text("A cultist")
    assert await gm.accessibility_violations() == []
    await gm.button("Save").click()
    await gm.button("Show now").click()
    await gm.button("Share and show").click()
    await expect(gm.toasts).to_contain_text("opens on its readers’ screens")
    await gm.dialog.get_by_role("button", name="Close").click()
    entry = gm.page.locator(".journal li", has_text="L’Auberge")
    x, y = await gm.pixel(8, 4)
    await entry.drag_to(gm.page.locator("canvas"), target_position={"x": x, "y": y})
    await expect(gm.button("Pin: L’Auberge")).to_be_visible()

    # She was away when it was shown.
    anne = await visit(gm_bot.anne["url"], **PHONE, locale="fr-FR")
    await expect(anne.page.locator(".prose")).to_have_text("Chère <b>Élodie</b>The host is kind.")
    assert await anne.accessibility_violations() == []
    await anne.page.reload()
    await anne.button("Journal").tap()
    await expect(anne.page.locator(".journal-page")).to_have_count(0)
    await anne.field("Chercher dans le journal").fill("cultist")
    await expect(anne.page.get_by_text("Rien dans le journal")).to_be_visible()
    await anne.field("Chercher dans le journal").fill("ELODIE chere")
    await expect(anne.page.locator(".journal li")).to_have_count(1)
    for tab in ("Personnages", "Historique", "Journal"):
        await anne.button(tab).tap()
        tabs = anne.page.locator(".sidebar > .tabs")
        boxes = [await button.bounding_box() for button in await tabs.get_by_role("button").all()]
        assert all(box["width"] >= 30 and box["x"] + box["width"] <= 390 for box in boxes)
    x, y = await anne.pixel(8, 4)
    await anne.page.touchscreen.tap(x, y - 20)
    await expect(anne.page.get_by_role("heading", name="L’Auberge")).to_be_visible()
    await anne.page.close()

    await gm.page.locator("canvas").press("n")
    await gm.drag((8, 3.6), (4, 3.6))
    await eventually(lambda: [round(pin["x"]) for pin in gm_bot.view["pins"].values()] == [4])
    await gm.click(4, 3.6)
    await gm.field("Hidden from players").check()
    assert await gm.accessibility_violations() == []
    await gm.button("Save").click()
    await expect(gm.button("Hidden pin: L’Auberge")).to_be_visible()


async def test_a_player_loses_no_text_to_another_editor_and_adds_a_handout(gm_bot, visit):
    args = {"name": "Log", "text": "Day one.", "everyone": True, "open": True}
    note = (await gm_bot.command("note.create", args)).result
    anne = await visit(gm_bot.anne["url"], **SMALL)
    await anne.button("Journal").click()
    await anne.page.locator(".journal .entry").click()
    await anne.button("Edit").click()
    await anne.field("Text").fill("Day one: rain.")
    await anne.page.keyboard.press("Escape")
    await gm_bot.command("note.update", note | {"base": "Day one.", "text": "Day one: fog."})
    await anne.page.get_by_text("Not saved").click()
    await anne.button("Save").click()
    await expect(anne.page.get_by_label("Their version")).to_have_value("Day one: fog.")
    await expect(anne.field("Text")).to_have_value("Day one: rain.")
    await anne.field("Text").fill("Day one: fog, then rain.")
    await anne.button("Replace theirs").click()
    await expect(anne.page.locator(".prose")).to_have_text("Day one: fog, then rain.")

    await anne.drop("Sketch.png", picture(), at=(850, 500))
    await expect(anne.page.get_by_role("img", name="Sketch")).to_have_js_property(
        "naturalWidth", 40
    )


async def test_a_gm_drops_a_csv_mends_its_gap_pastes_a_row_and_rolls(gm_bot, visit):
    gm = await visit(gm_bot.link["url"], **SMALL)
    await gm.until(bool)
    await gm.drop("Route.csv", SHEET.encode("cp1252"))
    await expect(gm.field("Result of row 1")).to_have_value("Un bœuf")
    await gm.button("Save").click()
    await expect(gm.page.get_by_role("alert")).to_have_text("No row covers 6, just before row 2.")
    await expect(gm.field("Range of row 2")).to_be_focused()
    assert await gm.accessibility_violations() == []
    await gm.field("Range of row 2").evaluate(
        """(field) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "6\\tUn ours\\r\\n");
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    await expect(gm.field("Result of row 4")).to_have_value("Un ours")
    await gm.button("Save").click()
    await gm.button("Roll").click()
    await eventually(lambda: gm_bot.view["messages"])
    (message,) = gm_bot.view["messages"].values()
    result = message["card"]["lines"][0]["text"]
    assert result in ("Un bœuf", "Un ours", "2 loups", "Rien")
    await expect(gm.log).to_contain_text(result)
    assert await gm.accessibility_violations() == []
