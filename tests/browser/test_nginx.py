"""Under a path and TLS, behind a real nginx that is set up as the manual says."""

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

from tests.support.files import picture
from tests.support.processes import TABARD, Served
from tests.support.running import eventually

PAGE = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
(SITE,) = re.findall(r"```nginx\n(.*?)```", PAGE, re.DOTALL)
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
VISITOR = {"ignore_https_errors": True, "viewport": {"width": 1000, "height": 640}}


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def behind_nginx(tmp_path):
    """Starts Tabard, and nginx with a site's text. The server has the proxy's `address`."""
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{certify} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    address, data = f"https://localhost:{port}", tmp_path / "data"
    command = [TABARD, "serve", "--data", data, "--public-url", address, "--root-path", "/jdr"]

    async def start(site):
        site = site.replace("443", f"127.0.0.1:{port}").replace(":8470", f":{served.port}")
        site = site.replace("/etc/letsencrypt/live/example.org/", "")
        folders = "".join(f"{one}_temp_path {one};" for one in TEMPORARY)
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "conf").write_text(f"{alone} http {{ access_log access; {folders} {site} }}")
        options = "-p", tmp_path, "-c", "conf", "-e", "stderr"
        proxy = await asyncio.to_thread(subprocess.Popen, [nginx, *options])
        stack.enter_context(proxy)
        stack.callback(proxy.kill)
        await eventually(lambda: listens(port))
        return served

    with Served(data, command=command) as served, ExitStack() as stack:
        served.address = address
        yield start


async def test_page_pictures_socket_invitations_and_reload_work_under_a_path(
    behind_nginx, visit, tmp_path
):
    served = await behind_nginx(SITE)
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
    served = await behind_nginx(re.sub(r".*Upgrade.*", "", SITE))
    anne = await visit(served.new_world()["url"], **VISITOR)
    await expect(anne.page.get_by_role("alert")).to_contain_text("Websockets are blocked")
