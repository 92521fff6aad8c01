"""Checks that a browser's request comes from Tabard's own page.

Tokens are never cookies, so another site has none to borrow: this is a second defence.
"""

import re
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from tabard.web.context import app_context
from tabard_protocol.refusals import Refusal

PAGE_COOKIE = "tabard-page"
"""The cookie in which the page writes its own origin.

Another site cannot write it or have it sent.
"""
_FORWARDED = re.compile(r'\bhost="?([^";,\s]+)', re.IGNORECASE)
_DEFAULT_PORTS = {"http": 80, "https": 443}


def require_own_origin(connection: HTTPConnection) -> None:
    origin = connection.headers.get("origin")
    if origin is not None and not (
        _matches_host(connection, origin) or _browser_says_same_origin(connection)
    ):
        raise Refusal("origin_refused", origin=origin)


def _matches_host(connection: HTTPConnection, origin: str) -> bool:
    headers, public = connection.headers, app_context(connection).address.public_url
    hosts = [
        headers.get("host", ""),
        *",".join(headers.getlist("x-forwarded-host")).split(","),
        *_FORWARDED.findall(",".join(headers.getlist("forwarded"))),
    ]
    if (page := _host_and_port(origin)) is None:
        return False
    # A proxy may end TLS and drop the port, so a host tells no scheme, and perhaps no port.
    named = {_host_and_port(f"//{host.strip()}") for host in hosts}
    return bool(named & {page, (page[0], None)}) or page == _host_and_port(public or "")


def _browser_says_same_origin(connection: HTTPConnection) -> bool:
    """Ask the browser's own headers, for when a proxy has left no trace of the address it used."""
    if fetch_site := connection.headers.get("sec-fetch-site"):
        return fetch_site == "same-origin"
    # That header is sent neither over plain HTTP nor, by Chromium, for a socket.
    return connection.cookies.get(PAGE_COOKIE) == connection.headers["origin"]


def _host_and_port(url: str) -> tuple[str, int | None] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname else None
