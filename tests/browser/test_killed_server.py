"""Tests that a game in progress goes on through a killed server."""

import asyncio

from playwright.async_api import expect


async def test_a_gm_two_players_and_a_spectator_play_on_through_a_killed_server(
    served, gm_bot, visit
):
    invited = served.invite(gm_bot.link, "player", "Éloi")
    heroes = [
        {"id": gm_bot.hero, "name": "Anne"},
        {"id": gm_bot.orc, "name": "Éloi", "owner": invited["seat"]},
    ]
    await gm_bot.command("tokens.update", {"updates": heroes})
    everyone = _, anne, eloi, fans = (
        await visit(gm_bot.link["url"]),
        await visit(gm_bot.anne["url"]),
        await visit(invited["url"], locale="fr-FR"),
        await visit(served.invite(gm_bot.link, "spectator", "Fans")["url"]),
    )

    async def all_show(*tokens):
        for screen in everyone:
            await screen.shows(*tokens)

    await all_show(("Anne", 2.5, 2.5), ("Éloi", 5.5, 5.5))
    await expect(eloi.page.locator("html")).to_have_attribute("lang", "fr")

    # The others see the token travel, and whose hand carries it, before it is put down.
    await anne.start_drag((2.5, 2.5), (7.5, 6.5))
    await all_show(("Anne", 7.5, 6.5), ("Éloi", 5.5, 5.5))
    await expect(fans.page.locator(".cursor", has_text="Anne")).to_have_count(1)
    await anne.page.mouse.up()
    await eloi.drag((5.5, 5.5), (3.5, 5.5))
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
