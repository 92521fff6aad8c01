"""From the printed link to a game in progress, through a killed server, by the interface alone."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.files import saved, tower


@pytest.fixture(params=["our own map", "sampleMap.dd2vtt"])
def map_file(request):
    """Two maps of the same shape: a room from (1, 1) to (9, 9). Then their counts of walls."""
    if request.param == "our own map":
        return "tower", saved(tower()), 5
    return "sampleMap", (request.getfixturevalue("samples") / request.param).read_bytes(), 7


async def invite(gm, name, role):
    await gm.dialog.get_by_role("radio", name=role).check()
    await gm.field("Name").fill(name)
    await gm.button("Create the invitation").click()
    link = await gm.dialog.get_by_role("textbox", name=f"for {name} copied").input_value()
    await expect(gm.button("Create the invitation")).to_be_enabled()
    return link


async def test_a_gm_two_players_and_a_spectator_play_on_through_a_killed_server(
    served, visit, map_file
):
    name, content, walls = map_file
    gm = await visit(served.link)
    await gm.until(lambda drawn: len(drawn) == 9)
    await gm.drop(f"{name}.dd2vtt", content)
    await expect(gm.dialog).to_contain_text(f"{walls} walls")
    await expect(gm.dialog).to_contain_text("2 doors")
    await gm.dialog.get_by_role("button", name="Show to players").click()
    await gm.shows()

    await gm.button("Invite").click()
    await expect(gm.dialog).to_contain_text("Only this computer can open these links")
    links = [
        await invite(gm, *who)
        for who in [("Anne", "Player"), ("Éloi", "Player"), ("Fans", "Spectator")]
    ]
    await gm.button("Close").click()
    starts = {name: (x, y) for name, x, y in await gm.until(lambda drawn: len(drawn) == 2)}
    await gm.drag(starts["Anne"], (6.5, 2.5))
    await gm.drag(starts["Éloi"], (2.5, 2.5))

    anne, eloi, fans = (
        await visit(links[0]),
        await visit(links[1], locale="fr-FR"),
        await visit(links[2]),
    )
    everyone = gm, anne, eloi, fans

    async def all_show(*tokens):
        for screen in everyone:
            await screen.shows(*tokens)

    await all_show(("Anne", 6.5, 2.5), ("Éloi", 2.5, 2.5))
    await expect(eloi.page.locator("html")).to_have_attribute("lang", "fr")
    await expect(
        anne.page.get_by_role("list", name="At the table").get_by_role("listitem")
    ).to_have_count(3)
    await expect(gm.page.get_by_title("1 spectator is watching")).to_be_visible()

    # The others see the token travel, and whose hand carries it, before it is put down.
    await anne.carry((6.5, 2.5), (7.5, 6.5))
    await all_show(("Anne", 7.5, 6.5), ("Éloi", 2.5, 2.5))
    await expect(fans.page.locator(".cursor", has_text="Anne")).to_have_count(1)
    await anne.page.mouse.up()
    await eloi.drag((2.5, 2.5), (3.5, 5.5))
    await fans.drag((3.5, 5.5), (2.5, 7.5))
    await all_show(("Anne", 7.5, 6.5), ("Éloi", 3.5, 5.5))

    await anne.say("Hello <b>all</b>")
    await eloi.say("/r 4d6kh3 + 2[force] # Épée")
    await eloi.say("/w anne entre nous")
    await expect(anne.log).to_contain_text("entre nous")
    for screen in everyone:
        await expect(screen.log).to_contain_text("Hello <b>all</b>")
        await expect(
            screen.page.locator(".roll", has_text="Épée").locator(".die.dropped")
        ).to_have_count(1)
    totals = {await screen.page.locator(".total b").last.inner_text() for screen in everyone}
    assert len(totals) == 1

    served.kill()
    await expect(anne.page.get_by_role("alert")).to_contain_text("Offline")
    await expect(eloi.page.get_by_role("alert")).to_contain_text("Hors ligne")
    await anne.say("Anyone there?")
    await asyncio.to_thread(served.start)
    for screen in everyone:
        await expect(screen.log.get_by_text("Anyone there?")).to_have_count(1)
        await expect(screen.page.get_by_role("alert")).to_have_count(0)
    await eloi.drag((3.5, 5.5), (3.5, 7.5))
    await all_show(("Anne", 7.5, 6.5), ("Éloi", 3.5, 7.5))

    # A reloaded page, which keeps nothing, shows the same as one that lived through it all.
    for screen in everyone:
        lived = await screen.log.inner_text()
        await screen.page.reload()
        await screen.shows(("Anne", 7.5, 6.5), ("Éloi", 3.5, 7.5))
        assert await screen.log.inner_text() == lived
        assert ("entre nous" in lived) == (screen in (anne, eloi))
        assert "join=" not in screen.page.url
