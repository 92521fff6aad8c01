"""Tests notes: their readers, secret passages and merged edits."""

import random

import msgpack
import pytest

from tabard.engine import views
from tabard.engine.gm_passages import public_text, source_text, split_passages
from tabard.testing import ANNE, CO_GM, ELOI, GM, SPECTATOR
from tabard.testing.harness import PICTURES
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def write(play, text="", seat=GM, **args):
    return play.do(seat, "note.create", **{"name": "Inn", "text": text} | args)["id"]


def edit(play, seat, id, text, base=None):
    base = play.view(seat)["notes"][id]["text"] if base is None else base
    play.do(seat, "note.update", id=id, text=text, base=base)


def html(body):
    def element(node):
        value = "" if node["value"] is None else f" {node['value']}"
        return f"<{node['tag']}{value}>{html(node['children'])}</>"

    return "".join(
        node.replace("<", "‹") if isinstance(node, str) else element(node) for node in body
    )


def read(text, seat=ANNE):
    play = InMemoryWorld()
    id = write(play, text, everyone=True)
    return html(play.view(seat)["notes"][id]["body"])


def test_a_note_reaches_only_its_readers_and_spectators_only_if_everyone_reads_it():
    play = InMemoryWorld()
    id = write(play, "Warm.", picture=PICTURES[0])

    def readers():
        return [seat for seat in (CO_GM, ANNE, ELOI, SPECTATOR) if play.view(seat)["notes"]]

    assert readers() == [CO_GM]
    play.do(GM, "note.update", id=id, seats=[ANNE.id])
    assert readers() == [CO_GM, ANNE]
    seen = play.view(ANNE)["notes"][id]
    assert (seen["picture"], seen["text"], seen["seats"]) == (PICTURES[0], None, [])
    play.do(GM, "note.update", id=id, everyone=True)
    assert readers() == [CO_GM, ANNE, ELOI, SPECTATOR]
    with raises_refusal("player_needed"):
        play.do(GM, "note.update", id=id, seats=[SPECTATOR.id])


def test_a_player_keeps_and_shares_their_own_notes_and_no_other():
    play = InMemoryWorld()
    id = write(play, "Mine.", ANNE)
    for command in ("note.update", "note.delete"):
        with raises_refusal("note_not_found"):
            play.do(ELOI, command, id=id)
    play.do(ANNE, "note.update", id=id, seats=[ELOI.id])
    with raises_refusal("note_read_only"):
        edit(play, ELOI, id, "Ours.", "Mine.")
    play.do(ANNE, "note.update", id=id, open=True)
    edit(play, ELOI, id, "Ours.")
    assert play.view(ANNE)["notes"][id]["text"] == "Ours."
    with raises_refusal("note_not_yours"):
        play.do(ELOI, "note.update", id=id, everyone=True)
    with raises_refusal("note_not_yours"):
        play.do(ELOI, "note.delete", id=id)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Warm [gm]SECRET[/gm] ale.", "Warm ale."),
        ("Warm [gm]SECRET[/gm].", "Warm."),
        ("[gm]SECRET[/gm] Warm.", "Warm."),
        ("Warm **[gm]SECRET[/gm]** ale.", "Warm ale."),
        ("A [gm]SECRET[/gm] [gm]SECRET[/gm] b", "A b"),
        ("One\n\n[gm]\nSECRET\n\n# SECRET\n[/gm]\n\nTwo", "One\n\nTwo"),
        ("One\r\n\r\n[gm]\r\nSECRET\r\n[/gm]\r\n\r\nTwo\r\n", "One\n\nTwo"),
        ("One\n\n[gm]SECRET[/gm]\n\n[gm]SECRET[/gm]\n\nTwo", "One\n\nTwo"),
        ("One\n[gm]SECRET[/gm]\nTwo", "One\nTwo"),
        ("[gm]SECRET[/gm]\n\nOne\n\n[gm]SECRET[/gm]", "One"),
        ("- a\n- [gm]SECRET[/gm]\n- b", "- a\n- b"),
        ("1. a\n   - [gm]SECRET\n   - SECRET[/gm]\n2. b", "1. a\n2. b"),
        ("> a\n>\n> [gm]\n> SECRET\n> [/gm]\n>\n> b", "> a\n>\n> b"),
        ("a\n\n## [gm]SECRET[/gm]\n\nb", "a\n\nb"),
        ("a|b\n-|-\n| [gm]SECRET | SECRET[/gm] |\nc|d", "a|b\n-|-\nc|d"),
        ("```\ncode\n[gm]SECRET[/gm]\n```", "```\ncode\n```"),
        ("a `[gm]SECRET[/gm]` b", "a b"),
        ("a\n\n[gm]\n```\nSECRET\n[/gm]\n\n*b*", "a\n\n*b*"),
        ("a [ GM ]SECRET[ / Gm ] b", "a b"),
        ("a [MJ]SECRET[/gm] b", "a b"),
        ("a \\[gm\\]SECRET\\[/gm\\] b", "a b"),
        ("a [\u200bg\u00a0m]SECRET\uff3b/gm\uff3d b", "a b"),
        ("a\n\n[gm]SECRET\n\nSECRET", "a"),
        ("a [gm]SECRET[\\gm] SECRET", "a"),
        ("a [gm]SECRET [gm]SECRET[/gm] SECRET[/gm] b", "a b"),
        ("a [gm]SECRET [gm]SECRET[/gm] SECRET", "a"),
        ("[gn]SECRET[/gm] b", "b"),
        ("a [gm]SECRET[/gm] SECRET[/gm] b", "a b"),
        ("[map][x]\n\n[gm]\n[x]: https://SECRET.example\n[/gm]", "[map][x]"),
        ("a\n\n[gm]: https://SECRET.example", "a"),
        ("[map](https://a.example/[gm]SECRET[/gm])", "[map](https://a.example/)"),
    ],
)
def test_a_readers_view_is_the_same_bytes_with_or_without_secret_passages(typed, plain):
    plays = InMemoryWorld(), InMemoryWorld()
    for play, text in zip(plays, (typed, plain), strict=True):
        id = write(play, text, everyone=True, open=True)
    for seat in (ANNE, SPECTATOR):
        assert msgpack.packb(plays[0].view(seat)) == msgpack.packb(plays[1].view(seat))
    whole = plays[0].view(GM)["notes"][id]
    assert whole["text"] == typed.replace("\r", "").strip()
    assert html(whole["body"]).count("SECRET") == typed.count("SECRET")


