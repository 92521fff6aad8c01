"""Erasing from the log."""

from starlette.routing import Route

ROUTES: list[Route] = []
