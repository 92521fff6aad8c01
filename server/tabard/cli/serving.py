"""`tabard serve`."""

import gc
import os
import re
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from tabard.cli.options import (
    Data,
    DatabaseUrl,
    PublicUrl,
    data_folder,
    open_storage,
    say,
    system_language,
)
from tabard.store import host as hosting
from tabard.store import worlds
from tabard.store.storage import Storage
from tabard.systems import registry
from tabard.web.addresses import DEFAULT_PORT, Address, is_local
from tabard_protocol.links import host_link


def _root_path(path: str) -> str:
    path = f"/{path.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise typer.BadParameter("give a plain path, such as /jdr")
    return path


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")
    ] = DEFAULT_PORT,
    root_path: Annotated[
        str, typer.Option(callback=_root_path, help="The prefix that a proxy serves Tabard under.")
    ] = "",
    public_url: PublicUrl = None,
    open_browser: Annotated[
        bool, typer.Option("--open", help="Open the host's link in your browser, from a terminal.")
    ] = False,
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Run the server and print the host's link. The first start makes a demo world."""
    # Only this command needs the web server, and the others start sooner without it.
    from tabard.live.tuning import Tuning
    from tabard.web.server import Server, listen

    try:
        listener = listen(host, port)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        sys.exit(f"tabard: Cannot listen on {host}, port {port}: {cause}. See --host and --port.")
    with listener, open_storage(data, database) as storage:
        address = Address(host, listener.getsockname()[1], root_path, public_url)
        demo = _first_world(storage)
        with storage.database.writing() as session:
            token = hosting.add_link(session)
            hosting.remember_address(session, address.best)

        def announce() -> None:
            _announce(address, host_link(address.here, token, demo), data_folder(data))
            if not is_local(address.best) and address.best != address.here:
                say(f"From another machine: {host_link(address.best, token, demo)}\n")
            if open_browser and _has_screen():
                link = host_link(address.here, token, demo)
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        _calm_the_collector()
        with suppress(KeyboardInterrupt):
            Server(storage, address, Tuning(), announce).run([listener])


def _first_world(storage: Storage) -> str | None:
    from tabard.demo.world import create_demo

    with storage.database.reading() as session:
        if hosting.has_started(session) or worlds.listed(session):
            return None
    return create_demo(storage, system_language())


def _calm_the_collector() -> None:
    """A full collection stops every table for some 100 ms, and a few seeks would start one."""
    registry.installed()
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 20, 50)


def _has_screen() -> bool:
    # Without a display, `webbrowser` would take over the terminal with a text browser.
    displays = os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    return sys.stdout.isatty() and (sys.platform in ("win32", "darwin") or bool(displays))


def _announce(address: Address, link: str, folder: Path) -> None:
    say(
        Text("\nTabard is ready. Open this link, and keep it to yourself:\n", "bold"),
        Text(f"    {link}\n", "cyan"),
        f"Data: {folder}",
        "Only this machine can connect. To let others in, see: tabard serve --help"
        if is_local(address.best)
        else f"Invitations point to {address.best}",
        "Ctrl+C stops the server; everything is already saved.\n",
    )
