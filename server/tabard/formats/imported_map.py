"""A map as read from any file, ready to become a scene, with warnings about what was dropped."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from tabard.formats.json_text import int_if_whole
from tabard.formats.pictures import PictureFile
from tabard.geometry.segments import Segment, touches_rectangle
from tabard.table.map_import import MapLight, MapToken, MapWall, SceneImport
from tabard.table.picture_proportions import is_stretched
from tabard_protocol.map_files import IMPORT_SENTENCES, ImportCode, ImportNote, ImportReport
from tabard_protocol.model import Plain
from tabard_protocol.refusals import Refusal

MAX_COORDINATE = 1_000_000
MAX_RANGE_CELLS = 10_000
MAX_MAP_PARTS = 200_000
_JOINERS = "\u200c\u200d"
"""Invisible characters that are kept, since emoji and Persian are spelt with them."""


@dataclass(slots=True)
class ImportedMap:
    """The picture, walls, lights and tokens that a reader found in a map file, in cells."""

    width: float
    height: float
    picture: PictureFile | None
    baked_lighting: bool = False
    cut_doorways: bool = False
    name: str = ""
    """The name that the file gives itself, if any."""
    settings: Plain = field(default_factory=dict)
    """The scene's other fields, where the file has a say."""
    tokens: list[MapToken] = field(default_factory=list)
    walls: list[MapWall] = field(default_factory=list)
    lights: list[MapLight] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """How many walls of each kind, lights and tokens the file holds, kept or not."""
    notes: list[ImportNote] = field(default_factory=list)

    @property
    def has_walls(self) -> bool:
        return any(wall.kind != "object" for wall in self.walls)

    def override_vision(self, wanted: bool | None) -> None:
        """Overrule the file, unless `wanted` is None. A map with no walls is given no vision."""
        if wanted is False or (wanted and self.has_walls):
            self.settings["vision"] = wanted

    def use_stored_picture(self, name: str, sides: tuple[int, int], replaces: str | None) -> None:
        """Give a map with no picture a stored one, and replace the scene made from that alone."""
        self.settings.update(picture=name, replaces=replaces)
        self.notes = [note for note in self.notes if note.code != "picture_missing"]
        self.warn_if_stretched(*sides)

    def warn_if_stretched(self, width: int, height: int) -> None:
        """Add a warning if a picture of these sides, in pixels, does not have the map's shape."""
        if is_stretched((width, height), (self.width, self.height)):
            self.warn("picture_proportions", width=width, height=height)

    def warn(self, code: ImportCode, **values: float) -> None:
        """Add a warning, unless all that it would count is zero."""
        if not values or any(values.values()):
            self.notes.append(
                ImportNote(code=code, values={k: int_if_whole(v) for k, v in values.items()})
            )

    def set_walls_and_lights(self, walls: list[MapWall], lights: list[MapLight]) -> None:
        """Keep the walls and lights that can matter on the picture, and warn of the rest."""
        dropped: Counter[str] = Counter()
        for wall in walls:
            segment = Segment(wall.x1, wall.y1, wall.x2, wall.y2)
            if not touches_rectangle(segment, self.width, self.height):
                dropped["portals" if wall.kind == "door" else "segments"] += 1
            elif segment.is_point:
                dropped["points"] += 1
            else:
                self.walls.append(wall)
        self.lights = [
            light
            for light in lights
            if -light.dim <= light.x <= self.width + light.dim
            and -light.dim <= light.y <= self.height + light.dim
        ]
        self.warn("outside_picture", segments=dropped["segments"], portals=dropped["portals"])
        self.warn("zero_length", count=dropped["points"])
        self.warn("lights_outside", count=len(lights) - len(self.lights))

    def scene(self, fallback_name: str) -> SceneImport:
        """Return the arguments of the `scene.import` command."""
        settings: Plain = {"picture": self.picture.name if self.picture else None}
        settings["vision"] = self.has_walls
        return SceneImport(
            name=self.name or fallback_name,
            width=self.width,
            height=self.height,
            baked_lighting=self.baked_lighting,
            cut_doorways=self.cut_doorways,
            walls=self.walls,
            lights=self.lights,
            tokens=self.tokens,
            **settings | self.settings,
        )

    def report(self, scene: str) -> ImportReport:
        return ImportReport(
            scene=scene,
            cells=(int_if_whole(self.width), int_if_whole(self.height)),
            walls=self.counts["wall"],
            object_walls=self.counts["object"],
            doors=self.counts["door"],
            secret_doors=self.counts["secret_door"],
            lights=self.counts["light"],
            tokens=self.counts["token"],
            warnings=tuple(IMPORT_SENTENCES[n.code].format_map(n.values) for n in self.notes),
            notes=tuple(self.notes),
        )


def check_part_count(parts: int) -> None:
    if parts > MAX_MAP_PARTS:
        raise Refusal("map_too_complex", limit=MAX_MAP_PARTS)


def clean_name(written: object) -> str:
    """Return a name as a record can hold it, or an empty string if there is none."""
    letters = unicodedata.normalize("NFC", written if isinstance(written, str) else "")
    kept = (c if c.isprintable() or c in _JOINERS else " " for c in letters)
    return " ".join("".join(kept).split())[:200].strip()


def parse_colour(written: object) -> str:
    """Read RRGGBB or AARRGGBB, with or without its `#`. Anything else is white."""
    rgb = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(written).strip().lower())
    return f"#{rgb[1] if rgb else 'ffffff'}"
