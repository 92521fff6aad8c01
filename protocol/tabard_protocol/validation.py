"""Validates plain values into a model, or refuses them with the field and its fault."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tabard_protocol.gm_markers import refuse_markers
from tabard_protocol.refusals import Refusal

M = TypeVar("M", bound=BaseModel)

_EXPECTED_TYPES = {
    "string_type": "string",
    "float_type": "number",
    "int_type": "integer",
    "bool_type": "boolean",
    "list_type": "list",
    "dict_type": "map",
    "model_type": "map",
}
_REFUSAL_BY_ERROR = {
    "missing": "argument_missing",
    "extra_forbidden": "argument_unknown",
    "finite_number": "argument_not_finite",
    "string_too_short": "argument_empty",
    "too_short": "argument_empty",
}
_UNION_BRANCHES = {"bool", "int", "float", "str"}
_REFUSAL_BY_BOUND = {
    "ge": "argument_too_small",
    "le": "argument_too_large",
    "lt": "argument_too_large",
    "max_length": "argument_too_long",
}


def validate(model: type[M], values: object) -> M:
    """Check what a user sent: its types, its bounds, and that no `[gm]` marker is misplaced.

    Every command, route and import passes here, so a new text field is covered as it is declared.
    """
    checked = validate_types(model, values)
    refuse_markers(checked)
    return checked


def validate_types(model: type[M], values: object) -> M:
    """Check only the types of an envelope, whose contents go through `validate` later."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        errors = error.errors(include_url=False, include_input=False)
        # A value that may be of several types fails once for each: the telling one is wanted.
        telling = (detail for detail in errors if detail["type"] == "finite_number")
        raise _to_refusal(next(telling, errors[0])) from None


def _to_refusal(error: ErrorDetails) -> Refusal:
    *path, last = error["loc"] or ("",)
    field = ".".join(map(str, path if path and last in _UNION_BRANCHES else (*path, last)))
    kind, context = error["type"], error.get("ctx", {})
    if kind in _REFUSAL_BY_ERROR:
        return Refusal(_REFUSAL_BY_ERROR[kind], field=field)
    if kind in _EXPECTED_TYPES:
        return Refusal("argument_type", field=field, expected=_EXPECTED_TYPES[kind])
    if kind == "literal_error":
        return Refusal(
            "argument_choice", field=field, choices=context["expected"].replace(" or", ",")
        )
    for bound, code in _REFUSAL_BY_BOUND.items():
        if bound in context:
            limit = context[bound]
            return Refusal(code, field=field, limit=int(limit) if limit % 1 == 0 else limit)
    return Refusal("argument_invalid", field=field)
