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


async def play(party):
    gm, phone = await restart(party)
    await replay_the_dungeon_as_its_gm(party, gm)
    await replay_the_dungeon_on_a_phone(party, phone)
    await read_a_recap_in_french(party, phone)
    await close_tabs(gm, phone)
    await replay_the_dogfight(party)

    links = party.links[WAR]
    gm, far = await party.gm(links["gm"]), await party.through_slow_link(links["far"])
    await replay_the_battle_from_afar(party, far)
    await find_the_turning_point(party, gm)
    await show_it_to_the_table(party, gm, far)
    await read_a_recap_in_english(party, gm)
    await fork_the_battle(party, gm, far)
    await close_tabs(gm, far)
    await restore_on_another_server(party)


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
    await tab.page.locator(".annals .entry", has_text=entry).last.click()
    await expect(tab.page.locator(".annals [aria-current=true]")).to_contain_text(entry)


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


async def restart(party):
    """Restart the server. One page stays open through it; the other comes by last week's link."""
    phone = await party.on_a_phone_in_french(party.links[DUNGEON]["phone"])
    await close_the_handout(phone)
    party.served.kill()
    await expect(phone.page.get_by_role("alert")).to_contain_text("Hors ligne")
    await party.look(phone, "the server is down")
    party.served.start()
    gm = await party.gm(party.links[DUNGEON]["gm"])
    await gm.shows(*((name, *at) for name, at in POSITIONS.items()))
    await gm.say("Where were we?")
    await expect(phone.log).to_contain_text("Where were we?")
    await expect(phone.page.get_by_role("alert")).to_have_count(0)
    return gm, phone


async def replay_the_dungeon_as_its_gm(party, gm):
    await gm.button("Replay").click()
    await expect(gm.field("Chapter").locator(":checked")).to_have_text(dungeon.CHAPTER)
    await search_history(gm, "stairs", "The stairs end in the dark.")
    await gm.until(lambda drawn: ("Maëlle", *dungeon.START) in drawn)
    await expect_tokens(gm, *POSITIONS)
    await party.look(gm, "the GM's replay")
    await gm.field("Through whose eyes").select_option(label="Seen by Éloi")
    await expect_tokens(gm, "Maëlle")
    await party.look(gm, "through a player's eyes")
    await gm.button("Play").click()
    await gm.until(lambda drawn: (KING, *POSITIONS[KING]) in drawn)
    await gm.button("Back to the present").click()
    await expect_tokens(gm, *POSITIONS)


async def replay_the_dungeon_on_a_phone(party, phone):
    await phone.button("Revoir").tap()
    await landmark(phone, dungeon.SCENE).tap()
    await expect_tokens(phone, "Maëlle")
    await phone.button("Avancer d’un pas").tap()
    await expect(phone.page.locator(".subtitle")).to_contain_text("The stairs end in the dark.")
    await party.look(phone, "a replay on a phone")
    for ghoul in GHOULS:
        assert ghoul not in await phone.page.content()
    await landmark(phone, "Round 3").tap()
    await expect_tokens(phone, *POSITIONS)
    await party.look(phone, "the third round, again")
    await phone.field("Vitesse").select_option(label="8×")
    await phone.button("Lecture").tap()
    await expect(phone.page.locator(".subtitle")).to_contain_text("Where were we?")
    await expect(phone.button("Lecture")).to_be_visible()


async def read_a_recap_in_french(party, phone):
    await phone.button("Compte rendu de ce chapitre").tap()
    await party.look(phone, "asking for a recap")
    file = await download(phone, "Télécharger", party.served.data.parent)
    reader = await party.on_a_phone_in_french(file.as_uri())
    story = reader.page.get_by_role("main")
    await expect(reader.page.locator("h1")).to_have_text(f"Chapitre 2 · {dungeon.CHAPTER}")
    await expect(story.get_by_text("Maëlle attaque Ghoul King")).to_have_count(3)
    await expect(story.get_by_role("img", name="Positions au début").first).to_be_visible()
    await expect(story).to_contain_text(re.compile("Après la rencontre.*Come at midnight", re.S))
    await expect(story).not_to_contain_text("trap")
    assert await reader.page.evaluate("document.documentElement.scrollWidth") == 390
    await party.look(reader, "a recap on a phone")
    await close_tabs(reader)


async def replay_the_dogfight(party):
    gm = await party.gm(party.links[DOGFIGHT]["gm"])
    await gm.button("Replay").click()
    await search_history(gm, "fires homing", "Kestrel fires at Black Tithe")
    await expect(banner(gm)).to_contain_text("Round 1")
    await party.look(gm, "the missile, again")
    await close_tabs(gm)

    phone = await party.on_a_phone_in_french(party.links[DOGFIGHT]["phone"])
    await phone.button("Revoir").tap()
    await landmark(phone, "Round 1").first.tap()
    await expect(banner(phone)).to_contain_text("Round 1")
    await phone.button("Avancer d’un pas").tap()
    await party.look(phone, "the dogfight, again")
    await expect(prompt_form(phone)).to_have_count(0)
    await close_tabs(phone)


async def replay_the_battle_from_afar(party, far):
    """Replay by the keyboard, and without the order that the enemy drafted in secret."""
    await far.button("Replay").click()
    await expect(landmark(far, "Round 2")).not_to_have_count(0)
    await far.scrubber.press("Home")
    await expect(far.page.locator(".ribbon")).to_be_visible()
    await expect(banner(far)).to_have_count(0)
    # First comes the field, as the GM's preparation left it.
    await far.scrubber.press("PageDown")
    await far.until(bool)
    await far.scrubber.press("PageDown")
    await expect(banner(far)).to_contain_text("Round 1")
    await search_history(far, "guard ready", "Guard, are you ready?")
    await far.button("Clear the search").click()
    await expect(far.page.locator(".mark.dashed")).to_have_count(0)
    await party.look(far, "a player's replay")
    await far.button("Close the timeline").click()


