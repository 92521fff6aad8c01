"""Kills a server in mid-play, a hundred times, and checks that no command is lost.

Run as `python -m scripts.simulation.killed_server`.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.support.servers.load import kill_under_load
from tests.support.servers.processes import ServerProcess


def main(
    kills: int = 100,
    seed: int = 0,
    database: Annotated[str | None, typer.Option(help="The URL of a scratch database.")] = None,
) -> None:
    with (
        TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "data"), database=database) as served,
    ):
        load = asyncio.run(kill_under_load(served, kills, seed, database))
    print(f"{kills} kills, {len(load.acks)} acknowledged commands: none lost, none doubled.")


if __name__ == "__main__":
    typer.run(main)
