"""How much of a part of a scene an audience has seen, or sees now."""

from functools import lru_cache

from tabard.geometry.regions import NOWHERE, Region, union
from tabard.table.vision.explored import MapKnowledge
from tabard.table.vision.field_of_view import FieldOfView
from tabard.table.vision.painted_fog import EVERYWHERE

_NEGLIGIBLE_AREA = 1e-4
"""In square cells. Explored ground is stored rounded, which leaves gaps and excesses this small."""


def known_part(region: Region, known: MapKnowledge, *, remembering: bool = True) -> Region:
    """The known part of `region`, which is on the audience's scene: `region` itself, if all is."""
    if known.sight.field_of_view is None:
        return region
    return _intersect_known(region, *_fog_and_known_regions(known, remembering))


def area_in_sight(region: Region, vista: FieldOfView | None) -> float:
    """How much of `region` is seen now, in square cells."""
    if vista is None:
        return region.area
    pieces = (EVERYWHERE,) if vista.regions is None else vista.regions
    return _intersect_known(region, vista.conditions.fog, *pieces).area


def _intersect_known(region: Region, veil: Region, *grounds: Region) -> Region:
    part, (left, top, right, bottom) = NOWHERE, region.bounds
    for ground in grounds:
        a, b, c, d = ground.bounds
        if a < right and left < c and b < bottom and top < d and part is not region:
            part = _add_known_overlap(region, part, ground, veil)
    return part


def knows_same_ground(was: MapKnowledge, now: MapKnowledge, *, remembering: bool = True) -> bool:
    """Whether `known_part` says the same of every region. A no proves nothing."""
    same_scene = was.sight.scope == now.sight.scope
    return same_scene and _fog_and_known_regions(was, remembering) == _fog_and_known_regions(
        now, remembering
    )


def _fog_and_known_regions(known: MapKnowledge, remembering: bool) -> tuple[Region, ...]:
    """The painted fog, then what is known but for it. What changes most often comes last."""
    if (vista := known.sight.field_of_view) is None:
        return ()
    if vista.regions is None:
        return vista.conditions.fog, EVERYWHERE
    explored = known.explored.layers if remembering and known.explored.shapes else ()
    # What a player sees is explored at once, so walking on known ground costs nothing here.
    if explored and known.sight.scope.audience.role == "player":
        return vista.conditions.fog, *explored
    return vista.conditions.fog, *explored, *vista.regions


@lru_cache(maxsize=16_384)
def _add_known_overlap(region: Region, part: Region, ground: Region, veil: Region) -> Region:
    if not (shared := region & ground):
        return part
    more = union([part, shared - veil])
    return region if more and region.area - more.area < _NEGLIGIBLE_AREA else more
