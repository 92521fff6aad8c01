"""Reading a roll table from a file or a paste. Nothing is stored until its editor saves it."""

import asyncio

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tabard.formats.rolltables import read_table
from tabard.web.requests import read_body, require_seat


async def read_rows(request: Request) -> Response:
    await require_seat(request)
    reading = await asyncio.to_thread(read_table, await read_body(request))
    return JSONResponse(reading.plain())


ROUTES = [Route("/api/tables/rows", read_rows, methods=["POST"])]
