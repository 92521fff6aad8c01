"""A Foundry scene's JSON, versions 9 to 14, read by shape: version stamps are often missing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, sqrt
from typing import TypeVar

from tabard.formats.jsontext import Document, flag, listed, member, number
from tabard.formats.plans import FARTHEST, LONGEST_REACH, Plan, colour, one_line, require_few
from tabard.table.maps import MapLight, MapToken, MapWall
from tabard.table.scenes import LARGEST_SIDE
from tabard_protocol.api import ImportCode
from tabard_protocol.records import DoorState, Grid, Unit, WallSight, WallWay
from tabard_protocol.refusals import Refusal

_GRIDS: dict[float, Grid] = {
    0: "none",
    1: "square",
    2: "hex_odd_rows",
    3: "hex_even_rows",
    4: "hex_odd_columns",
    5: "hex_even_columns",
}
_SIGHTS: dict[float, WallSight] = {0: "none", 10: "limited", 20: "blocks", 30: "none", 40: "blocks"}
# Foundry names the side that passes, and measures it from the second end to the first: two
# reversals, so its left is ours.
_WAYS: dict[float, WallWay] = {0: "both", 1: "left", 2: "right"}
_STATES: dict[float, DoorState] = {0: "closed", 1: "open", 2: "locked"}
_DISPOSITIONS: dict[float, str] = {-2: "#8a63b8", -1: "#b5534c", 0: "#c2a14a", 1: "#4c9a6a"}
_UNITS: dict[str, tuple[Unit, float]] = {
    **dict.fromkeys(("m", "meter", "metre", "mètre"), ("m", 1)),
    **dict.fromkeys(("km", "kilometer", "kilometre", "kilomètre"), ("m", 1000)),
    **dict.fromkeys(("ft", "'", "feet", "foot", "pied", "pi"), ("ft", 1)),
    **dict.fromkeys(("yd", "yard"), ("ft", 3)),
    **dict.fromkeys(("mi", "mile"), ("ft", 5280)),
}
_LEFT_OUT: dict[str, ImportCode] = {
    "tiles": "tiles_dropped",
    "drawings": "drawings_dropped",
    "notes": "pins_dropped",
    "sounds": "sounds_dropped",
    "templates": "regions_dropped",
    "regions": "regions_dropped",
}
_DUSK = 0.8
"""The deepest darkness given to a scene where all that is in line of sight is seen."""
_HEX_DIAGONAL = 2 / sqrt(3)
_SIDES = "width", "height"

Point = tuple[float, float]
Part = TypeVar("Part")


def is_foundry(document: Document) -> bool:
    marks = {"walls", "grid", "gridType", "padding", "tokenVision"}
    return len(marks & document.keys()) >= 2


def read_foundry(document: Document) -> Plan:
    level = _level(document)
    background = member(level, "background") or document.get("background")
    width, height = _measure(document, "width"), _measure(document, "height")
    grid = _GRIDS.get(_first(_of_grid(document, "type", "gridType"), 1))
    if grid is None:
        raise Refusal("map_invalid", field="grid.type")
    written_size = _of_grid(document, "size", "grid")
    size = 100 if written_size is None else number(written_size)
    if not size or not all(1 <= side / size <= LARGEST_SIDE for side in (width, height)):
        raise Refusal("map_invalid", field="grid.size")
    distance = _first(_of_grid(document, "distance", "gridDistance"), 5)
    if not 0.001 <= distance <= 100_000:
        raise Refusal("map_invalid", field="grid.distance")

    shift = (
        _first(document.get("shiftX"), member(background, "offsetX"), 0),
        _first(document.get("shiftY"), member(background, "offsetY"), 0),
    )
    pad = _padding(grid, size, _first(document.get("padding"), 0.25), width, height)
    canvas = _Canvas(
        origin=(pad[0] - shift[0], pad[1] - shift[1]),
        size=size,
        distance=distance,
        grid=grid,
        darkness=_darkness(document),
        level=member(level, "_id"),
    )
    plan = Plan(width / size, height / size, None, name=one_line(document.get("name")))
    plan.note("picture_missing")
    _furnish(plan, document, canvas)
    _lay_grid(plan, document, canvas, shift)
    _set_lighting(plan, document, canvas.darkness)

    if _is_transformed(member(level, "textures") or background, shifted=level is not None):
        plan.note("picture_transformed")
    overhead = member(member(level, "foreground"), "src") or document.get("foreground")
    canvas.altered["tiles_dropped"] += bool(overhead)
    for key, code in _LEFT_OUT.items():
        canvas.altered[code] += len(listed(document, key))
    for code, count in sorted(canvas.altered.items()):
        plan.note(code, count=count)
    return plan


@dataclass(frozen=True)
class _Canvas:
    """Turns what lies on Foundry's padded canvas into cells, and counts what changes on the way."""

    origin: Point
    size: float
    distance: float
    grid: Grid
    darkness: float
    level: object
    altered: Counter[ImportCode] = field(default_factory=Counter)

    def read(
        self, parts: list[object], reader: Callable[[object], Part | None], failure: ImportCode
    ) -> list[Part]:
        here = [reader(part) for part in parts if self._holds(part)]
        self.altered["other_levels"] += len(parts) - len(here)
        self.altered[failure] += sum(part is None for part in here)
        return [part for part in here if part is not None]

    def _holds(self, part: object) -> bool:
        levels = member(part, "levels") or [member(part, "level") or self.level]
        return self.level is None or not isinstance(levels, list) or self.level in levels

    def point(self, x: object, y: object) -> Point | None:
        across, down = number(x), number(y)
        if across is None or down is None:
            return None
        at = (across - self.origin[0]) / self.size, (down - self.origin[1]) / self.size
        return (round(at[0], 9), round(at[1], 9)) if max(map(abs, at)) < FARTHEST - 200 else None

    def reach(self, *written: object) -> float:
        return round(min(max(_first(*written, 0) / self.distance, 0), LONGEST_REACH), 9)

    def wall(self, wall: object) -> MapWall | None:
        ends = member(wall, "c")
        if not isinstance(ends, list) or len(ends) != 4:
            return None
        start, end = self.point(*ends[:2]), self.point(*ends[2:])
        if start is None or end is None:
            return None
        sense, door = _first(member(wall, "sight"), 20), _door(wall)
        self.altered["walls_light_differs"] += _first(member(wall, "light"), sense) != sense
        # A wall that lets through those who are near is a window, unless nobody is near enough.
        if sense == 30 and not _first(member(member(wall, "threshold"), "sight"), 0):
            sense = 20
        self.altered["walls_by_distance"] += sense in (30, 40)
        return MapWall(
            x1=start[0],
            y1=start[1],
            x2=end[0],
            y2=end[1],
            kind="door" if door else "wall",
            state=_STATES.get(_first(member(wall, "ds"), 0), "closed") if door else None,
            sight=_SIGHTS.get(sense, "blocks"),
            solid=_first(member(wall, "move"), 20) != 0,
            way=_WAYS.get(_first(member(wall, "dir"), 0), "both"),
            secret=door == 2,
        )

    def light(self, light: object) -> MapLight | None:
        at, config = self.point(member(light, "x"), member(light, "y")), _config(light)
        if at is None:
            return None
        bright, dim = self.reach(member(config, "bright")), self.reach(member(config, "dim"))
        self.altered["lights_reshaped"] += _is_cone(config) or not flag(
            member(light, "walls"), True
        )
        hours = member(config, "darkness")
        shines = _first(member(hours, "min"), 0) <= self.darkness <= _first(member(hours, "max"), 1)
        return MapLight(
            x=at[0],
            y=at[1],
            bright=bright,
            dim=max(bright, dim),
            colour=colour(member(config, "color") or member(light, "tintColor")),
            intensity=1,
            hidden=flag(member(light, "hidden"), False) or not shines,
        )

    def token(self, token: object) -> MapToken | None:
        corner = self.point(member(token, "x"), member(token, "y"))
        if corner is None:
            return None
        across, down = (min(max(_first(member(token, s), 1), 0.25), 100) for s in _SIDES)
        size = max(across, down)
        self.altered["tokens_oblong"] += across != down
        if self.grid.endswith("rows"):
            down = _interleaved(down)
        elif self.grid.endswith("columns"):
            across = _interleaved(across)
        light = member(token, "light") or {
            "bright": member(token, "brightLight"),
            "dim": member(token, "dimLight"),
            "color": member(token, "lightColor"),
        }
        if _is_darkness(light):
            self.altered["darkness_dropped"] += 1
            light = None
        bright, dim = self.reach(member(light, "bright")), self.reach(member(light, "dim"))
        self.altered["lights_reshaped"] += bool(bright or dim) and _is_cone(light)
        return MapToken(
            name=one_line(member(token, "name")) or "?",
            x=round(corner[0] + across / 2, 9),
            y=round(corner[1] + down / 2, 9),
            size=size,
            colour=_DISPOSITIONS.get(_first(member(token, "disposition"), -1), _DISPOSITIONS[-1]),
            hidden=flag(member(token, "hidden"), False),
            sight=self._sight(token),
            darkvision=self._darkvision(token),
            light_bright=bright,
            light_dim=max(bright, dim),
            light_colour=colour(member(light, "color")),
        )

    def _darkvision(self, token: object) -> float:
        """What Foundry calls a token's range of sight is how far it sees without light."""
        sight = member(token, "sight")
        if not isinstance(sight, dict):
            ranges = (self.reach(member(token, key)) for key in ("dimSight", "brightSight"))
            return max(ranges) if flag(member(token, "vision"), False) else 0
        if not flag(sight.get("enabled"), True):
            return 0
        return LONGEST_REACH if sight.get("range", 0) is None else self.reach(sight.get("range"))

    def _sight(self, token: object) -> float | None:
        modes = member(token, "detectionModes")
        if isinstance(modes, list):
            modes = {str(member(mode, "id")): mode for mode in modes}
        limit = number(member(member(modes, "lightPerception"), "range"))
        return None if limit is None else max(self.reach(limit), self._darkvision(token))


