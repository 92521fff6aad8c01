"""Tests erasing in the browser, and the recap that is downloaded afterwards."""

from playwright.async_api import expect

from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import CHIME


async def from_the_timeline(screen, item):
    await screen.page.get_by_role("region", name="Timeline").get_by_label("More").click()
    await screen.page.get_by_role("menuitem", name=item).click()


async def test_a_gm_erases_three_slips_and_downloads_a_recap_without_them(served, gm_bot, visit):
    for colour in ("red", "blue"):
        sent = served.call(gm_bot.link["token"], "POST", "pictures", content=picture(colour=colour))
        target = gm_bot.orc if colour == "red" else gm_bot.hero
        await gm_bot.command("token.update", {"id": target, "picture": sent["picture"]})
    await gm_bot.command("token.update", {"id": gm_bot.orc, "picture": None})
    for text in ("Welcome, Zoé", "/w Anne a secret", "My address is 4 Elm Row"):
        await gm_bot.command("chat.send", {"text": text})
    gm = await visit(gm_bot.link["url"])

    slip = gm.log.get_by_role("article").last
    await slip.hover()
    await slip.get_by_label("This message’s options").click()
    await gm.page.get_by_role("menuitem", name="Erase this message").click()
    await expect(gm.dialog).to_contain_text("cannot be undone")
    assert await gm.accessibility_violations() == []
    await gm.button("Erase for good").click()
    await expect(slip).to_contain_text("Erased by the GM")

    await expect(gm.dialog).to_have_count(0)
    await gm.page.keyboard.press("r")
    await from_the_timeline(gm, "Erase a name, a picture or a sound")
    await gm.button("Erase for good").click()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("Choose the picture")
    await gm.dialog.get_by_role("radio", name="Orc").check()
    assert await gm.accessibility_violations() == []
    await gm.button("Erase for good").click()
    await expect(gm.dialog).to_be_hidden()
    assert served.call(gm_bot.link["token"], "GET", "erasures/pictures") == {
        sent["picture"]: "Hero"
    }

    await from_the_timeline(gm, "Erase a name, a picture or a sound")
    await gm.dialog.get_by_text("A person’s name").click()
    await gm.field("Name").fill("zoe")
    await gm.field("Name").press("Enter")
    await expect(gm.page.get_by_role("dialog", name="Erase “zoe”")).to_contain_text("1 message and")
    await expect(gm.log).not_to_contain_text("Welcome, …")
    await gm.button("Erase for good").click()
    await expect(gm.log).to_contain_text("Welcome, …")

    served.call(gm_bot.link["token"], "POST", "sounds", content=CHIME.data)
    await from_the_timeline(gm, "Erase a name, a picture or a sound")
    await gm.dialog.get_by_text("A sound", exact=True).click()
    await gm.dialog.get_by_role("radio", name="Never used").check()
    assert await gm.accessibility_violations() == []
    await gm.button("Erase for good").click()
    await expect(gm.dialog).to_be_hidden()
    assert served.call(gm_bot.link["token"], "GET", "erasures/sounds") == {}

    await from_the_timeline(gm, "Recap of this chapter")
    await gm.dialog.get_by_label("Seen by").select_option(label="Anne (Player)")
    await gm.dialog.get_by_text("Français").click()
    assert await gm.accessibility_violations() == []
    async with gm.page.expect_download() as downloading:
        await gm.button("Download").click()
    download = await downloading.value
    assert download.suggested_filename == "Test - Chapter 1.html"
    await download.save_as(saved := served.data.parent / "recap.html")
    page = await visit(saved.as_uri())
    story = ["Welcome, …", "En privé pour Anne a secret"]
    await expect(page.page.get_by_role("article")).to_contain_text(story)
    await expect(page.page.get_by_role("main")).not_to_contain_text("Elm Row")
    assert await page.accessibility_violations() == []
