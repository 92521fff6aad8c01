"""The `Dice` interface from which every roll draws its faces, and a scripted implementation."""

from collections.abc import Sequence
from typing import Protocol

from tabard_protocol.refusals import Refusal


class Dice(Protocol):
    """A source of faces, random or scripted."""

    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`. A Fate die is `roll(3) - 2`, a coin `roll(2) - 1`."""


class ScriptedDice:
    """Dice that give the faces chosen beforehand, in rolling order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise Refusal("faces_missing", count=self._used)
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            raise Refusal("face_impossible", face=face, near=f"d{sides}")
        self._used += 1
        return face

    def finish(self) -> None:
        """Refuse a script that has faces left."""
        if self._used < len(self._faces):
            raise Refusal("faces_unused", count=self._used)