def test_a_gm_sees_secret_passages_set_apart():
    assert read("a [gm]*b*[/gm]\n\n[gm]\n- c\n[/gm]", GM) == (
        "<p>a <secret><em>b</></></><p><secret_block><ul><li>c</></></></>"
    )


def test_changing_only_a_secret_sends_a_player_nothing_and_is_no_conflict():
    play = InMemoryWorld()
    id = write(play, "Day one.", ANNE)
    before = play.state
    edit(play, GM, id, "Day one. [gm]She is cursed.[/gm]")
    assert views.delta(play.rules, before, play.state, play.log[-1].touched, ANNE.audience) == []
    edit(play, ANNE, id, "Our day one.", "Day one.")
    assert play.view(GM)["notes"][id]["text"] == "Our day one. [gm]She is cursed.[/gm]"


def test_a_secret_stays_by_its_words_when_a_player_edits_on_both_sides():
    play = InMemoryWorld()
    id = write(play, "One.\n\nThe mayor is kind [gm]a lie[/gm] to us.\n\nThree.", open=True)
    play.do(GM, "note.update", id=id, everyone=True)
    edit(play, ANNE, id, "First!\n\nThe mayor is kind to us.\n\nLast!")
    assert play.view(GM)["notes"][id]["text"] == (
        "First!\n\nThe mayor is kind [gm]a lie[/gm] to us.\n\nLast!"
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_of_a_players_reveals_or_destroys_a_secret(seed):
    rng = random.Random(seed)
    bits = ["word", "ale", " ", "\n", "\n\n", "- ", "> ", "```", "*", "[", "]", "/", "\\", "|"]

    def prose():
        return "".join(rng.choices(bits, k=rng.randint(0, 8)))

    for _ in range(40):
        play, count = InMemoryWorld(), rng.randint(1, 4)
        typed = "".join(f"{prose()}[gm]{prose()}SECRET{n}{prose()}[/gm]" for n in range(count))
        id = write(play, typed[: rng.choice([None, -5])], everyone=True, open=True)
        for _ in range(3):
            old = play.view(ANNE)["notes"][id]["text"]
            start, end = sorted(rng.randint(0, len(old)) for _ in range(2))
            new = f"a{old[:start]}{prose()}{old[end:]}z"
            edit(play, ANNE, id, new)
            assert play.view(ANNE)["notes"][id]["text"] == new
            whole = play.view(GM)["notes"][id]["text"]
            assert all(f"SECRET{n}" in whole for n in range(count))
            edit(play, GM, id, f"{whole}\n\nmore")
            assert "SECRET" not in str(play.view(ANNE))
            assert play.view(ANNE)["notes"][id]["text"].endswith("more")


def test_cutting_a_text_loses_none_of_it():
    rng = random.Random(0)
    bits = ["[gm]", "[/gm]", "a", " ", "\n", "- ", "*", "|", ">"]
    for _ in range(2000):
        text = "".join(rng.choices(bits, k=12))
        assert source_text(split_passages(text)) == text
        assert "gm]" not in public_text(split_passages(text))


def test_a_player_who_deletes_a_note_leaves_its_secrets_to_the_gm():
    play = InMemoryWorld()
    id = write(play, "Day one.", ANNE, everyone=True)
    edit(play, GM, id, "Day one. [gm]Cursed.[/gm]")
    play.do(ANNE, "note.delete", id=id)
    assert play.view(ANNE)["notes"] == play.view(ELOI)["notes"] == {}
    assert "Cursed" in play.view(GM)["notes"][id]["text"]
    play.do(ANNE, "history.undo")
    assert play.view(ANNE)["notes"][id]["text"] == "Day one."


def test_a_marker_is_refused_where_it_would_hide_nothing():
    play = InMemoryWorld()
    with raises_refusal("passage_gm_only", marker="[gm]"):
        write(play, "a [gm]b", ANNE)
    with raises_refusal("passage_misplaced"):
        write(play, name="Inn [gm]of the cult[/gm]")


def test_two_editors_changes_are_merged_or_else_refused():
    play, base = InMemoryWorld(), "One\nTwo\nThree"
    id = write(play, base)
    edit(play, GM, id, "First\nTwo\nThree\n", base)
    edit(play, CO_GM, id, "One\nTwo\nThree\nFour", base)
    with raises_refusal("note_changed"):
        edit(play, CO_GM, id, "Un\nTwo\nThree", base)
    with raises_refusal("argument_missing", field="base"):
        play.do(GM, "note.update", id=id, text="Blind")
    assert play.view(GM)["notes"][id]["text"] == "First\nTwo\nThree\nFour"


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("# A\n\n**b** ~~c~~\nd", "<h1>A</><p><strong>b</> <s>c</><br></>d</>"),
        ("3. a\n\n---\n\n    b", "<ol 3><li>a</></><hr></><pre>b\n</>"),
        ("|a|\n|-:|", "<table><thead><tr><th right>a</></></></>"),
        ("<img src=x onerror=y>", "<p>‹img src=x onerror=y></>"),
        ("[a](javascript:x) [b](//c)", "<p>[a](javascript:x) [b](//c)</>"),
        ("[a](data:image/png;base64,AA) [b]()", "<p>[a](data:image/png;base64,AA) <em>b</></>"),
        ("<mailto:a@b.example>", "<p><a mailto:a@b.example>mailto:a@b.example</></>"),
        ("![map](https://a.example/m.png)", "<p><a https://a.example/m.png>map</></>"),
    ],
)
def test_markdown_becomes_harmless_elements(text, tree):
    assert read(text) == tree


