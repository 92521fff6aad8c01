"""Tests that `[gm]` passages that 0.1.0 let into any text are whole for GMs and cut for others."""

import re

import pytest

from tabard.engine import decision
from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tabard_protocol import Refusal
from tabard_protocol.validation import validate_types
from tests.support.worlds.in_memory import InMemoryWorld

MARKED = "Kind [gm]cultist[/gm]"


@pytest.fixture
def play(monkeypatch):
    """A world whose commands take markers, as those of 0.1.0 did."""
    monkeypatch.setattr(decision, "validate", validate_types)
    monkeypatch.setattr("tabard.table.chat_parsing.refuse_markers", lambda _: None)
    play = InMemoryWorld()
    play.map = play.scene()
    return play


def furnish(play):
    at = {"scene": play.map, "x": 1, "y": 1}
    sheet = {"kind": "character", "name": MARKED, "owner": ANNE.id, "sharing": "all"}
    actor = play.do(GM, "actor.create", notes=MARKED, **sheet)["id"]
    line = {"x": 2, "y": 2}
    for name, args in [
        ("item.add", {"actor": actor, "kind": "attribute", "name": MARKED}),
        ("token.create", {**at, "name": MARKED, "conditions": [MARKED]}),
        ("pin.create", {**at, "name": MARKED}),
        ("drawing.create", {"scene": play.map, "figure": "text", "points": [line], "text": MARKED}),
        ("scene.update", {"id": play.map, "name": MARKED}),
        ("chapter.start", {"name": MARKED}),
        ("team.create", {"name": "Kind \uff3b MJ \uff3d cultist"}),
        ("note.create", {"name": MARKED, "everyone": True}),
        ("chat.send", {"text": MARKED}),
        ("chat.send", {"text": f"/r 1d6 # {MARKED}"}),
    ]:
        play.do(GM, name, **args)
    table = play.do(GM, "table.create", name=MARKED, rows=[{"text": MARKED}], everyone=True)
    play.do(ANNE, "table.roll", **table)
    return actor


def test_every_text_of_a_view_is_cut_for_all_but_gms(play):
    furnish(play)
    whole = str(play.view(GM)).count("cultist")
    assert whole >= 16
    for seat in (ANNE, SPECTATOR):
        text = str(play.view(seat))
        assert ("cultist" in text, len(re.findall(r"\bKind\b", text))) == (False, whole)


def test_an_export_is_cut_for_a_player(play):
    actor = furnish(play)
    play.do(GM, "actor.update", id=actor, name="[gm] cultist")
    gm, anne = (play.query(seat, "actor.export", id=actor)["sheet"] for seat in (GM, ANNE))
    assert (gm["name"], gm["items"][0]["name"]) == ("[gm] cultist", MARKED)
    assert (anne["name"], anne["items"][0]["name"]) == ("?", "Kind")


def test_a_refusal_is_cut_for_a_player(play):
    note = play.do(GM, "note.create", name=MARKED, everyone=True)
    with pytest.raises(Refusal) as refusal:
        play.do(ANNE, "note.delete", **note)
    assert refusal.value.values == {"name": "Kind"}
    assert "cultist" not in refusal.value.message


def test_a_roll_inside_a_passage_goes_with_it_and_an_author_reads_their_own_words(play):
    text = "I hit for [[1d1]] [gm]and poison for [[1d1]] [[7d1]][/gm] and [[2d1]]"
    id = play.do(ANNE, "chat.send", text=text)["id"]
    read = play.view(ELOI)["messages"][id]
    assert read["text"] == "I hit for [[1d1]] and [[2d1]]"
    assert [inline["roll"]["total"] for inline in read["inline"]] == [1, 2]
    for seat in (GM, ANNE):
        read = play.view(seat)["messages"][id]
        assert (read["text"], len(read["inline"])) == (text, 4)


async def test_history_and_recaps_are_cut_for_a_player(play, server):
    gm, token = await server.client(server.gm), server.seat("player")
    anne = await server.client(token)
    await gm.command("chapter.start", {"name": MARKED})
    scene = (await gm.command("scene.create", {"name": MARKED, "width": 4, "height": 4})).result
    await gm.command("scene.activate", scene)
    await gm.command("token.create", {"scene": scene["id"], "name": MARKED, "x": 1, "y": 1})
    note = await gm.command("note.create", {"name": MARKED, "everyone": True})
    await gm.command("note.show", note.result)
    await gm.command("bookmark.create", {"name": MARKED, "seq": note.seq, "shared": True})
    await gm.command("chat.send", {"text": MARKED})
    for client, link in [(gm, server.gm), (anne, token)]:
        recap = await server.call(link, "GET", f"/api/recap?format=md&as={client.seat}")
        queries = [
            ("history.entries", {}),
            ("history.timeline", {}),
            ("chat.older", {"before": 99}),
        ]
        for told in [recap.text, *[str(await client.query(*query)) for query in queries]]:
            assert ("Kind" in told, "cultist" in told) == (True, client is gm)
    assert (await anne.query("history.entries", {"text": "cultist"})).result["entries"] == []
