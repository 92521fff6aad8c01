"""The routes put together, with what applies to them all."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from tabard.live.art import Art
from tabard.live.tuning import Tuning
from tabard.live.worlds import Worlds
from tabard.store.clerk import Clerk
from tabard.store.storage import Storage
from tabard.web import (
    archives,
    art,
    characters,
    erasures,
    health,
    journal,
    library,
    lobby,
    maps,
    metrics,
    pages,
    pictures,
    recaps,
    seating,
    sockets,
    sounds,
    systems,
)
from tabard.web.addresses import Address
from tabard.web.allowances import Allowances
from tabard.web.coalescing import Coalescer
from tabard.web.doorway import Doorway
from tabard.web.guards import guarded, no_route, refusing
from tabard.web.site import Site

ROUTES: list[Route | WebSocketRoute] = [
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
    *pictures.ROUTES,
    *art.ROUTES,
    *maps.ROUTES,
    *journal.ROUTES,
    *library.ROUTES,
    *characters.ROUTES,
    *sounds.ROUTES,
]


def create_app(storage: Storage, address: Address, tuning: Tuning) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, object]]:
        clerk = Clerk(storage.database)
        worlds = Worlds(clerk, storage.sources, tuning)
        allowances = Allowances()
        masked_art = Art(clerk, worlds, storage.pictures, allowances.art_turn)
        app.state.site = Site(storage, clerk, worlds, address, tuning, allowances, masked_art)
        traffic = worlds.traffic
        coalescer = Coalescer(app, traffic, (art.PREFIX, address.root_path + art.PREFIX))
        try:
            async with worlds.running():
                yield {"doorway": Doorway(traffic), "traffic": traffic, "coalescer": coalescer}
        finally:
            await coalescer.close()
            await masked_art.close()
            await clerk.close()

    return Starlette(
        routes=ROUTES,
        middleware=[Middleware(_under, address.root_path), Middleware(guarded)],
        exception_handlers={
            HTTPException: lambda request, _: refusing(no_route(request)),
            ClientDisconnect: lambda *_: Response(status_code=400),
        },
        lifespan=lifespan,
    )


def _under(app: ASGIApp, /, root_path: str) -> ASGIApp:
    """Answer with or without the prefix, since some proxies strip it and some do not."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if root_path and f"{scope.get('path')}/".startswith(f"{root_path}/"):
            scope["root_path"] = root_path
        await app(scope, receive, send)

    return serve
