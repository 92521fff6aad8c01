"""What a player's browser downloads, and how soon it shows the map."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from scripts.benchmarks.comparison.measured_play import Figures
from scripts.benchmarks.comparison.processes import TABARD_SERVER, run_server
from scripts.benchmarks.executables import CHROMIUM, CHROMIUM_FLAGS
from tabard.demo.builder import create_demo
from tabard.store import seats
from tabard.store.storage import Storage
from tabard_protocol.links import invitation_link

_SLOW = {"offline": False, "latency": 50, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
"""Chromium's network conditions for a link of 10 Mbit/s."""
_PICTURED = "() => document.querySelector('canvas')?.pictured?.() && performance.now()"
_FETCHED = """() => [...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].map((entry) => [entry.name, entry.transferSize])"""


def measure() -> Figures:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        with Storage(Path(name)) as storage:
            world = create_demo(storage, "en")
            with storage.database.writing() as session:
                seat = next(
                    seat for seat in seats.list_seats(session, world) if seat.role == "player"
                )
                token = seats.add_link(session, world, seat.id)
        with run_server(TABARD_SERVER, Path(name), []) as server:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
            link = invitation_link(server.url, token)
            near, fetched = _open(browser, link, slow=False)
            far, _ = _open(browser, link, slow=True)
            browser.close()
    art = sum(size for url, size in fetched if "/pictures/" in url or "/art/" in url)
    return {
        "KB of client": (sum(size for _, size in fetched) - art) / 1000,
        "KB of pictures": art / 1000,
        "first picture, ms": near,
        "first picture at 10 Mbit/s, ms": far,
    }


def _open(browser: Browser, link: str, *, slow: bool) -> tuple[float, list[tuple[str, int]]]:
    """Open the link with an empty cache. Return when the map showed, and each download's size."""
    with browser.new_context(viewport={"width": 1440, "height": 860}, bypass_csp=True) as context:
        page = context.new_page()
        if slow:
            context.new_cdp_session(page).send("Network.emulateNetworkConditions", _SLOW)
        page.goto(link, wait_until="commit")
        return page.wait_for_function(_PICTURED).json_value(), page.evaluate(_FETCHED)
