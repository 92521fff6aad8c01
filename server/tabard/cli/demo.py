"""The `tabard demo` command, which makes ready-to-play worlds."""

from typing import Annotated

import typer
from rich.console import RenderableType
from rich.text import Text

from tabard.cli.data_folder import address_for_links, open_storage
from tabard.cli.options import (
    DatabaseOption,
    DataOption,
    JsonOption,
    PublicUrlOption,
    system_language,
)
from tabard.cli.output import report
from tabard.demo.builder import create_demo, systems_by_demo_key
from tabard.store import seats, worlds
from tabard.systems import registry
from tabard_protocol.links import invitation_link
from tabard_protocol.model import Language
from tabard_protocol.refusals import Refusal


def demo(
    names: Annotated[
        list[str] | None,
        typer.Argument(help="Which demos to make.", show_default="the recorded battles"),
    ] = None,
    language: Annotated[
        Language | None, typer.Option(help="Of the names.", show_default="your system's")
    ] = None,
    public_url: PublicUrlOption = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make ready-to-play worlds, such as a mass battle and a dogfight, and print their links."""
    systems = systems_by_demo_key()
    if unknown := [name for name in names or () if name not in systems]:
        raise Refusal("demo_not_found", name=unknown[0], choices=", ".join(sorted(systems)))
    demos = [demo for system in registry.installed().values() for demo in system.demos]
    made, lines = [], list[RenderableType]()
    with open_storage(data, database) as storage:
        for key in names or [demo.key for demo in demos if demo.recording]:
            world = create_demo(
                storage, language or system_language(), system=systems[key], key=key
            )
            with storage.database.writing() as session:
                address = address_for_links(session, data, public_url)
                title = worlds.row(session, world).name
                links = [
                    {"seat": seat.id, "name": seat.name, "role": seat.role, "token": token}
                    | {"url": invitation_link(address, token)}
                    for seat in seats.list_seats(session, world)
                    for token in [seats.add_link(session, world, seat.id)]
                ]
            made.append({"world": world, "demo": key, "name": title, "seats": links})
            listed = (f"  {link['name']}: {link['url']}" for link in links)
            lines += [Text(title, "bold"), *listed, ""]
    hint = "The links work while Tabard is serving this data. To start it: tabard serve"
    report(as_json, {"worlds": made}, *lines, hint)
