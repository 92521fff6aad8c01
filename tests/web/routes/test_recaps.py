"""Tests recaps over HTTP, and what each reader finds in them."""

import base64
import io
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from tabard.demo.builder import create_demo
from tabard.dice import ScriptedDice
from tabard.store import worlds
from tests.support.samples.pictures_and_maps import picture
from tests.support.servers.in_process import create_scene_with_token

FORMATS = ("md", "html")


class Page(HTMLParser):
    """What a reader gets, once Markdown has been turned into HTML too."""

    def __init__(self, response):
        super().__init__()
        self.tags, self.text = set(), ""
        source = response.raise_for_status().text
        if "markdown" in response.headers["content-type"]:
            source = MarkdownIt().enable(["strikethrough", "table"]).render(source)
        self.feed(re.sub("<head>.*?</head>", "", source, flags=re.S))

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


async def recap(server, token=None, seat=None, **params):
    params = {"format": "md", **params, **({"as": seat} if seat else {})}
    return await server.call(token or server.gm, "GET", "/api/recap", params=params)


async def say(client, *texts):
    return [await client.command("chat.send", {"text": text}) for text in texts][-1]


@pytest.fixture
def clock(storage):
    """It stands at 23:30 UTC on 31 July 2027."""
    now = [1_817_076_600_000]
    storage.environment = replace(storage.environment, now=lambda: now[0])
    return now


@pytest.fixture
def dice(storage):
    storage.environment = replace(storage.environment, dice=ScriptedDice([6, 1, 4, 20, 3, 2, 5]))


async def test_a_chapter_reads_as_a_story_of_what_still_stands(clock, dice, server):
    gm, anne = await server.client(server.gm), await server.client(server.seat("player", "Anne"))
    scene, _ = await create_scene_with_token(gm)
    await say(gm, "Before")
    await gm.command("chapter.start", {"name": "The crypt"})
    await say(anne, "/me bows", "/r 3d6kh2 + 1[luck] # Climb", "/r 1d20", "/w gm I hide [[1d4]]")
    await gm.command("bookmark.create", {"name": "The fall", "shared": True})
    for slip in ("Oops", "/r 1d8"):
        await gm.command("history.undo", {"seq": (await say(anne, slip)).seq})
    point = gm.seq
    await say(anne, "What if", "/r 1d12")
    cave = await gm.command("scene.create", {"name": "Cave", "width": 5, "height": 5})
    await gm.command("scene.activate", cave.result)
    await gm.command("history.rewind", {"seq": point})
    await gm.command("scene.update", {"id": scene, "name": "Great hall"})
    await say(gm, "/ooc Good night")
    await gm.command("chapter.start")
    await say(gm, "After")
    assert (await recap(server, seat=anne.seat, chapter=2, offset=0)).text.split("\n\n") == [
        "# Test · Chapter 2 · The crypt",
        "31 July 2027\\\nWith Anne and GM\\\nAs seen by Anne",
        "## Great hall",
        "**Anne** *bows*",
        "**Anne** — Climb · 3d6kh2 + 1\\[luck\\] → `6` ~~`1`~~ `4` + 1 luck = **11**",
        "**Anne** *(★ Critical)* — 1d20 → `20` = **20**",
        "**Anne** *(Whispered to the GM)* — I hide (1d4 → `3` = **3**)",
        "> **Bookmark: The fall**",
        "**Anne** *(Undone)* — ~~1d8 → `2` = **2**~~",
        "**GM** *(Out of character)* — Good night\n",
    ]
    french = Page(await recap(server, format="html", language="fr", chapter=2, offset=120))
    assert "1er août 2027" in french.text
    assert "01:30" in french.text
    assert {"del", "mark"} <= french.tags
    assert "After" in (await recap(server)).text


