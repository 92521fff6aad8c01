"""Tests that one undo takes back a click that sends several commands."""

import base64
import copy

from playwright.async_api import expect

from tests.support.samples.pictures_and_maps import picture

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, encoded] of files) {
        const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
    }
    const init = { dataTransfer, clientX: 400, clientY: 200, bubbles: true, cancelable: true };
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", init));
}"""


async def undone_at_once(gm_bot, act):
    """Gives the GM's view between the action and its undo."""

    def game():
        return copy.deepcopy({name: gm_bot.view[name] for name in ("tokens", "actors", "notes")})

    before, seq = game(), gm_bot.seq
    await act()
    await gm_bot.until(lambda: gm_bot.seq > seq)
    done = game()
    assert (await gm_bot.command("history.undo", {})).seq == seq + 2
    assert game() == before
    return done


async def test_sharing_and_showing_a_note(gm_bot, visit):
    await gm_bot.command("note.create", {"name": "Letter", "text": "Flee."})
    gm = await visit(gm_bot.link["url"])
    await gm.button("Journal").click()
    await gm.page.get_by_role("button", name="Letter").first.click()
    await gm.button("Show now").click()
    (note,) = (await undone_at_once(gm_bot, gm.button("Share and show").click))["notes"].values()
    assert (note["everyone"], bool(note["shown"])) == (True, True)


async def test_inviting_a_player_with_a_new_sheet_and_its_token(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    await gm.button("Invite").click()
    await gm.dialog.get_by_role("textbox", name="Name").first.fill("Bo")
    await gm.field("Plays").select_option(index=1)
    done = await undone_at_once(gm_bot, lambda: gm.dialog.locator(".invite-form .primary").click())
    (sheet,) = done["actors"]
    assert [token["name"] for token in done["tokens"].values() if token["actor"] == sheet] == ["Bo"]


async def test_dropping_three_portraits(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    await gm.until(bool)
    art = base64.b64encode(picture(64, 64)).decode()
    files = [[f"{name}.png", art] for name in ("Bat", "Cat", "Rat")]
    done = await undone_at_once(gm_bot, lambda: gm.page.evaluate(DROP, files))
    assert len({(token["x"], token["y"]) for token in done["tokens"].values()}) == 5


async def test_saving_a_slot_under_another_key(gm_bot, visit):
    await gm_bot.command("hotbar.set", {"place": 1, "label": "Bow", "text": "/r 1d8"})
    gm = await visit(gm_bot.link["url"])
    await gm.page.locator(".hotbar-slot").first.click(button="right")
    await gm.field("Label").fill("Longbow")
    await gm.field("Key").select_option(index=4)

    def slots():
        return [(slot["place"], slot["label"]) for slot in gm_bot.view["hotbar"].values()]

    await gm.button("Save").click()
    await gm_bot.until(lambda: slots() == [(5, "Longbow")])
    await expect(gm.page.locator("dialog")).to_have_count(0)
    await gm_bot.command("history.undo", {})
    assert slots() == [(1, "Bow")]