async def find_the_turning_point(party, gm):
    await gm.button("Replay").click()
    await search_history(gm, "guard ready", "Guard, are you ready?")
    await expect(gm.page.locator(".mark.arrow.dashed")).to_have_count(1)
    await search_history(gm, "duel", "Duel: ")
    await gm.button("Bookmarks").click()
    await gm.field("Name this moment").fill(TURNING_POINT)
    await gm.field("Share it with the table").check()
    await party.look(gm, "naming the moment")
    await gm.button("Add").click()
    await expect(landmark(gm, TURNING_POINT)).to_be_visible()


async def show_it_to_the_table(party, gm, far):
    phone = await party.on_a_phone_in_french(party.links[WAR]["phone"])
    crowd = await party.spectator(party.links[WAR]["spectator"])
    await open_panel(far, "Chat")
    await gm.button("Show to the table").click()
    titles = {phone: "Précédemment dans", far: "Previously on", crowd: "Previously on"}
    for tab, title in titles.items():
        await expect(tab.page.get_by_role("heading", name=f"{title} {WAR}")).to_be_visible()
        await expect(tab.page.locator(".subtitle.named")).to_have_text(TURNING_POINT)
        await expect(tab.log).not_to_contain_text("Saboter le pont")
        await party.look(tab, "the turning point")
    await party.look(gm, "showing the table")
    await gm.button("Play").click()
    for tab in titles:
        await expect(tab.log).to_contain_text("Saboter le pont")
    await gm.button("Back to the present").click()
    for tab in titles:
        await expect(tab.page.locator(".marquee")).to_have_count(0)
    await close_tabs(phone, crowd)


async def read_a_recap_in_english(party, gm):
    await gm.choose("More", "Recap of this chapter")
    await expect(gm.dialog).to_contain_text(f"Recap of “{BATTLE}”")
    await party.look(gm, "a recap for everyone")
    file = await download(gm, "Download", party.served.data.parent)
    assert file.name == f"{WAR} - {BATTLE}.html"
    reader = await party.spectator(file.as_uri())
    story = reader.page.get_by_role("main")
    for told in (f"Bookmark: {TURNING_POINT}", "Nyx: Saboter le pont", "Round 2: report"):
        await expect(story).to_contain_text(told)
    await expect(story.locator(".plan").first.locator("circle")).to_have_count(25)
    await party.look(reader, "a battle's recap")
    await close_tabs(reader)


async def fork_the_battle(party, gm, far):
    """Fork from the first orders, where this time the whole Guard charges."""
    ending = await far.drawn()
    await search_history(gm, "tactics", "Round 1: tactics")
    await gm.choose("More", "Fork from here")
    await expect(gm.dialog).to_contain_text("Round 1: Orders")
    await party.look(gm, "a fork")
    await gm.button("Fork").click()
    await expect(gm.dialog).to_contain_text(f"“{WAR} (what if)” is ready")
    async with gm.page.context.expect_page() as opening:
        await gm.button("Open in a new tab").click()
    fork = BrowserTab(await opening.value)
    await expect(banner(fork)).to_contain_text(re.compile("Round 1.*Waiting for (Élodie|Sam)"))
    name = fork.page.get_by_role("heading", name=f"{WAR} (what if)")
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")
    await party.look(fork, "the battle, forked")
    phone = await party.on_a_phone_in_french(await copy_the_link_of(fork, "Élodie"))
    if "Sam" in await banner(fork).inner_text():
        sam = await party.through_slow_link(await copy_the_link_of(fork, "Sam"))
        await sam.page.get_by_role("button", name="hold").click()
        await expect(banner(fork)).to_contain_text("Waiting for Élodie")
        await close_tabs(sam)
    await phone.page.get_by_role("button", name="attaquent").tap()
    await expect(fork.log).to_contain_text("12 attacking")
    await party.look(phone, "another plan")
    await far.say("And in the real war?")
    await expect(far.log).to_contain_text("And in the real war?")
    await expect(fork.log).not_to_contain_text("And in the real war?")
    assert (await far.drawn(), fork.faults) == (ending, [])
    await close_tabs(phone)


async def restore_on_another_server(party):
    served, folder = party.served, party.served.data.parent
    host = await party.gm(f"{served.url}/#host={served.host_token}")
    await expect(host.page.locator(".world", has_text=WAR)).to_have_count(2)
    await party.look(host, "a group's worlds")
    archive = await download(host, f"Export {DUNGEON}", folder)
    await close_tabs(host)

    with ServerProcess(folder / "elsewhere") as second:
        gm = await party.gm(second.link)
        await gm.page.get_by_role("link", name="All worlds").click()
        async with gm.page.expect_file_chooser() as choosing:
            await gm.button("Restore an archive").click()
        await (await choosing.value).set_files(archive)
        await expect(gm.page.get_by_text(f"“{DUNGEON}” is restored")).to_be_visible()
        await party.look(gm, "a restored world")
        await gm.page.locator(".world .enter", has_text=DUNGEON).click()
        await expect(gm.log).to_contain_text("Where were we?")
        await gm.shows(*((name, *at) for name, at in POSITIONS.items()))
        phone = await party.on_a_phone_in_french(await copy_the_link_of(gm, "Éloi"))
        await close_the_handout(phone)
        await party.look(phone, "on another server")
        await phone.button("Revoir").tap()
        await landmark(phone, dungeon.SCENE).tap()
        await expect_tokens(phone, "Maëlle")
        await close_tabs(gm, phone)
    assert "Traceback" not in second.errors.read_text()
