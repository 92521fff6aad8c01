"""The HTTP clients of the tests, which wait for a slow machine."""

from functools import partial

import httpx

# httpx gives up after 5 seconds, and a busy machine may stall for longer than that.
# Loading certificates is slow, and no test server has one.
_OPTIONS = {"timeout": 60, "verify": False}

http_client = partial(httpx.AsyncClient, **_OPTIONS)  # noqa: TID251
http_request = partial(httpx.request, **_OPTIONS)  # noqa: TID251
