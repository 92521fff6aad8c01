"""Tests the websocket protocol that runs under uvicorn."""

from tabard.web.transport.websocket_protocol import DirectWebSocketProtocol
from tests.support.servers.in_process import eventually


async def test_the_server_can_stop_just_as_a_client_closes_its_socket(server, monkeypatch):
    handle_close, stopped = DirectWebSocketProtocol.handle_close, []

    def close_then_stop(protocol, frame):
        handle_close(protocol, frame)
        protocol.shutdown()
        stopped.append(protocol)

    monkeypatch.setattr(DirectWebSocketProtocol, "handle_close", close_then_stop)
    await (await server.wire(server.gm)).connection.close()
    await eventually(lambda: stopped)
