"""Tests which pins a player sees, and what they tell of their notes."""

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.worlds.in_memory import InMemoryWorld


def pin(play, scene, name, x=1.5, y=1.5, **args):
    return play.do(GM, "pin.create", scene=scene, name=name, x=x, y=y, **args)["id"]


def labels(play, seat):
    return sorted(record["name"] for record in play.view(seat)["pins"].values())


def test_a_player_gets_no_pin_that_is_hidden_or_on_another_scene():
    play = InMemoryWorld()
    elsewhere, scene = play.scene(), play.scene()
    pin(play, scene, "Well")
    pin(play, scene, "Trap", hidden=True)
    pin(play, elsewhere, "Crypt")
    assert labels(play, ANNE) == labels(play, SPECTATOR) == ["Well"]
    assert labels(play, GM) == ["Crypt", "Trap", "Well"]


def test_a_pin_behind_a_wall_comes_once_seen_and_stays_on_explored_ground():
    play = InMemoryWorld()
    scene = play.scene(vision=True)
    play.do(GM, "wall.create", scene=scene, x1=10, y1=0, x2=10, y2=20)
    hero = play.token(scene, owner=ANNE.id)
    pin(play, scene, "Well")
    pin(play, scene, "Altar", x=10.1)
    assert labels(play, ANNE) == ["Well"]
    play.do(GM, "token.move", id=hero, x=15, y=1.5)
    assert labels(play, ANNE) == ["Altar", "Well"]
    play.do(GM, "fog.reset", scene=scene)
    assert labels(play, ANNE) == ["Altar"]


def test_a_pin_tells_nothing_of_a_note_that_one_may_not_read():
    play = InMemoryWorld()
    scene = play.scene()
    note = play.do(GM, "note.create", name="Cult", seats=[ANNE.id])["id"]
    pin(play, scene, "Well", note=note)
    pin(play, scene, "", note=note)
    assert [record["note"] for record in play.view(ANNE)["pins"].values()] == [note, note]
    assert labels(play, ELOI) == ["Well"]
    assert note not in str(play.view(ELOI))

    play.do(GM, "note.delete", id=note)
    assert play.view(ANNE)["pins"] == play.view(ELOI)["pins"]
    play.do(GM, "history.undo")
    assert labels(play, ANNE) == ["", "Well"]
