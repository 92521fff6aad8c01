"""How much of a part of a scene an audience has seen, or sees now."""

from functools import lru_cache

from tabard.geometry.regions import NOWHERE, Region, union
from tabard.table.exploring import Knowledge

_SPECK = 1e-4
"""In square cells. Explored ground is stored rounded, which leaves gaps and excesses this small."""


def familiar(region: Region, known: Knowledge, *, remembering: bool = True) -> Region:
    """The known part of `region`, which is on the audience's scene: `region` itself, if all is."""
    vista = known.sight.vista
    if vista is None:
        return region
    if vista.area is None:
        return _remembered(region, None, vista.setting.veil)
    part = _remembered(region, known.explored, vista.setting.veil) if remembering else NOWHERE
    return region if part is region else _with_sight(region, part, vista.area)


@lru_cache(maxsize=8192)
def _remembered(region: Region, explored: Region | None, veil: Region) -> Region:
    return _whole_or(region, (region if explored is None else region & explored) - veil)


@lru_cache(maxsize=8192)
def _with_sight(region: Region, remembered: Region, seen: Region) -> Region:
    return _whole_or(region, union([remembered, region & seen]))


def _whole_or(region: Region, part: Region) -> Region:
    return region if part and region.area - part.area < _SPECK else part
