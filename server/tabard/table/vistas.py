"""What some eyes see of one scene, given its walls, lights and painted fog.

Every step is remembered by its inputs' values, so a move costs only the outlines that it changes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from operator import and_, sub
from typing import NamedTuple, cast

from tabard.engine.memos import by_identity
from tabard.engine.state import Records, State
from tabard.geometry import grounds
from tabard.geometry.grounds import Ground
from tabard.geometry.regions import NOWHERE, Region, union
from tabard.table.barriers import barriers
from tabard.table.fog import veil
from tabard.table.lights import Light
from tabard.table.scenes import Scene
from tabard.table.tokens import Token


class Eye(NamedTuple):
    x: float
    y: float
    range: float | None
    darkvision: float


class Lamp(NamedTuple):
    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float


class Setting(NamedTuple):
    """All of a scene that sight depends on, but the eyes."""

    ground: Ground
    lamps: tuple[Lamp, ...] | None
    """None if it is light enough to see without."""
    veil: Region


Eyes = frozenset[Eye]


@dataclass(frozen=True, eq=False)
class Vista:
    setting: Setting
    parties: frozenset[Eyes] | None
    """It is what all of these see. None if the scene has no vision."""
    _seen: dict[tuple[float, float, float], bool] = field(default_factory=dict)

    @cached_property
    def area(self) -> Region | None:
        """None is all that the veil leaves."""
        if self.parties is None:
            return None
        ground, lamps, veiled = self.setting
        views = (_seen_by(ground, eyes, lamps) for eyes in sorted(self.parties, key=_ordered))
        return _without(reduce(shared, views), veiled)

    @cached_property
    def night(self) -> Region:
        """What only darkvision shows."""
        ground, lamps, _ = self.setting
        keen = any(eye.darkvision for eyes in self.parties or () for eye in eyes)
        if not self.area or lamps is None or not keen:
            return NOWHERE
        return _without(self.area, _lit(ground, lamps, self.area))

    def clip(self, region: Region) -> Region:
        return (
            _without(region, self.setting.veil) if self.area is None else shared(region, self.area)
        )

    def holds(self, x: float, y: float) -> bool:
        return not self.setting.veil.holds(x, y) if self.area is None else self.area.holds(x, y)

    def shows(self, x: float, y: float, size: float = 1) -> bool:
        """Whether something of this size is seen there."""
        if (seen := self._seen.get((x, y, size))) is None:
            left, top, right, bottom = (x, y, x, y) if self.area is None else self.area.bounds
            near = left - size <= x <= right + size and top - size <= y <= bottom + size
            seen = near and any(self.holds(*at) for at in self.setting.ground.spots(x, y, size))
            if len(self._seen) < 5000:
                self._seen[x, y, size] = seen
        return seen


def vista(state: State, scene: Scene, parties: frozenset[Eyes] | None) -> Vista:
    needed = lamps_of(state, scene.id) if parties is not None and scene.darkness >= 1 else None
    return _vista(Setting(ground_of(state, scene), needed, veil(state, scene.id)), parties)


_vista = lru_cache(maxsize=128)(Vista)


def ground_of(state: State, scene: Scene) -> Ground:
    return grounds.ground(barriers(state, scene).to_sight, scene.width, scene.height)


def lamps_of(state: State, scene: str) -> tuple[Lamp, ...]:
    placed = _placed(state.records(Light.collection)).get(scene, ())
    return (*placed, *_carried(state.records(Token.collection)).get(scene, ()))


def eyes_of(state: State, scene: str) -> dict[str, list[Eye]]:
    """By the seat that owns them. A hidden token is hidden from its owner too, so it has none."""
    return _eyes(state.records(Token.collection)).get(scene, {})


@by_identity
def _eyes(tokens: Records) -> dict[str, dict[str, list[Eye]]]:
    found: defaultdict[str, dict[str, list[Eye]]] = defaultdict(dict)
    for token in cast("Iterable[Token]", tokens.values()):
        if token.owner and not token.hidden:
            eye = Eye(token.x, token.y, token.sight, token.darkvision)
            found[token.scene].setdefault(token.owner, []).append(eye)
    return dict(found)


@by_identity
def _placed(lights: Records) -> dict[str, list[Lamp]]:
    return _by_scene(
        (one.scene, Lamp(one.x, one.y, one.bright, one.dim, one.colour, one.intensity))
        for one in cast("Iterable[Light]", lights.values())
        if not one.hidden
    )


@by_identity
def _carried(tokens: Records) -> dict[str, list[Lamp]]:
    return _by_scene(
        (one.scene, Lamp(one.x, one.y, one.light_bright, one.light_dim, one.light_colour, 1))
        for one in cast("Iterable[Token]", tokens.values())
        if (one.light_dim or one.light_bright) and not one.hidden
    )


def _by_scene(lamps: Iterable[tuple[str, Lamp]]) -> dict[str, list[Lamp]]:
    found: defaultdict[str, list[Lamp]] = defaultdict(list)
    for scene, lamp in sorted(lamps):
        if (reach := max(lamp.bright, lamp.dim)) > 0:
            found[scene].append(lamp._replace(dim=reach))
    return dict(found)


def _ordered(eyes: Eyes) -> list[Eye]:
    return sorted(eyes, key=lambda eye: (eye.x, eye.y, eye.range or 0, eye.darkvision))


def _seen_by(ground: Ground, eyes: Eyes, lamps: tuple[Lamp, ...] | None) -> Region:
    views = [(eye, ground.view_from(eye.x, eye.y, eye.range)) for eye in _ordered(eyes)]
    whole = _united(tuple(view for _, view in views))
    if lamps is None:
        return whole
    # With no light and no darkvision, one still knows the cell where one stands.
    felt = tuple(_felt(view, eye) for eye, view in views)
    return _united((shared(whole, _lit(ground, lamps, whole)), *felt))


@lru_cache(maxsize=256)
def _felt(view: Region, eye: Eye) -> Region:
    return view & Region.around([(eye.x, eye.y)], max(eye.darkvision, 0.5))


_united = lru_cache(maxsize=512)(union)
shared: Callable[[Region, Region], Region] = lru_cache(maxsize=2048)(and_)
_without: Callable[[Region, Region], Region] = lru_cache(maxsize=512)(sub)


def shining_on(lamps: Sequence[Lamp], region: Region) -> tuple[Lamp, ...]:
    """Those that may reach it."""
    left, top, right, bottom = region.bounds
    return tuple(
        lamp
        for lamp in lamps
        if left - lamp.dim < lamp.x < right + lamp.dim
        and top - lamp.dim < lamp.y < bottom + lamp.dim
    )


def _lit(ground: Ground, lamps: tuple[Lamp, ...], near: Region) -> Region:
    lit = (ground.view_from(lamp.x, lamp.y, lamp.dim) for lamp in shining_on(lamps, near))
    return _united(tuple(region for region in lit if shared(region, near)))
