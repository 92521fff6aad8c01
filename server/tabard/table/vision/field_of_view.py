"""What some eyes see of one scene, given its walls, lights and painted fog.

Every step is remembered by its inputs' values, so a move costs only the outlines that it changes.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import chain, islice
from math import inf, isinf
from operator import and_, or_, sub
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabard.engine.memoization import memoize_by_identity
from tabard.engine.state import State
from tabard.geometry import occluders
from tabard.geometry.barriers import Floats
from tabard.geometry.distances import RANGE_TOLERANCE, measure_offsets, region_in_range
from tabard.geometry.grids import SQUARE_GRID, GridLayout
from tabard.geometry.occluders import Occluders
from tabard.geometry.regions import NOWHERE, Region, union
from tabard.table.lights import Light
from tabard.table.scenes import Scene, records_on_scene
from tabard.table.tokens import Token
from tabard.table.vision.painted_fog import painted_fog
from tabard.table.wall_geometry import wall_geometry


class Eye(NamedTuple):
    x: float
    y: float
    range: float
    darkvision: float

    @property
    def dark_range(self) -> float:
        """How far it sees with no light. With no darkvision, one still knows one's own cell."""
        return max(self.darkvision, 0.5)

    def carries(self, lamp: "LightSource") -> bool:
        """Then it sees all that the lamp lights."""
        return (self.x, self.y) == (lamp.x, lamp.y) and self.range >= lamp.dim


class LightSource(NamedTuple):
    x: float
    y: float
    bright: float
    dim: float
    colour: str
    intensity: float


class SightConditions(NamedTuple):
    """All of a scene that sight depends on, but the eyes."""

    occluders: Occluders
    lights: tuple[LightSource, ...] | None
    """None if it is light enough to see without."""
    fog: Region


EyeGroup = frozenset[Eye]
SizedPoint = tuple[float, float, float]
"""An x, a y and a size."""
_MAX_CACHED_POINTS = 5000