@pytest.mark.parametrize("format", FORMATS)
async def test_each_secret_reaches_its_readers_recaps_and_no_other(server, format):
    tokens = {name: server.seat("player", name) for name in ("Anne", "Bob")}
    tokens |= {"crowd": server.seat("spectator"), "gm": server.gm}
    anne, bob, crowd, gm = [await server.client(token) for token in tokens.values()]
    scene, orc = await create_scene_with_token(gm)
    await gm.command("scene.create", {"name": "zzprepared", "width": 5, "height": 5})
    await say(anne, "zzpublic", "/w Bob zzwhisper", "/gmr 1d6 # zzgmroll", "/br 1d6 # zzblind")
    await say(anne, "/sr 1d6 # zzself")
    await gm.command("bookmark.create", {"name": "zzbookmark"})
    spy = {"scene": scene, "name": "zzhidden", "x": 3, "y": 3, "hidden": True}
    spy = (await gm.command("token.create", spy)).result["id"]
    fight = {"scene": scene, "kind": "combat", "tokens": [orc, spy]}
    fight = await gm.command("encounter.create", fight)
    await gm.command("encounter.next", fight.result | {"turn": fight.seq})
    lair = await gm.command("scene.create", {"name": "zzlair", "width": 5, "height": 5})
    await gm.command("scene.activate", lair.result)
    await say(gm, "zzslip")
    await gm.command("scene.activate", {"id": scene})
    await gm.command("history.withhold", {"first": lair.seq, "last": gm.seq})

    async def secrets(token, seat=None):
        return set(
            re.findall("[zZ]z([a-z]+)", Page(await recap(server, token, seat, format=format)).text)
        )

    for client, token, known in [
        (anne, tokens["Anne"], {"public", "whisper", "gmroll", "self"}),
        (bob, tokens["Bob"], {"public", "whisper"}),
        (crowd, tokens["crowd"], {"public"}),
    ]:
        assert await secrets(token) == known
        assert await secrets(server.gm, client.seat) == known - {"whisper", "self"}
        assert (await recap(server, token, gm.seat)).json()["code"] == "gm_only"
    assert await secrets(server.gm) == {"public"}
    everything = {"public", "gmroll", "blind", "bookmark", "hidden", "lair", "slip"}
    assert await secrets(server.gm, gm.seat) == everything


async def test_a_handout_is_told_to_its_readers_without_its_secret_passages(server):
    gm, token = await server.client(server.gm), server.seat("player", "Anne")
    anne = await server.client(token)
    letter = {"name": "Letter", "text": "Come at **dusk**. [gm]A trap.[/gm]\n\n- <b>Alone</b>"}
    for note in (letter | {"everyone": True}, {"name": "Omen", "seats": [anne.seat]}):
        await gm.command("note.show", (await gm.command("note.create", note)).result)
    public = "**Handout: Letter**\n\n- Come at dusk.\n- \\<b\\>Alone\\</b\\>\n"
    assert (await recap(server)).text.endswith(public)
    own = "\n**Handout: Omen** *(Not seen by everyone)*\n"
    assert (await recap(server, token)).text.endswith(public + own)
    assert "Come at dusk. A trap." in (await recap(server, seat=gm.seat)).text


async def test_a_handouts_picture_is_in_the_pages_of_its_readers_and_named_in_markdown(server):
    gm, token = await server.client(server.gm), server.seat("player", "Anne")
    anne = await server.client(token)
    sent = await server.call(server.gm, "POST", "/api/pictures", content=picture(2400, 600))
    portrait = {"name": "Portrait", "picture": sent.json()["picture"], "seats": [anne.seat]}
    await gm.command("note.show", (await gm.command("note.create", portrait)).result)
    page = (await recap(server, token, format="html")).text
    (source,) = re.findall(r'src="data:image/webp;base64,([^"]*)"', page)
    assert Image.open(io.BytesIO(base64.b64decode(source))).size == (1200, 300)
    assert "img" not in Page(await recap(server, format="html")).tags
    assert (await recap(server, token)).text.endswith("\n\n- *A picture was shown.*\n")
    server.storage.pictures.remove(portrait["picture"])
    lost = Page(await recap(server, token, format="html", language="fr"))
    assert ("img" in lost.tags, "Une image a été montrée." in lost.text) == (False, True)


async def test_a_delayed_spectators_recap_stops_where_their_view_does(clock, server):
    gm, body = await server.client(server.gm), {"role": "spectator", "watch": {"delay": 60}}
    late = (await server.call(server.gm, "POST", "/api/seats", json=body)).json()["token"]
    assert "Nothing was said" in (await recap(server, late)).text
    await say(gm, "Early")
    clock[0] += 61_000
    await say(gm, "Recent")
    await gm.command("chapter.start", {"name": "Recent"})
    text = (await recap(server, late)).text
    assert ("Early" in text, "Recent" in text) == (True, False)
    assert (await recap(server, late, chapter=2)).json()["code"] == "chapter_not_found"


