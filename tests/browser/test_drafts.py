"""What is being written outlives the page."""

from playwright.async_api import expect

from tests.support.relay import Relay
from tests.support.screens import Screen


async def test_drafts_stay_with_their_seat_in_every_tab_until_they_are_sent(hall, visit):
    gm = await visit(hall.link["url"])
    await gm.field("Message").fill("/w Anne the orc is")
    await gm.button("Journal").click()
    await gm.button("Note").click()
    await gm.field("Title").fill("The orc’s secret")
    await gm.button("Close").click()

    other = Screen(await gm.page.context.new_page())
    await other.page.goto(hall.anne["url"])
    await expect(other.field("Message")).to_have_value("")
    await other.button("Journal").click()
    await expect(other.button("Note")).to_be_visible()
    await expect(other.page.locator(".journal")).not_to_contain_text("secret")

    await other.page.goto(hall.link["url"])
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
    assert other.faults == []


async def test_leaving_with_a_line_that_waits_for_the_connection_asks_first(served, hall, visit):
    async with Relay(served.port) as relay:
        anne = await visit(relay.through(hall.anne["url"]))
        await anne.click(2.5, 2.5)
        with relay.unplugged():
            await expect(anne.page.get_by_role("alert")).to_contain_text("Offline")
            await anne.say("Wait for me")
            async with anne.page.expect_event("dialog") as asked:
                await anne.page.close(run_before_unload=True)
            await (await asked.value).dismiss()
        await hall.until(lambda: len(hall.view["messages"]) == 1)
