"""Argument types and checks that several features share."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from tabard.engine.commands import Context
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal

PICTURE_NAME = r"^[0-9a-f]{64}\.(png|jpg|webp|gif)$"
Picture = Annotated[str, StringConstraints(pattern=PICTURE_NAME)]

Radius = Annotated[float, Field(ge=0, le=10_000)]
"""In cells."""

KEEP: Any = Field(default=None)
"""The default of an update's field: left out, it keeps its value. Nil must be allowed apart."""


class ById(Input):
    id: Id


def require_picture(context: Context, picture: str | None) -> None:
    if picture is not None and picture not in context.pictures:
        raise Refusal("picture_not_found")


def require_entry(context: Context, seq: int) -> None:
    if seq > context.state.seq:
        raise Refusal("entry_not_found", seq=seq)


def require_distinct(ids: Sequence[str], refusal: str = "token_repeated") -> None:
    if len(set(ids)) < len(ids):
        raise Refusal(refusal)
