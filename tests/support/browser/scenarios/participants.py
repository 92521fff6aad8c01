"""The people of the scenarios, and the devices on which they open their links."""

import os
import re
from pathlib import Path

from tests.support.browser.tab import PHONE

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
LAG_SECONDS = 0.1
"""The delay of the slow link, each way."""


class Participants:
    """Opens each person's tab on the group's server, and checks what it shows."""

    def __init__(self, served, visit, relay, links):
        self.served = served
        self.relay = relay
        self.links = links
        """The links that people keep from one session to the next, by world and by name."""
        self.visit = visit
        self._steps = 0

    async def gm(self, link=None):
        return await self.visit(link or self.served.link, **LAPTOP)

    async def on_a_phone_in_french(self, link):
        return await self.visit(link, locale="fr-FR", **PHONE)

    async def through_slow_link(self, link):
        return await self.visit(self.relay.through(link))

    async def spectator(self, link):
        return await self.visit(link)

    async def check_page(self, tab, step):
        """Hold a screen to axe-core, and keep its picture if TABARD_ALBUM names a folder."""
        self._steps += 1
        if album := os.environ.get("TABARD_ALBUM"):
            name = re.sub(r"\W+", "-", step)
            await tab.page.screenshot(path=Path(album, f"{self._steps:03}-{name}.png"))
        faults = await tab.accessibility_violations()
        assert faults == [], f"{step}: {faults}"
