"""Argument types and checks that several features share."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from tabard.engine.commands import CommandContext
from tabard_protocol.model import Id, Input, Plain
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal

PICTURE_NAME_PATTERN = r"^[0-9a-f]{64}\.(png|jpg|webp|gif)$"
Picture = Annotated[str, StringConstraints(pattern=PICTURE_NAME_PATTERN)]

Radius = Annotated[float, Field(ge=0, le=10_000)]
"""In cells."""

FormValues = Annotated[dict[Id, Scalar], Field(max_length=200)]
"""What is filled in on a sheet or a form."""

KEEP: Any = Field(default=None)
"""The default of an update's field: left out, it keeps its value. Nil must be allowed apart."""


class ById(Input):
    id: Id


def updated_fields(args: ById, *but: str) -> Plain:
    """The fields that an update sets."""
    return args.model_dump(exclude_unset=True, exclude={"id", *but})


def require_picture(context: CommandContext, picture: str | None) -> None:
    if picture is not None and picture not in context.pictures:
        raise Refusal("picture_not_found")


def require_owner(context: CommandContext, seat: str | None) -> None:
    if seat is not None and seat not in context.seats:
        raise Refusal("seat_not_found")


def require_entry(context: CommandContext, seq: int) -> None:
    if seq > context.state.seq:
        raise Refusal("entry_not_found", seq=seq)


def require_distinct(ids: Sequence[str], refusal: str = "token_repeated") -> None:
    if len(set(ids)) < len(ids):
        raise Refusal(refusal)
