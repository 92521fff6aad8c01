"""The routes put together, with what applies to them all."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabard.live.faults import as_refusal
from tabard.live.tuning import Tuning
from tabard.live.worlds import Worlds
from tabard.store.clerk import Clerk
from tabard.store.storage import Storage
from tabard.web import (
    archives,
    erasures,
    health,
    journal,
    library,
    lobby,
    metrics,
    pages,
    recaps,
    seating,
    sockets,
    sounds,
    systems,
    uploads,
)
from tabard.web.addresses import Address
from tabard.web.site import Site
from tabard_protocol.messages import Refused
from tabard_protocol.refusals import Refusal

_STATUSES = {
    "link_invalid": 401,
    "gm_only": 403,
    "read_only": 403,
    "file_too_large": 413,
    "server_fault": 500,
    "storage_failed": 503,
}


def create_app(storage: Storage, address: Address, tuning: Tuning) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        clerk = Clerk(storage.database)
        worlds = Worlds(clerk, storage.sources, tuning)
        app.state.site = Site(storage, clerk, worlds, address, tuning)
        try:
            async with worlds.running():
                yield
        finally:
            await clerk.close()

    return Starlette(
        routes=[
            WebSocketRoute("/ws", sockets.converse),
            *pages.ROUTES,
            *health.ROUTES,
            *metrics.ROUTES,
            *lobby.ROUTES,
            *archives.ROUTES,
            *erasures.ROUTES,
            *recaps.ROUTES,
            *seating.ROUTES,
            *systems.ROUTES,
            *uploads.ROUTES,
            *journal.ROUTES,
            *library.ROUTES,
            *sounds.ROUTES,
        ],
        middleware=[Middleware(_under, address.root_path), Middleware(_guarded)],
        exception_handlers={
            Refusal: _refuse,
            HTTPException: _no_route,
            Exception: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=400),
        },
        lifespan=lifespan,
    )


async def _refuse(_: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    status = 404 if refusal.code.endswith("_not_found") else _STATUSES.get(refusal.code, 400)
    return JSONResponse(Refused.of(None, refusal).model_dump(exclude={"t", "id"}), status)


async def _no_route(request: Request, _: Exception) -> Response:
    return await _refuse(
        request, Refusal("route_not_found", name=f"{request.method} {request.url.path}")
    )


def _under(app: ASGIApp, /, root_path: str) -> ASGIApp:
    """Answer with or without the prefix, since some proxies strip it and some do not."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if root_path and f"{scope.get('path')}/".startswith(f"{root_path}/"):
            scope["root_path"] = root_path
        await app(scope, receive, send)

    return serve


def _guarded(app: ASGIApp, /) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        await app(scope, receive, send_guarded if scope["type"] == "http" else send)

    return serve
