"""Reads the walls, lights and tokens of a Foundry scene."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from tabard.formats.foundry.grids import GridSpacing, overlapping_hex_length
from tabard.formats.imported_map import (
    MAX_COORDINATE,
    MAX_RANGE_CELLS,
    ImportedMap,
    check_part_count,
    clean_name,
    parse_colour,
)
from tabard.formats.json_text import (
    JsonObject,
    as_bool,
    as_number,
    first_number,
    list_member,
    member,
    number_member,
)
from tabard.geometry.grids import Point
from tabard.table.map_import import MapLight, MapToken, MapWall
from tabard_protocol.map_files import ImportCode
from tabard_protocol.records import DoorState, WallSight, WallWay

_SIGHTS: dict[float, WallSight] = {0: "none", 10: "limited", 20: "blocks", 30: "none", 40: "blocks"}
_LEGACY_SENSES: dict[float, float] = {1: 20, 2: 10}
"""Before version 9, one `sense` stood for both sight and light, with other numbers."""
_PUBLIC_NAME_MODES = 30, 50
"""The values of `displayName` by which anyone reads a name: on hovering, or always."""
_SECRET_DISPOSITION = -2
# Foundry names the side that passes, and measures it from the second end to the first: two
# reversals, so its left is ours.
_WAYS: dict[float, WallWay] = {0: "both", 1: "left", 2: "right"}
_DOOR_STATES: dict[float, DoorState] = {0: "closed", 1: "open", 2: "locked"}
_DISPOSITION_COLOURS: dict[float, str] = {-2: "#8a63b8", -1: "#b5534c", 0: "#c2a14a", 1: "#4c9a6a"}
_SIDES = "width", "height"

Placeable = TypeVar("Placeable")


@dataclass(frozen=True)
class CanvasReader:
    """Turns what lies on Foundry's padded canvas into cells, and counts what changes on the way."""

    origin: Point
    spacing: GridSpacing
    darkness: float
    level: object
    warning_counts: Counter[ImportCode] = field(default_factory=Counter)

    def read(
        self, parts: list[object], reader: Callable[[object], Placeable | None], failure: ImportCode
    ) -> list[Placeable]:
        """Read the parts of this level, and count those left out, under `failure` if unreadable."""
        here = [reader(part) for part in parts if self._is_on_level(part)]
        self.warning_counts["other_levels"] += len(parts) - len(here)
        self.warning_counts[failure] += sum(part is None for part in here)
        return [part for part in here if part is not None]

    def _is_on_level(self, part: object) -> bool:
        levels = member(part, "levels") or [member(part, "level") or self.level]
        return self.level is None or not isinstance(levels, list) or self.level in levels

    def point(self, x: object, y: object) -> Point | None:
        across, down = as_number(x), as_number(y)
        if across is None or down is None:
            return None
        at = (
            (across - self.origin[0]) / self.spacing.size,
            (down - self.origin[1]) / self.spacing.size,
        )
        return (
            (round(at[0], 9), round(at[1], 9)) if max(map(abs, at)) < MAX_COORDINATE - 200 else None
        )

    def reach(self, *written: object) -> float:
        """Convert the first of these that is a number from the scene's unit to cells."""
        return round(
            min(max(first_number(*written, 0) / self.spacing.distance, 0), MAX_RANGE_CELLS), 9
        )

    def wall(self, wall: object) -> MapWall | None:
        ends = member(wall, "c")
        if not isinstance(ends, list) or len(ends) != 4:
            return None
        start, end = self.point(*ends[:2]), self.point(*ends[2:])
        if start is None or end is None:
            return None
        older = number_member(wall, "sense", 1)
        sense = number_member(wall, "sight", _LEGACY_SENSES.get(older, older))
        door = _door_type(wall)
        self.warning_counts["walls_light_differs"] += number_member(wall, "light", sense) != sense
        # A wall that lets through those who are near is a window, unless nobody is near enough.
        if sense == 30 and not number_member(member(wall, "threshold"), "sight", 0):
            sense = 20
        self.warning_counts["walls_by_distance"] += sense in (30, 40)
        return MapWall(
            x1=start[0],
            y1=start[1],
            x2=end[0],
            y2=end[1],
            kind="door" if door else "wall",
            state=_DOOR_STATES.get(number_member(wall, "ds", 0), "closed") if door else None,
            sight=_SIGHTS.get(sense, "blocks"),
            solid=number_member(wall, "move", 20) != 0,
            way=_WAYS.get(number_member(wall, "dir", 0), "both"),
            secret=door == 2,
        )

    def light(self, light: object) -> MapLight | None:
        at, config = self.point(member(light, "x"), member(light, "y")), _light_config(light)
        if at is None:
            return None
        bright, dim = self.reach(member(config, "bright")), self.reach(member(config, "dim"))
        self.warning_counts["lights_reshaped"] += _is_cone(config) or not as_bool(
            member(light, "walls"), True
        )
        darkness_range = member(config, "darkness")
        shines = (
            number_member(darkness_range, "min", 0)
            <= self.darkness
            <= number_member(darkness_range, "max", 1)
        )
        return MapLight(
            x=at[0],
            y=at[1],
            bright=bright,
            dim=max(bright, dim),
            colour=parse_colour(member(config, "color") or member(light, "tintColor")),
            intensity=1,
            hidden=as_bool(member(light, "hidden"), False) or not shines,
        )

    def token(self, token: object) -> MapToken | None:
        corner = self.point(member(token, "x"), member(token, "y"))
        if corner is None:
            return None
        across, down = (min(max(number_member(token, s, 1), 0.25), 100) for s in _SIDES)
        size = max(across, down)
        self.warning_counts["tokens_oblong"] += across != down
        if self.spacing.grid.endswith("rows"):
            down = overlapping_hex_length(down)
        elif self.spacing.grid.endswith("columns"):
            across = overlapping_hex_length(across)
        light = member(token, "light") or {
            "bright": member(token, "brightLight"),
            "dim": member(token, "dimLight"),
            "color": member(token, "lightColor"),
        }
        if _is_darkness(light):
            self.warning_counts["darkness_dropped"] += 1
            light = None
        bright, dim = self.reach(member(light, "bright")), self.reach(member(light, "dim"))
        self.warning_counts["lights_reshaped"] += bool(bright or dim) and _is_cone(light)
        disposition, sight = number_member(token, "disposition", -1), self._sight(token)
        named = number_member(token, "displayName", 50) in _PUBLIC_NAME_MODES

        def from_centre(reach: float) -> float:
            """Add the token's radius, since Foundry measures from a token's edge."""
            return min(reach + size / 2, MAX_RANGE_CELLS) if reach else 0

        return MapToken(
            name=clean_name(member(token, "name")) or "?",
            x=round(corner[0] + across / 2, 9),
            y=round(corner[1] + down / 2, 9),
            size=size,
            colour=_DISPOSITION_COLOURS.get(disposition, _DISPOSITION_COLOURS[-1]),
            hidden=as_bool(member(token, "hidden"), False),
            name_hidden=not named or disposition == _SECRET_DISPOSITION,
            sight=None if sight is None else from_centre(sight),
            darkvision=from_centre(self._darkvision(token)),
            light_bright=from_centre(bright),
            light_dim=from_centre(max(bright, dim)),
            light_colour=parse_colour(member(light, "color")),
        )

    def _darkvision(self, token: object) -> float:
        """Return how far a token sees without light, which Foundry calls its range of sight."""
        sight = member(token, "sight")
        if not isinstance(sight, dict):
            ranges = (self.reach(member(token, key)) for key in ("dimSight", "brightSight"))
            return max(ranges) if as_bool(member(token, "vision"), False) else 0
        if not as_bool(sight.get("enabled"), True):
            return 0
        return MAX_RANGE_CELLS if sight.get("range", 0) is None else self.reach(sight.get("range"))

    def _sight(self, token: object) -> float | None:
        modes = member(token, "detectionModes")
        if isinstance(modes, list):
            modes = {str(member(mode, "id")): mode for mode in modes}
        limit = as_number(member(modes, "lightPerception", "range"))
        return None if limit is None else max(self.reach(limit), self._darkvision(token))