def _furnish(plan: Plan, document: Document, canvas: _Canvas) -> None:
    walls, lights, tokens = (listed(document, key) for key in ("walls", "lights", "tokens"))
    require_few(len(walls) + len(lights) + len(tokens))
    doors = [door for wall in walls if (door := _door(wall))]
    plan.read.update(
        wall=len(walls) - len(doors),
        door=len(doors),
        secret_door=doors.count(2),
        light=len(lights),
        token=len(tokens),
    )
    shining = [light for light in lights if not _is_darkness(_config(light))]
    canvas.altered["darkness_dropped"] += len(lights) - len(shining)
    plan.furnish(
        canvas.read(walls, canvas.wall, "unreadable_parts"),
        canvas.read(shining, canvas.light, "unreadable_parts"),
    )
    plan.tokens = canvas.read(tokens, canvas.token, "unreadable_tokens")
    plan.note("tokens_bare", count=len(plan.tokens))


def _lay_grid(plan: Plan, document: Document, canvas: _Canvas, shift: Point) -> None:
    x, y = shift[0] / canvas.size, shift[1] / canvas.size
    # Foundry counts rows and columns from 1, so those that it calls odd are shifted back.
    if canvas.grid.endswith("rows"):
        x, y = (x + 0.5) % 1, y % sqrt(3)
    elif canvas.grid.endswith("columns"):
        x, y = x % sqrt(3), (y + 0.5) % 1
    else:
        x, y = x % 1, y % 1
    plan.settings.update(grid=canvas.grid, grid_x=round(x, 9), grid_y=round(y, 9))
    if canvas.grid.startswith("hex"):
        plan.note("hex_unconfirmed")
    plan.settings["grid_shown"] = _first(_of_grid(document, "alpha", "gridAlpha"), 1) > 0
    written = _of_grid(document, "units", "gridUnits")
    word = str("ft" if written is None else written).strip().lower().rstrip(".").removesuffix("s")
    unit, factor = _UNITS.get(word, ("m", 1))
    plan.settings.update(unit=unit, distance=canvas.distance * factor)
    if word not in _UNITS:
        plan.note("unit_unknown", distance=canvas.distance)


