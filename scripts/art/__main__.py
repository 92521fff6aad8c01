"""Draw the demo's art: all of it, or those of `chapel`, `crypt` and `tokens` that are named."""

import io
import sys
from pathlib import Path

from PIL import Image

from . import chapel, crypt, tokens
from .lighting import expose
from .plan import universal_vtt

OUTPUT = Path(__file__).parents[2] / "server" / "tabard" / "demo" / "art"
MAPS = {"chapel": (chapel, 690_000), "crypt": (crypt, 390_000)}
TOKEN_BYTES = 19_000


def save(picture: Image.Image, name: str, budget: int) -> None:
    """Write the best WebP that fits in `budget` bytes."""
    for quality in range(92, 40, -2):
        encoded = io.BytesIO()
        picture.save(encoded, "WEBP", quality=quality)
        if encoded.tell() <= budget:
            (OUTPUT / f"{name}.webp").write_bytes(encoded.getvalue())
            print(f"{name}.webp: {encoded.tell() // 1000} kB at quality {quality}")
            return
    sys.exit(f"{name}.webp does not fit in {budget} bytes")


def main() -> None:
    known = [*MAPS, "tokens"]
    wanted = sys.argv[1:] or known
    if not set(wanted) <= set(known):
        sys.exit(f"usage: python -m scripts.art [{' | '.join(known)}]...")
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for name, (scene, budget) in MAPS.items():
        if name in wanted:
            canvas = scene.draw()
            save(expose(canvas, scene.SKY, scene.SUN), name, budget)
            (OUTPUT / f"{name}.json").write_text(universal_vtt(scene.PLAN, canvas))
    if "tokens" in wanted:
        for name, picture in tokens.draw().items():
            save(picture, name, TOKEN_BYTES)


if __name__ == "__main__":
    main()