def read_placeables(imported: ImportedMap, document: JsonObject, canvas: CanvasReader) -> None:
    walls, lights, tokens = (list_member(document, key) for key in ("walls", "lights", "tokens"))
    check_part_count(len(walls) + len(lights) + len(tokens))
    doors = [door for wall in walls if (door := _door_type(wall))]
    imported.counts.update(
        wall=len(walls) - len(doors),
        door=len(doors),
        secret_door=doors.count(2),
        light=len(lights),
        token=len(tokens),
    )
    shining = [light for light in lights if not _is_darkness(_light_config(light))]
    canvas.warning_counts["darkness_dropped"] += len(lights) - len(shining)
    imported.set_walls_and_lights(
        canvas.read(walls, canvas.wall, "unreadable_parts"),
        canvas.read(shining, canvas.light, "unreadable_parts"),
    )
    imported.tokens = canvas.read(tokens, canvas.token, "unreadable_tokens")
    imported.warn("tokens_bare", count=len(imported.tokens))
    imported.warn("names_hidden", count=sum(token.name_hidden for token in imported.tokens))


def _door_type(wall: object) -> float:
    return number_member(wall, "door", 0)


def _light_config(light: object) -> object:
    return member(light, "config") or light


def _is_cone(config: object) -> bool:
    return 0 < number_member(config, "angle", 360) < 360


def _is_darkness(config: object) -> bool:
    signs = (number_member(config, key, 0) for key in ("luminosity", "dim", "bright"))
    return as_bool(member(config, "negative"), False) or min(signs) < 0
