"""Tests that no name or text becomes markup, a header or a path.

The browser's tests look at the page.
"""

import io
import re
from html.parser import HTMLParser
from urllib.parse import unquote
from zipfile import ZipFile

from tests.access.hostile_text import HOSTILE_TEXT, fill_with_hostile_text
from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import tone


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


async def test_awkward_text_stays_text_in_recaps_downloads_and_the_data_folder(server, tmp_path):
    gm = await server.client(server.gm)
    made = await fill_with_hostile_text(gm, server.url, server.host, server.gm, server.world)
    downloads = {
        "html": (server.gm, "/api/recap"),
        "md": (server.gm, "/api/recap?format=md"),
        "dd2vtt": (server.gm, f"/api/scenes/{made['scene']}/uvtt"),
        "json": (server.gm, f"/api/characters/{made['actor']}"),
        "tabard": (server.host, f"/api/worlds/{server.world}/archive"),
    }
    files = {}
    for suffix, (token, path) in downloads.items():
        files[suffix] = response = await server.call(token, "GET", path)
        told = response.headers["content-disposition"]
        name = re.fullmatch(r"attachment; filename\*=UTF-8''([\w%.~-]+)", told, re.ASCII)[1]
        assert re.fullmatch(rf'[^./\\<>:"|?*][^/\\<>:"|?*]*\.{suffix}', unquote(name))
        assert "set-cookie" not in response.headers

    page = Tags(files["html"].text)
    assert page.text.count(HOSTILE_TEXT) >= 6
    assert not page.tags & {"script", "a", "marquee"}
    assert not page.attributes & {"onerror", "href"}
    assert not re.search(r"(?<!\\)[<\[\]]", files["md"].text)
    assert files["json"].json()["name"] == HOSTILE_TEXT

    hashed = r"(pictures|sounds|tiles)(/[0-9a-f]{64}\.\w+)?"
    with ZipFile(io.BytesIO(files["tabard"].content)) as archive:
        members = [name for name in archive.namelist() if not re.fullmatch(hashed, name)]
    assert members == ["tabard-archive", "log.msgpack", "world.json"]
    paths = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")]
    stripped = r"stripped(/\d+-\d+-[0-9a-f]{64}\.\w+)?"
    usual = rf"data(/({hashed}|{stripped}|backups|tabard\.sqlite(-wal|-shm)?))?"
    assert [path for path in paths if not re.fullmatch(usual, path)] == []


async def test_a_file_is_served_as_what_it_begins_with_and_markup_is_never_taken(server):
    script = b"<script>alert(1)</script>"
    svg = b'<svg xmlns="http://www.w3.org/2000/svg">' + script + b"</svg>"
    as_html = {"headers": {"Content-Type": "text/html"}, "params": {"filename": "a.html"}}
    for path in ("pictures", "sounds", "maps", "characters"):
        for content in (script, svg):
            sent = await server.call(server.gm, "POST", f"/api/{path}", content=content, **as_html)
            assert sent.json()["code"].endswith("_unrecognised")
    for kind, good, type in [("picture", picture(), "image/png"), ("sound", tone(), "audio/wav")]:
        content = good + script
        sent = await server.call(server.gm, "POST", f"/api/{kind}s", content=content, **as_html)
        served = await server.call(server.gm, "GET", f"/{kind}s/{sent.json()[kind]}")
        assert served.headers["content-type"] == type
