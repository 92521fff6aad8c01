"""`/healthz`, for a load balancer or a monitor."""

import asyncio

from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tabard.store import host
from tabard.web.site import site_of

_PATIENCE = 5


async def health(request: Request) -> Response:
    try:
        async with asyncio.timeout(_PATIENCE):
            await site_of(request).clerk.read(host.has_started)
    except (SQLAlchemyError, OSError):
        return PlainTextResponse("the database does not answer", 503)
    return PlainTextResponse("ok")


ROUTES = [Route("/healthz", health)]