@pytest.mark.parametrize(
    "text",
    ["*" * 2000 + "a" + "*" * 2000, "[a] " * 2000 + "\n\n[a]: https://a.example/" + "a" * 9000],
    ids=["deep", "repeated"],
)
def test_a_small_text_cannot_make_a_huge_or_bottomless_tree(text):
    assert 0 < len(read(text)) < 2 * len(text)


def test_showing_needs_a_reader_and_shows_again_each_time():
    play = InMemoryWorld()
    id = write(play)
    with raises_refusal("note_unshared"):
        play.do(GM, "note.show", id=id)
    play.do(GM, "note.update", id=id, seats=[ANNE.id])
    times = []
    for _ in range(2):
        play.do(GM, "note.show", id=id)
        times.append(play.view(ANNE)["notes"][id]["shown"])
    assert times[0] < times[1]
    with raises_refusal("gm_only"):
        play.do(ANNE, "note.show", id=id)


def test_the_gms_folders_reach_nobody_else():
    play = InMemoryWorld()
    filed = {"folder": "Traitors", "everyone": True}
    id = write(play, "Kind.", open=True, **filed)
    play.do(GM, "table.create", name="Rumours", rows=[{"text": "Rain"}], **filed)
    for seat in (ANNE, SPECTATOR):
        view = play.view(seat)
        assert (len(view["notes"]), len(view["tables"]), "Traitors" in str(view)) == (1, 1, False)
    play.do(ANNE, "note.update", id=id, name="The inn", folder="")
    with raises_refusal("note_not_yours"):
        play.do(ANNE, "note.update", id=id, folder="Traitors")
    view = play.view(CO_GM)
    assert [r["folder"] for c in ("notes", "tables") for r in view[c].values()] == ["Traitors"] * 2


def test_a_gm_and_a_player_each_file_that_players_note_their_own_way():
    def folders():
        return [play.view(seat)["notes"][id]["folder"] for seat in (GM, ANNE)]

    play = InMemoryWorld()
    id = write(play, "Mine.", ANNE, folder="Diary")
    assert folders() == ["Diary", "Diary"]
    play.do(GM, "note.update", id=id, folder="Traitors")
    assert folders() == ["Traitors", "Diary"]
    play.do(ANNE, "note.update", id=id, folder="Clues")
    assert folders() == ["Traitors", "Clues"]
