"""The third session: the group replays the first two, forks one, and restores one elsewhere."""

import re

from playwright.async_api import expect

from tests.support.browser.scenarios import dungeon
from tests.support.browser.scenarios.dungeon import (
    GHOULS,
    KING,
    POSITIONS,
    expect_tokens,
    open_panel,
)
from tests.support.browser.scenarios.fight_driver import prompt_form
from tests.support.browser.tab import BrowserTab
from tests.support.servers.processes import ServerProcess

DUNGEON, WAR, DOGFIGHT = "The Dungeon", "The War", "The Dogfight"
BATTLE, TURNING_POINT = "The battle of the fords", "The champions meet"


async def play(participants):
    gm, phone = await restart(participants)
    await replay_the_dungeon_as_its_gm(participants, gm)
    await replay_the_dungeon_on_a_phone(participants, phone)
    await read_a_recap_in_french(participants, phone)
    await close_tabs(gm, phone)
    await replay_the_dogfight(participants)

    links = participants.links[WAR]
    gm, slow_player = (
        await participants.gm(links["gm"]),
        await participants.through_slow_link(links["slow_player"]),
    )
    await replay_the_battle_from_afar(participants, slow_player)
    await find_the_turning_point(participants, gm)
    await show_it_to_the_table(participants, gm, slow_player)
    await read_a_recap_in_english(participants, gm)
    await fork_the_battle(participants, gm, slow_player)
    await close_tabs(gm, slow_player)
    await restore_on_another_server(participants)


async def close_tabs(*tabs):
    for tab in tabs:
        await tab.page.context.close()


def landmark(tab, name):
    return tab.page.locator(".landmarks").get_by_role("button", name=re.compile(f"^{name}"))


def banner(tab):
    return tab.page.locator(".fight")


async def search_history(tab, words, entry):
    await tab.button("Search the history").click()
    await tab.field("Words or a name").fill(words)
    await tab.page.locator(".history-entries .entry", has_text=entry).last.click()
    await expect(tab.page.locator(".history-entries [aria-current=true]")).to_contain_text(entry)


async def download(tab, button, folder):
    async with tab.page.expect_download() as saving:
        await tab.button(button).click()
    saved = await saving.value
    await saved.save_as(path := folder / saved.suggested_filename)
    return path


async def copy_the_link_of(gm, name):
    await gm.button("Invite").click()
    seat = gm.dialog.get_by_role("listitem").filter(has_text=name)
    await expect(seat).to_contain_text("no link yet")
    await seat.get_by_role("button", name="Copy link").click()
    link = await gm.dialog.get_by_role("textbox", name=f"for {name} copied").input_value()
    await gm.button("Close").click()
    return link


async def close_the_handout(phone):
    """Close the handout, since a new browser does not know that it has been read."""
    await expect_tokens(phone, *POSITIONS)
    letter = phone.page.get_by_role("dialog", name=dungeon.HANDOUT)
    await letter.get_by_role("button", name="Fermer").tap()


async def restart(participants):
    """Restart the server. One page stays open through it; the other comes by last week's link."""
    phone = await participants.on_a_phone_in_french(participants.links[DUNGEON]["phone"])
    await close_the_handout(phone)
    participants.served.kill()
    await expect(phone.page.get_by_role("alert")).to_contain_text("Hors ligne")
    await participants.check_page(phone, "the server is down")
    participants.served.start()
    gm = await participants.gm(participants.links[DUNGEON]["gm"])
    await gm.shows(*((name, *at) for name, at in POSITIONS.items()))
    await gm.say("Where were we?")
    await expect(phone.log).to_contain_text("Where were we?")
    await expect(phone.page.get_by_role("alert")).to_have_count(0)
    return gm, phone


async def replay_the_dungeon_as_its_gm(participants, gm):
    await gm.button("Replay").click()
    await expect(gm.field("Chapter").locator(":checked")).to_have_text(dungeon.CHAPTER)
    await search_history(gm, "stairs", "The stairs end in the dark.")
    await gm.until(lambda drawn: ("Maëlle", *dungeon.START) in drawn)
    await expect_tokens(gm, *POSITIONS)
    await participants.check_page(gm, "the GM's replay")
    await gm.field("Through whose eyes").select_option(label="Seen by Éloi")
    await expect_tokens(gm, "Maëlle")
    await participants.check_page(gm, "through a player's eyes")
    await gm.button("Play").click()
    await gm.until(lambda drawn: (KING, *POSITIONS[KING]) in drawn)
    await gm.button("Back to the present").click()
    await expect_tokens(gm, *POSITIONS)


