"""The route that gives a chapter's recap as a document."""

from datetime import timedelta, timezone
from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tabard.engine.seats import EVERYONE_SEAT
from tabard.history.reader import HistoryReader
from tabard.live.history_queries import read_history_as
from tabard.recaps import Recap, RecapFormat, RecapOptions, build_recap
from tabard.recaps.html_page import CONTENT_SECURITY_POLICY
from tabard.web.context import app_context
from tabard.web.downloads import attachment_headers
from tabard.web.middleware import SANDBOX_POLICY
from tabard.web.requests import QueryString, admit_seat, parse_query
from tabard_protocol.history import Looking
from tabard_protocol.model import Language

_MEDIA_TYPES = {"md": "text/markdown", "html": "text/html"}


class _RecapQuery(Looking, QueryString):
    chapter: int | None = None
    format: RecapFormat = "html"
    language: Language = "en"
    offset: Annotated[int, Field(ge=-1080, le=1080)] | None = None
    """The reader's minutes ahead of UTC."""


async def get_recap(request: Request) -> Response:
    context, admission = app_context(request), await admit_seat(request)
    query = parse_query(request, _RecapQuery)
    zone = None if query.offset is None else timezone(timedelta(minutes=query.offset))
    options = RecapOptions(query.chapter, query.format, query.language, zone)
    # A GM's recap is usually for others, so it holds secrets only when they name a seat.
    asker = EVERYONE_SEAT if admission.seat.role == "gm" and query.seat is None else admission.seat
    tasks = context.rate_limits.for_seat(admission).tasks["recap"]
    async with tasks.slot(), context.worlds.using(admission) as world:

        def write(reader: HistoryReader) -> Recap:
            return build_recap(
                reader, world.replica.roster.name, options, context.storage.pictures.path
            )

        recap = await read_history_as(context.db, world.replica, asker, query.seat, write)
    headers = attachment_headers(recap.filename) | {
        "Content-Security-Policy": f"{CONTENT_SECURITY_POLICY}; {SANDBOX_POLICY}"
    }
    return Response(recap.text, media_type=_MEDIA_TYPES[query.format], headers=headers)


ROUTES = [Route("/api/recap", get_recap)]