@dataclass(frozen=True, eq=False)
class FieldOfView:
    conditions: SightConditions
    eye_groups: frozenset[EyeGroup] | None
    """It is what all of these see. None if the scene has no vision."""
    _visibility_cache: dict[SizedPoint, bool] = field(default_factory=dict)

    @cached_property
    def regions(self) -> tuple[Region, ...] | None:
        """What is seen. None is all that the veil leaves.

        They overlap: uniting outlines that run along the same walls costs more than all the rest.
        """
        if self._line_of_sight is None:
            return None
        if self.conditions.lights is None:
            return (_cached_difference(self._line_of_sight, self.conditions.fog),)
        return (*self._lit_regions, self._seen_without_light)

    @cached_property
    def darkvision_region(self) -> Region:
        """What only darkvision shows."""
        keen = any(eye.darkvision for eyes in self._sorted_eye_groups for eye in eyes)
        if self.conditions.lights is None or not keen:
            return NOWHERE
        return reduce(_cached_difference, self._lit_regions, self._seen_without_light)

    def region_lit_by(self, lamp: LightSource) -> Region:
        """What is seen of its light."""
        lit = self.conditions.occluders.view_from(lamp.x, lamp.y, lamp.dim)
        carried = all(any(eye.carries(lamp) for eye in eyes) for eyes in self._sorted_eye_groups)
        seen = (
            lit
            if carried or self._line_of_sight is None
            else _cached_intersection(lit, self._line_of_sight)
        )
        return _cached_difference(seen, self.conditions.fog)

    def lights_in_range(self, lamps: Sequence[LightSource]) -> Sequence[LightSource]:
        """Those whose light may be seen."""
        if self._line_of_sight is None:
            return lamps
        left, top, right, bottom = self._line_of_sight.bounds
        return [
            lamp
            for lamp in lamps
            if left - lamp.dim < lamp.x < right + lamp.dim
            and top - lamp.dim < lamp.y < bottom + lamp.dim
        ]

    def contains_points(self, points: Floats) -> NDArray[np.bool_]:
        if self.regions is None:
            return ~self.conditions.fog.contains_points(points)
        return reduce(or_, (piece.contains_points(points) for piece in self.regions))

    def sees_points(self, points: Floats) -> NDArray[np.bool_]:
        """Like `contains_points`, but exact at the end of a range."""
        found = self.contains_points(points)
        for index in self._borderline_indices(points):
            found[index] = self._sees_exactly(*points[index].tolist())
        return found

    def shows(self, x: float, y: float, size: float = 1) -> bool:
        """Whether something of this size is seen there."""
        seen = self._visibility_cache.get((x, y, size))
        return self.compute_visibility([(x, y, size)])[0] if seen is None else seen

    def compute_visibility(self, places: Sequence[SizedPoint]) -> list[bool]:
        """Many at once cost little more than one, and `shows` then has its answers ready."""
        spots = [self.conditions.occluders.sample_points(*place) for place in places]
        held = iter(self.sees_points(np.array([*chain(*spots)]).reshape(-1, 2)).tolist())
        seen = [sum(islice(held, len(own))) > 0 for own in spots]
        if len(self._visibility_cache) > _MAX_CACHED_POINTS:
            self._visibility_cache.clear()
        self._visibility_cache.update(zip(places, seen, strict=True))
        return seen

    def uncached_points(self, places: Iterable[SizedPoint]) -> list[SizedPoint]:
        return [place for place in places if place not in self._visibility_cache]

    def _borderline_indices(self, points: Floats) -> list[int]:
        """The points at the very end of a range, where its outline is too rough to decide."""
        if not len(self._ranges) or not len(points):
            return []
        layout, reach = self.conditions.occluders.layout, self._ranges[:, 2]
        gaps = np.abs(measure_offsets(layout, points[:, None] - self._ranges[:, :2]) - reach)
        # Where every second diagonal costs more, the true edge is a staircase.
        steps = layout.grid == "square" and layout.diagonals == "alternate"
        return np.flatnonzero(
            (gaps <= reach / 100 + 2 * RANGE_TOLERANCE + steps).any(axis=1)
        ).tolist()

    def _sees_exactly(self, x: float, y: float) -> bool:
        """Whether a point is seen, with each range measured to it by the ruler."""
        ground, lamps = self.conditions.occluders, self.conditions.lights

        def reaches(source: Eye | LightSource, reach: float) -> bool:
            if not reach or ground.layout.measure(source[:2], (x, y)) > reach + RANGE_TOLERANCE:
                return False
            beyond = None if isinf(reach) else 1.1 * reach + 1
            return ground.view_from(source.x, source.y, beyond).contains(x, y)

        lit = lamps is None or any(reaches(lamp, lamp.dim) for lamp in lamps)
        return not self.conditions.fog.contains(x, y) and all(
            any(reaches(eye, eye.range if lit else min(eye.range, eye.dark_range)) for eye in eyes)
            for eyes in self._sorted_eye_groups
        )

    @cached_property
    def _ranges(self) -> Floats:
        """Where each range of sight, darkvision or light starts, and how far it goes."""
        eyes, lamps = [*chain(*self._sorted_eye_groups)], self.conditions.lights
        found = [(eye.x, eye.y, eye.range) for eye in eyes if not isinf(eye.range)]
        if lamps is not None:
            found += [(eye.x, eye.y, eye.darkvision) for eye in eyes if eye.darkvision]
            found += [(lamp.x, lamp.y, lamp.dim) for lamp in lamps]
        return np.array(found, dtype=float).reshape(-1, 3)

    @cached_property
    def _sorted_eye_groups(self) -> list[list[Eye]]:
        """In a fixed order, so that rounding falls the same way each time."""
        return sorted(sorted(eyes) for eyes in self.eye_groups or ())

    @cached_property
    def _line_of_sight(self) -> Region | None:
        """What would be seen in full light, with no painted fog."""
        return self._seen_by_every_group(self._view_of_eye) if self._sorted_eye_groups else None

    @cached_property
    def _lit_regions(self) -> tuple[Region, ...]:
        return tuple(
            filter(
                None, map(self.region_lit_by, self.lights_in_range(self.conditions.lights or ()))
            )
        )

    @cached_property
    def _seen_without_light(self) -> Region:
        layout = self.conditions.occluders.layout
        near = self._seen_by_every_group(
            lambda eye: _clip_to_dark_range(self._view_of_eye(eye), eye, layout)
        )
        return _cached_difference(near, self.conditions.fog)

    def _view_of_eye(self, eye: Eye) -> Region:
        return self.conditions.occluders.view_from(
            eye.x, eye.y, None if isinf(eye.range) else eye.range
        )

    def _seen_by_every_group(self, look: Callable[[Eye], Region]) -> Region:
        return reduce(
            _cached_intersection,
            (_cached_union(tuple(map(look, eyes))) for eyes in self._sorted_eye_groups),
        )


