"""The `tabard erase` command, which erases something from a world's whole history."""

import sys
from typing import Annotated

import typer

from tabard.cli.data_folder import find_world, open_existing
from tabard.cli.options import DatabaseOption, DataOption, JsonOption, WorldArgument
from tabard.cli.output import report
from tabard.store.transfer import erasures
from tabard_protocol.api import Erasure
from tabard_protocol.validation import validate


def erase(
    world: WorldArgument,
    message: Annotated[
        str | None, typer.Option(metavar="ID", help="A message, as tabard log --jsonl names it.")
    ] = None,
    picture: Annotated[
        str | None, typer.Option(metavar="FILE", help="A picture, as tabard log --jsonl names it.")
    ] = None,
    sound: Annotated[
        str | None, typer.Option(metavar="FILE", help="A sound, as tabard log --jsonl names it.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="A person's name.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Erase a message, a picture, a sound or a name from a world and its automatic backups."""
    erasure = validate(
        Erasure, {"message": message, "picture": picture, "sound": sound, "name": name}
    )
    erasures.require_one_target(erasure)
    with open_existing(data, database) as storage:
        world = find_world(storage, world)
        if not yes:
            if not sys.stdin.isatty():
                sys.exit("tabard: An erasure cannot be undone. Add --yes to go ahead.")
            typer.confirm("This cannot be undone. Erase it?", abort=True, err=True)
        try:
            done = erasures.erase(storage, world, erasure)
        finally:
            erasures.purge_wal(storage.database)
        kept = (
            ["Its file stays, as another world or the library uses it."]
            if picture in storage.pictures or sound in storage.sounds
            else []
        )
    counts = f"Entries: {done.entries}. Messages: {done.messages}. Seats: {done.seats}."
    report(as_json, done.plain(), f"Erased. {counts}", *kept)
