"""Tests the page under its policy, with awkward text, and behind a proxy that hides its address."""

import re

import pytest
from playwright.async_api import expect

from tabard_protocol import Client
from tests.access.hostile_text import HOSTILE_TEXT, fill_with_hostile_text
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.tcp_relay import TcpRelay

INJECTED = "marquee, [onerror], img[src=x], body script, [href^='javascript:'], [src^='data:text']"


async def test_awkward_text_is_shown_as_it_was_typed_and_becomes_no_element(served, visit):
    link = served.new_world()
    async with Client(link["url"]) as bot:
        made = await fill_with_hostile_text(
            bot, served.url, served.host_token, link["token"], link["world"]
        )

    async def check(screen, within="body"):
        await expect(screen.page.locator(within)).to_contain_text(HOSTILE_TEXT)
        await expect(screen.page.locator(INJECTED)).to_have_count(0)

    gm = await visit(link["url"])
    await check(gm, "[role=log]")
    assert HOSTILE_TEXT in await gm.page.title()
    for tab in await gm.page.locator(".sidebar > .tabs").get_by_role("button").all():
        await tab.click()
        await check(gm)
    await gm.button("Journal").click()
    for entry in await gm.page.locator(".journal .entry").all():
        await entry.click()
        await check(gm)
    await expect(gm.page.locator(".prose")).to_contain_text("<script>alert(1)</script>")
    await check(gm)
    await gm.page.close()

    watching = made["spectator"]["url"]
    for url in (f"{served.url}/#host={served.host_token}", f"{watching}&view=broadcast"):
        screen = await visit(url)
        await check(screen)
        await screen.page.close()


async def test_the_policy_stops_a_script_that_got_into_the_page_and_shows_a_picture(
    served, visit, gm_bot
):
    screen = await visit(gm_bot.anne["url"])
    await screen.until(bool)
    stopped = await screen.page.evaluate(
        """() => new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI));
            const script = document.createElement("script");
            script.textContent = "dispatchEvent(new Event('securitypolicyviolation'))";
            document.body.append(script);
        })"""
    )
    assert stopped == "inline"
    name = served.call(gm_bot.link["token"], "POST", "pictures", content=picture())["picture"]
    await screen.page.goto(f"{served.url}/pictures/{name}")
    await expect(screen.page.locator("img")).to_have_js_property("naturalWidth", 40)
    assert await screen.page.evaluate("origin") == "null"
    screen.errors[:] = [fault for fault in screen.errors if "Content Security Policy" not in fault]


class Rewriting(TcpRelay):
    """Like nginx with a bare `proxy_pass`: the server hears its own address in `Host`."""

    cookies = True

    async def _forward(self, reader, writer):
        read = reader.read

        async def rewritten(size):
            data = re.sub(
                rb"\nHost: .*\r", b"\nHost: 127.0.0.1:%d\r" % self._port, await read(size)
            )
            return data if self.cookies else re.sub(rb"\nCookie: .*\r", b"", data)

        reader.read = rewritten
        await super()._forward(reader, writer)


@pytest.mark.rule(33)
async def test_a_proxy_that_rewrites_the_host_works_or_the_page_says_what_to_do(
    served, visit, gm_bot
):
    async with Rewriting(served.port) as proxy:
        anne = await visit(proxy.through(gm_bot.anne["url"]), locale="fr-FR")
        await anne.until(bool)
        proxy.cookies = False
        await anne.page.reload()
        await expect(anne.page.get_by_role("heading")).to_have_text(
            "Le serveur refuse cette adresse"
        )
        await expect(anne.page.locator("main")).to_contain_text(
            f":{proxy.port} » comme son adresse"
        )
        await expect(anne.page.locator("main")).to_contain_text("--public-url")
        await anne.page.close()
