"""Measures masked art: `python -m scripts.benchmarks.masked_art [walk] [browser] [crowd]`.

A player's token goes from room to room of a dungeon, so that every move shows new ground. `browser`
needs Chromium, and `crowd` needs nginx for its last row.
"""

import asyncio
import os
import sys

from scripts.benchmarks.comparison.processes import LOAD_CORE
from scripts.benchmarks.masked_art.browser import measure_browser
from scripts.benchmarks.masked_art.tile_fetching import measure_crowd, measure_walk


def main() -> None:
    parts = {"walk": measure_walk, "browser": measure_browser, "crowd": measure_crowd}
    for name in sys.argv[1:] or parts:
        os.sched_setaffinity(0, {LOAD_CORE})
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
