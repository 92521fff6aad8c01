"""The `tabard recap` command, which writes a chapter as a story."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tabard import recaps
from tabard.cli.data_folder import find_seat, load_replica, open_existing, refuse_own_database
from tabard.cli.options import (
    AS_HELP,
    DatabaseOption,
    DataOption,
    JsonOption,
    LanguageOption,
    WorldArgument,
    system_language,
)
from tabard.cli.output import report, write_stdout
from tabard.engine.seats import EVERYONE_SEAT


def recap(
    world: WorldArgument,
    chapter: Annotated[
        int | None, typer.Option(metavar="N", help="Its number.", show_default="the last")
    ] = None,
    seat: Annotated[str, typer.Option("--as", metavar="SEAT", help=AS_HELP)] = EVERYONE_SEAT.id,
    format: Annotated[recaps.RecapFormat, typer.Option(help="Markdown, or a web page.")] = "md",
    language: LanguageOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a chapter as a story."""
    if output:
        refuse_own_database(output, data, "recap")
    options = recaps.RecapOptions(chapter, format, language or system_language())
    with open_existing(data, database) as storage:
        replica = load_replica(storage, world)
        with storage.database.reading() as session:
            reader = replica.history_reader(session, find_seat(replica, seat))
            built = recaps.build_recap(reader, replica.roster.name, options, storage.pictures.path)
    if output:
        output.write_bytes(built.text.encode())
        report(as_json, {"file": str(output)}, f"Wrote {output}.")
    else:
        write_stdout([f"{json.dumps(built._asdict())}\n" if as_json else built.text])
