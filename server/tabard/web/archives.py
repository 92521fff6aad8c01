"""Worlds as files, and forks. Each is long work, done in threads that play never needs."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import IO, TypeVar

from sqlmodel import Session
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from tabard.formats.archives import SUFFIX
from tabard.store import archives, forks, host
from tabard.store.cuts import Progress
from tabard.web.downloads import attachment
from tabard.web.requests import from_gm, from_host, invitation_for, spooled, token_of
from tabard.web.site import site_of
from tabard_protocol.api import NewFork, WorldChange
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

T = TypeVar("T")

LARGEST_ARCHIVE_MB = 50_000

_BLOCK = 1 << 18
_COPYISTS = ThreadPoolExecutor(2, "tabard-copy")
_shares: dict[tuple[str, str], float] = {}
"""How far each job under way has come, by its sender's token and the name that they gave it."""


async def export_world(request: Request) -> Response:
    await from_host(request, Input)
    storage, world = site_of(request).storage, request.path_params["world"]
    with ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        manifest = await _copy(request, lambda told: archives.export(storage, world, file, told))
        headers = {"Content-Length": str(file.tell())} | attachment(manifest.name + SUFFIX)
        closing = BackgroundTask(stack.pop_all().close)
    return StreamingResponse(_blocks(file), 200, headers, "application/octet-stream", closing)


async def restore_world(request: Request) -> Response:
    site, asked = site_of(request), request.query_params.get("name")
    await site.clerk.read(host.admit, token_of(request))
    name = None if asked is None else validate(WorldChange, {"name": asked}).name
    with await spooled(request, LARGEST_ARCHIVE_MB) as file:
        # The link may have been revoked during a long upload.
        await site.clerk.read(host.admit, token_of(request))
        copy = await _copy(request, lambda told: archives.restore(site.storage, file, name, told))
    return JSONResponse({"world": copy.world}, 201)


async def fork_world(request: Request) -> Response:
    (gm, new), storage = await from_gm(request, NewFork), site_of(request).storage
    site_of(request).allowances.forks(gm).take()
    tokens = []

    def invite(session: Session, world: str) -> None:
        tokens.append(forks.follow_link(session, world, token_of(request)))

    copy = await _copy(
        request, lambda told: forks.fork(storage, gm.world, new.seq, new.name, told, invite)
    )
    invitation = invitation_for(request, gm.seat.id, tokens[-1])
    return JSONResponse(invitation.plain() | {"name": copy.manifest.name}, 201)


async def job_progress(request: Request) -> Response:
    return JSONResponse({"share": _shares.get((token_of(request), request.path_params["job"]))})


async def _copy(request: Request, work: Callable[[Progress], T]) -> T:
    job, wanted = (token_of(request), request.query_params.get("job", "")), True
    loop = asyncio.get_running_loop()

    def note(share: float) -> None:
        if wanted:
            _shares[job] = share

    def progress(share: float) -> None:
        # Or a server that is asked to stop would wait for the whole copy.
        if not wanted:
            raise Refusal("storage_failed")
        loop.call_soon_threadsafe(note, share)

    try:
        return await loop.run_in_executor(_COPYISTS, work, progress)
    finally:
        wanted = False
        _shares.pop(job, None)


async def _blocks(file: IO[bytes]) -> AsyncIterator[bytes]:
    file.seek(0)
    while block := await asyncio.to_thread(file.read, _BLOCK):
        yield block


ROUTES = [
    Route("/api/worlds/{world}/archive", export_world),
    Route("/api/archives", restore_world, methods=["POST"]),
    Route("/api/forks", fork_world, methods=["POST"]),
    Route("/api/jobs/{job}", job_progress),
]