def build_field_of_view(
    state: State, scene: Scene, parties: frozenset[EyeGroup] | None
) -> FieldOfView:
    needed = (
        light_sources_of(state, scene.id) if parties is not None and scene.darkness >= 1 else None
    )
    found = _cached_field_of_view(
        SightConditions(occluders_of(state, scene), needed, painted_fog(state, scene.id)), parties
    )
    if places := found.uncached_points(_token_points(records_on_scene(state, Token, scene.id))):
        found.compute_visibility(places)
    return found


_cached_field_of_view = lru_cache(maxsize=128)(FieldOfView)


def occluders_of(state: State, scene: Scene) -> Occluders:
    return occluders.cached_occluders(
        wall_geometry(state, scene).sight_barriers, scene.width, scene.height, scene.layout
    )


def light_sources_of(state: State, scene: str) -> tuple[LightSource, ...]:
    return *_sources_from_lights(records_on_scene(state, Light, scene)), *_sources_from_tokens(
        records_on_scene(state, Token, scene)
    )


def placed_light_sources(state: State, scene: str) -> Sequence[LightSource]:
    """The scene's lights that no token carries."""
    return _sources_from_lights(records_on_scene(state, Light, scene))


def eyes_of(state: State, scene: str) -> dict[str, list[Eye]]:
    """By the seat that owns them. A hidden token is hidden from its owner too, so it has none."""
    return _eyes_by_owner(records_on_scene(state, Token, scene))


@memoize_by_identity
def _eyes_by_owner(tokens: Sequence[Token]) -> dict[str, list[Eye]]:
    found: dict[str, list[Eye]] = {}
    for token in tokens:
        if token.owner and not token.hidden:
            reach = inf if token.sight is None else token.sight
            found.setdefault(token.owner, []).append(Eye(token.x, token.y, reach, token.darkvision))
    return found


@memoize_by_identity
def _token_points(tokens: Sequence[Token]) -> list[SizedPoint]:
    return [(token.x, token.y, token.size) for token in tokens]


@memoize_by_identity
def _sources_from_lights(lights: Sequence[Light]) -> list[LightSource]:
    return _normalise_sources(
        LightSource(one.x, one.y, one.bright, one.dim, one.colour, one.intensity)
        for one in lights
        if not one.hidden
    )


@memoize_by_identity
def _sources_from_tokens(tokens: Sequence[Token]) -> list[LightSource]:
    return _normalise_sources(
        LightSource(one.x, one.y, one.light_bright, one.light_dim, one.light_colour, 1)
        for one in tokens
        if (one.light_dim or one.light_bright) and not one.hidden
    )


def _normalise_sources(lamps: Iterable[LightSource]) -> list[LightSource]:
    reaches = ((lamp, max(lamp.bright, lamp.dim)) for lamp in sorted(lamps))
    return [lamp._replace(dim=reach) for lamp, reach in reaches if reach > 0]


@lru_cache(maxsize=256)
def _clip_to_dark_range(view: Region, eye: Eye, layout: GridLayout) -> Region:
    return view & region_in_range(
        layout if eye.darkvision else SQUARE_GRID, (eye.x, eye.y), eye.dark_range
    )


_cached_union = lru_cache(maxsize=512)(union)
_cached_intersection: Callable[[Region, Region], Region] = lru_cache(maxsize=2048)(and_)
_cached_difference: Callable[[Region, Region], Region] = lru_cache(maxsize=2048)(sub)