def _set_lighting(plan: Plan, document: Document, darkness: float) -> None:
    """Without its global light, Foundry shows only what is lit, however pale its darkness."""
    everywhere = member(document.get("environment"), "globalLight")
    if isinstance(everywhere, dict):
        on, until = everywhere.get("enabled"), member(everywhere.get("darkness"), "max")
    else:
        on, until = document.get("globalLight"), document.get("globalLightThreshold")
    vision = flag(document.get("tokenVision"), True)
    unlit = vision and not (flag(on, False) and darkness <= _first(until, 1))
    if unlit and darkness < 1 and not (plan.lights or any(t.light_dim for t in plan.tokens)):
        unlit = False
        plan.note("left_lit")
    fog = document.get("fog")
    remembered = (member(fog, "mode"), member(fog, "exploration"), document.get("fogExploration"))
    plan.settings.update(
        vision=vision,
        darkness=1 if unlit else min(darkness, _DUSK),
        exploration=flag(next((one for one in remembered if one is not None), None), True),
    )
    if unlit:
        plan.note("scene_dark")


def _padding(grid: Grid, size: float, share: float, width: float, height: float) -> Point:
    if not 0 <= share <= 10:
        raise Refusal("map_invalid", field="padding")
    rows, columns = grid.endswith("rows"), grid.endswith("columns")
    interleaved = 0.75 * (2 * size / sqrt(3))
    step_x, step_y = interleaved if columns else size, interleaved if rows else size
    # Dividing instead would round otherwise than Foundry does, and be a whole cell off.
    across, down = ceil(share * width * (1 / step_x)), ceil(share * height * (1 / step_y))
    return (
        across * step_x + (size / 2 if rows and down % 2 else 0),
        down * step_y + (size / 2 if columns and across % 2 else 0),
    )


