"""Worlds as files, and forks."""

from starlette.routing import Route

ROUTES: list[Route] = []
