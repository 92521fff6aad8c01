"""Tests that no link's token is logged or stored, even when its request fails."""

import logging


async def test_no_token_is_logged_or_stored_even_when_its_request_fails(server, caplog, tmp_path):
    caplog.set_level(logging.INFO)
    opened = await server.call(server.host, "POST", f"/api/worlds/{server.world}/open")
    invited = await server.call(server.gm, "POST", "/api/seats", json={"role": "player"})
    forked = await server.call(server.gm, "POST", "/api/forks", json={"seq": 0, "name": "Fork"})
    tokens = [
        server.host,
        server.gm,
        *(response.json()["token"] for response in (opened, invited, forked)),
    ]

    async def use_them_all():
        for token in tokens:
            for path in ("/api/worlds", "/api/seats", "/api/recap", "/metrics", "/nothing"):
                await server.call(token, "GET", path)
            for hello in ({}, {"protocol": 2}, {"since": "x"}, {"token": [token]}):
                wire = await server.open_socket()
                await wire.send(**{"t": "hello", "protocol": 1, "token": token} | hello)
                await wire.next("snapshot", "refused")
                await wire.connection.close()

    await use_them_all()
    with server.storage.database.writing() as session:
        session.connection().exec_driver_sql("ALTER TABLE links RENAME TO lost")
        session.connection().exec_driver_sql("ALTER TABLE host_links RENAME TO host_lost")
    await use_them_all()

    logged = caplog.text + repr([vars(record) for record in caplog.records])
    assert "A seat has come." in logged
    assert "no such table: links" in logged
    files = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [token for token in tokens if token in logged or token.encode() in files] == []
