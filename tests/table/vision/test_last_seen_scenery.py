"""Tests that scenery that changes out of sight stays as it was last seen."""

import random
from contextlib import suppress

import pytest

from tabard.engine import views
from tabard.engine.seats import Audience
from tabard.history.entry_summaries import summarise_entry
from tabard.history.redaction import FileRedaction, NameRedaction
from tabard.table.vision.last_seen_scenery import SceneryMemory
from tabard.table.vision.masked_pictures import masked_pictures, pictures_to_mask
from tabard.testing import ANNE, ELOI, GM
from tabard.testing.harness import PICTURES
from tabard_protocol.refusals import Refusal
from tests.support.worlds.in_memory import raises_refusal
from tests.support.worlds.visited_room import KINDS, OTHERS, VisitedRoomWorld


@pytest.fixture
def rooms():
    return VisitedRoomWorld()


@pytest.mark.parametrize("kind", KINDS)
def test_no_change_out_of_sight_is_told_until_the_place_is_seen_again(rooms, kind):
    moved, hidden, removed = (rooms.add(kind, x) for x in (12, 13, 14))
    revealed = rooms.add(kind, 16, hidden=True)
    rooms.visit()
    for step in (
        lambda: rooms.add(kind, 17),
        lambda: rooms.change(kind, moved, x=19),
        lambda: rooms.change(kind, moved, x=18),
        lambda: rooms.change(kind, hidden, hidden=True),
        lambda: rooms.change(kind, revealed, hidden=False),
        lambda: rooms.remove(kind, removed),
        lambda: rooms.do(GM, "history.undo"),
        lambda: rooms.do(GM, "history.redo"),
    ):
        step()
        for audience in OTHERS:
            assert rooms.told(audience) == []
            assert rooms.places(kind, audience) == [12, 13, 14]
    assert rooms.places(kind, Audience("spectator", director=True)) == [13, 16, 17, 18]
    rooms.visit()
    assert [rooms.places(kind, audience) for audience in OTHERS] == [[16, 17, 18]] * 4


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_taken_out_of_sight_goes_and_what_is_brought_into_sight_comes(rooms, kind):
    id = rooms.add(kind, 3)
    rooms.change(kind, id, x=15)
    assert rooms.places(kind) == []
    rooms.visit()
    assert rooms.places(kind) == [15]
    rooms.change(kind, id, x=4)
    assert rooms.places(kind) == [4]


def test_each_player_keeps_what_they_saw_last(rooms):
    rooms.do(GM, "settings.update", values={"shared_sight": False})
    other = rooms.token(rooms.hall, "Scout", 15, 5, owner=ELOI.id)
    id = rooms.add("props", 12)
    rooms.visit()
    rooms.change("props", id, x=13)
    rooms.do(GM, "token.move", id=other, x=4, y=4)
    rooms.change("props", id, x=14)
    assert [rooms.places("props", seat.audience) for seat in (ANNE, ELOI)] == [[12], [13]]


def test_a_glance_on_the_way_counts(rooms):
    rooms.do(GM, "token.move", id=rooms.hero, x=9.5, y=0.5)
    rooms.do(GM, "door.set", id=rooms.door, state="open")
    id = rooms.add("pins", 18)
    rooms.change("pins", id, y=5)
    assert rooms.places("pins") == []
    rooms.do(ANNE, "token.move", id=rooms.hero, x=9.5, y=9.5)
    assert [rooms.places("pins", audience) for audience in OTHERS] == [[18]] * 4


def test_a_change_under_painted_fog_or_on_a_scene_that_was_left_waits_too(rooms):
    rooms.paint_fog(10, 20)
    rooms.add("props", 12)
    rooms.do(GM, "fog.fill", scene=rooms.hall, hide=False)
    rooms.scene()
    rooms.add("props", 13)
    rooms.add("props", 3)
    rooms.do(GM, "scene.activate", id=rooms.hall)
    assert rooms.places("props") == [3]
    rooms.do(GM, "scene.update", id=rooms.hall, vision=False)
    assert rooms.places("props") == [3, 12, 13]


