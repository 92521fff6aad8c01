"""Tests that music plays in step in every browser."""

import asyncio

from playwright.async_api import expect

from tabard_protocol import Client
from tests.support.browser.tab import BROWSER_TIMEOUT_SECONDS
from tests.support.samples.sounds import tone

SMALL = {"viewport": {"width": 800, "height": 560}}
AN_HOUR_FAST = """
    const Real = Date;
    globalThis.Date = class extends Real {
        constructor(...given) { super(...(given.length ? given : [Date.now()])); }
        static now() { return Real.now() + 3_600_000; }
    };
"""
# Chromium takes whatever Playwright does in a page for a person's gesture.
NO_AUTOPLAY = """
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException("", "NotAllowedError"));
    addEventListener("click", () => (HTMLMediaElement.prototype.play = play), true);
"""
BEGINNINGS = """[...document.querySelectorAll("audio")]
    .filter((audio) => !audio.paused && !audio.seeking && audio.played.length)
    .map((audio) => (performance.timeOrigin + performance.now()) / 1000 - audio.currentTime)"""


async def in_step(screen, sound, behind=0):
    """Until what it plays is within a tenth of a second of its due point, by the real clock."""
    due = sound["since"] / 1000 - sound["offset"] + behind
    for _ in range(BROWSER_TIMEOUT_SECONDS * 10):
        gaps = [began - due for began in await screen.page.evaluate(BEGINNINGS)]
        if len(gaps) == 1 and abs(gaps[0]) < 0.1:
            return
        await asyncio.sleep(0.1)
    raise AssertionError(f"It is off by {gaps} seconds")


async def arrive(visit, link, script, **options):
    screen = await visit("about:blank", **SMALL | options)
    await screen.page.add_init_script(script)
    await screen.page.goto(link["url"])
    return screen


async def test_music_is_in_step_on_a_wrong_clock_for_a_latecomer_and_behind_a_delay(served, visit):
    link = served.new_world()
    async with Client(link["url"]) as bot:

        def music():
            return next(sound for sound in bot.view["sounds"].values() if not sound["effect"])

        gm = await arrive(visit, link, AN_HOUR_FAST)
        await gm.button("Music and sounds").click()
        await gm.drop("notes.mp3", b"Not a sound")
        await expect(gm.toasts).to_contain_text("This is not an MP3")
        await gm.drop("Dark_forest.wav", tone(300))
        await gm.button("Play Dark forest").click()
        await gm.field("Position in Dark forest").fill("100")
        await bot.until(lambda: music()["offset"] == 100)
        await in_step(gm, music())
        assert await gm.accessibility_violations() == []

        invited = served.invite(link, "player", "Anne")
        anne = await arrive(visit, invited, NO_AUTOPLAY, locale="fr-FR")
        await anne.button("Activer le son").click()
        await in_step(anne, music())
        await expect(anne.button("Activer le son")).to_be_hidden()
        audio = anne.page.locator("audio")
        await audio.evaluate("(audio) => { audio.currentTime -= 20 }")
        await in_step(anne, music())

        await anne.button("Musique et sons").click()
        await anne.page.get_by_role("slider", name="Mon volume").fill("0.5")
        await gm.field("Volume of Dark forest").fill("1")
        await expect(audio).to_have_js_property("volume", 0.25)
        await anne.button("Couper le son pour moi").click()
        await expect(audio).to_have_count(0)
        await anne.button("Couper le son pour moi").click()

        await gm.button("Pause Dark forest").click()
        await expect(audio).to_have_count(0)
        await gm.drop("Thunder.wav", tone(2, pitch=110))
        await anne.page.evaluate(
            """addEventListener("ended", ({ target: { played } }) => {
                document.body.dataset.heard = Math.round(played.end(0) - played.start(0));
            }, true)"""
        )
        await gm.button("Play Thunder").click()
        await expect(anne.page.locator("body")).to_have_attribute("data-heard", "2")
        await gm.button("Play Dark forest").click()
        await bot.until(lambda: music()["state"] == "playing")
        await in_step(anne, music())
        await anne.page.close()

        delayed = {"role": "spectator", "watch": {"delay": 2}}
        crowd = await arrive(visit, served.call(link["token"], "POST", "seats", json=delayed), "")
        await in_step(crowd, music(), behind=2)
