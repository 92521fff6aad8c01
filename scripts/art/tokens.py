"""Token pictures: each SVG in `emblems/`, embossed on a coloured backdrop by Chromium."""

import io
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

SIZE = 256
EMBLEMS = Path(__file__).parent / "emblems"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

Backdrop = tuple[str, str, float]  # at the centre, at the rim, and how strongly the rays show

LEAGUE: Backdrop = ("#4f9cf0", "#0e2a70", 0.04)
LEAGUE_HERO: Backdrop = ("#a4e0ff", "#1a48b0", 0.14)
HOST: Backdrop = ("#d8483a", "#3c0810", 0.03)
HOST_HERO: Backdrop = ("#ff9c54", "#860f22", 0.12)
# No rays behind a ship, since they would turn with it.
FRIENDLY_SPACE: Backdrop = ("#24406c", "#060a18", 0)
HOSTILE_SPACE: Backdrop = ("#5c2432", "#10060c", 0)

# An emblem's name is its path in `emblems/`.
BACKDROPS: dict[str, Backdrop] = {
    "knight": ("#6db8ff", "#173f9e", 0.12),
    "ranger": ("#e6f08a", "#2f8a3c", 0.12),
    "mage": ("#f0a6ff", "#5a22b0", 0.12),
    "cleric": ("#ff9a5a", "#ac1f33", 0.12),
    "skeleton": ("#5d5670", "#100d16", 0.03),
    "wolf": ("#b02a2c", "#1a080d", 0.03),
    "wraith": ("#25857f", "#05121c", 0.03),
    "spider": ("#c2cc52", "#2a3612", 0.03),
    "etoiles/troopers": LEAGUE,
    "etoiles/gunners": LEAGUE,
    "etoiles/skimmers": LEAGUE,
    "etoiles/walkers": LEAGUE,
    "etoiles/marshal": LEAGUE_HERO,
    "etoiles/mentalist": LEAGUE_HERO,
    "etoiles/scout": LEAGUE_HERO,
    "etoiles/ghouls": HOST,
    "etoiles/raiders": HOST,
    "etoiles/drones": HOST,
    "etoiles/golems": HOST,
    "etoiles/technomage": HOST_HERO,
    "etoiles/champion": HOST_HERO,
    "starwars/fighter": FRIENDLY_SPACE,
    "starwars/freighter": FRIENDLY_SPACE,
    "starwars/interceptor": HOSTILE_SPACE,
    "starwars/gunship": HOSTILE_SPACE,
    "starwars/pilot": ("#7cc0f0", "#16346c", 0.1),
    "starwars/smuggler": ("#ffd688", "#9a4a1c", 0.1),
    "starwars/mystic": ("#3c8c8c", "#081c2c", 0.06),
    "starwars/soldier": ("#d0484a", "#300a14", 0.06),
    "polaris/hacker": ("#58e0d0", "#0a4460", 0.1),
    "polaris/diver": ("#48b4f0", "#082c68", 0.1),
    "polaris/guard": ("#d0484a", "#300a14", 0.04),
    "polaris/computer": ("#1c8c90", "#04182c", 0.04),
    "polaris/lock": ("#4c6c9c", "#0a1428", 0.04),
    "polaris/siren": ("#4a3c9c", "#0a0a24", 0.04),
    "polaris/proteus": ("#6c38a0", "#10062c", 0.03),
    "polaris/kraken": ("#14788c", "#03101e", 0.03),
    "systotem/tracker": ("#78dcd0", "#125868", 0.12),
    "systotem/medic": ("#ffb070", "#a82c34", 0.12),
    "systotem/biker": ("#e8783c", "#4c1014", 0.04),
    "systotem/foreman": ("#8c6ca4", "#20142c", 0.04),
    "empire/mechanic": ("#78d0f0", "#144878", 0.12),
    "empire/envoy": ("#ffb8c8", "#8c2458", 0.12),
    "empire/veteran": ("#f0d078", "#7c4418", 0.12),
    "empire/customs": ("#d0484a", "#300a14", 0.04),
}

PAGE = """<body style="margin:0"><svg width="256" height="256" viewBox="-128 -128 256 256">
<radialGradient id="backdrop" cy=".45" r=".6">
  <stop stop-color="{centre}"/><stop offset="1" stop-color="{rim}"/>
</radialGradient>
<filter id="emboss" color-interpolation-filters="sRGB">
  <feOffset in="SourceAlpha" dx="4" dy="5"/><feGaussianBlur stdDeviation="2" result="shifted"/>
  <feFlood flood-color="#fff" flood-opacity=".22"/>
  <feComposite in2="shifted" operator="out"/>
  <feComposite in2="SourceGraphic" operator="atop"/>
  <feDropShadow dx="2" dy="5" stdDeviation="5" flood-opacity=".55"/>
</filter>
<rect x="-128" y="-128" width="256" height="256" fill="url(#backdrop)"/>
<circle r="100" fill="none" stroke="#fff" stroke-opacity="{rays}" stroke-width="200"
  pathLength="32" stroke-dasharray="1"/>
<g filter="url(#emboss)"><g transform="translate(-128 -128)">{emblem}</g></g>
</svg>"""


def draw(names: Iterable[str]) -> dict[str, Image.Image]:
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        sys.exit(f"Drawing the tokens needs one of these on the PATH: {', '.join(BROWSERS)}")
    pictures = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=OFFLINE)
        page = browser.new_page(viewport={"width": SIZE, "height": SIZE}, device_scale_factor=2)
        for name in names:
            centre, rim, rays = BACKDROPS[name]
            # The shared paints come last, so that an emblem's own of the same name wins.
            emblem = (EMBLEMS / f"{name}.svg").read_text() + (EMBLEMS / "paints.svg").read_text()
            page.set_content(PAGE.format(centre=centre, rim=rim, rays=rays, emblem=emblem))
            shot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            pictures[name] = shot.resize((SIZE, SIZE), Image.Resampling.LANCZOS)
        browser.close()
    return pictures
