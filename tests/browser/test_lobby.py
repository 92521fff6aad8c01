"""Tests exporting, restoring and forking a world from the lobby."""

import asyncio

from playwright.async_api import expect

from tests.support.browser.tab import BrowserTab

ORC = ("Orc", 5.5, 5.5)


async def test_the_host_exports_a_world_restores_it_and_forks_the_copy(served, gm_bot, visit):
    moved = await gm_bot.command("token.move", {"id": gm_bot.hero, "x": 3.5, "y": 2.5})
    host = await visit(f"{served.url}/#host={served.host_token}")
    cards = host.page.locator(".world", has_text="Test")
    async with host.page.expect_download() as saving:
        await host.button("Export Test").click()
    saved = await saving.value
    assert saved.suggested_filename.startswith("Test 20")
    archive = await saved.path()

    await host.drop("cut.tabard", archive.read_bytes()[:-9])
    await expect(host.page.get_by_role("alert")).to_contain_text("cut short")
    await expect(cards).to_have_count(1)
    async with host.page.expect_file_chooser() as choosing:
        await host.button("Restore an archive").click()
    await (await choosing.value).set_files(archive)
    await expect(cards).to_have_count(2)
    await expect(host.page.get_by_text("“Test (2)” is restored")).to_be_visible()
    assert await host.accessibility_violations() == []

    await cards.filter(has_text="Just restored").locator(".enter").click()
    await host.shows(("Hero", 3.5, 2.5), ORC)
    await host.button("Invite").click()
    anne = host.dialog.get_by_role("listitem").filter(has_text="Anne")
    await expect(anne).to_contain_text("no link")
    await anne.get_by_role("button", name="Copy link").click()
    await expect(anne).to_contain_text("1 link")
    await host.page.keyboard.press("Escape")

    await host.page.keyboard.press("r")
    await host.seek(moved.seq - 1)
    await host.shows(("Hero", 2.5, 2.5), ORC)
    await host.button("More").click()
    await host.page.get_by_role("menuitem", name="Fork from here").click()
    await expect(host.field("Name")).to_have_value("Test (2) (what if)")
    await host.field("Name").fill("test")
    held = asyncio.Queue()
    await host.page.route("**/api/forks?job=*", held.put)
    await host.page.route("**/api/jobs/*", lambda route: route.fulfill(json={"share": 0.4}))
    await host.button("Fork").click()
    await expect(host.dialog.get_by_role("progressbar")).to_have_attribute("value", "0.4")
    await (await held.get()).continue_()
    await expect(host.dialog).to_contain_text("“test (3)” is ready")
    assert await host.accessibility_violations() == []
    async with host.page.context.expect_page() as opening:
        await host.button("Open in a new tab").click()
    await BrowserTab(await opening.value).shows(("Hero", 2.5, 2.5), ORC)
    await host.page.reload()
    await host.shows(("Hero", 3.5, 2.5), ORC)
