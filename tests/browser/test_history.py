"""Tests the timeline, replays and the list of history in the browser."""

import pytest
from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import PHONE

ORC = ("Orc", 5.5, 5.5)


def hero(x):
    return "Hero", x, 2.5


@pytest.fixture
async def past_walk(gm_bot):
    """Hero walks from 2.5 to 5.5 while an unseen Spy creeps about. `at` has each step's seq."""
    spy = {"scene": gm_bot.scene, "name": "Spy", "x": 9.5, "y": 1.5, "hidden": True}
    gm_bot.at = {}
    # With nobody watching, it would all be preparation.
    async with Client(gm_bot.anne["url"]):
        gm_bot.spy = (await gm_bot.command("token.create", spy)).result["id"]
        for x, words in [(3.5, "A door creaks"), (4.5, "The butler did it"), (5.5, "Dawn breaks")]:
            gm_bot.at[x] = (
                await gm_bot.command("token.move", {"id": gm_bot.hero, "x": x, "y": 2.5})
            ).seq
            await gm_bot.command("token.move", {"id": gm_bot.spy, "x": 9.5, "y": x})
            await gm_bot.command("chat.send", {"text": words})
    return gm_bot


async def replaying(visit, link, seq, **options):
    screen = await visit(link["url"], **options)
    await screen.until(bool)
    await screen.page.keyboard.press("r")
    await screen.seek(seq)
    await expect(screen.page.locator(".past-banner")).to_be_visible()
    return screen


async def test_a_player_replays_without_what_was_hidden_then_and_can_change_nothing(
    visit, past_walk
):
    await past_walk.command("token.update", {"id": past_walk.spy, "hidden": False})
    anne, head = await replaying(visit, past_walk.anne, past_walk.at[4.5]), past_walk.seq
    keys = anne.page.keyboard
    await anne.shows(hero(4.5), ORC)
    await expect(anne.log.locator("article p")).to_have_text(["A door creaks"])
    await expect(anne.field("Message")).to_have_count(0)

    # One press is one change that she could see: the Spy's moves take none.
    await keys.press("ArrowRight")
    await expect(anne.log).to_contain_text("The butler did it")
    await keys.press("ArrowLeft")
    await expect(anne.log).not_to_contain_text("The butler did it")
    await keys.press("ArrowLeft")
    await anne.shows(hero(3.5), ORC)

    await anne.drag((3.5, 2.5), (3.5, 4.5))
    await keys.press("Control+z")
    await expect(anne.toasts).to_contain_text("Nothing can be changed")
    await anne.field("Speed").select_option(label="8×")
    await anne.button("Play").click()
    await anne.shows(hero(5.5), ORC, ("Spy", 9.5, 5.5))
    await expect(anne.button("Play")).to_be_visible()
    await anne.button("Back to the present").click()
    await anne.say("Done")
    await past_walk.until(lambda: past_walk.seq > head)
    assert past_walk.seq == head + 1


async def test_a_gm_replays_through_a_players_eyes_while_play_goes_on(served, visit, past_walk):
    gm = await replaying(visit, past_walk.link, past_walk.at[3.5])
    await gm.shows(hero(3.5), ORC, ("Spy", 9.5, 1.5))
    await gm.field("Through whose eyes").select_option(label="Seen by Anne")
    await gm.shows(hero(3.5), ORC)
    async with Client(past_walk.anne["url"]) as anne:
        last = await anne.command("token.move", {"id": past_walk.hero, "x": 7.5, "y": 2.5})
    await expect(gm.scrubber).to_have_attribute("max", str(last.seq))
    await gm.shows(hero(3.5), ORC)

    served.kill()
    await gm.seek(past_walk.at[3.5] - 1)
    served.start()
    await gm.shows(hero(2.5), ORC)
    await gm.page.keyboard.press("Escape")
    await gm.shows(hero(7.5), ORC, ("Spy", 9.5, 5.5))


async def test_a_player_in_the_past_is_called_when_their_turn_comes(visit, past_walk):
    anne = await replaying(visit, past_walk.anne, past_walk.at[3.5])
    fight = {"scene": past_walk.scene, "kind": "combat", "tokens": [past_walk.hero]}
    id = (await past_walk.command("encounter.create", fight)).result["id"]
    turn = past_walk.view["encounters"][id]["turn"]
    await past_walk.command("encounter.next", {"id": id, "turn": turn})
    await expect(anne.page.get_by_role("alert")).to_have_text("The live game is waiting for you")
    await expect(anne.button("End the turn")).to_have_count(0)
    await anne.button("Rejoin it").click()
    await expect(anne.button("End the turn")).to_be_visible()


async def test_the_table_follows_a_showing_and_may_leave_it_and_come_back(served, visit, past_walk):
    anne = await visit(past_walk.anne["url"], locale="fr-FR", **PHONE)
    gm = await replaying(visit, past_walk.link, past_walk.at[3.5])
    title = anne.page.get_by_role("heading", name="Précédemment dans Test")
    await gm.button("Show to the table").click()
    await expect(title).to_be_visible()
    await anne.shows(hero(3.5), ORC)
    assert await anne.accessibility_violations() == []

    await anne.button("Quitter").click()
    await gm.seek(past_walk.at[4.5])
    await anne.shows(hero(5.5), ORC)
    await anne.button("Regarder").click()
    await anne.shows(hero(4.5), ORC)

    served.kill()
    await expect(anne.page.get_by_role("alert")).to_be_visible()
    served.start()
    await expect(anne.page.get_by_role("alert")).to_have_count(0)
    await expect(title).to_be_visible()
    await gm.button("Back to the present").click()
    await expect(title).to_have_count(0)
    await anne.shows(hero(5.5), ORC)


