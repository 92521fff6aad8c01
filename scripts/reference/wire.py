"""Writes docs/protocol/: the commands, queries and records, from the models that the server uses.

With `--check` it writes nothing, and fails if a page is stale.
"""

import ast
import inspect
import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter

from scripts.reference.json_schemas import (
    Schema,
    element_schema,
    literal_values,
    referenced_name,
    union_branches,
)
from scripts.reference.source_members import members_of
from tabard.engine.features import CommandHandler, QueryHandler
from tabard.rulebook import build_rulebook
from tabard.rules import System
from tabard.table.command_arguments import Update
from tabard_protocol.model import Colour, Id, Input, Name, SparseModel
from tabard_protocol.records import COLLECTIONS

FOLDER = Path(__file__).parents[2] / "docs/protocol"

_INTRODUCTIONS = {
    "commands": "Each command changes a world, and makes one entry of its log. "
    "A rule system's own commands are on [its page](../systems/README.md).",
    "queries": "A query changes nothing, and is answered from what the asker may see.",
    "records": "A view holds these collections, each a map from an id to a record.",
    "types": "The maps that the [commands](commands.md), [queries](queries.md) and "
    "[records](records.md) hold or return.",
}
_FOOTNOTE = (
    "[Protocol](../protocol.md) says how to connect, and gives the rules that all of these follow."
    "\nAn id is one line of 1 to 128 characters, a name of 1 to 200, and a colour is `#rrggbb`."
    "\n`scripts/check --fix` generates this page from the source."
)
_NAMED_STRINGS = {
    name: TypeAdapter(alias).json_schema()
    for name, alias in {"id": Id, "name": Name, "colour": Colour}.items()
}
_TYPE_NAMES = {"null": "nil", "object": "map", "array": "list"}


class Reference:
    """Writes the pages, and gathers the models that they link to."""

    def __init__(self) -> None:
        self._linked: dict[str, type[BaseModel]] = {}

    def pages(self) -> dict[str, str]:
        """Return each page's Markdown, by its name."""
        rules = build_rulebook("", System(version=0))
        sections = {
            "commands": [*self._handlers(rules.handlers)],
            "queries": [*self._handlers(rules.queries)],
            "records": [self._section(*pair) for pair in sorted(COLLECTIONS.items())],
            "types": [self._section(*pair) for pair in sorted(self._linked.items())],
        }
        return {
            name: "\n\n".join([f"# {name.title()}", _INTRODUCTIONS[name], _FOOTNOTE, *body]) + "\n"
            for name, body in sections.items()
        }

    def _handlers(self, handlers: Mapping[str, CommandHandler | QueryHandler]) -> Iterator[str]:
        for name, handler in sorted(handlers.items()):
            if isinstance(handler, CommandHandler):
                docstring = inspect.getdoc(handler.decide)
                senders = "GMs and players" if handler.for_players else "GMs"
            else:
                docstring = inspect.getdoc(handler.answer)
                senders = "any seat" if handler.for_spectators else "GMs and players"
            self._gather(handler.result)
            # As an item of a list, a model is a reference rather than the schema itself.
            listed = TypeAdapter(list[handler.result]).json_schema()  # type: ignore[name-defined]
            facts = f"Sent by {senders}. Result: {_type(listed['items'])}."
            parts = [f"## `{name}`", docstring, facts, self._table(handler.args)]
            yield "\n\n".join(filter(None, parts))

    def _section(self, name: str, model: type[BaseModel]) -> str:
        parts = [f"## `{name}`", inspect.cleandoc(model.__doc__ or ""), self._table(model)]
        return "\n\n".join(filter(None, parts))

    def _table(self, model: type[BaseModel]) -> str:
        """Return a model's fields. What the server makes has no defaults, as it sends them all."""
        schema = TypeAdapter(list[model]).json_schema()  # type: ignore[valid-type]
        properties = schema["$defs"][model.__name__].get("properties", {})
        members = {member.name: member for member in members_of(model)}
        rows = [["Field", "Type", "Default", "Meaning"], ["---"] * 4]
        fields = list(model.model_fields.items())
        if issubclass(model, Input):
            fields.sort(key=lambda pair: not pair[1].is_required())
        for name, field in fields:
            self._gather(field.annotation)
            key, member = field.alias or name, members[name]
            if field.is_required():
                default = "required"
            elif isinstance(member.node, ast.AnnAssign) and _is_keep(member.node.value):
                default = (
                    "optional" if getattr(model, "has_nothing_to_keep", False) else "unchanged"
                )
            elif issubclass(model, Update) and name not in inspect.get_annotations(model):
                default = "unchanged"
            else:
                default = _value(field.get_default(call_default_factory=True))
            rows.append([f"`{key}`", _type(properties[key]), default, member.summary])
        if not issubclass(model, Input | SparseModel):
            rows = [[*row[:2], row[3]] for row in rows]
        lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
        return "\n".join(f"| {line} |" for line in lines) if properties else ""

    def _gather(self, annotation: Any) -> None:
        is_model = inspect.isclass(annotation) and issubclass(annotation, BaseModel)
        if is_model and annotation.__name__ not in self._linked:
            self._linked[annotation.__name__] = annotation
            for field in annotation.model_fields.values():
                self._gather(field.annotation)
        for inner in get_args(annotation):
            self._gather(inner)


def _is_keep(default: ast.expr | None) -> bool:
    return isinstance(default, ast.Name) and default.id == "KEEP"


def _value(value: object) -> str:
    return "nil" if value is None else f"`{json.dumps(value, default=BaseModel.model_dump)}`"


def _type(schema: Schema) -> str:
    """Put a JSON schema into a few words, with its bounds."""
    if name := referenced_name(schema):
        return f"[{name}](types.md#{name.lower()})"
    if choices := union_branches(schema):
        return " or ".join(map(_type, choices))
    if values := literal_values(schema):
        return ", ".join(map(_value, values))
    if items := schema.get("prefixItems"):
        return f"[{', '.join(map(_type, items))}]"
    for name, named_schema in _NAMED_STRINGS.items():
        if named_schema.items() <= schema.items():
            return name
    kind: str = schema.get("type", "any")
    words = _TYPE_NAMES.get(kind, kind) + _bounds(schema)
    by_pattern = next(iter(schema.get("patternProperties", {}).values()), None)
    inner = element_schema(schema) or by_pattern
    if not isinstance(inner, dict):
        return words
    return f"{words} of ({_type(inner)})" if "anyOf" in inner else f"{words} of {_type(inner)}"


def _bounds(schema: Schema) -> str:
    labels = {
        "minimum": "from {:,}", "exclusiveMinimum": "above {:,}", "maximum": "to {:,}",
        "exclusiveMaximum": "below {:,}", "maxLength": "up to {:,} characters",
        "maxItems": "up to {:,}", "maxProperties": "up to {:,}",
    }  # fmt: skip
    found = [label.format(schema[key]) for key, label in labels.items() if key in schema]
    found = [re.sub(r"\.0$", "", bound) for bound in found]
    return f" ({' '.join(found)})" if found else ""


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, text in Reference().pages().items():
        page = FOLDER / f"{name}.md"
        if "--check" not in sys.argv:
            page.write_text(text, encoding="utf-8", newline="\n")
        elif not page.exists() or page.read_text(encoding="utf-8") != text:
            sys.exit(f"{page} is stale: run scripts/check --fix")


if __name__ == "__main__":
    main()
