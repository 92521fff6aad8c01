"""Lists the fields of a record that hold text, with the kind of text that each declares."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from tabard_protocol.stored_text import RefersTo, TextKind


class TextField(NamedTuple):
    """A field that holds strings. Its `kind` is None if it does not say what they are."""

    model: type[BaseModel]
    name: str
    kind: TextKind | None


def text_fields(
    model: type[BaseModel], within: tuple[type[BaseModel], ...] = ()
) -> Iterator[TextField]:
    """Yield the text fields of a model, and of the models that it holds at any depth."""
    for name, info in model.model_fields.items():
        parts = [*info.metadata, *_annotation_parts(info.annotation)]
        kinds = [TextKind.KEY if isinstance(part, RefersTo) else part for part in parts]
        kind = next((kind for kind in kinds if isinstance(kind, TextKind)), None)
        if kind or str in parts:
            yield TextField(model, name, kind)
        for part in parts:
            if isinstance(part, type) and issubclass(part, BaseModel) and part not in within:
                yield from text_fields(part, (*within, model))


def _annotation_parts(annotation: Any) -> Iterator[Any]:
    """Give the types and marks inside an annotation, but for the keys of maps."""
    yield annotation
    args = get_args(annotation)
    for inner in args[1:] if get_origin(annotation) is dict else args:
        yield from _annotation_parts(inner)
