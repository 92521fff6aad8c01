"""The installed rule systems, as a client needs them. Nothing here is secret."""

from functools import cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.referee.manifest import manifest, summary
from tabard.rules import System
from tabard.systems import registry


async def list_systems(_: Request) -> Response:
    found = registry.installed().items()
    return JSONResponse({"systems": [summary(id, system).plain() for id, system in found]})


async def describe_system(request: Request) -> Response:
    id = request.path_params["system"]
    return Response(_described(id, registry.find(id)), media_type="application/json")


async def describe_none(_: Request) -> Response:
    """The words that every system has, for a world whose own is missing."""
    return Response(_described("", registry.ABSENT), media_type="application/json")


@cache
def _described(id: str, system: System) -> str:
    return manifest(id, system).model_dump_json()


ROUTES = [
    Route("/api/systems", list_systems),
    Route("/api/systems/{system}", describe_system),
    Route("/api/no-system", describe_none),
]
