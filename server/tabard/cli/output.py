"""Prints commands' results and progress, and writes their files."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO

import typer
from rich import progress as bars
from rich.console import Console, RenderableType

from tabard.store.files.atomic_writes import atomic_write


def print_lines(*lines: RenderableType) -> None:
    # Names are text, never markup, and a link must stay on one line to be clicked.
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for line in lines:
        console.print(line)


def report(as_json: bool, value: object, *lines: RenderableType) -> None:
    """Print `value` as JSON with `--json`, and `lines` otherwise."""
    if as_json:
        typer.echo(json.dumps(value))
    else:
        print_lines(*lines)


def write_stdout(pieces: Iterable[str]) -> None:
    """Write in UTF-8 whatever the locale, since a recap that is sent to a file says that it is."""
    try:
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
        sys.stdout.flush()
    except OSError as error:
        # The reader has gone, as `head` does. Windows reports that as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        # Or Python would complain when it flushes again, on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], object]]:
    with bars.Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)


def open_output(file: Path) -> AbstractContextManager[IO[bytes]]:
    """Open the file that a user named, or the one that it links to, for an atomic write."""
    if file.exists() and not file.is_file():
        sys.exit(f"tabard: {file} is a folder or a device. Give the name of a file.")
    return atomic_write(Path(os.path.realpath(file)) if file.is_symlink() else file)
