"""Tests that sockets and changes are accepted only from the page's own origin."""

import msgpack
import pytest
from websockets.asyncio.client import connect

OWN = "https://table.example"
PUBLIC = "https://public.example:8443"
CASES = [
    (None, {}, True),
    ("http://127.0.0.1:{port}", {}, True),
    (PUBLIC, {}, True),
    (OWN, {"Host": "table.example"}, True),
    (OWN, {"Host": "Table.Example:443"}, True),
    (f"{OWN}:8443", {"Host": "table.example"}, True),
    ("http://[::1]:8470", {"Host": "[::1]:8470"}, True),
    (OWN, {"X-Forwarded-Host": "table.example, inner.example"}, True),
    (OWN, {"Forwarded": 'for=192.0.2.1;host="table.example";proto=https'}, True),
    (OWN, {"Sec-Fetch-Site": "same-origin"}, True),
    (OWN, {"Cookie": f"a=b; tabard-page={OWN}"}, True),
    (OWN, {}, False),
    ("null", {}, False),
    ("", {}, False),
    ("http://[", {}, False),
    ("http://127.0.0.1:1", {}, False),
    ("https://public.example", {}, False),
    ("http://public.example.elsewhere.example:8443", {}, False),
    (f"{OWN}.elsewhere.example", {"Host": "table.example"}, False),
    (OWN, {"X-Forwarded-Host": "other.example"}, False),
    (OWN, {"Sec-Fetch-Site": "same-site"}, False),
    (OWN, {"Sec-Fetch-Site": "cross-site", "Cookie": f"tabard-page={OWN}"}, False),
    (f"{OWN}:81", {"Cookie": f"tabard-page={OWN}"}, False),
]


@pytest.mark.rule(33)
async def test_a_socket_and_a_change_are_taken_from_the_pages_own_origin_alone(serve):
    server = await serve(address={"public_url": f"{PUBLIC}/jdr"})
    for origin, more, accepted in CASES:
        headers = more | ({} if origin is None else {"Origin": origin.format(port=server.port)})
        response = await server.call(
            server.gm, "POST", "/api/tables/rows", content=b"Rain", headers=dict(headers)
        )
        assert response.status_code == (200 if accepted else 403), headers

        # The name goes into the Host header alone: the connection is made to our own port.
        named = headers.pop("Host", f"127.0.0.1:{server.port}")
        ours = {"host": "127.0.0.1", "port": server.port, "proxy": None}
        async with connect(f"ws://{named}/ws", additional_headers=headers, **ours) as socket:
            if accepted:
                await socket.send(msgpack.packb({"t": "hello", "protocol": 1, "token": server.gm}))
            first = msgpack.unpackb(await socket.recv())
            if accepted:
                assert first["t"] == "snapshot", headers
            else:
                assert first["code"] == "origin_refused"
                assert "--public-url" in first["message"]
                await socket.wait_closed()
                assert socket.close_code == 4403
