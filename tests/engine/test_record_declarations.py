"""Tests what every record must say of itself, since central code lists no feature by name."""

from collections import defaultdict

from tabard.engine.state import Record
from tabard.engine.text_fields import text_fields
from tabard.history.redaction import COMMON_FIELDS
from tabard.systems.registry import rulebook
from tabard.table.vision.last_seen_scenery import Scenery
from tabard.table.vision.last_seen_updates import _SCENERY_TYPES
from tabard_protocol.model import Model
from tabard_protocol.stored_text import Key, Prose, RefersTo, TextKind

RECORDS = rulebook("generic").record_types
FIELDS = {field for record in RECORDS.values() for field in text_fields(record)}
SHARED_MODULES = ("tabard.rules.", "tabard.engine.gm_passages", "tabard_protocol.phrases")
"""Their models, such as a card's words, have shapes that the erasure of a name knows."""


def test_every_text_field_says_whether_it_is_prose_or_a_key():
    silent = {
        f"{model.__name__}.{name}"
        for model, name, kind in FIELDS
        if kind is None
        and (
            issubclass(model, Record)
            or not (name in COMMON_FIELDS or model.__module__.startswith(SHARED_MODULES))
        )
    }
    assert silent == set(), "Annotate them from tabard_protocol.stored_text"


def test_a_text_field_that_says_nothing_is_found_at_any_depth():
    class Verse(Model):
        rhyme: str | None

    class Song(Record):
        lyrics: Prose | None
        tunes: tuple[Key, ...]
        verses: dict[str, tuple[Verse, ...]]

    assert {field.name: field.kind for field in text_fields(Song)} == {
        "id": TextKind.KEY,
        "lyrics": TextKind.PROSE,
        "tunes": TextKind.KEY,
        "rhyme": None,
    }


def test_a_fields_name_means_one_kind_of_text_in_all_records():
    kinds = defaultdict(set, {name: {kind} for name, kind in COMMON_FIELDS.items()})
    for field in FIELDS:
        kinds[field.name] |= {field.kind} - {None}
    assert [name for name, found in kinds.items() if len(found) > 1] == []


def test_files_are_in_the_fields_where_archives_and_erasures_look():
    assert {field.name for field in FIELDS if field.kind is TextKind.FILE} == {"picture", "sound"}


def test_every_reference_is_to_a_collection_that_exists():
    fields = [info for record in RECORDS.values() for info in record.model_fields.values()]
    marks = [mark for info in fields for mark in info.metadata if isinstance(mark, RefersTo)]
    assert marks
    assert {mark.collection for mark in marks} <= RECORDS.keys()


def test_players_remember_every_kind_of_scenery():
    scenery = {name for name, record in RECORDS.items() if issubclass(record, Scenery)}
    assert scenery == _SCENERY_TYPES.keys()
