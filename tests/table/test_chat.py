"""Tests chat: messages, whispers, rolls and who reads them."""

import pytest

from tabard.engine.seats import Seat
from tabard.testing import ANNE, CO_GM, ELOI, GM, SEATS, SPECTATOR
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


def readers(play):
    return {seat for seat in play.seats.values() if play.view(seat)["messages"]}


def last(play, seat=ANNE):
    return list(play.view(seat)["messages"].values())[-1]


@pytest.mark.parametrize(
    ("text", "mode", "expected"),
    [
        ("hello", "public", SEATS),
        ("a mistyped [[1d20]", "self", (ANNE,)),
        ("/w eloi psst", "public", (ANNE, ELOI)),
        ("/r 1d6", "public", SEATS),
        ("/roll 1d6", "gm", (ANNE, GM, CO_GM)),
        ("/R 1d6", "blind", (GM, CO_GM)),
        ("/r 1d6", "self", (ANNE,)),
        ("I hide [[1d20]]", "gm", (ANNE, GM, CO_GM)),
        ("/pr 1d6", "self", SEATS),
        ("/publicroll 1d6", "gm", SEATS),
        ("/gmr 1d6", "public", (ANNE, GM, CO_GM)),
        ("/GMRoll 1d6", "public", (ANNE, GM, CO_GM)),
        ("/gr 1d6", "public", (ANNE, GM, CO_GM)),
        ("\u200b\ufeff/gmr 1d6", "public", (ANNE, GM, CO_GM)),
        ("I hide [[/r 1d20]]", "gm", (ANNE, GM, CO_GM)),
        ("I hide [[/gmr 1d20]]", "public", (ANNE, GM, CO_GM)),
        ("/broll 1d6", "public", (GM, CO_GM)),
        ("/w players psst", "public", (ANNE, ELOI)),
        ("/w [Joueurs, Merlin] psst", "public", (ANNE, ELOI, CO_GM)),
        ('/w "Éloi Le Grand" psst', "public", (ANNE, ELOI)),
        ("/w [gm] psst", "public", (ANNE, GM, CO_GM)),
        ("/w gm psst\nand more", "public", (ANNE, GM, CO_GM)),
        ("/br 1d6", "public", (GM, CO_GM)),
        ("/blindroll 1d6", "public", (GM, CO_GM)),
        ("/sr 1d6", "public", (ANNE,)),
        ("/selfroll 1d6", "public", (ANNE,)),
        ("/w gm psst", "public", (ANNE, GM, CO_GM)),
        ("/w MJ psst", "public", (ANNE, GM, CO_GM)),
        ("/w Merlin psst", "public", (ANNE, CO_GM)),
        ("/w eloi le grand psst [[1d6]]", "gm", (ANNE, ELOI)),
        ("/w [Morgane, E\u0301loi Le Grand] psst", "public", (ANNE, GM, ELOI)),
        ("\u00a0/w\u00a0Merlin\u00a0psst", "public", (ANNE, CO_GM)),
    ],
)
def test_a_line_is_read_by(text, mode, expected):
    play = InMemoryWorld()
    play.do(ANNE, "chat.send", text=text, mode=mode)
    assert readers(play) == set(expected)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("/shout hello", "chat_command_unknown"),
        ("/", "chat_command_unknown"),
        ("  \n", "chat_empty"),
        ("/me", "chat_empty"),
        ("/w Nobody psst", "whisper_unknown"),
        ("/w [Merlin, Nobody] psst", "whisper_unknown"),
        ("/w Crowd psst", "whisper_unknown"),
        ("/w Merlin", "whisper_incomplete"),
        ("/w [] psst", "whisper_incomplete"),
        ("/w", "whisper_incomplete"),
        ("/reply psst", "whisper_unanswerable"),
        ("/r 1d20 # a\n/gmrr 1d20 # b", "chat_command_unknown"),
        ("hello\n/w Nobody psst", "whisper_unknown"),
        ("/r 1d6\n" * 21, "chat_too_many_commands"),
        ("/r 999d6\n" * 3, "dice_too_many"),
        ("[[/shout 1d6]]", "chat_command_unknown"),
        ("[[1d20]] to hit, [[/gmr 1d6]]", "chat_inline_mode"),
        ("/w Merlin [[/br 1d6]]", "chat_inline_mode"),
        ("/t [[/pr 1d6]]", "chat_inline_mode"),
        ("[[ [[1d4]]d6 ]]", "chat_inline_nested"),
        ("[[1d20+[[2*3]]]]", "chat_inline_nested"),
        ("/r", "dice_empty"),
        ("/r 1d6 + @force", "dice_unknown_key"),
        ("[[1d6]] then [[1d0]]", "dice_no_faces"),
        ("[[1]]" * 21, "chat_too_many_rolls"),
        ("[[999d6]]" * 3, "dice_too_many"),
        ("a" * 10_001, "argument_too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_refused_and_not_posted(text, code):
    play = InMemoryWorld()
    with raises_refusal(code):
        play.do(ANNE, "chat.send", text=text)
    assert readers(play) == set()


def test_a_whisper_goes_to_the_longest_name_and_never_to_a_guess():
    play = InMemoryWorld()
    sophie = play.seats["s"] = Seat("s", "player", "Anne Sophie", "#000000")
    play.do(GM, "chat.send", text="/w anne sophie  bonjour à toi")
    assert readers(play) == {GM, sophie}
    assert last(play, sophie)["text"] == "bonjour à toi"
    play.seats["t"] = Seat("t", "player", "Anne", "#000000")
    with raises_refusal("whisper_ambiguous", name="Anne"):
        play.do(GM, "chat.send", text="/w Anne bonjour")


def test_a_whisper_to_the_gm_may_start_with_a_number():
    play = InMemoryWorld()
    second = play.seats["s"] = Seat("s", "gm", "GM 2", "#000000")
    play.do(ANNE, "chat.send", text="/w gm 2 goblins follow me")
    assert (readers(play), last(play)["text"]) == ({ANNE, GM, CO_GM, second}, "2 goblins follow me")


@pytest.mark.rule(10)
def test_the_answer_to_a_blind_roll_tells_the_roller_nothing():
    play = InMemoryWorld(faces=[4, 5])
    assert play.do(ANNE, "chat.send", text="/br 1d6") == {"blind": True}
    assert play.do(ANNE, "chat.send", text="/r 1d6")["total"] == 5


def test_inline_rolls_are_rolled_in_reading_order():
    play = InMemoryWorld(faces=[3, 4, 20])
    play.do(ANNE, "chat.send", text="<i>Hit</i> for [[2d6[feu]]] with [[1d20+1]]")
    found = [(inline["source"], inline["roll"]["total"]) for inline in last(play)["inline"]]
    assert found == [("[[2d6[feu]]]", 7), ("[[1d20+1]]", 21)]
    assert last(play)["text"].startswith("<i>Hit</i>")


@pytest.mark.parametrize(
    ("command", "voice"), [("me", "emote"), ("emote", "emote"), ("IC", "ic"), ("ooc", "ooc")]
)
def test_a_line_can_be_spoken_in_a_voice(command, voice):
    play = InMemoryWorld()
    play.do(ANNE, "chat.send", text=f"/{command} two\nlines")
    assert (last(play)["voice"], last(play)["text"]) == (voice, "two\nlines")


def test_a_reference_reads_the_speakers_bars():
    play = InMemoryWorld(faces=[2])
    bars = [{"label": "Dextérité", "value": 7, "max": 9}]
    hero = play.token(play.scene(), "Hero", owner=ANNE.id, bars=bars)
    assert play.do(ANNE, "chat.send", text="/r 1d6 + @dextérité", speaker=hero)["total"] == 9
    assert last(play)["speaker"] == "Hero"
    with raises_refusal("not_owner"):
        play.do(ELOI, "chat.send", text="/r @dextérité", speaker=hero)


@pytest.mark.rule(10)
def test_a_hidden_token_does_not_lend_its_name():
    play = InMemoryWorld()
    lurker = play.token(play.scene(), "Lurker", hidden=True)
    play.do(GM, "chat.send", text="/r 1d20", speaker=lurker)
    assert last(play)["speaker"] is None


@pytest.mark.parametrize(
    ("formula", "faces", "totals"),
    [("1d20cs<=(10+5)", [1, 15, 16, 20], [1, 1, 0, 0]), ("1d4 \u2212 1", [1, 4], [0, 3])],
)
def test_formulas_that_other_tabletops_misread(formula, faces, totals):
    play = InMemoryWorld(faces=faces)
    assert [play.do(ANNE, "chat.send", text=f"/r {formula}")["total"] for _ in faces] == totals


def heard(play, seat):
    messages = play.view(seat)["messages"].values()
    return [message["text"] or message["roll"]["comment"] for message in messages]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028", "\n\n  "])
def test_each_command_of_a_text_has_its_own_readers(end):
    play = InMemoryWorld(faces=[1, 2, 3, 4])
    lines = ["hello", "/r 1d20 # a", "/gmr 1d20 # b", "/br 1d20 # c", "/w eloi d", "/pr 1d20 # e"]
    result = play.do(ANNE, "chat.send", text=end.join(lines), roll_mode="self")
    assert heard(play, ANNE) == ["hello", "a", "b", "d", "e"]
    assert heard(play, GM) == ["hello", "b", "c", "e"]
    assert heard(play, ELOI) == ["hello", "d", "e"]
    assert heard(play, SPECTATOR) == ["hello", "e"]
    assert [told.get("total") for told in result["messages"]] == [None, 1, 2, None, None, 4]
    assert len(play.log) == 1


def test_an_inline_roll_takes_a_label_and_a_command():
    play = InMemoryWorld(faces=[3, 4, 5])
    play.do(ANNE, "chat.send", text="[[1d6]]{Hache} then [[/r 2d6]] {not a label}")
    found = [(r["source"], r["roll"]["comment"], r["roll"]["total"]) for r in last(play)["inline"]]
    assert found == [("[[1d6]]{Hache}", "Hache", 3), ("[[/r 2d6]]", "", 9)]


def test_a_reply_goes_to_whoever_whispered_last_and_to_nobody_else():
    play = InMemoryWorld()
    play.do(CO_GM, "chat.send", text="/w Anne first")
    play.do(GM, "chat.send", text="/w players second")
    play.do(ANNE, "chat.send", text="/w eloi third")
    play.do(ELOI, "chat.send", text="aloud")
    play.do(ANNE, "chat.send", text="/reply yes")
    assert {seat for seat in SEATS if "yes" in heard(play, seat)} == {ANNE, GM}


def test_a_whisper_to_the_players_is_refused_while_there_is_none():
    play = InMemoryWorld()
    del play.seats[ANNE.id], play.seats[ELOI.id]
    with raises_refusal("whisper_no_players"):
        play.do(GM, "chat.send", text="/w players psst")