async def replay_the_dungeon_on_a_phone(participants, phone):
    await phone.button("Revoir").tap()
    await landmark(phone, dungeon.SCENE).tap()
    await expect_tokens(phone, "Maëlle")
    await phone.button("Avancer d’un pas").tap()
    await expect(phone.page.locator(".subtitle")).to_contain_text("The stairs end in the dark.")
    await participants.check_page(phone, "a replay on a phone")
    for ghoul in GHOULS:
        assert ghoul not in await phone.page.content()
    await landmark(phone, "Round 3").tap()
    await expect_tokens(phone, *POSITIONS)
    await participants.check_page(phone, "the third round, again")
    await phone.field("Vitesse").select_option(label="8×")
    await phone.button("Lecture").tap()
    await expect(phone.page.locator(".subtitle")).to_contain_text("Where were we?")
    await expect(phone.button("Lecture")).to_be_visible()


async def read_a_recap_in_french(participants, phone):
    await phone.button("Compte rendu de ce chapitre").tap()
    await participants.check_page(phone, "asking for a recap")
    file = await download(phone, "Télécharger", participants.served.data.parent)
    reader = await participants.on_a_phone_in_french(file.as_uri())
    story = reader.page.get_by_role("main")
    await expect(reader.page.locator("h1")).to_have_text(f"Chapitre 2 · {dungeon.CHAPTER}")
    await expect(story.get_by_text("Maëlle attaque Ghoul King")).to_have_count(3)
    await expect(story.get_by_role("img", name="Positions au début").first).to_be_visible()
    await expect(story).to_contain_text(re.compile("Après la rencontre.*Come at midnight", re.S))
    await expect(story).not_to_contain_text("trap")
    assert await reader.page.evaluate("document.documentElement.scrollWidth") == 390
    await participants.check_page(reader, "a recap on a phone")
    await close_tabs(reader)


async def replay_the_dogfight(participants):
    gm = await participants.gm(participants.links[DOGFIGHT]["gm"])
    await gm.button("Replay").click()
    await search_history(gm, "fires homing", "Kestrel fires at Black Tithe")
    await expect(banner(gm)).to_contain_text("Round 1")
    await participants.check_page(gm, "the missile, again")
    await close_tabs(gm)

    phone = await participants.on_a_phone_in_french(participants.links[DOGFIGHT]["phone"])
    await phone.button("Revoir").tap()
    await landmark(phone, "Round 1").first.tap()
    await expect(banner(phone)).to_contain_text("Round 1")
    await phone.button("Avancer d’un pas").tap()
    await participants.check_page(phone, "the dogfight, again")
    await expect(prompt_form(phone)).to_have_count(0)
    await close_tabs(phone)


async def replay_the_battle_from_afar(participants, slow_player):
    """Replay by the keyboard, and without the order that the enemy drafted in secret."""
    await slow_player.button("Replay").click()
    await expect(landmark(slow_player, "Round 2")).not_to_have_count(0)
    await slow_player.scrubber.press("Home")
    await expect(slow_player.page.locator(".past-banner")).to_be_visible()
    await expect(banner(slow_player)).to_have_count(0)
    # First comes the field, as the GM's preparation left it.
    await slow_player.scrubber.press("PageDown")
    await slow_player.until(bool)
    await slow_player.scrubber.press("PageDown")
    await expect(banner(slow_player)).to_contain_text("Round 1")
    await search_history(slow_player, "guard ready", "Guard, are you ready?")
    await slow_player.button("Clear the search").click()
    await expect(slow_player.page.locator(".mark.dashed")).to_have_count(0)
    await participants.check_page(slow_player, "a player's replay")
    await slow_player.button("Close the timeline").click()


async def find_the_turning_point(participants, gm):
    await gm.button("Replay").click()
    await search_history(gm, "guard ready", "Guard, are you ready?")
    await expect(gm.page.locator(".mark.arrow.dashed")).to_have_count(1)
    await search_history(gm, "duel", "Duel: ")
    await gm.button("Bookmarks").click()
    await gm.field("Name this moment").fill(TURNING_POINT)
    await gm.field("Share it with the table").check()
    await participants.check_page(gm, "naming the moment")
    await gm.button("Add").click()
    await expect(landmark(gm, TURNING_POINT)).to_be_visible()


