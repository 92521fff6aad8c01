"""A world in which everything that can be named or written holds awkward text."""

from tests.support.samples.pictures_and_maps import picture
from tests.support.samples.sounds import tone
from tests.support.servers.http import http_client

HOSTILE_TEXT = (
    "../..\\'\"></title><img src=x onerror=alert(1)><marquee>&lt;{name}%0d%0aSet-Cookie: é"
)
HOSTILE_MARKDOWN = (
    f"{HOSTILE_TEXT}\r\nSet-Cookie: a=b\n\n<script>alert(1)</script>\n\n"
    "[a](javascript:alert(1)) ![b](data:text/html,x) <javascript:alert(1)>"
)


async def fill_with_hostile_text(gm, url, host_token, gm_token, world):
    """Fill the world, and return its scene, its actor, and a player's and a spectator's link."""

    async def call(method, path, token=gm_token, **options):
        headers = {"Authorization": f"Bearer {token}"}
        async with http_client() as http:
            response = await http.request(method, f"{url}/api/{path}", headers=headers, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def do(command, **args):
        return ((await gm.command(command, args)).result or {}).get("id")

    name, at = {"name": HOSTILE_TEXT}, {"x": 1.5, "y": 1.5}
    await call("PATCH", f"worlds/{world}", host_token, json=name)
    await call("POST", "library/folders", host_token, json=name)
    await call("PATCH", f"seats/{gm.seat}", json=name)
    player = await call("POST", "seats", json={"role": "player"} | name)
    spectator = await call("POST", "seats", json={"role": "spectator"} | name)
    filename = {"filename": f"{HOSTILE_TEXT}\r\n\x00.html"}
    scene = (await call("POST", "maps", params=filename, content=picture(600, 400)))["scene"]
    sound = (await call("POST", "sounds", content=tone()))["sound"]

    await do("chapter.start", **name)
    await do("scene.update", id=scene, **name)
    await do("scene.activate", id=scene)
    await do("team.create", **name)
    owned = name | {"owner": player["seat"]}
    token = await do("token.create", scene=scene, **owned, **at)
    actor = await do("actor.create", kind="character", notes=HOSTILE_MARKDOWN, **owned)
    await do("item.add", actor=actor, kind="resource", **name)
    note = await do(
        "note.create", folder=HOSTILE_TEXT, text=HOSTILE_MARKDOWN, everyone=True, **name
    )
    await do("pin.create", scene=scene, note=note, **name, x=3, y=3)
    await do("drawing.create", scene=scene, figure="text", points=[at], text=HOSTILE_TEXT)
    await do("sound.create", title=HOSTILE_TEXT, sound=sound, duration=1)
    await do("hotbar.set", place=1, label=HOSTILE_TEXT[20:50], text=HOSTILE_MARKDOWN)
    await do("bookmark.create", shared=True, **name)
    await do("table.roll", id=await do("table.create", rows=[{"text": HOSTILE_TEXT}], **name))
    await do("encounter.create", scene=scene, kind="combat", tokens=[token])
    for text in (HOSTILE_MARKDOWN, f"/me {HOSTILE_TEXT}", f"/r 1d6[<marquee>] # {HOSTILE_TEXT}"):
        await do("chat.send", text=text, speaker=token)
    return {"scene": scene, "actor": actor, "player": player, "spectator": spectator}
