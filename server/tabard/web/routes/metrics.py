"""The `/metrics` route, in Prometheus's format. No label holds a name or an id."""

import asyncio
import time

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabard.engine.batches import Receipt
from tabard.live.world import AnswerCallback
from tabard.store import host_links
from tabard.web.context import app_context
from tabard.web.requests import bearer_token
from tabard_protocol.refusals import Refusal

_FAILURES = {"storage_failed", "server_fault"}
disable_created_metrics()  # type: ignore[no-untyped-call]
_REGISTRY = CollectorRegistry()
ProcessCollector(registry=_REGISTRY)
_COMMAND_SECONDS = Histogram(
    "tabard_command_seconds",
    "From reading a command on a socket to answering it.",
    ["outcome"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=_REGISTRY,
)
_BY_OUTCOME = {
    key: _COMMAND_SECONDS.labels(key) for key in ("accepted", "refused", *sorted(_FAILURES))
}
_WORLDS = Gauge("tabard_worlds_loaded", "Worlds in memory.", registry=_REGISTRY)
_SOCKETS = Gauge("tabard_sockets", "Admitted sockets.", ["role"], registry=_REGISTRY)
_BACKUP_TIME = Gauge(
    "tabard_backup_timestamp_seconds", "When the last backup was made.", registry=_REGISTRY
)


def with_timing(answer: AnswerCallback) -> AnswerCallback:
    """Wrap a command's callback, so that the time from now to its answer is recorded."""
    started = time.monotonic()

    def answered(outcome: Receipt | Refusal) -> None:
        answer(outcome)
        key = "accepted"
        if isinstance(outcome, Refusal):
            key = outcome.code if outcome.code in _FAILURES else "refused"
        _BY_OUTCOME[key].observe(time.monotonic() - started)

    return answered


async def metrics(request: Request) -> Response:
    context = app_context(request)
    await context.db.read(host_links.admit_to_metrics, bearer_token(request))
    _BACKUP_TIME.set(await asyncio.to_thread(context.storage.backups.last_daily_time))
    worlds = context.worlds.loaded.values()
    _WORLDS.set(len(worlds))
    for role in ("gm", "player", "spectator"):
        _SOCKETS.labels(role).set(sum(world.room.socket_count(role) for world in worlds))
    return Response(generate_latest(_REGISTRY), media_type=CONTENT_TYPE_PLAIN_0_0_4)


ROUTES = [Route("/metrics", metrics)]
