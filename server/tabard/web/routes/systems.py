"""The routes that list and describe the installed rule systems. Nothing here is secret."""

from functools import cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.referee.system_manifest import build_manifest, system_info
from tabard.rules import System
from tabard.rules.system import FALLBACK_SYSTEM
from tabard.systems import registry


async def list_systems(_: Request) -> Response:
    found = registry.installed().items()
    return JSONResponse({"systems": [system_info(id, system).plain() for id, system in found]})


async def describe_system(request: Request) -> Response:
    id = request.path_params["system"]
    return Response(_manifest_json(id, registry.find(id)), media_type="application/json")


async def describe_absent_system(_: Request) -> Response:
    """Answer with the words that every system has, for a world whose own is missing."""
    return Response(_manifest_json("", FALLBACK_SYSTEM), media_type="application/json")


@cache
def _manifest_json(id: str, system: System) -> str:
    return build_manifest(id, system).model_dump_json()


ROUTES = [
    Route("/api/systems", list_systems),
    Route("/api/systems/{system}", describe_system),
    Route("/api/no-system", describe_absent_system),
]
