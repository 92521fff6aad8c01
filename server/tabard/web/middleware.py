"""The origin check, security headers and error responses that apply to every HTTP route."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabard.live.errors import as_refusal
from tabard.web.origin_check import require_own_origin
from tabard_protocol.messages import Refused
from tabard_protocol.refusals import Refusal

SANDBOX_POLICY = "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; sandbox"
"""Ends the content security policy of all but the page, so that a tab has no script or origin."""

_STATUSES = {
    "link_invalid": 401,
    "gm_only": 403,
    "read_only": 403,
    "origin_refused": 403,
    "body_stalled": 408,
    "file_too_large": 413,
    "too_fast": 429,
    "too_many_waiting": 429,
    "server_fault": 500,
    "storage_failed": 503,
    "storage_unsure": 503,
}


def guard_middleware(app: ASGIApp, /) -> ASGIApp:
    """Check the origin of writes, add security headers, and turn errors into responses."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        request, begun = Request(scope), False

        async def send_guarded(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun, headers = True, MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "no-referrer"
                headers.setdefault("Cache-Control", "no-store")
                headers.setdefault(
                    "Content-Security-Policy", f"default-src 'none'; {SANDBOX_POLICY}"
                )
            await send(message)

        try:
            if request.method not in ("GET", "HEAD"):
                require_own_origin(request)
            # No id holds one, and PostgreSQL would fail rather than find nothing.
            if "\x00" in scope["path"]:
                raise route_not_found(request)
            await app(scope, receive, send_guarded)
        except Exception as error:
            if begun:
                raise
            await error_response(error)(scope, receive, send_guarded)

    return serve


def route_not_found(request: Request) -> Refusal:
    return Refusal("route_not_found", name=f"{request.method} {request.scope['path']}")


def error_response(error: Exception) -> Response:
    refusal = as_refusal(error)
    status = 404 if refusal.code.endswith("_not_found") else _STATUSES.get(refusal.code, 400)
    headers = {"Retry-After": str(refusal.values["seconds"])} if refusal.code == "too_fast" else {}
    body = Refused.of(None, refusal).model_dump(exclude={"t", "id"})
    return JSONResponse(body, status, headers)
