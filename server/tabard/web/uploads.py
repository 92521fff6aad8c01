"""Pictures and maps, in and out. Reading them is heavy, so it happens off the event loop."""

import asyncio

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from tabard.engine import commands
from tabard.formats.maps import LARGEST_MAP_MB, read_map, scene_name
from tabard.formats.pictures import read_picture
from tabard.sources import new_id
from tabard.web.pages import FOR_EVER
from tabard.web.requests import read_body, require_seat
from tabard.web.site import site_of
from tabard_protocol.api import PictureInfo
from tabard_protocol.refusals import Refusal

_LARGEST_PLAYER_PICTURE_MB = 20
_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp", ".gif": "image/gif"}


async def upload_picture(request: Request) -> Response:
    sender = await require_seat(request, players=True)
    limit = LARGEST_MAP_MB if sender.seat.role == "gm" else _LARGEST_PLAYER_PICTURE_MB
    picture = await asyncio.to_thread(read_picture, await read_body(request, limit))
    await asyncio.to_thread(site_of(request).storage.pictures.add, picture)
    info = PictureInfo(picture=picture.name, width=picture.width, height=picture.height)
    return JSONResponse(info.plain(), 201)


async def upload_map(request: Request) -> Response:
    site, gm = site_of(request), await require_seat(request)
    filename = request.query_params.get("filename", "")
    plan = await asyncio.to_thread(read_map, await read_body(request, LARGEST_MAP_MB), filename)
    if plan.picture:
        await asyncio.to_thread(site.storage.pictures.add, plan.picture)
    args = plan.scene(scene_name(filename)).plain()
    async with site.worlds.using(gm) as world:
        command = commands.Request(gm.seat, new_id(), "scene.import", args)
        receipt = await world.perform(command, gm.link, heavy=True)
    return JSONResponse(plan.report(receipt.result["id"]).plain(), 201)


async def picture(request: Request) -> Response:
    """Knowing the name is the permission: it cannot be guessed, and only views hand it out."""
    path = site_of(request).storage.pictures.path(request.path_params["name"])
    if path is None:
        raise Refusal("picture_not_found")
    headers = {"Cache-Control": f"private, {FOR_EVER}"}
    return FileResponse(path, media_type=_TYPES[path.suffix], headers=headers)


ROUTES = [
    Route("/api/pictures", upload_picture, methods=["POST"]),
    Route("/api/maps", upload_map, methods=["POST"]),
    Route("/pictures/{name}", picture),
]
