"""What stored records and messages become once something is erased from them.

A field's new value depends on that field alone. So a change's `before` and `after`, and the whole
record in a snapshot, stay in agreement: the log still folds, and undo still finds what it left.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Literal, Protocol

from tabard.history.name_matching import NameMatcher
from tabard.rules.forms import Form, fields
from tabard.rules.system import System
from tabard_protocol.model import Plain
from tabard_protocol.records import MessageView

_TEXT_FIELDS = {
    "name", "notes", "gm_notes", "label", "group", "text", "title", "comment", "source",
    "author", "speaker", "to", "folder", "gm_folder", "item_name",
}  # fmt: skip
_IDENTIFIER_FIELDS = {
    "id", "key", "word", "kind", "step", "action", "phase", "together", "value", "colour",
    "secret", "readers", "opening", "closing", "range",
}  # fmt: skip
_FORM_FIELDS = {"values", "default", "answer", "memo", "memory"}
"""Fields whose own keys are the rule system's."""
_PHRASE_SHAPES = ({"key", "values"}, {"word", "values"})
_IDENTIFIER = re.compile(r"[a-z0-9_.:-]*")
_TEXT_IN_FORMULA = re.compile(r"\[[^\[\]]*\]|@[\w.\u0300-\u036f]+|#.*", re.DOTALL)
_GROUP_SLOT_PREFIX = "group:"


class Redaction(Protocol):
    def may_affect(self, packed: bytes) -> bool:
        """A quick look at msgpack bytes: if false, nothing in them would change."""

    def apply(self, values: Plain) -> Plain:
        """To a message, or to some or all of a record's fields."""


class FileRedaction:
    """Empties the fields that name a picture's or a sound's file."""

    def __init__(self, key: Literal["picture", "sound"], file: str) -> None:
        self._key, self._file = key, file
        self._erased = {key: None if key == "picture" else ""}

    def may_affect(self, packed: bytes) -> bool:
        return self._file.encode() in packed

    def apply(self, values: Plain) -> Plain:
        # A memory of scenery holds all the fields of an earlier version of it.
        if isinstance(version := values.get("version"), dict):
            return values | {"version": self.apply(version)}
        return values | self._erased if values.get(self._key) == self._file else values


class NameRedaction:
    def __init__(self, system: System, name: str) -> None:
        self._matcher = NameMatcher(name)
        self._types: dict[str, set[str]] = defaultdict(set)
        for field in (field for form in _all_forms(system) for field in fields(form)):
            self._types[field.key].add("text" if field.type == "notes" else field.type)

    def may_affect(self, packed: bytes) -> bool:
        return self._matcher.may_be_in(packed.decode(errors="replace"))

    def apply(self, values: Plain) -> Plain:
        return {key: self._redact_field(key, value) for key, value in values.items()}

    def _redact_field(self, key: str, value: Any) -> Any:
        if key in ("timers", "timer_starts"):
            return {self._redact_unless_identifier(name): timer for name, timer in value.items()}
        if key == "conditions":
            return list(dict.fromkeys(map(self._redact_unless_identifier, value)))
        return self._redact_nested(value, _field_category(key), key in _FORM_FIELDS)

    def _redact_nested(self, value: Any, treatment: str, in_form: bool) -> Any:
        if isinstance(value, str):
            return self._redact_string(value, treatment)
        if isinstance(value, list):
            return [self._redact_nested(one, treatment, in_form) for one in value]
        if not isinstance(value, dict):
            return value
        if value.keys() in _PHRASE_SHAPES and isinstance(value["values"], dict):
            said = {
                key: self._redact_nested(one, "text", False) for key, one in value["values"].items()
            }
            return value | {"values": said}
        if "faces" in value and "text" in value:
            # A piece of a roll, such as `max(`.
            text, label = (
                self._redact_formula(value["text"]),
                self._matcher.blank_out(value["label"]),
            )
            return value | {"text": text, "label": label}
        types = self._types if in_form else {}
        return {
            key: self._redact_nested(
                one, _field_category(key, types), in_form or key in _FORM_FIELDS
            )
            for key, one in value.items()
        }

    def _redact_string(self, text: str, treatment: str) -> str:
        match treatment:
            case "text":
                return self._matcher.blank_out(text)
            case "formula":
                return self._redact_formula(text)
            case "unknown":
                return self._redact_unless_identifier(text)
        return text

    def _redact_formula(self, formula: str) -> str:
        return _TEXT_IN_FORMULA.sub(lambda found: self._matcher.blank_out(found[0]), formula)

    def _redact_unless_identifier(self, text: str) -> str:
        if text.startswith(_GROUP_SLOT_PREFIX):
            return _GROUP_SLOT_PREFIX + self._matcher.blank_out(
                text.removeprefix(_GROUP_SLOT_PREFIX)
            )
        return text if _IDENTIFIER.fullmatch(text) else self._matcher.blank_out(text)


def _field_category(key: str, types: Mapping[str, set[str]] | None = None) -> str:
    if types and key in types:
        written = types[key] & {"text", "formula"}
        return "key" if not written else min(written) if len(types[key]) == 1 else "unknown"
    if key in _TEXT_FIELDS:
        return "text"
    return "formula" if key == "formula" else "key" if key in _IDENTIFIER_FIELDS else "unknown"


def _all_forms(system: System) -> Iterator[type[Form]]:
    yield system.settings
    for sheet in system.sheets:
        yield from (sheet, *sheet.item_kinds)
    yield from (step.form for step in (*system.actions, *system.prompts))
    yield from (fight.setup for fight in system.encounters)


def tombstone(message: MessageView) -> MessageView:
    """It still says who wrote to whom, and when."""
    emptied = {"text": "", "roll": None, "inline": (), "card": None, "speaker": None}
    return message.model_copy(update=emptied | {"voice": "plain", "erased": True})