@pytest.mark.parametrize("together", ["preparation", "batch"])
def test_steps_that_nobody_saw_leave_no_memory(rooms, together):
    id = rooms.add("props", 12)
    rooms.visit()
    steps = [
        ("token.move", {"id": rooms.hero, "x": 15, "y": 5}),
        ("prop.update", {"id": id, "x": 13}),
        ("token.move", {"id": rooms.hero, "x": 5, "y": 5}),
        ("prop.update", {"id": id, "x": 14}),
    ]
    if together == "batch":
        rooms.do(GM, "batch", commands=[{"name": name, "args": args} for name, args in steps])
    else:
        rooms.unwatched = True
        for name, args in steps:
            rooms.do(GM, name, **args)
        rooms.unwatched = False
    assert rooms.places("props") == [12]
    rooms.do(ANNE, "chat.send", text="Hello")
    assert rooms.places("props") == [12]


def test_what_a_preparation_leaves_in_sight_is_remembered(rooms):
    rooms.unwatched = True
    rooms.add("props", 3)
    assert rooms.places("props") == [3]
    rooms.unwatched = False
    rooms.move_hero(15, 5)
    assert rooms.places("props") == [3]


def test_ground_that_only_a_preparation_walked_on_gives_no_memory():
    rooms = VisitedRoomWorld()
    rooms.do(GM, "fog.reset", scene=rooms.hall)
    rooms.unwatched = True
    id = rooms.add("props", 15)
    rooms.move_hero(15, 5)
    rooms.remove("props", id)
    assert [memory for memory in rooms.state.all(SceneryMemory) if memory.version] == []


def test_a_rewind_puts_back_what_was_known_and_can_be_undone(rooms):
    id = rooms.add("props", 12)
    rooms.visit()
    rooms.change("props", id, x=13)
    seq = rooms.state.seq
    rooms.visit()
    rooms.change("props", id, x=14)
    rooms.do(GM, "history.rewind", seq=seq)
    rewind = rooms.state.seq
    assert rooms.places("props") == [12]
    rooms.do(GM, "history.undo", seq=rewind)
    assert (rooms.places("props"), rooms.places("props", GM.audience)) == ([12], [14])


def test_memories_follow_a_stretched_scene_and_outlast_its_undone_deletion(rooms):
    rooms.do(GM, "scene.update", id=rooms.hall, picture=PICTURES[1])
    kept, gone = rooms.add("props", 12), rooms.add("props", 13)
    rooms.visit()
    rooms.remove("props", gone)
    rooms.do(GM, "scene.update", id=rooms.hall, width=40)
    assert rooms.places("props") == [24, 26]
    rooms.change("props", kept, x=30)
    rooms.do(GM, "scene.delete", id=rooms.hall)
    rooms.do(GM, "history.undo")
    assert rooms.places("props") == [24, 26]


def test_a_players_drawing_reaches_their_team_at_once_and_no_other(rooms):
    rooms.token(rooms.hall, "Scout", 4, 4, owner=ELOI.id)
    rooms.visit()
    first = rooms.add("drawings", 12, ELOI)
    assert rooms.places("drawings") == rooms.places("drawings", ELOI.audience) == [12]
    rooms.remove("drawings", first)
    assert rooms.places("drawings") == rooms.places("drawings", ELOI.audience) == []
    rooms.do(GM, "team.join", seat=ELOI.id, team="foes")
    rooms.add("drawings", 13, ELOI)
    assert (rooms.places("drawings"), rooms.places("drawings", ELOI.audience)) == ([], [13])


def test_spectators_of_a_new_team_learn_nothing_more(rooms):
    rooms.add("props", 12)
    rooms.do(GM, "team.join", seat=ANNE.id, team="foes")
    assert rooms.places("props", Audience("spectator", team="foes")) == []


