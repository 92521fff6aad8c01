"""Reads and writes character files: a sheet as JSON, with its portrait inside."""

import base64
import json
from typing import NamedTuple

from tabard.formats import json_text
from tabard.formats.pictures import MAX_MEGAPIXELS, PictureFile, extension, read_picture
from tabard.formats.text_decoding import REPLACEMENT_CHARACTER
from tabard_protocol.library import ExportedSheet, PortableSheet
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.validation import validate

VERSION = 1
MAX_CHARACTER_JSON_VALUES = 200_000

_FORMAT_MARKER = "tabard-character"
_MAX_SHEET_DEPTH = 4


class _CharacterFileHeader(Input):
    version: int
    system: Id
    system_version: int = 0
    portrait: str | None = None


class CharacterFile(NamedTuple):
    """What a character file holds."""

    exported: ExportedSheet
    system_version: int
    portrait: PictureFile | None


def write_character(exported: ExportedSheet, system_version: int, portrait: bytes | None) -> bytes:
    document = {
        "format": _FORMAT_MARKER,
        "version": VERSION,
        "system": exported.system,
        "system_version": system_version,
        **exported.sheet.model_dump(exclude={"picture", "items"}, exclude_defaults=True),
        "items": [item.model_dump(exclude_defaults=True) for item in exported.sheet.items],
    }
    if portrait:
        subtype = "jpeg" if extension(portrait) == "jpg" else extension(portrait)
        document["portrait"] = f"data:image/{subtype};base64,{base64.b64encode(portrait).decode()}"
    # That sign is left unescaped only by a wrong encoding, which is how a reader can tell.
    text = json.dumps(document, ensure_ascii=False, indent=2).replace(REPLACEMENT_CHARACTER, "?")
    return f"{text}\n".encode()


def read_character(data: bytes, megapixels: int = MAX_MEGAPIXELS) -> CharacterFile:
    if not data.strip():
        raise Refusal("file_empty")
    found = json_text.read_object(data, MAX_CHARACTER_JSON_VALUES)
    if found is None and _FORMAT_MARKER.encode() in data[:1000]:
        raise Refusal("file_bad_json", line=1, column=1)
    if found is None or found.pop("format", None) != _FORMAT_MARKER:
        raise Refusal("character_unrecognised")
    # Before the rest, which a later version may lay out in another way.
    if (json_text.as_number(found.get("version")) or 0) > VERSION:
        raise Refusal("character_too_new")
    document = {key: _restore_integers(value, _MAX_SHEET_DEPTH) for key, value in found.items()}
    header = validate(
        _CharacterFileHeader,
        {k: document.pop(k) for k in _CharacterFileHeader.model_fields if k in found},
    )
    if header.version < 1:
        raise Refusal("argument_invalid", field="version")
    portrait = _read_portrait(header.portrait, megapixels) if header.portrait else None
    sheet = validate(PortableSheet, document | {"picture": portrait and portrait.name})
    return CharacterFile(
        ExportedSheet(system=header.system, sheet=sheet), header.system_version, portrait
    )


def _restore_integers(value: object, depth: int) -> object:
    """Turn whole floats back into integers. What lies deeper than a sheet is left to be refused."""
    if isinstance(value, dict) and depth:
        return {key: _restore_integers(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [_restore_integers(item, depth - 1) for item in value]
    if isinstance(value, str) and REPLACEMENT_CHARACTER in value:
        raise Refusal("character_encoding")
    if isinstance(value, float) and abs(value) < 2**53:
        return json_text.int_if_whole(value)
    return value


def _read_portrait(address: str, megapixels: int) -> PictureFile:
    try:
        data = base64.b64decode(address.rpartition(",")[2])
    except ValueError:
        data = b""
    if not data:
        raise Refusal("picture_damaged")
    return read_picture(data, megapixels)