@pytest.mark.parametrize("format", FORMATS)
async def test_users_text_stays_text(server, format):
    name = '</title><script>x</script> ![i](//a.test) **b** `c` "q" &amp; \\ ../#'
    rows = ["hi", "# h", "- l", "1. n", "> q", "===", "---", "```", "a|b", "-|-", "<img src=x>"]
    rows += ["    code", "[r]: //a.test", "~~s~~ _u_", "<http://a.test>", "end\\"]
    with server.storage.database.writing() as session:
        worlds.rename(session, server.world, name)
    gm, player = await server.client(server.gm), await server.client(server.seat("player", name))
    scene, _ = await create_scene_with_token(gm)
    await gm.command("scene.update", {"id": scene, "name": name})
    await gm.command("chapter.start", {"name": name})
    await gm.command("bookmark.create", {"name": name, "shared": True})
    text = "\n".join(rows) + "\n\n\x1b[2J\u202e"
    await say(player, text, f"/me {text}", f"/r 1d6[<u>*x*] # {name}")
    response = await recap(server, seat=player.seat, format=format)
    page = Page(response)
    markup = {"script", "img", "a", "u", "ul", "ol", "pre", "table", "hr", "s"}
    assert page.tags & markup == set()
    # The world, the chapter, the cast, the eyes, the scene, the bookmark, 3 lines and a comment.
    assert page.text.count(name) == 10
    assert [row for row in rows if page.text.count(row.strip()) < 2] == []
    assert not {"\x1b", "\u202e"} & set(response.text)
    assert "<script" not in response.text.replace("\\<", "")
    named = rf"attachment; filename\*=UTF-8''[\w-]+\.{format}"
    assert re.fullmatch(named, response.headers["content-disposition"])


async def test_a_page_holds_each_scenes_picture_once_and_reduced(server):
    gm = await server.client(server.gm)
    sent = await server.call(server.gm, "POST", "/api/pictures", content=picture(2400, 1200))
    for _ in range(2):
        scene, _ = await create_scene_with_token(gm)
        await gm.command("scene.update", {"id": scene, "picture": sent.json()["picture"]})
        await say(gm, "Look")
    page = (await recap(server, format="html")).text
    (source,) = re.findall(r'(?:src|href)="([^"]*)"|url\(', page)
    shown = base64.b64decode(source.removeprefix("data:image/webp;base64,"))
    assert Image.open(io.BytesIO(shown)).size == (1200, 600)
    server.storage.pictures.remove(sent.json()["picture"])
    assert "img" not in Page(await recap(server, format="html")).tags


async def dungeon(server):
    """A white map of 40 x 20 cells, with a wall at x = 6 between Anne's Hero and a Troll."""
    token = server.seat("player", "Anne")
    gm, anne, white = await server.client(server.gm), await server.client(token), io.BytesIO()
    Image.new("RGB", (400, 200), "white").save(white, "PNG")
    sent = await server.call(server.gm, "POST", "/api/pictures", content=white.getvalue())
    made = await gm.command("scene.create", {"name": "Crypt", "width": 40, "height": 20})
    on = {"scene": made.result["id"]}
    await gm.command("wall.create", on | {"x1": 6, "y1": 0, "x2": 6, "y2": 20})
    await gm.command("scene.update", made.result | {"picture": sent.json()["picture"]})
    await gm.command("scene.update", made.result | {"vision": True})
    await gm.command("scene.activate", made.result)
    hero = {"name": "Hero", "x": 2, "y": 2, "owner": anne.seat}
    tokens = [on | fields for fields in (hero, {"name": "Troll", "x": 9, "y": 2})]
    ids = (await gm.command("tokens.create", {"tokens": tokens})).result["ids"]
    fight = await gm.command("encounter.create", on | {"kind": "combat", "tokens": ids})
    await gm.command("encounter.next", fight.result | {"turn": fight.seq})
    await say(gm, "Look")
    return gm, token


def lit(page):
    """For each picture of a page, the share of it that is white."""
    sources = re.findall(r"data:image/webp;base64,([^\"]*)", page)
    shown = [Image.open(io.BytesIO(base64.b64decode(source))).convert("L") for source in sources]
    return [sum(image.histogram()[128:]) / (image.width * image.height) for image in shown]


async def test_a_page_shows_only_the_ground_and_the_fighters_that_its_readers_saw(server):
    gm, anne = await dungeon(server)
    for token in (anne, server.gm):
        page = (await recap(server, token, format="html")).text
        # 6 cells of the 30 round what she explored, and of the 16 round the fight.
        assert lit(page) == pytest.approx([6 / 30, 6 / 16], abs=0.01)
        assert re.findall(r"translate\((.*?)\).*?<title>(\w+)", page) == [("2 2", "Hero")]
    whole = (await recap(server, seat=gm.seat, format="html")).text
    assert (lit(whole), "<title>Troll" in whole) == ([1, 1], True)


