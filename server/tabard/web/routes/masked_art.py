"""The routes that serve masked art: a link's address for it, a view's index, and its tiles."""

import re

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.live.history_queries import viewing_seat
from tabard.live.masked_art import VERSION_LENGTH, MaskedArtIndex
from tabard.store import art_keys, seats
from tabard.web.context import app_context
from tabard.web.requests import admit_seat, bearer_token, parse_query
from tabard_protocol.history import Looking
from tabard_protocol.masked_art import ArtAddress
from tabard_protocol.refusals import Refusal

PREFIX = "/art/"
"""The start of the paths that read no header, so that one answer can be shared and cached."""

_SEQ_SEGMENT = re.compile(r"(?P<live>live-)?(?P<seq>[0-9]{1,15})")
# Neither is kept for long: a cache does not hear of an erasure or of a revoked link.
_INDEX_CACHING = {"Cache-Control": "public, max-age=10"}
_TILE_CACHING = {"Cache-Control": "public, max-age=600, immutable"}


async def get_address(request: Request) -> Response:
    admission, token = await admit_seat(request), bearer_token(request)
    seat = parse_query(request, Looking).seat
    if seat is not None:
        replica = await app_context(request).worlds.replica_for(admission)
        viewing_seat(replica, admission.seat, seat)
    return JSONResponse(ArtAddress(address=f"art/{art_keys.issue(admission, token, seat)}").plain())


async def get_index(request: Request) -> Response:
    _, found = await _authorize_and_index(request)
    caching = _INDEX_CACHING if found.cacheable else None
    return Response(found.json, media_type="application/json", headers=caching)


async def get_tile(request: Request) -> Response:
    admission, found = await _authorize_and_index(request)
    pyramid, name = found.pyramids.get(request.path_params["id"]), request.path_params["tile"]
    if pyramid is None or name not in pyramid.tiles:
        raise Refusal("picture_not_found")
    while not (rendered := await app_context(request).masked_art.tile(admission, pyramid, name)):
        if await request.is_disconnected():
            return Response(status_code=400)
    # The version only names the answer for caches. What is shown depends on the key and the seq.
    current = request.path_params["version"] == pyramid.tiles[name][1][:VERSION_LENGTH]
    caching = _TILE_CACHING if current else None
    return Response(rendered.data, media_type=rendered.media_type, headers=caching)


async def _authorize_and_index(request: Request) -> tuple[seats.Admission, MaskedArtIndex]:
    context, moment = app_context(request), _SEQ_SEGMENT.fullmatch(request.path_params["seq"])
    if moment is None:
        raise Refusal("picture_not_found")
    key, seq = request.path_params["key"], int(moment["seq"])
    admission, found = await context.masked_art.index(key, seq, live=bool(moment["live"]))
    if admission.seat.role == "spectator":
        await context.rate_limits.for_seat(admission).throttle_art_request()
        await context.worlds.scheduler.yield_to_play()
    return admission, found


ROUTES = [
    Route("/api/art", get_address),
    Route("/art/{key}/{seq}", get_index),
    Route("/art/{key}/{seq}/{id}/{tile}/{version}", get_tile),
]
