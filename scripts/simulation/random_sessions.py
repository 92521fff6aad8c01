"""Plays seeded sessions on every rule system, with cut sockets, resends, stalls and restarts.

Run as `python -m scripts.simulation.random_sessions`.
"""

import asyncio
import secrets
import sys
import time
import traceback
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tabard.systems import registry
from tests.support.simulation.runner import simulate, systems_and_demos


def main(
    minutes: Annotated[float, typer.Option(help="With 0, one seed is played.")] = 5,
    seed: Annotated[int | None, typer.Option(help="The first; by default, any.")] = None,
    steps: Annotated[int, typer.Option(help="With 0, once through the rulebook.")] = 300,
    system: Annotated[str | None, typer.Option(help="By default, each installed one.")] = None,
    database: Annotated[str | None, typer.Option(help="The URL of a scratch database.")] = None,
    nodes: Annotated[int, typer.Option(help="More than one needs PostgreSQL.")] = 1,
) -> None:
    if system:
        registry.find(system)
    chosen = [(id, demo) for id, demo in systems_and_demos() if system in (None, id)]
    end, total = time.monotonic() + 60 * minutes, Counter[str]()
    done = defaultdict[str, set[str]](set)
    for number in count(secrets.randbelow(10**6) if seed is None else seed):
        for id, demo in chosen:
            total["runs"] += 1
            try:
                with TemporaryDirectory() as folder:
                    simulation = simulate(Path(folder), id, demo, number, steps, database, nodes)
                    stats = asyncio.run(simulation)
            except Exception:
                total["failures"] += 1
                traceback.print_exc()
                print(f"FAILED: --system {id} --seed {number} --steps {steps} --minutes 0")
                continue
            total.update(stats.event_counts, sent=stats.tried.total(), entries=len(stats.log))
            done[id] |= {*stats.accepted, *stats.actions}
            print(f"seed {number}, {id} ({demo}): {len(stats.log)} entries", flush=True)
        if time.monotonic() > end:
            break
    print(", ".join(f"{amount} {what}" for what, amount in total.items()))
    for id, names in done.items():
        possible = {*registry.rulebook(id).handlers, *(a.key for a in registry.find(id).actions)}
        print(f"Never accepted in {id}: {', '.join(sorted(possible - names)) or 'nothing'}")
    sys.exit(total["failures"] > 0)


if __name__ == "__main__":
    typer.run(main)