async def show_it_to_the_table(participants, gm, slow_player):
    phone = await participants.on_a_phone_in_french(participants.links[WAR]["phone"])
    crowd = await participants.spectator(participants.links[WAR]["spectator"])
    await open_panel(slow_player, "Chat")
    await gm.button("Show to the table").click()
    titles = {phone: "Précédemment dans", slow_player: "Previously on", crowd: "Previously on"}
    for tab, title in titles.items():
        await expect(tab.page.get_by_role("heading", name=f"{title} {WAR}")).to_be_visible()
        await expect(tab.page.locator(".subtitle.named")).to_have_text(TURNING_POINT)
        await expect(tab.log).not_to_contain_text("Saboter le pont")
        await participants.check_page(tab, "the turning point")
    await participants.check_page(gm, "showing the table")
    await gm.button("Play").click()
    for tab in titles:
        await expect(tab.log).to_contain_text("Saboter le pont")
    await gm.button("Back to the present").click()
    for tab in titles:
        await expect(tab.page.locator(".screening-banner")).to_have_count(0)
    await close_tabs(phone, crowd)


async def read_a_recap_in_english(participants, gm):
    await gm.choose("More", "Recap of this chapter")
    await expect(gm.dialog).to_contain_text(f"Recap of “{BATTLE}”")
    await participants.check_page(gm, "a recap for everyone")
    file = await download(gm, "Download", participants.served.data.parent)
    assert file.name == f"{WAR} - {BATTLE}.html"
    reader = await participants.spectator(file.as_uri())
    story = reader.page.get_by_role("main")
    for told in (f"Bookmark: {TURNING_POINT}", "Nyx: Saboter le pont", "Round 2: report"):
        await expect(story).to_contain_text(told)
    await expect(story.locator(".plan").first.locator("circle")).to_have_count(25)
    await participants.check_page(reader, "a battle's recap")
    await close_tabs(reader)


async def fork_the_battle(participants, gm, slow_player):
    """Fork from the first orders, where this time the whole Guard charges."""
    ending = await slow_player.drawn()
    await search_history(gm, "tactics", "Round 1: tactics")
    await gm.choose("More", "Fork from here")
    await expect(gm.dialog).to_contain_text("Round 1: Orders")
    await participants.check_page(gm, "a fork")
    await gm.button("Fork").click()
    await expect(gm.dialog).to_contain_text(f"“{WAR} (what if)” is ready")
    async with gm.page.context.expect_page() as opening:
        await gm.button("Open in a new tab").click()
    fork = BrowserTab(await opening.value)
    await expect(banner(fork)).to_contain_text(re.compile("Round 1.*Waiting for (Élodie|Sam)"))
    name = fork.page.get_by_role("heading", name=f"{WAR} (what if)")
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")
    await participants.check_page(fork, "the battle, forked")
    phone = await participants.on_a_phone_in_french(await copy_the_link_of(fork, "Élodie"))
    if "Sam" in await banner(fork).inner_text():
        sam = await participants.through_slow_link(await copy_the_link_of(fork, "Sam"))
        await sam.page.get_by_role("button", name="hold").click()
        await expect(banner(fork)).to_contain_text("Waiting for Élodie")
        await close_tabs(sam)
    await phone.page.get_by_role("button", name="attaquent").tap()
    await expect(fork.log).to_contain_text("12 attacking")
    await participants.check_page(phone, "another plan")
    await slow_player.say("And in the real war?")
    await expect(slow_player.log).to_contain_text("And in the real war?")
    await expect(fork.log).not_to_contain_text("And in the real war?")
    assert (await slow_player.drawn(), fork.errors) == (ending, [])
    await close_tabs(phone)


async def restore_on_another_server(participants):
    served, folder = participants.served, participants.served.data.parent
    host = await participants.gm(f"{served.url}/#host={served.host_token}")
    await expect(host.page.locator(".world", has_text=WAR)).to_have_count(2)
    await participants.check_page(host, "a group's worlds")
    archive = await download(host, f"Export {DUNGEON}", folder)
    await close_tabs(host)

    with ServerProcess(folder / "elsewhere") as second:
        gm = await participants.gm(second.link)
        await gm.page.get_by_role("link", name="All worlds").click()
        async with gm.page.expect_file_chooser() as choosing:
            await gm.button("Restore an archive").click()
        await (await choosing.value).set_files(archive)
        await expect(gm.page.get_by_text(f"“{DUNGEON}” is restored")).to_be_visible()
        await participants.check_page(gm, "a restored world")
        await gm.page.locator(".world .enter", has_text=DUNGEON).click()
        await expect(gm.log).to_contain_text("Where were we?")
        await gm.shows(*((name, *at) for name, at in POSITIONS.items()))
        phone = await participants.on_a_phone_in_french(await copy_the_link_of(gm, "Éloi"))
        await close_the_handout(phone)
        await participants.check_page(phone, "on another server")
        await phone.button("Revoir").tap()
        await landmark(phone, dungeon.SCENE).tap()
        await expect_tokens(phone, "Maëlle")
        await close_tabs(gm, phone)
    assert "Traceback" not in second.errors.read_text()
