"""The host's routes: create, open, rename and delete worlds."""

import asyncio

from sqlmodel import Session
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.demo.builder import create_demo
from tabard.store import host_links, seats, worlds
from tabard.store.files import upload_references
from tabard.store.storage import Storage
from tabard.store.transfer import erasures, staged_world
from tabard.web.context import app_context
from tabard.web.requests import bearer_token, invitation_for, parse_host_request
from tabard_protocol.api import KeptLink, NewWorld, WorldChange, WorldOpening
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal


async def list_worlds(request: Request) -> Response:
    await parse_host_request(request, Input)
    context = app_context(request)
    listed = await context.db.read(worlds.list_all)
    sweeping = BackgroundTask(staged_world.sweep, context.storage.database)
    return JSONResponse({"worlds": [world.plain() for world in listed]}, background=sweeping)


async def create_world(request: Request) -> Response:
    context, new = app_context(request), await parse_host_request(request, NewWorld)
    if new.demo_key and not new.demo:
        raise Refusal("argument_missing", field="demo")
    if new.demo:
        world = await asyncio.to_thread(
            create_demo, context.storage, new.demo, new.name, new.system, new.demo_key
        )
    else:
        world = await context.db.write(worlds.create, new.name, new.system)
    return JSONResponse({"world": world}, 201)


async def open_world(request: Request) -> Response:
    world, opening = request.path_params["world"], await parse_host_request(request, WorldOpening)

    def seat_the_host(session: Session) -> tuple[str, str]:
        seat = seats.host_seat(session, world, opening.seat_name)
        return seat, seats.add_link(session, world, seat, bearer_token(request))

    seat, token = await app_context(request).db.write(seat_the_host)
    return JSONResponse(invitation_for(request, seat, token).plain(), 201)


async def rename_world(request: Request) -> Response:
    world, change = request.path_params["world"], await parse_host_request(request, WorldChange)
    await app_context(request).change_roster(world, worlds.rename, change.name)
    return Response(status_code=204)


async def delete_world(request: Request) -> Response:
    await parse_host_request(request, Input)
    context, world = app_context(request), request.path_params["world"]
    try:
        await asyncio.to_thread(upload_references.delete_world, context.storage, world)
    finally:
        await context.worlds.notify_changed(world)
    return Response(status_code=204, background=BackgroundTask(_clear_deleted, context.storage))


def _clear_deleted(storage: Storage) -> None:
    staged_world.sweep(storage.database)
    upload_references.prune(storage)
    erasures.purge_wal(storage.database)


async def lasting_link(request: Request) -> Response:
    kept = (await parse_host_request(request, KeptLink)).kept
    token = await app_context(request).db.write(
        host_links.ensure_lasting_link, bearer_token(request), kept
    )
    return JSONResponse({"token": token})


async def revoke_other_links(request: Request) -> Response:
    await parse_host_request(request, Input)
    context = app_context(request)
    for world in await context.db.write(host_links.revoke_other_links, bearer_token(request)):
        await context.worlds.notify_changed(world)
    return Response(status_code=204)


ROUTES = [
    Route("/api/worlds", list_worlds),
    Route("/api/worlds", create_world, methods=["POST"]),
    Route("/api/worlds/{world}", rename_world, methods=["PATCH"]),
    Route("/api/worlds/{world}", delete_world, methods=["DELETE"]),
    Route("/api/worlds/{world}/open", open_world, methods=["POST"]),
    Route("/api/host/lasting-link", lasting_link, methods=["POST"]),
    Route("/api/host/other-links", revoke_other_links, methods=["DELETE"]),
]