async def test_a_withheld_stretch_leaves_a_players_replay_until_it_is_released(visit, past_walk):
    slip = past_walk.at[4.5] + 2
    gm = await replaying(visit, past_walk.link, slip)
    await gm.choose("More", "Withhold a stretch from here")
    await gm.seek(past_walk.at[4.5])
    await expect(gm.page.locator(".withheld-notice")).to_contain_text("3 entries")
    await gm.button("Withhold").click()
    await expect(gm.button("Release it")).to_be_visible()

    anne = await replaying(visit, past_walk.anne, slip)
    await expect(anne.page.locator(".withheld-notice")).to_contain_text(
        "The GM has withheld this stretch"
    )
    await expect(anne.page.locator(".band.withheld")).to_be_visible()
    await anne.shows(hero(3.5), ORC)
    await anne.seek(past_walk.at[5.5] + 2)
    await expect(anne.log.locator("article p")).to_have_text(["A door creaks", "Dawn breaks"])

    await gm.button("Release it").click()
    await past_walk.until(lambda: past_walk.seq > slip + 4)
    await anne.seek(slip)
    await expect(anne.log).to_contain_text("The butler did it")


async def test_a_gm_finds_marks_and_rewinds_to_a_moment_and_keeps_chapters(visit, past_walk):
    gm = await replaying(visit, past_walk.link, 0)
    rows = gm.page.locator(".history-entries .entry")
    await gm.button("Search the history").click()
    await gm.choose("Search by character", "Spy")
    await expect(rows).to_have_count(4)
    await gm.field("Words or a name").fill("BUTLER")
    await expect(rows).to_have_count(1)
    await rows.click()
    await gm.shows(hero(4.5), ORC, ("Spy", 9.5, 4.5))

    await gm.button("Bookmarks").click()
    await gm.field("Name this moment").fill("The <b>clue</b>")
    await gm.field("Share it with the table").check()
    await gm.button("Add").click()
    await gm.choose("More", "Start a new chapter")
    await gm.field("Name").fill("Morning")
    await gm.button("Save").click()
    await expect(gm.field("Chapter").locator("option")).to_have_text(["Chapter 1", "Morning"])
    await gm.shows(hero(5.5), ORC, ("Spy", 9.5, 5.5))
    await expect(gm.field("Chapter").locator(":checked")).to_have_text("Morning")
    await gm.field("Chapter").select_option(label="Chapter 1")
    await gm.page.get_by_role("button", name="The <b>clue</b>").click()
    await gm.choose("More", "Rewind to here")
    await gm.button("Rewind").click()
    await past_walk.until(lambda: past_walk.view["tokens"][past_walk.hero]["x"] == 4.5)
    await expect(gm.page.locator(".past-banner")).to_have_count(0)
    await gm.field("Chapter").select_option(label="Chapter 1")
    await expect(gm.page.locator(".band.abandoned")).to_be_visible()
    assert [bookmark["shared"] for bookmark in past_walk.view["bookmarks"].values()] == [True]


async def test_the_list_of_history_keeps_up_with_a_replay_far_from_the_present(visit, past_walk):
    for number in range(90):
        await past_walk.command("chat.send", {"text": f"Line {number}"})
    gm = await replaying(visit, past_walk.link, past_walk.at[3.5] + 2)
    current = gm.page.locator(".history-entries [aria-current=true]")
    await gm.button("Search the history").click()
    await expect(current).to_contain_text("A door creaks")
    await expect(current).to_be_in_viewport()
    await gm.seek(past_walk.seq - 49)
    await expect(current).to_contain_text("Line 40")
    await expect(current).to_be_in_viewport()
    await gm.button("Go to the latest").click()
    await expect(gm.page.locator(".history-entries .entry").first).to_contain_text("Line 89")


async def test_the_open_timeline_passes_axe_in_both_languages(visit, past_walk):
    await past_walk.command("bookmark.create", {"name": "Clue", "seq": past_walk.at[4.5]})
    await past_walk.command("history.withhold", {"first": 4, "last": past_walk.at[3.5]})
    for search, options in [
        ("Search the history", {}),
        ("Chercher dans l’historique", {"locale": "fr-FR", **PHONE}),
    ]:
        gm = await replaying(visit, past_walk.link, past_walk.at[3.5], **options)
        await gm.button(search).click()
        await expect(gm.page.locator(".history-entries li").first).to_be_visible()
        await expect(gm.page.locator(".at-bookmark")).to_be_visible()
        assert await gm.accessibility_violations() == []


async def test_a_spectator_is_counted_and_told_of_their_delay(served, visit, past_walk):
    seat = {"role": "spectator", "watch": {"delay": 3690}}
    late = await visit(served.call(past_walk.link["token"], "POST", "seats", json=seat)["url"])
    told = "a delay of 1 hour, 1 minute and 30 seconds"
    await expect(late.page.get_by_text(told)).to_be_visible()
    await late.button("Replay").click()
    await expect(late.scrubber).to_have_attribute("max", "0")
    gm = await visit(past_walk.link["url"], **PHONE)
    await expect(gm.page.get_by_title("1 spectator is watching")).to_be_visible()
