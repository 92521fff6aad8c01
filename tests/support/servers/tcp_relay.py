"""A TCP relay to our own server, for lag, dead links, proxies that drop websockets, and nodes."""

import asyncio
from contextlib import contextmanager, suppress


class TcpRelay:
    """A relay to a loopback port, which can delay, silence or cut its connections."""

    def __init__(self, port, *, lag=0, upgrades=True):
        self.upgrades = upgrades
        self._port = port
        self._lag = lag
        self._writers = set()
        self._dead = set()
        self._tasks = set()
        self._unplugged = False

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*self._tasks)

    def through(self, url):
        return url.replace(f":{self._port}/", f":{self.port}/")

    def go_silent(self):
        """Keep the open connections open but carry nothing more on them. New ones work."""
        self._dead |= self._writers

    @contextmanager
    def unplugged(self):
        """Cut the open connections, and each new one until the block ends."""
        self._unplugged = True
        for writer in self._writers:
            writer.transport.abort()
        yield
        self._unplugged = False

    async def _accept(self, reader, writer):
        if self._unplugged:
            writer.transport.abort()
            return
        self._tasks.add(asyncio.current_task())
        self._writers.add(writer)
        far_reader, far_writer = await self._connect()
        self._writers.add(far_writer)
        await asyncio.gather(self._forward(reader, far_writer), self._forward(far_reader, writer))

    async def _connect(self):
        return await asyncio.open_connection("127.0.0.1", self._port)

    async def _forward(self, reader, writer):
        def deliver(data):
            if writer not in self._dead and not writer.is_closing():
                writer.write(data) if data else writer.close()

        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if not self.upgrades:
                    data = data.replace(b"Upgrade: websocket\r\n", b"")
                asyncio.get_running_loop().call_later(self._lag, deliver, data)
        await asyncio.sleep(self._lag)
        deliver(b"")


class FailoverRelay(TcpRelay):
    """A balancer that knows nothing of worlds, and takes the second node if the first is down."""

    def __init__(self, port, spare):
        super().__init__(port)
        self._spare = spare

    async def _connect(self):
        try:
            return await super()._connect()
        except ConnectionError:
            return await asyncio.open_connection("127.0.0.1", self._spare)
