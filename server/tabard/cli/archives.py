"""The commands that copy a world, to a file or from one, and that check it."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tabard.cli.data_folder import find_world, open_existing, open_storage, refuse_own_database
from tabard.cli.options import DatabaseOption, DataOption, JsonOption, WorldArgument
from tabard.cli.output import open_output, progress_bar, report
from tabard.store import log_verification
from tabard.store.transfer import archives, forks
from tabard_protocol.api import WorldChange
from tabard_protocol.validation import validate


def export(
    world: WorldArgument,
    file: Annotated[Path, typer.Argument(help="Where to write it, such as campaign.tabard.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Save a world's whole history and its pictures in one file. Play may go on meanwhile."""
    refuse_own_database(file, data, "archive")
    with open_existing(data, database) as storage:
        world = find_world(storage, world)
        with open_output(file) as partial, progress_bar("Exporting") as progress:
            manifest = archives.export(storage, world, partial, progress)
    for kind, names in (("picture", manifest.lost_pictures), ("sound", manifest.lost_sounds)):
        for name in names:
            warning = f"Warning: the {kind} {name} is missing or damaged, and was left out."
            typer.echo(warning, err=True)
    lost = {"lost_pictures": manifest.lost_pictures, "lost_sounds": manifest.lost_sounds}
    value = {"world": world, "entries": manifest.head, **lost}
    summary = f"Exported “{manifest.name}” to {typer.format_filename(file)}."
    report(as_json, value, f"{summary} Entries: {manifest.head:,}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file made by tabard export, or in the lobby.")],
    name: Annotated[
        str | None, typer.Option(help="The new world's name.", show_default="the archive's")
    ] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a new world from an archive. No existing world is changed."""
    name = _validate_name(name)
    with file.open("rb") as opened:
        if not opened.seekable():
            sys.exit(f"tabard: {file} is a pipe. Save the archive as a file first.")
        with open_storage(data, database) as storage, progress_bar("Restoring") as progress:
            copy = archives.restore(storage, opened, name, progress)
    _report_new_world(as_json, "Restored", copy)


def fork(
    world: WorldArgument,
    seq: Annotated[int, typer.Argument(help="The last entry to keep; see tabard log.", min=0)],
    name: Annotated[str | None, typer.Option(help="The new world's name.")] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a new world of another as it was after an entry, with the same seats."""
    name = _validate_name(name)
    with open_existing(data, database) as storage, progress_bar("Forking") as progress:
        copy = forks.fork(storage, find_world(storage, world), seq, name, progress)
    _report_new_world(as_json, "Forked", copy)


def verify(
    world: WorldArgument,
    repair: Annotated[
        bool, typer.Option("--repair", help="Write again the snapshots that are wrong or missing.")
    ] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Fold a world's log from nothing, and check its snapshots and pictures against it."""
    with open_existing(data, database) as storage, progress_bar("Verifying") as progress:
        checked = log_verification.verify(
            storage, find_world(storage, world), repair=repair, progress=progress
        )
    report(
        as_json,
        {"ok": not checked.faults, **asdict(checked)},
        f"Entries: {checked.entries:,}. Snapshots: {checked.snapshots:,}. "
        f"Pictures: {checked.pictures:,}.",
        *[f"Sounds: {checked.sounds:,}."] * bool(checked.sounds),
        *[f"Snapshots repaired: {checked.repaired:,}."] * repair,
        *["All agree."] * (not checked.faults),
    )
    if checked.faults:
        lines = ["tabard: The world does not verify.", *checked.faults]
        lines += [f"And {checked.untold:,} more."] * bool(checked.untold)
        lines += ["Snapshots are only a cache: --repair rebuilds them."] * bool(checked.repairable)
        # A damaged record's id may hold anything, and a terminal would obey it.
        sys.exit("\n".join("".join(filter(str.isprintable, line)) for line in lines))


def _validate_name(name: str | None) -> str | None:
    return None if name is None else validate(WorldChange, {"name": name}).name


def _report_new_world(as_json: bool, done: str, copy: archives.CopiedWorld) -> None:
    world, manifest = copy
    seats = [
        f"  tabard invite {world} --seat {seat.id}  # {seat.name} ({seat.role})"
        for seat in manifest.seats
        if not seat.removed
    ]
    report(
        as_json,
        {"world": world},
        f"{done} “{manifest.name}” with the id {world}.",
        "It has no links yet. Open it from the lobby and use Invite, or run:",
        *seats or [f"  tabard invite {world} --role gm"],
    )
