"""Notes, handouts, pins and roll tables."""

from starlette.routing import Route

ROUTES: list[Route] = []
