"""Music and sounds."""

from starlette.routing import Route

ROUTES: list[Route] = []
