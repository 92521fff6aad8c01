"""Recognises and reads any file that can become a scene: a picture, Universal VTT or Foundry."""

import re

from tabard.engine.gm_passages import without_secrets
from tabard.formats.foundry import is_foundry, read_foundry
from tabard.formats.imported_map import ImportedMap, clean_name
from tabard.formats.json_text import read_object
from tabard.formats.pictures import PictureFile, extension, read_picture
from tabard.formats.uvtt import is_uvtt, read_uvtt
from tabard.table.scenes import MAX_SCENE_SIDE
from tabard_protocol.refusals import Refusal

MAX_MAP_MB = 600
MAX_MAP_JSON_VALUES = 5_000_000

_USUAL_CELL_PIXELS = (140, 100, 70, 256, 128, 72, 50)


def read_map(data: bytes, filename: str) -> ImportedMap:
    if not data:
        raise Refusal("file_empty")
    if extension(data):
        return _map_from_picture(read_picture(data), filename)
    document = read_object(data, MAX_MAP_JSON_VALUES) or {}
    if is_uvtt(document):
        return read_uvtt(document)
    if is_foundry(document):
        return read_foundry(document)
    raise Refusal("file_unrecognised")


def scene_name(filename: str) -> str:
    stem = re.sub(r"\.[A-Za-z0-9]{1,6}$", "", re.split(r"[/\\]", filename)[-1])
    # Map packs name files such as "Crypt [GM].jpg", and players read a scene's name.
    return clean_name(without_secrets(stem)) or "?"


def _map_from_picture(picture: PictureFile, filename: str) -> ImportedMap:
    # Map makers put the size in cells in the name, as in "Inn [30x20].jpg"; some put the pixels.
    for match in re.finditer(r"(?<!\d)([1-9]\d{0,2}) ?[x×X] ?([1-9]\d{0,2})(?!\d)", filename):
        width, height = int(match[1]), int(match[2])
        cell = picture.width / width
        if cell >= 10 and abs(cell * height / picture.height - 1) < 0.02:
            return ImportedMap(width, height, picture)
    sides = picture.width, picture.height
    fitting = (cell for cell in _USUAL_CELL_PIXELS if all(side % cell == 0 for side in sides))
    pixels = next(fitting, min(100, *sides))
    across, down = (min(side / pixels, MAX_SCENE_SIDE) for side in sides)
    imported = ImportedMap(across, down, picture)
    imported.warn("grid_guessed", pixels=pixels)
    return imported
