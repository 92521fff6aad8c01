"""The options that several commands share, and the two ways of printing a result."""

import json
import locale
import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer
from platformdirs import user_data_path
from rich.console import Console, RenderableType

from tabard.store.storage import SQLITE_FILE, Storage
from tabard_protocol.model import Language


def _web_address(url: str | None) -> str | None:
    if url is not None:
        try:
            parts = urlsplit(url)
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            sound = False
        if not sound or "?" in url or "#" in url:
            raise typer.BadParameter("give a whole address, such as https://example.org/jdr")
    return url


WORLD_HELP = "The world's id or name."
World = Annotated[str, typer.Argument(help=WORLD_HELP)]
Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="TABARD_DATA",
        help="Where worlds and pictures are kept.",
        show_default="your data folder",
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="TABARD_DATABASE",
        help="A database such as postgresql://user@host/name.",
        show_default="SQLite in the data folder",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL", callback=_web_address, help="The address that others use; links carry it."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data else user_data_path("tabard", appauthor=False)


def open_storage(data: Path | None, database: str | None) -> Storage:
    try:
        return Storage(data_folder(data), database)
    except ImportError as error:
        hint = f"it needs {error.name}; for PostgreSQL, install Tabard with its postgres extra"
        raise typer.BadParameter(hint, param_hint="--database") from None
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--database") from None


def open_existing(data: Path | None, database: str | None) -> Storage:
    """For a command that needs a world: a mistyped folder is named, and not created."""
    folder = data_folder(data)
    if not database and not (folder / SQLITE_FILE).exists():
        sys.exit(f"tabard: There are no worlds in {folder}. See --data, or try: tabard new NAME")
    return open_storage(data, database)


def system_language() -> Language:
    asked = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, asked), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


class LanguageChoice(StrEnum):
    en = "en"
    fr = "fr"


def spoken(language: LanguageChoice | None) -> Language:
    return "fr" if (language or system_language()) == "fr" else "en"


def say(*lines: RenderableType) -> None:
    # Names are text, never markup, and a link must stay on one line to be clicked.
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for line in lines:
        console.print(line)


def report(as_json: bool, value: object, *lines: RenderableType) -> None:
    if as_json:
        typer.echo(json.dumps(value))
    else:
        say(*lines)
