"""Tests Tabard under a path and TLS, behind a real nginx that is set up as the manual says."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.async_api import expect

from tabard_protocol import Client
from tabard_protocol.links import invitation_link
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.http import http_client, http_request
from tests.support.servers.in_process import create_scene_with_token, eventually
from tests.support.servers.processes import TABARD_EXECUTABLE, ServerProcess
from tests.support.verification.masked_art import fetch_art, fetch_art_address

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
SITE, UPSTREAM = re.findall(r"```nginx\n(.*?)```", PAGE, re.DOTALL)
CROWDS = (Path(__file__).parents[2] / "docs/reference/spectators.md").read_text(encoding="utf-8")
CACHE_PATH, CACHED_LOCATION = re.findall(r"```nginx\n(.*?)\n\n(.*?)```", CROWDS, re.DOTALL)[0]
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
VISITOR = {"ignore_https_errors": True, "viewport": {"width": 1000, "height": 640}}


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def behind_nginx(tmp_path, database_url):
    """Starts nodes, and nginx with a site's text. Each node has the proxy's `address`."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{certify} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    address, data = f"https://localhost:{port}", tmp_path / "data"
    command = [
        TABARD_EXECUTABLE,
        "serve",
        "--data",
        data,
        "--public-url",
        address,
        "--root-path",
        "/jdr",
    ]
    command += ["--database", database_url] if database_url else []

    async def start(site, count=1):
        nodes = [stack.enter_context(ServerProcess(data, command=command)) for _ in range(count)]
        site = site.replace("443", f"127.0.0.1:{port}")
        for node in nodes:
            node.address = address
            site = re.sub(r"[\w.]+:8470\b", f"127.0.0.1:{node.port}", site, count=1)
        site = site.replace("/etc/letsencrypt/live/example.org/", "")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "conf").write_text(f"{alone} http {{ access_log access; {folders} {site} }}")
        options = "-p", tmp_path, "-c", "conf", "-e", "stderr"
        proxy = await asyncio.to_thread(subprocess.Popen, [nginx, *options])
        stack.enter_context(proxy)
        stack.callback(proxy.kill)
        await eventually(lambda: listens(port))
        return nodes

    with ExitStack() as stack:
        yield start


async def test_page_pictures_socket_invitations_and_reload_work_under_a_path(
    behind_nginx, visit, tmp_path
):
    (served,) = await behind_nginx(SITE)
    gm = await visit(f"{served.address}/jdr#host={served.host_token}", **VISITOR)
    await gm.page.locator(".world .enter").click()
    await gm.until(bool)
    async with gm.page.expect_response(re.compile("/jdr/pictures/")) as shown:
        await gm.drop("Moor 30x10.png", picture(1500, 500))
    assert (await shown.value).status == 200
    await gm.dialog.get_by_role("button", name="Show to players").click()

    await gm.button("Invite").click()
    await gm.field("Name").fill("Anne")
    await gm.button("Create the invitation").click()
    link = await gm.dialog.get_by_role("textbox", name="for Anne copied").input_value()
    assert link.startswith(f"{served.address}/jdr/#join=")
    await gm.button("Close").click()
    anne = await visit(link, **VISITOR)
    await anne.say("Before")
    await expect(gm.log).to_contain_text("Before")
    await anne.page.reload()
    await expect(anne.page.locator(".scene-name")).to_contain_text("Moor")
    await gm.say("After")
    await expect(anne.log).to_contain_text("After")

    logged = await asyncio.to_thread((tmp_path / "access").read_text)
    assert re.findall(r'"\w+ (\S+) HTTP\S+ [45]', logged) == []
    assert not any(secret in logged for secret in (served.host_token, link.partition("=")[2]))


async def test_an_nginx_that_does_not_upgrade_is_named_on_the_page(behind_nginx, visit):
    (served,) = await behind_nginx(re.sub(r".*Upgrade.*", "", SITE))
    anne = await visit(served.new_world()["url"], **VISITOR)
    await expect(anne.page.get_by_role("alert")).to_contain_text("Websockets are blocked")


async def test_a_caching_nginx_answers_for_the_server_and_keeps_each_seats_art_apart(behind_nginx):
    site = SITE.rpartition("}")[0] + CACHED_LOCATION + "}"
    site = site.replace("127.0.0.1:8470", "tabard")
    upstream = "upstream tabard { server 127.0.0.1:8470; }"
    cache = CACHE_PATH.replace("/var/cache/nginx/tabard", "cache")
    (node,) = await behind_nginx(upstream + cache + site)
    link, url = node.new_world(), f"{node.address}/jdr"
    seats = [node.invite(link, "player", name) for name in ("Anne", "Bob")]
    async with Client(invitation_link(f"http://127.0.0.1:{node.port}", link["token"])) as gm:
        await gm.command("settings.update", {"values": {"shared_sight": False}})
        scene, _ = await create_scene_with_token(gm, owner=seats[0]["seat"])
        name = node.call(link["token"], "POST", "pictures", content=picture())["picture"]
        seq = (await gm.command("scene.update", {"id": scene, "vision": True, "picture": name})).seq
    hers, his = [await fetch_art_address(url, seat["token"]) for seat in seats]
    art = await fetch_art(url, hers, seq)
    assert (len(art.tiles), (await fetch_art(url, his, seq)).tiles) == (1, {})

    node.kill()
    tile = f"{seq}/{scene}/0-0-0/{art.index[scene]['versions']['0-0-0']}"
    async with http_client() as http:
        assert (await http.get(f"{url}/{hers}/{tile}")).content == art.tiles[scene, "0-0-0"]
        assert (await http.get(f"{url}/{his}/{tile}")).status_code == 502


def seats_a_player(node):
    headers = {"Authorization": f"Bearer {node.host_token}"}
    metrics = http_request("GET", f"http://127.0.0.1:{node.port}/metrics", headers=headers).text
    return 'tabard_sockets{role="player"} 1' in metrics


@pytest.mark.parametrize("store", ["postgres"])
async def test_a_browser_plays_through_a_round_robin_and_outlives_its_node(behind_nginx, visit):
    nodes = await behind_nginx(UPSTREAM + SITE.replace("127.0.0.1:8470", "tabard"), 2)
    link = nodes[0].new_world()
    hers = nodes[1].invite(link, "player", "Anne")
    anne = await visit(hers["url"], **VISITOR)
    await expect(anne.log).to_be_visible()
    other, own = sorted(nodes, key=seats_a_player)
    assert (seats_a_player(other), seats_a_player(own)) == (False, True)

    async with Client(invitation_link(f"http://127.0.0.1:{other.port}", link["token"])) as gm:
        face = own.call(link["token"], "POST", "pictures", content=picture())["picture"]
        async with anne.page.expect_response(re.compile(face)) as shown:
            _, orc = await create_scene_with_token(gm, owner=hers["seat"], picture=face)
        assert (await shown.value).status == 200
        await anne.shows(("Orc", 1.5, 1.5))
        await anne.say("Before")
        await eventually(lambda: gm.view["messages"])
        own.kill()
        await anne.say("After")
        await gm.command("token.move", {"id": orc, "x": 4.5, "y": 4.5})
        await anne.shows(("Orc", 4.5, 4.5))
        await eventually(lambda: len(gm.view["messages"]) > 1)
        await anne.page.reload()
        await anne.shows(("Orc", 4.5, 4.5))
        assert [message["text"] for message in gm.view["messages"].values()] == ["Before", "After"]