def test_a_refusal_does_not_tell_that_a_drawing_has_come_or_gone(rooms):
    gone = rooms.add("drawings", 12)
    rooms.visit()
    rooms.remove("drawings", gone)
    with raises_refusal("drawing_not_yours"):
        rooms.do(ANNE, "drawings.delete", ids=[gone])
    with raises_refusal("drawing_not_found"):
        rooms.do(ANNE, "drawings.delete", ids=[rooms.add("drawings", 13)])


def test_history_does_not_give_the_new_name_of_a_pin_that_has_left(rooms):
    id = rooms.add("pins", 3)
    before = rooms.state
    rooms.change("pins", id, x=15, name="Ambush")
    told = summarise_entry(rooms.rules, rooms.log[-1], before, rooms.state, ANNE.audience)
    assert told.names == ["Well"]


def test_masked_art_is_that_of_the_remembered_prop(rooms):
    id = rooms.add("props", 19, width=4)
    rooms.visit()
    rooms.change("props", id, y=7, picture=PICTURES[1])
    rooms.add("props", 19, width=4)
    (art,) = masked_pictures(rooms.state, ANNE.audience).values()
    assert (art.picture, art.placement.y) == (PICTURES[0], 2)
    assert PICTURES[0] in pictures_to_mask(rooms.state, ANNE.audience)


def test_an_erasure_reaches_what_is_remembered(rooms):
    prop, pin = rooms.add("props", 12), rooms.add("pins", 13, name="Zoé")
    rooms.visit()
    rooms.do(GM, "batch", commands=[
        {"name": "prop.delete", "args": {"id": prop}}, {"name": "pin.delete", "args": {"id": pin}}
    ])  # fmt: skip
    left = [memory.plain() for memory in rooms.state.all(SceneryMemory)]
    for secret, redaction in (
        (PICTURES[0], FileRedaction("picture", PICTURES[0])),
        ("Zoé", NameRedaction(rooms.rules, "Zoé")),
    ):
        assert secret in repr(left)
        assert secret not in repr([*map(redaction.apply, left)])


def test_nothing_is_stored_for_ground_in_sight_or_unexplored():
    rooms = VisitedRoomWorld()
    rooms.do(GM, "fog.reset", scene=rooms.hall)
    rooms.token(rooms.hall, "Scout", 4, 4, owner=ELOI.id)
    rooms.add("props", 15)
    rooms.add("props", 3)
    assert not rooms.state.records(SceneryMemory.collection)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_deltas_are_right_and_only_what_was_in_sight_is_shown(seed):
    rooms, rng = VisitedRoomWorld(), random.Random(seed)
    caches = [views.ViewCache(audience) for audience in OTHERS]
    shown = [views.build_view(rooms.rules, rooms.state, audience) for audience in OTHERS]
    witnessed = set()
    for _ in range(60):
        before, kind, x = rooms.state, rng.choice(KINDS), rng.choice([2, 3, 4, 15, 16, 17])
        ids = sorted(before.records(kind))
        with suppress(Refusal):
            match rng.randrange(7) if ids else 0:
                case 0:
                    rooms.add(kind, x)
                case 1 | 2:
                    rooms.change(kind, rng.choice(ids), x=x, hidden=rng.random() < 0.2)
                case 3:
                    rooms.remove(kind, rng.choice(ids))
                case 4:
                    rooms.do(GM, "history.undo")
                case _:
                    rooms.move_hero(x, 5)
        if rooms.state is before:
            continue
        transition = views.Transition(rooms.rules, before, rooms.state, rooms.log[-1].touched)
        truth = rooms.view(GM)
        east = truth["tokens"][rooms.hero]["x"] > 10

        def in_room(view, east=east):
            found = ((id, record) for kind in KINDS for id, record in view[kind].items())
            return {(id, r["x"]) for id, r in found if (r["x"] > 10) == east and not r["hidden"]}

        witnessed |= in_room(truth)
        for index, cache in enumerate(caches):
            now = views.build_view(rooms.rules, rooms.state, cache.audience)
            assert sorted(transition.delta(cache)) == sorted(views.diff_views(shown[index], now))
            assert in_room(now) == in_room(truth)
            assert in_room(now, not east) <= witnessed
            shown[index] = now
