"""The routes that export, restore and fork worlds, in threads that play never needs."""

import asyncio
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from sqlmodel import Session
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from tabard.formats.archives import SUFFIX
from tabard.store.transfer import archives, forks
from tabard.store.transfer.consistent_read import Progress
from tabard.web.context import app_context
from tabard.web.downloads import attachment_headers
from tabard.web.requests import (
    admit_host,
    bearer_token,
    invitation_for,
    parse_gm_request,
    parse_host_request,
    spool_body,
)
from tabard_protocol.api import NewFork, WorldChange
from tabard_protocol.model import Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

T = TypeVar("T")

MAX_ARCHIVE_MB = 50_000

_BLOCK_BYTES = 1 << 18
_COPY_THREADS = ThreadPoolExecutor(2, "tabard-copy")
_job_progress: dict[tuple[str, str], float] = {}
"""How far each job under way has come, by its sender's token and the name that they gave it."""


async def export_world(request: Request) -> Response:
    await parse_host_request(request, Input)
    storage, world = app_context(request).storage, request.path_params["world"]
    with ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        manifest = await _run_copy_job(
            request, lambda progress: archives.export(storage, world, file, progress)
        )
        headers = {"Content-Length": str(file.tell())} | attachment_headers(manifest.name + SUFFIX)
        closing = BackgroundTask(stack.pop_all().close)
    file.seek(0)
    # Starlette takes each block of a plain iterator in a thread.
    blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
    return StreamingResponse(blocks, 200, headers, "application/octet-stream", closing)


async def restore_world(request: Request) -> Response:
    storage, given = app_context(request).storage, request.query_params.get("name")
    await admit_host(request)
    name = None if given is None else validate(WorldChange, {"name": given}).name
    with await spool_body(request, MAX_ARCHIVE_MB) as file:
        # The link may have been revoked during a long upload.
        await admit_host(request)
        copy = await _run_copy_job(
            request, lambda progress: archives.restore(storage, file, name, progress)
        )
    return JSONResponse({"world": copy.world}, 201)


async def fork_world(request: Request) -> Response:
    (gm, new), storage = await parse_gm_request(request, NewFork), app_context(request).storage
    app_context(request).rate_limits.fork_bucket(gm).take()
    tokens = []

    def invite(session: Session, world: str) -> None:
        tokens.append(forks.add_fork_link(session, world, bearer_token(request)))

    copy = await _run_copy_job(
        request, lambda progress: forks.fork(storage, gm.world, new.seq, new.name, progress, invite)
    )
    invitation = invitation_for(request, gm.seat.id, tokens[-1])
    return JSONResponse(invitation.plain() | {"name": copy.manifest.name}, 201)


async def job_progress(request: Request) -> Response:
    return JSONResponse(
        {"share": _job_progress.get((bearer_token(request), request.path_params["job"]))}
    )


async def _run_copy_job(request: Request, work: Callable[[Progress], T]) -> T:
    job, wanted = (bearer_token(request), request.query_params.get("job", "")), True
    loop = asyncio.get_running_loop()

    def note(share: float) -> None:
        if wanted:
            _job_progress[job] = share

    def progress(share: float) -> None:
        # Or a server that is asked to stop would wait for the whole copy.
        if not wanted:
            raise Refusal("storage_failed")
        loop.call_soon_threadsafe(note, share)

    try:
        return await loop.run_in_executor(_COPY_THREADS, work, progress)
    finally:
        wanted = False
        _job_progress.pop(job, None)


ROUTES = [
    Route("/api/worlds/{world}/archive", export_world),
    Route("/api/archives", restore_world, methods=["POST"]),
    Route("/api/forks", fork_world, methods=["POST"]),
    Route("/api/jobs/{job}", job_progress),
]
