"""The bases of every model on the wire, and the values that they share."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Role = Literal["gm", "player", "spectator"]
Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

Plain = dict[str, Any]
"""A model as msgpack or JSON holds it."""

ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
Id = Annotated[str, StringConstraints(min_length=1, max_length=128, pattern=ONE_LINE)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=ONE_LINE)
]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Coordinate = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
Seq = Annotated[int, Field(ge=0, lt=2**53)]

HANDLES_MARKERS = object()
"""In a field's `Annotated`: whatever reads the field cuts or checks its `[gm]` markers, or only
GMs read it. `validate` refuses them in every other field."""


class Model(BaseModel):
    """A value that the server makes. Readers ignore fields that they do not know."""

    model_config = ConfigDict(frozen=True)

    def plain(self) -> Plain:
        """Return the model as plain maps, lists and scalars."""
        return self.model_dump(mode="json")


class SparseModel(Model):
    """A value that is sent without the fields that were not set."""

    def plain(self) -> Plain:
        return self.model_dump(mode="json", exclude_unset=True)


class Input(Model):
    """A value that the server receives: nothing is coerced, and a misspelt field is an error."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
