"""Argument types and checks that several features share."""

from collections.abc import Sequence
from inspect import get_annotations
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints

from tabard.engine.commands import CommandContext
from tabard.engine.features import Collection
from tabard.engine.state import R, State
from tabard_protocol.messages import Point
from tabard_protocol.model import Id, Input, Plain
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal

PICTURE_NAME_PATTERN = r"^[0-9a-f]{64}\.(png|jpg|webp|gif)$"
Picture = Annotated[str, StringConstraints(pattern=PICTURE_NAME_PATTERN)]

Radius = Annotated[float, Field(ge=0, le=10_000)]
"""A range of sight or light, in cells."""

Angle = Annotated[float, Field(ge=-360, le=360)]
"""An angle, in degrees."""

FormValues = Annotated[dict[Id, Scalar], Field(max_length=200)]
"""The values that are filled in on a sheet or a form, by field."""

KEEP: Any = Field(default=None)
"""The default of an update's field, which keeps its value if it is left out. The field accepts nil
only if its type says so."""


class ById(Input):
    """The arguments of a command that names one record."""

    id: Id


class ScenePoint(Point):
    """A point of a scene, in cells."""

    scene: Id


def _drop_inherited_defaults(schema: Plain, model: type) -> None:
    for name in schema["properties"].keys() - get_annotations(model):
        schema["properties"][name].pop("default", None)


class Update(ById):
    """The arguments of a command that changes only the fields that it is given.

    It may inherit the fields that create its record. Their defaults are not to be applied, so its
    schema has none. Read the fields with `updated_fields`; only one whose default is None may be
    read directly.
    """

    model_config = ConfigDict(json_schema_extra=_drop_inherited_defaults)


def updated_fields(args: ById, *excluded: str) -> Plain:
    """Return the fields that an update sets, except `id` and the `excluded` ones."""
    return args.model_dump(exclude_unset=True, exclude={"id", *excluded})


def find_by_id(state: State, record_type: type[R], id: str, refusal: str) -> R:
    """Return a record, or refuse with that code. It does not check that the sender may see it."""
    if (record := state.get(record_type, id)) is None:
        raise Refusal(refusal)
    return record


def find_visible(
    context: CommandContext, collection: Collection[R, Any], id: str, refusal: str
) -> R:
    """Return a record that the sender sees. A hidden one is refused as an absent one is."""
    if (record := collection.get_visible(context.state, context.sender.audience, id)) is None:
        raise Refusal(refusal)
    return record


def require_gm(context: CommandContext) -> None:
    if context.sender.role != "gm":
        raise Refusal("gm_only")


def require_picture(context: CommandContext, picture: str | None) -> None:
    """Refuse the name of a picture that has not been uploaded."""
    if picture is not None and picture not in context.pictures:
        raise Refusal("picture_not_found")


def require_owner(context: CommandContext, seat: str | None) -> None:
    """Refuse an owner who is not a seat of this world."""
    if seat is not None and seat not in context.seats:
        raise Refusal("seat_not_found")


def require_entry(context: CommandContext, seq: int) -> None:
    """Refuse a seq that the log has not reached."""
    if seq > context.state.seq:
        raise Refusal("entry_not_found", seq=seq)


def require_distinct(ids: Sequence[str], refusal: str = "token_repeated") -> None:
    if len(set(ids)) < len(ids):
        raise Refusal(refusal)
