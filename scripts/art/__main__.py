"""Draw the demos' art: all of it, or the pictures that are named. `tokens` names every token."""

import io
import sys
from pathlib import Path

from PIL import Image

from scripts.art import tokens
from scripts.art.maps import alien_plain, chapel, crypt, roadside, space, spaceport, station
from scripts.art.painting.lighting import render_lit
from scripts.art.painting.wall_plan import universal_vtt

PACKAGE = Path(__file__).parents[2] / "server" / "tabard"
WALLED_MAPS = {"chapel": (chapel, 690_000), "crypt": (crypt, 390_000)}
OPEN_MAPS = {
    "etoiles/field": (alien_plain.picture, 500_000),
    "starwars/space": (space.picture, 400_000),
    "polaris/station": (station.picture, 300_000),
    "systotem/roadside": (roadside.picture, 300_000),
    "empire/spaceport": (spaceport.picture, 300_000),
}
OPEN_MAP_SIZE = (2400, 1600)
MAX_TOKEN_BYTES = 19_000


def destination(name: str) -> Path:
    """Return a picture's path: in a rule system for `system/picture`, else in the demo world."""
    system, _, picture = name.rpartition("/")
    owner = PACKAGE / "systems" / system if system else PACKAGE / "demo"
    return owner / "art" / f"{picture}.webp"


def save(picture: Image.Image, name: str, max_bytes: int) -> None:
    """Write the best WebP that fits in `budget` bytes."""
    path = destination(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    for quality in range(92, 40, -2):
        encoded = io.BytesIO()
        picture.save(encoded, "WEBP", quality=quality)
        if encoded.tell() <= max_bytes:
            path.write_bytes(encoded.getvalue())
            print(f"{name}.webp: {encoded.tell() // 1000} kB at quality {quality}")
            return
    sys.exit(f"{name}.webp does not fit in {max_bytes} bytes")


def pictures_named(words: list[str]) -> set[str]:
    pictures = [*WALLED_MAPS, *OPEN_MAPS, *tokens.BACKDROPS]
    known = {destination(name).stem: [name] for name in pictures}
    known["tokens"] = list(tokens.BACKDROPS)
    if not set(words) <= set(known):
        sys.exit(f"usage: python -m scripts.art [{' | '.join(known)}]...")
    return {name for word in words or known for name in known[word]}


def main() -> None:
    wanted = pictures_named(sys.argv[1:])
    for name, (scene, max_bytes) in WALLED_MAPS.items():
        if name in wanted:
            canvas = scene.draw()
            save(render_lit(canvas, scene.SKY, scene.SUN), name, max_bytes)
            destination(name).with_suffix(".json").write_text(universal_vtt(scene.PLAN, canvas))
    for name, (draw, max_bytes) in OPEN_MAPS.items():
        if name in wanted:
            save(draw().resize(OPEN_MAP_SIZE, Image.Resampling.LANCZOS), name, max_bytes)
    if emblems := [name for name in tokens.BACKDROPS if name in wanted]:
        for name, picture in tokens.draw(emblems).items():
            save(picture, name, MAX_TOKEN_BYTES)


if __name__ == "__main__":
    main()
