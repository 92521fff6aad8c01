"""Tests playing, pausing and stopping sounds, and what players learn of them."""

from dataclasses import replace

import pytest

from tabard.table.sounds import MAX_SOUNDS_PLAYING
from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.samples.sounds import CHIME
from tests.support.worlds.in_memory import InMemoryWorld, raises_refusal


class SoundWorld(InMemoryWorld):
    """Its clock is set by hand, in seconds."""

    def __init__(self):
        super().__init__()
        self.clock = 1000
        self.environment = replace(
            self.environment, now=lambda: 1000 * self.clock, sounds=(CHIME.name,)
        )

    def sound(self, **args):
        basics = {"title": "The traitor’s theme", "sound": CHIME.name, "duration": 60}
        return self.do(GM, "sound.create", **basics | args)["id"]

    def after(self, seconds, command, id, **args):
        self.clock += seconds
        self.do(GM, command, id=id, **args)
        shown = self.view(GM)["sounds"][id]
        return shown["state"], shown["offset"]


@pytest.fixture
def world():
    return SoundWorld()


def test_a_pause_keeps_the_point_reached_and_a_stop_forgets_it(world):
    id = world.sound()
    assert world.after(0, "sound.play", id) == ("playing", 0)
    assert world.after(25, "sound.pause", id) == ("paused", 25)
    assert world.after(500, "sound.play", id) == ("playing", 25)
    assert world.view(ANNE)["sounds"][id]["since"] == 1_525_000
    assert world.after(10, "sound.pause", id) == ("paused", 35)
    assert world.after(1, "sound.stop", id) == ("stopped", 0)


def test_a_loop_that_is_turned_off_finishes_its_round(world):
    id = world.sound(loop=True)
    world.after(0, "sound.play", id)
    assert world.after(130, "sound.update", id, loop=False) == ("playing", 10)


def test_a_track_that_has_ended_does_not_come_back_when_it_is_made_a_loop(world):
    id = world.sound()
    world.after(0, "sound.play", id)
    assert world.after(61, "sound.update", id, loop=True) == ("stopped", 0)


def test_an_effect_starts_again_each_time_but_music_goes_on(world):
    effect, music = world.sound(effect=True), world.sound()
    for id, offset in ((effect, 0), (music, 5)):
        world.after(0, "sound.play", id)
        assert world.after(5, "sound.play", id) == ("playing", offset)


def test_players_and_spectators_get_only_what_plays_and_never_a_title(world):
    played, paused, _ = (world.sound() for _ in range(3))
    for command, id in (("sound.play", played), ("sound.play", paused), ("sound.pause", paused)):
        world.after(1, command, id)
    for seat in (ANNE, SPECTATOR):
        assert list(world.view(seat)["sounds"]) == [played]
        assert "traitor" not in repr(world.view(seat))
    world.do(GM, "sounds.stop")
    assert world.view(ANNE)["sounds"] == {}


def test_undoing_a_stop_resumes_as_if_it_had_played_on(world):
    id = world.sound(loop=True)
    world.after(0, "sound.play", id)
    before = world.view(ANNE)["sounds"]
    world.after(20, "sound.stop", id)
    world.do(GM, "history.undo")
    assert world.view(ANNE)["sounds"] == before


def test_only_sounds_that_are_still_heard_count_towards_the_limit(world):
    *others, last = (world.sound() for _ in range(MAX_SOUNDS_PLAYING + 1))
    for id in others:
        world.after(0, "sound.play", id)
    with raises_refusal("sounds_too_many", limit=MAX_SOUNDS_PLAYING):
        world.after(59, "sound.play", last)
    assert world.after(1, "sound.play", last) == ("playing", 0)


def test_a_missing_file_and_a_point_past_the_end_are_refused(world):
    with raises_refusal("sound_file_not_found"):
        world.sound(sound="0" * 64 + ".mp3")
    with raises_refusal("argument_too_large", field="offset", limit=60):
        world.after(0, "sound.play", world.sound(), offset=61)
