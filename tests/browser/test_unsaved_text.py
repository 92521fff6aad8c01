"""Tests that text which is being written outlives the page."""

from playwright.async_api import expect

from tests.support.browser.tab import BrowserTab
from tests.support.servers.tcp_relay import TcpRelay


async def test_drafts_stay_with_their_seat_in_every_tab_until_they_are_sent(gm_bot, visit):
    gm = await visit(gm_bot.link["url"])
    await gm.field("Message").fill("/w Anne the orc is")
    await gm.button("Journal").click()
    await gm.button("Note").click()
    await gm.field("Title").fill("The orc’s secret")
    await gm.button("Close").click()

    other = BrowserTab(await gm.page.context.new_page())
    await other.page.goto(gm_bot.anne["url"])
    await expect(other.field("Message")).to_have_value("")
    await other.button("Journal").click()
    await expect(other.button("Note")).to_be_visible()
    await expect(other.page.locator(".journal")).not_to_contain_text("secret")

    await other.page.goto(gm_bot.link["url"])
    await expect(other.button("Invite")).to_be_visible()
    await expect(other.field("Message")).to_have_value("/w Anne the orc is")
    await other.say("/w Anne the orc is asleep")
    await other.button("Journal").click()
    await other.page.get_by_role("button", name="The orc’s secret Not saved").click()
    await other.button("Save").click()
    await expect(gm.page.locator(".journal")).to_contain_text("GM only")
    await expect(gm.page.locator(".journal")).not_to_contain_text("Not saved")
    await gm.page.reload()
    await expect(gm.log).to_contain_text("asleep")
    await expect(gm.field("Message")).to_have_value("")
    assert other.errors == []


async def test_leaving_with_a_line_that_waits_for_the_connection_asks_first(served, gm_bot, visit):
    async with TcpRelay(served.port) as relay:
        anne = await visit(relay.through(gm_bot.anne["url"]))
        await anne.click(2.5, 2.5)
        with relay.unplugged():
            await expect(anne.page.get_by_role("alert")).to_contain_text("Offline")
            await anne.say("Wait for me")
            async with anne.page.expect_event("dialog") as asked:
                await anne.page.close(run_before_unload=True)
            await (await asked.value).dismiss()
        await gm_bot.until(lambda: len(gm_bot.view["messages"]) == 1)


async def give_hero_a_sheet(gm_bot):
    life = {"kind": "resource", "name": "HP", "values": {"value": 9, "max": 9}}
    sheet = {"kind": "character", "name": "Ada", "owner": gm_bot.anne["seat"], "items": [life]}
    made = (await gm_bot.command("actor.create", sheet)).result
    await gm_bot.command("token.update", {"id": gm_bot.hero, "actor": made["id"]})
    return made["id"], made["items"][0]


async def test_what_is_typed_in_a_sheet_or_a_bar_outlives_a_hit_and_a_reload(gm_bot, visit):
    ada, life = await give_hero_a_sheet(gm_bot)
    anne = await visit(gm_bot.anne["url"])
    await anne.click(2.5, 2.5)
    bar = anne.page.locator(".selection").get_by_role("textbox")
    await bar.fill("-2")
    await gm_bot.command("item.update", {"actor": ada, "id": life, "values": {"value": 6}})
    await gm_bot.command("chat.send", {"text": "A hit"})
    await expect(anne.log).to_contain_text("A hit")
    await expect(bar).to_have_value("-2")
    await anne.page.keyboard.press("Enter")
    await expect(bar).to_have_value("4")

    await anne.page.mouse.dblclick(*await anne.pixel(2.5, 2.5))
    await anne.field("Notes").fill("The key is under")
    await anne.page.reload()
    await expect(anne.field("Notes")).to_have_value("The key is under")
    await expect(anne.page.locator(".sheet")).to_contain_text("Not saved")
    assert await anne.accessibility_violations() == []
    await gm_bot.command("actor.update", {"id": ada, "notes": "Cursed"})
    await expect(anne.page.locator(".sheet blockquote")).to_have_text("Cursed")
    await anne.button("Replace with mine").click()
    await gm_bot.until(lambda: gm_bot.view["actors"][ada]["notes"] == "The key is under")


async def test_what_is_done_offline_outlives_a_reload_and_counts_once(served, gm_bot, visit):
    async with TcpRelay(served.port) as relay:
        gm = await visit(relay.through(gm_bot.link["url"]))
        gm.page.on("dialog", lambda asking: asking.accept())
        await gm.until(bool)
        relay.upgrades = False
        with relay.unplugged():
            await expect(gm.page.get_by_role("alert")).to_contain_text("Offline")
        await gm.say("/r 1d20")
        await gm.say("/nonsense")
        await gm.button("Add a token").click()
        await gm.field("Name").fill("Goblin")
        await gm.button("Create").click()
        before = gm_bot.seq
        await gm.page.reload()
        second = BrowserTab(await gm.page.context.new_page())
        await second.page.goto(gm.page.url)
        relay.upgrades = True
        for number, tab in enumerate([gm, second]):
            await tab.until(lambda drawn: len(drawn) == 3)
            await tab.button(f"d{4 + 2 * number}").click()
        await expect(gm.field("Message")).to_have_value("/nonsense")
        await gm_bot.until(lambda: len(gm_bot.view["messages"]) == 3)
        assert gm_bot.seq == before + 4
        await gm.button("Add a token").click()
        await expect(gm.field("Name")).to_have_value("")


async def test_a_browser_that_has_forgotten_its_link_says_to_open_it_again(gm_bot, visit):
    anne = await visit(gm_bot.anne["url"], locale="fr-FR")
    await anne.until(bool)
    await anne.page.evaluate("localStorage.clear()")
    await anne.page.reload()
    await expect(anne.page.get_by_role("heading")).to_have_text("Rouvrez votre lien d’invitation")
    await anne.page.goto(gm_bot.anne["url"])
    await anne.until(bool)
