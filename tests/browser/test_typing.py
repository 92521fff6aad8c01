"""Tests that what is typed or pasted reaches the right readers, as the right rows."""

from playwright.async_api import expect

from tests.support.browser.tab import PHONE
from tests.support.servers.in_process import eventually

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


async def test_a_reload_and_a_private_table_make_no_roll_public(gm_bot, visit):
    await gm_bot.command("table.create", {"name": "Ambush", "rows": [{"text": "Bandits"}]})
    gm = await visit(gm_bot.link["url"])
    await gm.field("Who sees your rolls").select_option(label="To GM")
    await gm.page.reload()
    await gm.say("/r 1d20 # a\n/pr 1d20 # b")
    await gm.field("Who sees your rolls").select_option(label="Public")
    await gm.button("Journal").click()
    await gm.button("Roll on “Ambush”").click()
    await gm.page.locator(".journal .entry").click()
    await gm.button("Roll for everyone").click()
    await eventually(lambda: len(gm_bot.view["messages"]) == 4)
    sent = sorted(
        gm_bot.view["messages"].values(), key=lambda message: (message["seq"], message["id"])
    )
    assert [message["mode"] for message in sent] == ["gm", "public", "gm", "public"]


async def test_a_gm_on_a_phone_says_what_a_pasted_column_and_line_are(gm_bot, visit):
    gm = await visit(gm_bot.link["url"], **PHONE, locale="fr-FR")
    await gm.button("Journal").tap()
    await gm.button("Table aléatoire").tap()
    await gm.field("Résultat de la ligne 1").evaluate(PASTE, "Météo\n3;Pluie\n1;[[2d6x10]] grêlons")
    await expect(gm.dialog).to_contain_text("les nombres de la colonne 1")
    assert await gm.accessibility_violations() == []
    await gm.button("Utiliser ces lignes").tap()
    await expect(gm.page.get_by_role("alert")).to_contain_text("Il reste un choix")
    await gm.field("Colonne 1").select_option(label="Plage")
    await gm.button("Utiliser ces lignes").tap()
    await expect(gm.field("Plage de la ligne 1")).to_have_value("3")

    await gm.button("Lire autrement").tap()
    await gm.field("Colonne 1").select_option(label="Poids")
    await gm.button("Utiliser ces lignes").tap()
    await expect(gm.field("Poids de la ligne 1")).to_have_value("3")
    await gm.button("Enregistrer").tap()
    await expect(gm.page.get_by_role("alert")).to_contain_text("écrivez 2d6*10")
    await gm.field("Résultat de la ligne 2").fill("Grêle")
    await gm.button("Enregistrer").tap()
    await eventually(lambda: gm_bot.view["tables"])
    (table,) = gm_bot.view["tables"].values()
    assert [(row["weight"], row["text"]) for row in table["rows"]] == [(3, "Pluie"), (1, "Grêle")]


async def test_a_reload_opens_no_earlier_handout(gm_bot, visit):
    for name in ("Letter", "Map"):
        note = await gm_bot.command("note.create", {"name": name, "everyone": True})
        await gm_bot.command("note.show", note.result)
    anne = await visit(gm_bot.anne["url"])
    await expect(anne.page.locator(".journal-page")).to_contain_text("Map")
    await anne.page.reload()
    await anne.button("Journal").click()
    await expect(anne.page.locator(".journal li", has_text="Letter")).to_contain_text("New")
    await expect(anne.page.locator(".journal-page")).to_have_count(0)
