"""Plays a demo's recording, with dice and a clock that never differ."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from tabard.demo.scratch_world import DEMO_WORDS, ScratchWorld
from tabard.referee.world_access import RefereeWorld
from tabard.rules import Demo, Recording, Troupe
from tabard.table.actors import Actor
from tabard.table.scenes import Scene
from tabard.table.timeline.chapters import chapter_views

_START_AGO_MS = 3600 * 1000
"""When a recording begins: longer ago than a usual delay, but not by a chapter's long pause."""
_COMMAND_GAP_MS, _MESSAGE_GAP_MS = 1500, 3500


class _RecordingDice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self.loaded: deque[int] = deque()

    def roll(self, sides: int) -> int:
        # Of `Random`'s methods, only `random` is sure to give the same in every Python.
        return self.loaded.popleft() if self.loaded else int(self._random.random() * sides) + 1


class _RecordingTroupe(Troupe):
    def __init__(self, stage: ScratchWorld, seed: int) -> None:
        self._stage, self._dice, self._begun = stage, _RecordingDice(seed), False
        ids, environment = Random(seed), stage.replica.environment
        self._now = environment.now()
        self._time = self._now - _START_AGO_MS
        # Rules may break a tie by id.
        stage.replica.environment = replace(
            environment,
            dice=self._dice,
            now=lambda: min(self._time, self._now),
            new_id=lambda: f"{ids.getrandbits(64):016x}",
        )

    @property
    def world(self) -> RefereeWorld:
        return RefereeWorld(self._stage.replica.system, self._stage.replica.state)

    def words(self, en: str, fr: str, *others: str) -> str:
        return self._stage.words(en, fr, *others)

    def player(self, name: str) -> str:
        return self._stage.player(name)

    def picture(self, name: str) -> str:
        return self._stage.picture(name)

    def begin(self, name: str) -> None:
        opening = chapter_views(self.world.state)[0].id
        self.do("chapter.rename", id=opening, name=self.words(*DEMO_WORDS["chapter.setup"]))
        self._begun = True
        self.do("chapter.start", name=name)

    def do(self, command: str, /, **args: object) -> Any:
        return self.act(None, command, **args)

    def act(self, seat: str | None, command: str, /, **args: object) -> Any:
        chat = self.world.state.feed
        result = self._stage.act(seat, command, **args)
        if self._begun:
            self._time += _COMMAND_GAP_MS if self.world.state.feed is chat else _MESSAGE_GAP_MS
        return result

    def step(self, encounter: str, answers: Mapping[str, object] | None = None) -> None:
        world = self.world
        if asked := next((prompt for prompt in world.prompts() if prompt.answer is None), None):
            who = asked.subject and world.actor(asked.subject.actor)
            values = (answers or {}).get(asked.step, {})
            self.act(who.owner if who else None, "prompt.answer", id=asked.id, values=values)
        else:
            fight = world.encounter(encounter)
            self.do("encounter.next", id=encounter, turn=fight.turn if fight else 0)

    def say(self, seat: str | None, en: str, fr: str, *others: str) -> None:
        self.act(seat, "chat.send", text=self.words(en, fr, *others))

    def bookmark(self, en: str, fr: str, *others: str) -> None:
        self._stage.do("bookmark.create", name=self.words(en, fr, *others), shared=True)

    def load(self, *faces: int) -> None:
        self._dice.loaded.extend(faces)


def record_then_build(stage: ScratchWorld, recording: Recording, demo: Demo) -> None:
    """Play the recording, delete its scenes and sheets, then build the demo.

    A rewind would clear them too, but would strike the battle out of the chat and recaps.
    """
    fair = stage.replica.environment
    troupe = _RecordingTroupe(stage, recording.seed)
    recording.play(troupe)
    stage.do("chapter.end")
    stage.replica.environment = replace(fair, now=stage.replica.environment.now)
    for scene in troupe.world.state.all_by_id(Scene):
        stage.do("scene.delete", id=scene.id)
    for actor in troupe.world.state.all_by_id(Actor):
        stage.do("actor.delete", id=actor.id)
    troupe.say(None, *DEMO_WORDS["replay_hint"])
    stage.reusable_seats = {
        seat.name: id for id, seat in stage.seats.items() if seat.role == "player"
    }
    demo.build(stage)
    stage.do("chapter.start", name=stage.words(*DEMO_WORDS["chapter.play"]))
