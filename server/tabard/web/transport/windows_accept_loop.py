"""An accept loop for Windows, where asyncio's own closes the listener at the first failed accept.

A client that hangs up at the wrong moment is enough: https://github.com/python/cpython/issues/93821
The selector loop has no such fault, but on Windows it takes only 512 sockets.
"""

import asyncio
import logging
import socket
from collections.abc import Callable

logger = logging.getLogger(__name__)

MAX_IMMEDIATE_RETRIES = 100
"""The failures in a row beyond which the cause is taken to last, as a lack of memory would."""
_RETRY_DELAY = 0.1


async def accept_forever(
    listener: socket.socket, protocol_factory: Callable[[], asyncio.Protocol]
) -> None:
    """Serve each connection that comes to `listener`, and close it when cancelled."""
    loop, failures = asyncio.get_running_loop(), 0
    with listener:
        listener.setblocking(False)
        while True:
            connection = None
            try:
                connection, _ = await loop.sock_accept(listener)
                await loop.connect_accepted_socket(protocol_factory, connection)
            except OSError as error:
                if connection:
                    connection.close()
                failures += 1
                if failures == MAX_IMMEDIATE_RETRIES:
                    logger.warning("New connections keep failing: %s", error)
                await asyncio.sleep(0 if failures < MAX_IMMEDIATE_RETRIES else _RETRY_DELAY)
            else:
                failures = 0
