"""A chapter as a document."""

from starlette.routing import Route

ROUTES: list[Route] = []
