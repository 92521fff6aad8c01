"""The host's routes for the library's entries and folders."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.store import library
from tabard.store.files import upload_references
from tabard.web.context import app_context
from tabard.web.requests import parse_host_request
from tabard_protocol.library import (
    ExportedItem,
    ExportedSheet,
    LibraryChange,
    NewLibraryEntry,
    NewLibraryFolder,
)
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal


async def list_library(request: Request) -> Response:
    await parse_host_request(request, Input)
    return JSONResponse((await app_context(request).db.read(library.list_all)).plain())


async def add_entry(request: Request) -> Response:
    context, new = app_context(request), await parse_host_request(request, NewLibraryEntry)
    held = new.content.sheet if isinstance(new.content, ExportedSheet) else new.content
    picture = None if isinstance(held, ExportedItem) else held.picture
    if picture and picture not in context.storage.pictures:
        raise Refusal("picture_not_found")
    return JSONResponse({"id": await context.db.write(library.add_entry, new)}, 201)


async def read_entry(request: Request) -> Response:
    await parse_host_request(request, Input)
    return JSONResponse(await app_context(request).db.read(library.entry_content, _id(request)))


async def duplicate_entry(request: Request) -> Response:
    await parse_host_request(request, Input)
    copy = await app_context(request).db.write(library.duplicate_entry, _id(request))
    return JSONResponse({"id": copy}, 201)


async def change_entry(request: Request) -> Response:
    change = await parse_host_request(request, LibraryChange)
    await app_context(request).db.write(library.change_entry, _id(request), change)
    return Response(status_code=204)


async def remove_entry(request: Request) -> Response:
    await parse_host_request(request, Input)
    context = app_context(request)
    if picture := await context.db.write(library.remove_entry, _id(request)):
        await asyncio.to_thread(upload_references.release, context.storage, [picture])
        await asyncio.to_thread(upload_references.prune, context.storage)
    return Response(status_code=204)


async def add_folder(request: Request) -> Response:
    new = await parse_host_request(request, NewLibraryFolder)
    return JSONResponse({"id": await app_context(request).db.write(library.add_folder, new)}, 201)


async def change_folder(request: Request) -> Response:
    change = await parse_host_request(request, LibraryChange)
    await app_context(request).db.write(library.change_folder, _id(request), change)
    return Response(status_code=204)


async def remove_folder(request: Request) -> Response:
    await parse_host_request(request, Input)
    await app_context(request).db.write(library.remove_folder, _id(request))
    return Response(status_code=204)


def _id(request: Request) -> str:
    return str(request.path_params["id"])


ROUTES = [
    Route("/api/library", list_library),
    Route("/api/library/entries", add_entry, methods=["POST"]),
    Route("/api/library/entries/{id}", read_entry),
    Route("/api/library/entries/{id}", change_entry, methods=["PATCH"]),
    Route("/api/library/entries/{id}", remove_entry, methods=["DELETE"]),
    Route("/api/library/entries/{id}/copies", duplicate_entry, methods=["POST"]),
    Route("/api/library/folders", add_folder, methods=["POST"]),
    Route("/api/library/folders/{id}", change_folder, methods=["PATCH"]),
    Route("/api/library/folders/{id}", remove_folder, methods=["DELETE"]),
]
