"""The library, which is the host's as the lobby is; and characters as files, which are a seat's."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.engine import commands
from tabard.formats.characters import Character, read_character, write_character
from tabard.sources import new_id
from tabard.store import library
from tabard.store.seats import Admission
from tabard.table.arguments import ById
from tabard.web.downloads import attachment
from tabard.web.requests import from_host, require_seat, uploaded
from tabard.web.site import Site, site_of
from tabard.web.uploads import MEGAPIXELS
from tabard_protocol.library import (
    CharacterReport,
    ExportedItem,
    ExportedSheet,
    LibraryChange,
    NewLibraryEntry,
    NewLibraryFolder,
)
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

LARGEST_CHARACTER_MB = {"gm": 200, "player": 30}


async def list_library(request: Request) -> Response:
    await from_host(request, Input)
    return JSONResponse((await site_of(request).clerk.read(library.listed)).plain())


async def add_entry(request: Request) -> Response:
    site, new = site_of(request), await from_host(request, NewLibraryEntry)
    held = new.content.sheet if isinstance(new.content, ExportedSheet) else new.content
    picture = None if isinstance(held, ExportedItem) else held.picture
    if picture and picture not in site.storage.pictures:
        raise Refusal("picture_not_found")
    return JSONResponse({"id": await site.clerk.write(library.add_entry, new)}, 201)


async def read_entry(request: Request) -> Response:
    await from_host(request, Input)
    return JSONResponse(await site_of(request).clerk.read(library.content, _id(request)))


async def duplicate_entry(request: Request) -> Response:
    await from_host(request, Input)
    copy = await site_of(request).clerk.write(library.duplicate_entry, _id(request))
    return JSONResponse({"id": copy}, 201)


async def change_entry(request: Request) -> Response:
    change = await from_host(request, LibraryChange)
    await site_of(request).clerk.write(library.change_entry, _id(request), change)
    return Response(status_code=204)


async def remove_entry(request: Request) -> Response:
    await from_host(request, Input)
    site = site_of(request)
    if picture := await site.clerk.write(library.remove_entry, _id(request)):
        await asyncio.to_thread(library.release_picture, site.storage, picture)
    return Response(status_code=204)


async def add_folder(request: Request) -> Response:
    new = await from_host(request, NewLibraryFolder)
    return JSONResponse({"id": await site_of(request).clerk.write(library.add_folder, new)}, 201)


async def change_folder(request: Request) -> Response:
    change = await from_host(request, LibraryChange)
    await site_of(request).clerk.write(library.change_folder, _id(request), change)
    return Response(status_code=204)


async def remove_folder(request: Request) -> Response:
    await from_host(request, Input)
    await site_of(request).clerk.write(library.remove_folder, _id(request))
    return Response(status_code=204)


async def export_character(request: Request) -> Response:
    site, reader = site_of(request), await require_seat(request, players=True)
    asked = validate(ById, {"id": _id(request)})
    async with site.worlds.using(reader) as world:
        rules, state = world.ledger.rules, world.ledger.state
    # Without its system, a sheet reads as a blank one.
    if rules.missing:
        raise Refusal("system_missing", name=rules.system)
    answer = rules.questions["actor.export"].answer(state, reader.seat.audience, asked)
    exported = ExportedSheet.model_validate(answer)

    def written() -> bytes:
        path = site.storage.pictures.path(exported.sheet.picture or "")
        return write_character(exported, rules.version, path.read_bytes() if path else None)

    headers = attachment(f"{exported.sheet.name}.json")
    return Response(await asyncio.to_thread(written), 200, headers, "application/json")


async def import_character(request: Request) -> Response:
    site, sender = site_of(request), await require_seat(request, players=True)
    role = sender.seat.role
    async with uploaded(request, sender, LARGEST_CHARACTER_MB[role]) as data:
        character = await asyncio.to_thread(read_character, data, MEGAPIXELS[role])
        return await _bring_in(site, sender, character)


async def _bring_in(site: Site, sender: Admission, character: Character) -> Response:
    exported, system_version, portrait = character
    async with site.worlds.using(sender) as world:
        rules = world.ledger.rules
        if exported.system == rules.system and not rules.missing:
            if system_version > rules.version:
                raise Refusal("character_too_new")
            if portrait:
                await asyncio.to_thread(site.storage.pictures.add, portrait)
        command = commands.Request(sender.seat, new_id(), "actor.import", exported.plain())
        receipt = await world.perform(command, sender.link, heavy=True)
    return JSONResponse(CharacterReport(seq=receipt.seq, **receipt.result).plain(), 201)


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
    Route("/api/characters", import_character, methods=["POST"]),
    Route("/api/characters/{id}", export_character),
]
