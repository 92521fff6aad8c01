"""Pictures and maps, in and out. Reading them is heavy, so it happens off the event loop."""

import asyncio
from pathlib import Path

from pydantic import ConfigDict
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from tabard.engine import commands
from tabard.formats.exports import SUFFIX, Export, export_uvtt
from tabard.formats.maps import LARGEST_MAP_MB, read_map, scene_name
from tabard.formats.pictures import MOST_MEGAPIXELS, Picture, read_picture
from tabard.formats.tiles import PREVIEWS, preview_name, tile_name
from tabard.sources import new_id
from tabard.store.pictures import PictureFolder
from tabard.store.tiles import pyramid_of
from tabard.table.scenes import Scene
from tabard.web.downloads import attachment
from tabard.web.pages import FOR_EVER
from tabard.web.requests import require_seat, uploaded
from tabard.web.site import site_of
from tabard_protocol.api import PictureInfo
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

LARGEST_PICTURE_MB = {"gm": LARGEST_MAP_MB, "player": 20}
MEGAPIXELS = {"gm": MOST_MEGAPIXELS, "player": 64}

_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp", ".gif": "image/gif"}
_KEPT = {"Cache-Control": f"private, {FOR_EVER}"}
_POLL_SECONDS = 0.1


class _ExportQuery(Input):
    model_config = ConfigDict(strict=False)

    reveal: bool = False


async def upload_picture(request: Request) -> Response:
    sender = await require_seat(request, players=True)
    role = sender.seat.role
    async with uploaded(request, sender, LARGEST_PICTURE_MB[role]) as data:
        picture = await asyncio.to_thread(read_picture, data, MEGAPIXELS[role])
        await asyncio.to_thread(_keep, site_of(request).storage.pictures, picture)
    info = PictureInfo(picture=picture.name, width=picture.width, height=picture.height)
    return JSONResponse(info.plain(), 201)


async def upload_map(request: Request) -> Response:
    site, gm = site_of(request), await require_seat(request)
    filename = request.query_params.get("filename", "")
    async with uploaded(request, gm, LARGEST_MAP_MB) as data:
        plan = await asyncio.to_thread(read_map, data, filename)
        if plan.picture:
            await asyncio.to_thread(_keep, site.storage.pictures, plan.picture)
        args = await asyncio.to_thread(lambda: plan.scene(scene_name(filename)).plain())
        async with site.worlds.using(gm) as world:
            command = commands.Request(gm.seat, new_id(), "scene.import", args)
            receipt = await world.perform(command, gm.link, heavy=True)
    return JSONResponse(plan.report(receipt.result["id"]).plain(), 201)


async def export_report(request: Request) -> Response:
    _, export = await _export(request)
    return JSONResponse(export.report.plain())


async def export_scene(request: Request) -> Response:
    scene, export = await _export(request)
    headers = attachment(scene.name + SUFFIX)
    # Starlette takes each block of a plain iterator in a thread.
    return StreamingResponse(export.blocks(), 200, headers, "application/octet-stream")


async def picture(request: Request) -> Response:
    path = _stored(request)
    return FileResponse(path, media_type=_TYPES[path.suffix], headers=_KEPT)


async def tiling(request: Request) -> Response:
    tiles = site_of(request).storage.pictures.tiles
    return JSONResponse((await asyncio.to_thread(tiles.tiling, _stored(request))).plain())


async def preview(request: Request) -> Response:
    side, pyramid = (
        request.path_params["side"],
        await asyncio.to_thread(pyramid_of, _stored(request)),
    )
    if side not in map(str, PREVIEWS):
        raise Refusal("picture_not_found")
    if int(side) not in pyramid.previews:
        return await picture(request)
    return await _copy(request, preview_name(int(side)), "image/webp")


async def tile(request: Request) -> Response:
    name, pyramid = (
        request.path_params["tile"],
        await asyncio.to_thread(pyramid_of, _stored(request)),
    )
    levels = range(pyramid.levels)
    if not any(name == tile_name(level, *at) for level in levels for at in pyramid.tiles(level)):
        raise Refusal("picture_not_found")
    return await _copy(request, name, "image/jpeg")


def _keep(pictures: PictureFolder, picture: Picture) -> None:
    pictures.add(picture)
    if path := pictures.path(picture.name):
        pictures.tiles.prepare(path)


def _stored(request: Request) -> Path:
    """Knowing the name is the permission: it cannot be guessed, and only views hand it out."""
    path = site_of(request).storage.pictures.path(request.path_params["name"])
    if path is None:
        raise Refusal("picture_not_found")
    return path


async def _copy(request: Request, name: str, type: str) -> Response:
    """It answers once the copy is made, perhaps by another process: hence the polling."""
    tiles = site_of(request).storage.pictures.tiles
    while (data := await asyncio.to_thread(tiles.copy, _stored(request), name)) is None:
        if await request.is_disconnected():
            return Response(status_code=400)
        await asyncio.sleep(_POLL_SECONDS)
    return Response(data, media_type=type, headers=_KEPT)


async def _export(request: Request) -> tuple[Scene, Export]:
    site, gm = site_of(request), await require_seat(request)
    reveal = validate(_ExportQuery, dict(request.query_params)).reveal
    async with site.worlds.using(gm) as world:
        state = world.ledger.state
    if (scene := state.get(Scene, request.path_params["scene"])) is None:
        raise Refusal("scene_not_found")
    path = site.storage.pictures.path(scene.picture or "")
    return scene, await asyncio.to_thread(export_uvtt, state, scene, path, reveal=reveal)


ROUTES = [
    Route("/api/pictures", upload_picture, methods=["POST"]),
    Route("/api/maps", upload_map, methods=["POST"]),
    Route("/api/scenes/{scene}/uvtt", export_scene),
    Route("/api/scenes/{scene}/uvtt/report", export_report),
    Route("/pictures/{name}", picture),
    Route("/pictures/{name}/previews/{side}", preview),
    Route("/pictures/{name}/tiles", tiling),
    Route("/pictures/{name}/tiles/{tile}", tile),
]
