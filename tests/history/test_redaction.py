"""Tests how an erasure blanks a name in texts, rolls and sheets."""

import unicodedata

import pytest

from tabard.history.name_matching import NameMatcher
from tabard.history.redaction import NameRedaction
from tabard.systems import registry
from tabard.testing import ANNE, GM
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Anne", "Anne, ANNE et anne.", "…, … et …."),
        ("Anne", "Annette, Jeanne, anne2", "Annette, Jeanne, anne2"),
        ("Anne", "l’épée d’Anne, Anne's", "l’épée d’…, …'s"),
        ("Eloi", "Éloi est là", "… est là"),
        ("Zoé", unicodedata.normalize("NFD", "ZOÉ, où es-tu, Zoë ?"), "…, ou\u0300 es-tu, … ?"),
        (unicodedata.normalize("NFD", "Zoé"), "Zoe Zoé", "… …"),
        ("Jean-Luc", "Jean Luc, @jean_luc, Jean, Luc Besson", "…, @…, … Besson"),
        ("Strauss", "Straße Strauß Strauss", "Straße … …"),
        ("Anne", "An\u00adne et Ａｎｎｅ", "… et …"),
        ("a.*b", "a.*b et azzb", "… et azzb"),
    ],
)
def test_a_name_is_blanked_as_whole_words_however_it_is_written(name, text, left):
    assert NameMatcher(name).blank_out(text) == left


@pytest.mark.parametrize("name", ["A", "é", "…", "12", "x 1"])
def test_a_name_too_short_to_be_safe_is_refused(name):
    with raises_refusal("erasure_name_short"):
        NameMatcher(name)


def redacted(name, values, system="generic"):
    return NameRedaction(registry.rulebook(system), name).apply(values)


def test_a_roll_loses_its_labels_and_comment_but_not_its_functions():
    play = InMemoryWorld(faces=[4])
    play.do(ANNE, "chat.send", text="/r max(1d6, 2)[Max] # for Max")
    roll = redacted("Max", play.log[-1].messages[0].body.plain())["roll"]
    assert (roll["formula"], roll["comment"]) == ("max(1d6, 2)[…]", "for …")
    assert roll["terms"][0]["text"] == "max("
    assert [term["label"] for term in roll["terms"] if term["label"]] == ["…"]


def test_an_inline_roll_can_still_be_found_in_its_text():
    play = InMemoryWorld(faces=[4])
    play.do(GM, "chat.send", text="Max takes [[max(1d6,2)[max]]] damage")
    message = redacted("Max", play.log[-1].messages[0].body.plain())
    assert message["text"] == f"… takes {message['inline'][0]['source']} damage"


def test_a_sheets_texts_go_and_its_choices_stay():
    values = {"effect": "none", "calling": "none", "damage": "1d6[none]"}
    left = {"effect": "…", "calling": "none", "damage": "1d6[…]"}
    assert redacted("None", {"values": values}, "etoiles") == {"values": left}


def test_timers_follow_conditions_and_turns_follow_groups():
    token = {"conditions": ["rose", "Rose", "ROSE"], "timers": {"rose": 1, "Rose": 2}}
    assert redacted("Rose", token) == {"conditions": ["rose", "…"], "timers": {"rose": 1, "…": 2}}
    turns = {"group": "group b", "current": "group:group b", "played": ["group:Group"]}
    assert redacted("Group", turns) == {
        "group": "… b",
        "current": "group:… b",
        "played": ["group:…"],
    }


def test_what_keeps_a_number_secret_is_never_touched():
    number = {"value": 3, "secret": ["team party", "gm"], "key": "party", "label": "Party"}
    text = {"word": "party", "values": {"party": number, "who": "party"}}
    left = {"word": "party", "values": {"party": number | {"label": "…"}, "who": "…"}}
    assert redacted("Party", {"text": text, "team": "party"}) == {"text": left, "team": "party"}