def _interleaved(hexes: float) -> float:
    """The length of so many hexes along the axis where they overlap."""
    return _HEX_DIAGONAL * (hexes if hexes < 1 else 0.75 * hexes + 0.25)


def _level(document: Document) -> object:
    levels = listed(document, "levels")
    chosen = (one for one in levels if member(one, "_id") == document.get("initialLevel"))
    return next(chosen, levels[0] if levels else None)


def _darkness(document: Document) -> float:
    level = _first(
        member(document.get("environment"), "darknessLevel"), document.get("darkness"), 0
    )
    return min(max(level, 0), 1)


def _measure(document: Document, key: str) -> float:
    value = number(document.get(key))
    if value is None or not 0 < value < 1e9:
        raise Refusal("map_invalid", field=key)
    return value


def _of_grid(document: Document, key: str, old_key: str) -> object:
    grid = document.get("grid")
    return grid.get(key) if isinstance(grid, dict) else document.get(old_key)


def _first(*values: object) -> float:
    """The first that is a number; callers end with their default."""
    return next(found for value in values if (found := number(value)) is not None)


def _door(wall: object) -> float:
    return _first(member(wall, "door"), 0)


def _config(light: object) -> object:
    return member(light, "config") or light


def _is_cone(config: object) -> bool:
    return 0 < _first(member(config, "angle"), 360) < 360


def _is_darkness(config: object) -> bool:
    signs = (_first(member(config, key), 0) for key in ("luminosity", "dim", "bright"))
    return flag(member(config, "negative"), False) or min(signs) < 0


def _is_transformed(texture: object, *, shifted: bool) -> bool:
    """Before version 14, the offsets are the grid's shift, which is kept."""
    plain = {"scaleX": 1, "scaleY": 1, "rotation": 0} | (
        {"offsetX": 0, "offsetY": 0} if shifted else {}
    )
    return any(_first(member(texture, key), value) != value for key, value in plain.items())
