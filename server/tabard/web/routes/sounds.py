"""The routes that take sounds in and serve them, and give the time that they play by."""

import asyncio

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from tabard.formats.sounds import MAX_SOUND_MB, MEDIA_TYPES, read_sound
from tabard.store.files import upload_references
from tabard.web.context import app_context
from tabard.web.requests import receive_upload, require_seat
from tabard.web.routes.client_files import UPLOAD_CACHING
from tabard_protocol.refusals import Refusal
from tabard_protocol.sounds import ServerTime, SoundInfo


async def upload_sound(request: Request) -> Response:
    gm = await require_seat(request)
    async with receive_upload(request, gm, MAX_SOUND_MB) as data:
        file = await asyncio.to_thread(read_sound, data)
        await asyncio.to_thread(
            upload_references.add_sound, app_context(request).storage, gm.world, file, data
        )
    return JSONResponse(SoundInfo(sound=file.name).plain(), 201)


async def get_sound(request: Request) -> Response:
    """Serve a sound. As for a picture, knowing the name is the permission."""
    sounds = app_context(request).storage.sounds
    path = await asyncio.to_thread(sounds.served_path, request.path_params["name"])
    if path is None:
        raise Refusal("sound_file_not_found")
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=UPLOAD_CACHING)


async def get_time(request: Request) -> Response:
    return JSONResponse(ServerTime(time=app_context(request).storage.environment.now()).plain())


ROUTES = [
    Route("/api/sounds", upload_sound, methods=["POST"]),
    Route("/sounds/{name}", get_sound),
    Route("/api/time", get_time),
]