async def test_a_latecomers_page_has_the_ground_that_everyone_saw_until_they_see_more(server):
    gm, _ = await dungeon(server)
    token = server.seat("player", "Late")
    assert lit((await recap(server, token, format="html")).text)[:1] == [
        pytest.approx(6 / 30, abs=0.01)
    ]
    late, scene = await server.client(token), gm.view["stage"]["stage"]["scene"]
    scout = {"scene": scene, "name": "Scout", "x": 12, "y": 2, "owner": late.seat}
    await gm.command("token.create", scout)
    assert lit((await recap(server, token, format="html")).text)[0] > 0.8


async def test_everyones_page_lacks_the_room_and_the_fighter_that_one_player_saw(server):
    gm, _ = await dungeon(server)
    token = server.seat("player", "Bob")
    bob, scene = await server.client(token), gm.view["stage"]["stage"]["scene"]
    await gm.command("chapter.start")
    await gm.command("fog.reset", {"scene": scene})
    scout = {"scene": scene, "name": "Scout", "x": 12, "y": 2, "owner": bob.seat}
    await gm.command("token.create", scout)
    (fight,) = gm.view["encounters"]
    for _ in range(2):
        await gm.command(
            "encounter.next", {"id": fight, "turn": gm.view["encounters"][fight]["turn"]}
        )
    await say(gm, "Look")
    late = server.seat("player", "Late")
    await say(gm, "Welcome")
    own = (await recap(server, token, format="html")).text
    assert (max(lit(own)) > 0.7, "Troll" in own) == (True, True)
    for asker in (server.gm, late):
        page = (await recap(server, asker, format="html")).text
        assert (max(lit(page), default=0) < 0.4, "Troll" in page, "Look" in page) == (
            True,
            False,
            True,
        )


async def test_a_battles_page_has_a_plan_for_each_round_and_folds_its_longest_cards(server):
    token = server.seat("gm", world=create_demo(server.storage, "en", None, "etoiles", "battle"))
    page = (await recap(server, token, chapter=2, format="html")).text
    plans = re.findall(r"Round (\d)</h3><svg(.*?)</svg>", page)
    assert [(number, "<image" in plan, "fallen" in plan) for number, plan in plans[:3]] == [
        ("1", True, False),
        ("2", False, False),
        ("3", False, True),
    ]
    folded = re.findall(r"<summary><b[^>]*>(.*?)</b>", page)
    assert ("Round 2: engagements" in folded, "Round 2: report" in folded) == (True, False)


@pytest.mark.parametrize(
    ("system", "key", "english", "french"),
    [
        ("generic", "chapel", "Critical", "Critique"),
        ("etoiles", "battle", "Round 1: tactics", "Round 1\u00a0: tactique"),
        ("starwars", "dogfight", "Round 1: piloting", "Round 1\u00a0: pilotage"),
    ],
)
async def test_a_recorded_battle_is_told_in_both_languages(server, system, key, english, french):
    token = server.seat("gm", world=create_demo(server.storage, "en", system=system, key=key))
    for language, own, foreign in [("en", english, french), ("fr", french, english)]:
        for format in FORMATS:
            text = Page(
                await recap(server, token, chapter=2, language=language, format=format)
            ).text
            assert (own in text, foreign in text) == (True, False)
            assert not re.search(r"[{}]|[a-z]\.[a-z]|None", text)


async def test_a_rounds_last_cards_come_before_the_next_rounds_heading(server):
    token = server.seat("gm", world=create_demo(server.storage, "en", None, "etoiles", "battle"))
    rounds = re.findall(
        r"^(### |\*\*)Round (\d)", (await recap(server, token, chapter=2)).text, re.M
    )
    assert rounds[:4] == [("### ", "1"), ("**", "1"), ("**", "1"), ("### ", "2")]


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"chapter": 0}, "chapter_not_found"),
        ({"chapter": "one"}, "argument_invalid"),
        ({"format": "pdf"}, "argument_choice"),
        ({"offset": 9999}, "argument_too_large"),
        ({"seat": "nobody"}, "seat_not_found"),
        ({"token": "stolen"}, "link_invalid"),
    ],
)
async def test_a_recap_that_cannot_be_made_says_why(server, params, code):
    assert (await recap(server, **params)).json()["code"] == code
