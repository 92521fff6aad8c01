"""The commands that copy a world, to a file or from one, and that check it."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import IO, Annotated

import typer
from rich import progress as bars
from rich.console import Console

from tabard.cli.options import (
    Data,
    DatabaseUrl,
    Json,
    World,
    data_folder,
    open_existing,
    open_storage,
    report,
)
from tabard.store import archives, forks, verifying, worlds
from tabard.store.cuts import Progress
from tabard.store.storage import SQLITE_FILE, Storage
from tabard_protocol.api import WorldChange
from tabard_protocol.validation import validate


def export(
    world: World,
    file: Annotated[Path, typer.Argument(help="Where to write it, such as campaign.tabard.")],
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Save a world's whole history and its pictures in one file. Play may go on meanwhile."""
    ours = str(data_folder(data).resolve() / SQLITE_FILE)
    if os.path.realpath(file) in (ours, f"{ours}-wal", f"{ours}-shm"):
        sys.exit(f"tabard: {file} is Tabard's own database. Give the archive another name.")
    with open_existing(data, database) as storage:
        world = _find(storage, world)
        with replacing(file) as partial, _bar("Exporting") as progress:
            manifest = archives.export(storage, world, partial, progress)
    for kind, names in (("picture", manifest.lost_pictures), ("sound", manifest.lost_sounds)):
        for name in names:
            warning = f"Warning: the {kind} {name} is missing or damaged, and was left out."
            typer.echo(warning, err=True)
    lost = {"lost_pictures": manifest.lost_pictures, "lost_sounds": manifest.lost_sounds}
    value = {"world": world, "entries": manifest.head, **lost}
    said = f"Exported “{manifest.name}” to {typer.format_filename(file)}."
    report(as_json, value, f"{said} Entries: {manifest.head:,}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file made by tabard export, or in the lobby.")],
    name: Annotated[
        str | None, typer.Option(help="The new world's name.", show_default="the archive's")
    ] = None,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Make a new world from an archive. No existing world is changed."""
    name = _checked(name)
    with file.open("rb") as opened:
        if not opened.seekable():
            sys.exit(f"tabard: {file} is a pipe. Save the archive as a file first.")
        with open_storage(data, database) as storage, _bar("Restoring") as progress:
            copy = archives.restore(storage, opened, name, progress)
    _announce(as_json, "Restored", copy)


def fork(
    world: World,
    seq: Annotated[int, typer.Argument(help="The last entry to keep; see tabard log.", min=0)],
    name: Annotated[str | None, typer.Option(help="The new world's name.")] = None,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Make a new world of another as it was after an entry, with the same seats."""
    name = _checked(name)
    with open_existing(data, database) as storage, _bar("Forking") as progress:
        copy = forks.fork(storage, _find(storage, world), seq, name, progress)
    _announce(as_json, "Forked", copy)


def verify(
    world: World,
    repair: Annotated[
        bool, typer.Option("--repair", help="Write again the snapshots that are wrong or missing.")
    ] = False,
    data: Data = None,
    database: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Fold a world's log from nothing, and check its snapshots and pictures against it."""
    with open_existing(data, database) as storage, _bar("Verifying") as progress:
        verdict = verifying.verify(storage, _find(storage, world), repair=repair, progress=progress)
    report(
        as_json,
        {"ok": not verdict.faults, **asdict(verdict)},
        f"Entries: {verdict.entries:,}. Snapshots: {verdict.snapshots:,}. "
        f"Pictures: {verdict.pictures:,}.",
        *[f"Sounds: {verdict.sounds:,}."] * bool(verdict.sounds),
        *[f"Snapshots repaired: {verdict.repaired:,}."] * repair,
        *["All agree."] * (not verdict.faults),
    )
    if verdict.faults:
        lines = ["tabard: The world does not verify.", *verdict.faults]
        lines += [f"And {verdict.untold:,} more."] * bool(verdict.untold)
        lines += ["Snapshots are only a cache: --repair rebuilds them."] * bool(verdict.repairable)
        # A damaged record's id may hold anything, and a terminal would obey it.
        sys.exit("\n".join("".join(filter(str.isprintable, line)) for line in lines))


def _find(storage: Storage, world: str) -> str:
    with storage.database.reading() as session:
        return worlds.find(session, world)


def _checked(name: str | None) -> str | None:
    return None if name is None else validate(WorldChange, {"name": name}).name


def _announce(as_json: bool, done: str, copy: archives.Copy) -> None:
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


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    with bars.Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)


@contextmanager
def replacing(file: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `file` only once it is whole and on disk."""
    target = Path(os.path.realpath(file))
    if file.exists() and not file.is_file():
        sys.exit(f"tabard: {file} is a folder or a device. Give the name of a file.")
    try:
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".tabard-", suffix=".partial")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    try:
        with os.fdopen(handle, "w+b") as partial:
            yield partial
            partial.flush()
            os.fsync(handle)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
