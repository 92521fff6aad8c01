"""The `tabard` command."""

import sys

import typer
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from tabard.cli import (
    archives,
    backups,
    demos,
    erasures,
    logs,
    recaps,
    rolling,
    scenes,
    serving,
    worlds,
)
from tabard.cli.diagnostics import LogFormat, log_as
from tabard_protocol.refusals import Refusal

_HELP = ["-h", "--help"]

app = typer.Typer(
    help="A virtual tabletop. With no command, it serves and opens your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": _HELP},
)
app.command()(serving.serve)
app.command("host-link")(serving.print_host_link)
app.command("worlds")(worlds.list_worlds)
app.command()(worlds.new)
app.command()(demos.demo)
app.command()(worlds.invite)
app.command("import")(scenes.import_map)
app.command("export-scene")(scenes.export_scene)
app.command()(logs.log)
app.command()(recaps.recap)
app.command()(erasures.erase)
app.command()(archives.export)
app.command()(archives.restore)
app.command()(archives.fork)
app.command()(archives.verify)
app.command()(backups.backup)
app.command()(backups.recover)
# A formula may start with a minus sign, and "-2d20kh" holds an "h".
_FORMULA = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
app.command(context_settings=_FORMULA)(rolling.roll)


def _arguments(given: list[str]) -> list[str]:
    """`tabard` alone, or with options only, is `tabard serve --open`."""
    if not given or (given[0].startswith("-") and given[0] not in _HELP):
        if named := typer.main.get_group(app).commands.keys() & given:
            sys.exit(f"tabard: Options go after the command, as in: tabard {min(named)} {given[0]}")
        return ["serve", "--open", *given]
    return given


def main() -> None:
    log_as(LogFormat.text)
    try:
        app(_arguments(sys.argv[1:]), prog_name="tabard")
    except Refusal as refusal:
        sys.exit(f"tabard: {refusal.message}")
    except OSError as error:
        about = f"{error.filename}: " if error.filename else ""
        sys.exit(f"tabard: {about}{error.strerror or error}")
    except SQLAlchemyError as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        sys.exit(f"tabard: The database cannot be used: {cause}")
