"""What a host keeps for all of their worlds."""

from starlette.routing import Route

ROUTES: list[Route] = []
