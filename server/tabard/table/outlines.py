"""Sight as it is sent: its outline, the light within it, and the doors along it."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

import msgpack

from tabard.engine.entries import Touched
from tabard.engine.features import Feature, Projection
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.geometry.regions import Region
from tabard.table.doors import doors_seen
from tabard.table.fog import veil
from tabard.table.scenes import Scene
from tabard.table.sight import sight
from tabard.table.vistas import Ground, Lamp, Vista, ground_of, lamps_of, shining_on, view_from
from tabard_protocol.model import Plain
from tabard_protocol.sight import DoorView, GlowView, SightView, Source


def _project(state: State, audience: Audience) -> dict[str, dict[str, Plain]]:
    seen = sight(state, audience)
    sights: dict[str, Plain] = {}
    glows: dict[str, Plain] = {}
    for scene in state.all(Scene):
        if not seen.scenes.covers(scene.id):
            continue
        veiled = veil(state, scene.id)
        if seen.vista or (veiled and audience.is_gm):
            sights[scene.id] = _outline(scene.id, scene.width, scene.height, seen.vista, veiled)
        if scene.darkness > 0:
            glows |= {glow["id"]: glow for glow in _glows(state, scene, seen.vista)}
    doors = {
        door.id: DoorView.model_validate(
            vars(door) | {"state": "open" if door.state == "open" else "closed"}
        ).plain()
        for door in doors_seen(state, audience)
    }
    return {"sight": sights, "glows": glows, "doors": doors}


@lru_cache(maxsize=256)
def _outline(scene: str, width: float, height: float, vista: Vista | None, veiled: Region) -> Plain:
    area = None if vista is None or vista.area is None else vista.area.shape
    night = vista.night.shape if vista else ()
    veil = _framed(veiled, width, height).shape
    return SightView(id=scene, area=area, night=night, veil=veil).plain()


@lru_cache(maxsize=64)
def _framed(veiled: Region, width: float, height: float) -> Region:
    return veiled & Region.box(0, 0, width, height)


def _glows(state: State, scene: Scene, vista: Vista | None) -> Iterator[Plain]:
    ground, lamps = ground_of(state, scene), lamps_of(state, scene.id)
    for lamp in lamps if vista is None or vista.area is None else shining_on(lamps, vista.area):
        if glow := _glow(scene.id, ground, lamp, vista):
            yield glow


@lru_cache(maxsize=2048)
def _glow(scene: str, ground: Ground, lamp: Lamp, vista: Vista | None) -> Plain | None:
    dim = view_from(ground, lamp.x, lamp.y, lamp.dim)
    if not (dim := vista.clip(dim) if vista else dim).shape:
        return None
    bright = dim & Region.around([(lamp.x, lamp.y)], lamp.bright)
    in_sight = vista is None or vista.shows(lamp.x, lamp.y)
    glow = GlowView(
        id="",
        scene=scene,
        colour=lamp.colour,
        intensity=lamp.intensity,
        bright=bright.shape,
        dim=dim.shape,
        source=Source.model_validate(lamp._asdict()) if in_sight else None,
    ).plain()
    # Named by its looks alone: the light may be carried by a token that the reader does not see.
    return glow | {"id": hashlib.blake2b(msgpack.packb(glow), digest_size=8).hexdigest()}


def _may_differ(before: State, after: State, touched: Touched) -> bool:
    if any(collection != "tokens" for collection, _ in touched):
        return True
    return bool(touched) and any(scene.vision or scene.darkness for scene in after.all(Scene))


FEATURE = Feature(projections=(Projection(_project, _may_differ),))
