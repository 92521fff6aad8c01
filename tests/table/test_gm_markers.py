"""Tests that a `[gm]` marker is cut or refused, in whatever field it is written."""

from typing import get_args

import pytest
from pydantic import BaseModel

from tabard.formats.characters import read_character
from tabard.formats.maps import read_map, scene_name
from tabard.systems.registry import rulebook
from tabard.table.actors import Actor
from tabard.testing import ANNE, GM
from tabard_protocol.api import NewSeat, NewWorld
from tabard_protocol.gm_markers import exempt_fields
from tabard_protocol.model import Input
from tabard_protocol.validation import validate
from tests.support.samples.pictures_and_maps import picture
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal

MARKED = "Kind [gm]cultist[/gm]"


class Leaf(Input):
    text: str | None = None


class Invented(Input):
    title: str = ""
    leaves: list[Leaf] | None = None
    values: dict[str, list[int | str]] | None = None


@pytest.mark.parametrize(
    "values",
    [
        {"title": MARKED},
        {"title": "[ MJ ]"},
        {"title": "[/g\u200bm]"},
        {"title": "[g\x01m]"},
        {"leaves": [{}, {"text": MARKED}]},
        {"values": {"a": [1, MARKED]}},
        {"values": {MARKED: []}},
    ],
)
def test_a_field_that_nobody_thought_of_refuses_a_marker(values):
    with raises_refusal("passage_misplaced"):
        validate(Invented, values)


def test_other_brackets_are_ordinary_text():
    assert validate(Invented, {"title": "[gmail] (gm) [[1d6]]"}).title == "[gmail] (gm) [[1d6]]"


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        parts = [field.annotation for field in annotation.model_fields.values()]
    else:
        parts = get_args(annotation)
    for part in parts:
        yield from models_in(part)


def test_only_these_fields_handle_markers_themselves():
    """A field joins this list with a test that its secret reaches no player."""
    handlers = rulebook("generic").handlers.values()
    models = {model for handler in handlers for model in models_in(handler.args)}
    assert {f"{model.__name__}.{name}" for model in models for name in exempt_fields(model)} == {
        *("NoteCreate.text", "NoteUpdate.text", "NoteUpdate.base"),
        *("ChatSend.text", "HotbarSet.text", "BatchCommand.args"),
        *("ActorCreate.gm_notes", "ActorUpdate.gm_notes"),
        *("PortableSheet.notes", "PortableSheet.gm_notes"),
    }


@pytest.fixture
def play():
    play = InMemoryWorld()
    play.map = play.scene()
    play.hero = play.do(GM, "actor.create", kind="character", name="Hero", owner=ANNE.id)["id"]
    return play


@pytest.mark.parametrize("text", [MARKED, f"/me {MARKED}", f"/r 1d6 # {MARKED}", "/r 1d6[mj]"])
def test_the_chat_and_the_hotbar_refuse_a_marker(play, text):
    with raises_refusal("passage_misplaced"):
        play.do(GM, "chat.send", text=text)
    with raises_refusal("passage_misplaced"):
        play.do(GM, "hotbar.set", place=1, label="Say", text=text)


def test_whatever_a_player_reads_refuses_a_marker(play):
    at = {"scene": play.map, "x": 1, "y": 1}
    commands = [
        ("actor.update", {"id": play.hero, "notes": MARKED}),
        ("item.add", {"actor": play.hero, "kind": "attribute", "name": MARKED}),
        ("settings.update", {"values": {"initiative": f"1d20 # {MARKED}"}}),
        ("token.create", {**at, "name": MARKED}),
        ("token.create", {**at, "name": "Bob", "conditions": [MARKED]}),
        ("pin.create", {**at, "name": MARKED}),
        ("scene.update", {"id": play.map, "name": MARKED}),
        ("chapter.start", {"name": MARKED}),
        ("table.create", {"name": "Road", "rows": [{"text": MARKED}]}),
        ("note.create", {"name": "Inn", "folder": MARKED}),
    ]
    for name, args in commands:
        with raises_refusal("passage_misplaced", marker="[gm]"):
            play.do(GM, name, **args)
        with raises_refusal("passage_misplaced", marker="[gm]"):
            play.do(GM, "batch", commands=[{"name": name, "args": args}])


@pytest.mark.parametrize(("model", "more"), [(NewWorld, {}), (NewSeat, {"role": "player"})])
def test_a_world_or_a_seat_is_not_named_with_a_marker(model, more):
    with raises_refusal("passage_misplaced"):
        validate(model, {"name": MARKED} | more)


def test_a_gms_own_notes_on_a_sheet_may_hold_a_marker(play):
    play.do(GM, "actor.update", id=play.hero, gm_notes=MARKED)
    assert play.view(GM)["actors"][play.hero]["gm_notes"] == MARKED
    assert "cultist" not in str(play.view(ANNE))


def test_an_imported_characters_passages_become_gm_notes(play):
    file = (
        '{"format": "tabard-character", "version": 1, "system": "generic", "kind": "character",'
        f'"name": "Bob", "notes": "{MARKED}", "gm_notes": "Owes money"}}'
    )
    args = read_character(file.encode()).exported.plain()
    sheet = play.do(GM, "actor.import", **args)["id"]
    shown = play.view(GM)["actors"][sheet]
    assert (shown["notes"], shown["gm_notes"]) == ("Kind", "Owes money\n\ncultist")
    with raises_refusal("passage_misplaced"):
        play.do(ANNE, "actor.import", **args)
    with raises_refusal("passage_misplaced"):
        read_character(file.replace("Bob", MARKED).encode())


def test_a_maps_file_name_is_cut_and_a_name_inside_it_is_refused(play):
    assert scene_name("Crypt [GM] with the traps.jpg") == "Crypt"
    args = read_map(picture(), "Crypt.png").scene("Crypt").plain() | {"picture": None}
    token = {"name": MARKED, "x": 0.5, "y": 0.5, "colour": "#000000"}
    with raises_refusal("passage_misplaced"):
        play.do(GM, "scene.import", **args | {"tokens": [token]})


def test_a_passage_that_the_first_release_stored_in_a_sheet_is_cut_and_outlives_an_edit(play):
    stored = play.state.get(Actor, play.hero).model_copy(update={"notes": MARKED})
    actors = play.state.records("actors").insert(play.hero, stored)
    play.state = play.state.with_collections({"actors": actors})
    exported = play.query(ANNE, "actor.export", id=play.hero)
    assert exported["sheet"]["notes"] == play.view(ANNE)["actors"][play.hero]["notes"] == "Kind"
    play.do(ANNE, "actor.update", id=play.hero, notes="Very Kind")
    assert play.view(ANNE)["actors"][play.hero]["notes"] == "Very Kind"
    assert play.view(GM)["actors"][play.hero]["notes"] == f"Very {MARKED}"
