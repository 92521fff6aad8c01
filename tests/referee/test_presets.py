"""Tests ready-made sheets, and placing their tokens on the map."""

from base64 import b64decode

import pytest

from tabard.formats.pictures import read_picture
from tabard.systems import registry
from tabard.testing import ANNE, GM, Game
from tests.support.worlds.in_memory import raises_refusal

ALL = [(id, preset) for id, system in registry.installed().items() for preset in system.presets]


def made(game, kind, preset, **args):
    id = game.do(GM, "actor.create", kind=kind, name="New", preset=preset, **args)["id"]
    return game.view(GM)["actors"][id]


@pytest.mark.parametrize(("system", "preset"), ALL, ids=[preset.key for _, preset in ALL])
def test_a_preset_is_named_and_pictured_and_its_forms_accept_all_its_values(system, preset):
    game, kind = Game(system), preset.kind.key
    for key in (preset.key, *(part.key for part in preset.parts)):
        assert f"preset.{key}" in game.system.all_words
    read_picture(b64decode(game.query(GM, "preset.pictures", kind=kind)["pictures"][preset.key]))
    actor = made(game, kind, preset.key)
    preset.kind.model_validate(actor["values"])
    for part, item in zip(preset.parts, actor["items"], strict=True):
        part.kind.model_validate(item["values"])
        assert all(item["values"][key] is not None for key in part.values)
    assert all(actor["values"][key] is not None for key in preset.values)


def test_a_ready_made_ship_is_armed_and_whole_and_what_is_given_comes_first():
    ship = made(Game("starwars"), "ship", "fighter", values={"structure_max": 30}, language="fr")
    assert [item["name"] for item in ship["items"]] == ["Laser", "Missile à tête chercheuse"]
    values = ship["values"]
    assert (ship["size"], values["structure"], values["shields_front"]) == (1.5, 30, 8)


def test_a_ready_made_weapon_names_its_skill_and_a_mentalist_their_power():
    pilot = made(Game("starwars"), "character", "pilot")
    items = {item["name"]: item for item in pilot["items"]}
    assert items["Blaster pistol"]["values"]["skill"] == items["Blasters"]["id"]
    assert pilot["values"]["profession"] == "Fighter pilot"
    mentalist = made(Game("etoiles"), "character", "mentalist")
    assert mentalist["values"]["dominant"] == mentalist["items"][-1]["id"]


def test_presets_are_the_gms_and_each_is_of_one_kind():
    game = Game("starwars")
    with raises_refusal("gm_only"):
        game.do(ANNE, "actor.create", kind="character", name="Ace", preset="pilot")
    with raises_refusal("gm_only"):
        game.query(ANNE, "preset.pictures", kind="ship")
    with raises_refusal(
        "argument_choice", field="preset", choices="pilot, smuggler, mystic, soldier"
    ):
        made(game, "character", "fighter")


@pytest.mark.parametrize(
    ("at", "count", "facing", "places"),
    [
        ((5.5, 9.5), 3, 90, [(5.5, 7.5), (5.5, 9.5), (5.5, 11.5)]),
        ((15.5, 17.5), 2, 0, [(14.5, 17.5), (16.5, 17.5)]),
        ((15.5, 2.5), 1, 180, [(15.5, 2.5)]),
        ((24.5, 9.5), 7, 270, [*((24.5, y + 0.5) for y in range(4, 15, 2)), (26.5, 9.5)]),
        ((0.5, 0.5), 2, 90, [(0.5, 0.5), (0.5, 1.5)]),
    ],
)
def test_troops_form_ranks_of_six_on_the_map_that_face_its_middle(at, count, facing, places):
    game = Game("etoiles")
    scene = game.do(GM, "scene.create", name="Field", width=30, height=20)["id"]
    where = {"scene": scene, "x": at[0], "y": at[1], "count": count, "ranked": True}
    ids = game.do(GM, "actor.place", id=made(game, "unit", "troopers")["id"], **where)["ids"]
    tokens = [game.state.records("tokens")[id] for id in ids]
    assert [(token.x, token.y, token.facing) for token in tokens] == [
        (*to, facing) for to in places
    ]
