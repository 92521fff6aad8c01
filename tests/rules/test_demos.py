"""Tests the steps that demos and their recordings share."""

from tabard.demo.recordings import record_then_build
from tabard.demo.scratch_world import open_scratch_world
from tabard.rules import Demo, Recording
from tabard.testing import ANNE, GM, Game
from tabard.testing.harness import seeded_environment

WOLF = ("Wolf", "Loup")


def demo(build):
    return Demo("den", "paw", "tabard.demo", build)


def den(stage, **args):
    scene = stage.create_scene(("Den", "Tanière"), "crypt", **args)
    stage.do("scene.activate", id=scene)
    return scene


def built_in_french(build):
    return Game("generic", scene=False).build(demo(build), "fr")


def test_a_scene_is_named_in_the_demos_language_and_has_the_usual_size_unless_given_one():
    (scene,) = built_in_french(lambda stage: den(stage, height=12)).view(GM)["scenes"].values()
    assert (scene["name"], scene["width"], scene["height"]) == ("Tanière", 30, 12)


def test_a_played_actor_gets_a_seat_and_its_items_are_translated():
    def build(stage):
        den(stage)
        bite = "roll", ("Bite", "Morsure"), {"formula": "1d6"}
        stage.create_actor("character", WOLF, "wolf", played=True, items=[bite])

    game = built_in_french(build)
    (wolf,) = game.view(GM)["actors"].values()
    assert (wolf["name"], wolf["owner"]) == ("Loup", ANNE.id)
    assert game.item(wolf["id"], "Morsure")["values"]["formula"] == "1d6"


def test_a_lone_token_wears_the_actors_sheet_and_each_of_several_has_its_own():
    ids = []

    def build(stage):
        scene, wolf = den(stage), stage.create_actor("character", WOLF, None)["id"]
        ids.extend([wolf, *stage.place(wolf, scene, (1.5, 2.5))])
        ids.extend(stage.place(wolf, scene, (5.5, 5.5), count=2))

    tokens = built_in_french(build).view(GM)["tokens"]
    wolf, alone, *pack = ids
    assert [tokens[alone][key] for key in ("actor", "x", "y")] == [wolf, 1.5, 2.5]
    assert len({tokens[id]["actor"] for id in pack} - {wolf}) == 2


def test_advice_is_for_the_gm_alone():
    def build(stage):
        den(stage)
        stage.advise("Begin.", "Commencez.")

    game = built_in_french(build)
    assert [message["text"] for message in game.view(GM)["messages"].values()] == ["Commencez."]
    assert game.view(ANNE)["messages"] == {}


def test_a_recording_plays_on_until_a_condition_holds_or_the_encounter_has_ended():
    rounds = []

    def play(troupe):
        scene, wolf = den(troupe), troupe.create_actor("character", WOLF, None)["id"]
        pack = troupe.place(wolf, scene, (1.5, 1.5), count=2)
        fight = troupe.do("encounter.create", scene=scene, kind="combat", tokens=pack)["id"]
        troupe.begin("The hunt")
        troupe.play_until(fight, lambda now: now.round == 3)
        troupe.do("encounter.end", id=fight)
        troupe.play_until(fight)
        rounds.append(troupe.world.encounter(fight).round)

    environment = seeded_environment(1)
    with open_scratch_world("Den", "generic", "en", {"crypt": None}, environment) as stage:
        record_then_build(stage, Recording(play), demo(den))
    assert rounds == [3]
