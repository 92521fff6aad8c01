"""Erasing from the log."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.store import erasures
from tabard.web.requests import from_gm, require_seat
from tabard.web.site import site_of
from tabard_protocol.api import Erasure


async def erase(request: Request) -> Response:
    site, (gm, asked) = site_of(request), await from_gm(request, Erasure)
    report = await asyncio.to_thread(erasures.erase, site.storage, gm.world, asked)
    if not asked.preview:
        await site.worlds.changed(gm.world)
        await asyncio.to_thread(erasures.purge, site.storage.database)
    return JSONResponse(report.plain())


async def list_pictures(request: Request) -> Response:
    gm, clerk = await require_seat(request), site_of(request).clerk
    return JSONResponse(await clerk.research(lambda session: erasures.pictures(session, gm.world)))


ROUTES = [
    Route("/api/erasures", erase, methods=["POST"]),
    Route("/api/erasures/pictures", list_pictures),
]
