"""Forms: typed models from which the client draws its controls.

Every field has a default, and is labelled by the word `field.<its name>` unless it says otherwise.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self, TypedDict, Unpack, cast, get_args

from pydantic import Field

from tabard_protocol.model import ONE_LINE, Input
from tabard_protocol.phrases import Phrase, Scalar
from tabard_protocol.systems import FieldType, FieldView, Option, Origin

MAX_NOTES_LENGTH = 20_000


class Form(Input):
    @classmethod
    def read(cls, values: Mapping[str, Scalar]) -> Self:
        """From stored values, unchecked: the rules may take a number past what a form accepts."""
        known: dict[str, Any] = {
            field.key: values.get(field.key, field.default) for field in fields(cls)
        }
        return cast(Self, cls.model_construct(**known))


class Look(TypedDict, total=False):
    label: str
    when: tuple[str, tuple[Scalar, ...]]
    gm_only: bool
    origin: Origin
    buttons: bool


def _field(type: FieldType, default: Scalar, look: Mapping[str, object], **limits: Any) -> Any:
    bounds = {"low": limits.get("ge"), "high": limits.get("le")}
    shown: dict[str, Any] = {"type": type, **bounds, **look}
    return Field(default, json_schema_extra=shown, **limits)


def integer(default: int = 0, low: int = -999, high: int = 999, **look: Unpack[Look]) -> Any:
    return _field("integer", default, look, ge=low, le=high)


def decimal(default: float = 0, low: float = -1e9, high: float = 1e9, **look: Unpack[Look]) -> Any:
    return _field("number", default, look, ge=low, le=high)


def slider(default: int, low: int, high: int, **look: Unpack[Look]) -> Any:
    return _field("slider", default, look, ge=low, le=high)


def switch(default: bool = False, **look: Unpack[Look]) -> Any:
    return _field("switch", default, look)


def line(default: str = "", **look: Unpack[Look]) -> Any:
    return _field("text", default, look, max_length=200, pattern=ONE_LINE)


def notes(**look: Unpack[Look]) -> Any:
    return _field("notes", "", look, max_length=MAX_NOTES_LENGTH)


def formula(default: str = "", **look: Unpack[Look]) -> Any:
    """Dice notation. It may be left empty only if that is its default."""
    return _field("formula", default, {**look, "optional": not default}, max_length=200)


def choice(default: int | str | None, options: str | None = None, **look: Unpack[Look]) -> Any:
    """One of a `Literal`'s values, each worded by `<options or its name>.<value>`.

    Annotated `str | None` instead, it is one of those that a prompt lists. With `buttons`, a few
    short options stand side by side.
    """
    return _field("choice", default, {**look, "prefix": options})


def language() -> Any:
    """Never shown: the client fills in its reader's. For rules that make up names."""
    return _field("language", "en", {"label": "plain"})


def actor(kind: str, *, optional: bool = True, **look: Unpack[Look]) -> Any:
    return _reference("actor", kind, optional, look)


def item(kind: str, *, optional: bool = True, **look: Unpack[Look]) -> Any:
    """One of the subject's own."""
    return _reference("item", kind, optional, look)


def token(*, optional: bool = True, **look: Unpack[Look]) -> Any:
    return _reference("token", None, optional, look)


def team(*, optional: bool = True, **look: Unpack[Look]) -> Any:
    return _reference("team", None, optional, look)


def _reference(type: FieldType, of: str | None, optional: bool, look: Look) -> Any:
    return _field(type, None, {**look, "of": of, "optional": optional}, max_length=128)


@cache
def _describe(form: type[Form]) -> tuple[FieldView, ...]:
    described = []
    for key, info in form.model_fields.items():
        look = dict(cast("dict[str, Any]", info.json_schema_extra))
        prefix = look.pop("prefix", None) or key
        if look["type"] == "choice":
            values = (arg for arg in get_args(info.annotation) if isinstance(arg, int | str))
            look["options"] = [
                Option(value=value, label=Phrase(key=f"{prefix}.{value}", values={}))
                for value in values
            ]
        basics = {"key": key, "label": f"field.{key}", "default": info.default}
        described.append(FieldView.model_validate(basics | look))
    return tuple(described)


def fields(form: type[Form]) -> tuple[FieldView, ...]:
    return _describe(form)


def switches(form: type[Form]) -> set[str]:
    """The keys of its fields that are on or off."""
    return {field.key for field in fields(form) if field.type == "switch"}
