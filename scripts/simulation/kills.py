"""A server that is killed in mid-play, a hundred times.

Run as `python -m scripts.simulation.kills`.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.support.crowds import killed_table
from tests.support.processes import Served


def main(
    kills: int = 100,
    seed: int = 0,
    database: Annotated[str | None, typer.Option(help="The URL of a scratch database.")] = None,
) -> None:
    with TemporaryDirectory() as folder, Served(Path(folder, "data"), database=database) as served:
        table = asyncio.run(killed_table(served, kills, seed, database))
    print(f"{kills} kills, {len(table.acks)} acknowledged commands: none lost, none doubled.")


if __name__ == "__main__":
    typer.run(main)
