"""Reading an HTTP request: who sends it, and its bounded body."""

import json
from typing import TypeVar

from starlette.requests import Request

from tabard.store import host, seats
from tabard.web.site import site_of
from tabard_protocol.api import Invitation
from tabard_protocol.links import invitation
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

A = TypeVar("A", bound=Input)


def token_of(request: Request) -> str:
    # A header rather than a cookie: another site cannot make a browser send it.
    return request.headers.get("authorization", "").partition(" ")[2].strip()


# These two read the body first: a sender could otherwise hold it back until after being revoked.
async def from_host(request: Request, model: type[A]) -> A:
    body = await read_body(request, 1)
    await site_of(request).clerk.read(host.admit, token_of(request))
    return _parse(body, model)


async def from_gm(request: Request, model: type[A]) -> tuple[seats.Admission, A]:
    body = await read_body(request, 1)
    return await require_seat(request), _parse(body, model)


async def require_seat(request: Request, *, players: bool = False) -> seats.Admission:
    admission = await site_of(request).clerk.read(seats.admit, token_of(request))
    if admission.seat.role == "spectator":
        raise Refusal("read_only")
    if admission.seat.role != "gm" and not players:
        raise Refusal("gm_only")
    return admission


async def read_body(request: Request, megabytes: int) -> bytes:
    limit = megabytes * 1_000_000
    too_large = Refusal("file_too_large", limit=megabytes)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise too_large
    return b"".join(chunks)


def _parse(body: bytes, model: type[A]) -> A:
    try:
        values = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise Refusal("body_malformed")
    return validate(model, values)


def address_for(request: Request) -> str:
    return site_of(request).address.for_links(f"{request.url.scheme}://{request.url.netloc}")


def invitation_for(request: Request, seat: str, token: str) -> Invitation:
    return Invitation(seat=seat, token=token, url=invitation(address_for(request), token))
