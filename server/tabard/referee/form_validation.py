"""Validates what someone has filled in, against the form and against what they may see."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import Field

from tabard.dice import prepare
from tabard.dice.references import PlaceholderValues
from tabard.referee.world_access import SenderWorld
from tabard.rules.declarations import Fight
from tabard.rules.forms import Form, fields
from tabard.rules.prompts import Prompt
from tabard.rules.sheets import Item, Sheet
from tabard.table.actors import Actor
from tabard.table.teams import find_team, team_of
from tabard_protocol.model import Id
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal
from tabard_protocol.systems import FieldView
from tabard_protocol.validation import validate

K = TypeVar("K", bound=type[Sheet] | type[Item] | Fight)
Overrides = Annotated[dict[Id, Annotated[int, Field(ge=-(10**6), le=10**6)]], Field(max_length=999)]


def find_kind(kinds: Sequence[K], key: str) -> K:
    """Find the kind of sheet, item or encounter that has this key, or refuse."""
    for kind in kinds:
        if kind.key == key:
            return kind
    raise Refusal("argument_choice", field="kind", choices=", ".join(kind.key for kind in kinds))


def find_readable(world: SenderWorld, id: str) -> Actor:
    """Find a sheet that the sender may read, or refuse."""
    if (actor := world.redactor.readable_actor(id)) is None:
        raise Refusal("actor_not_found")
    return actor


def find_item(sheet: Sheet, id: str) -> Item:
    """Find a sheet's item of any kind, or refuse."""
    for item in sheet.all_items():
        if item.id == id:
            return item
    raise Refusal("item_not_found")


def fields_for_prompt(form: type[Form], prompt: Prompt | None) -> tuple[FieldView, ...]:
    """Return a form's fields, with the bounds, options and defaults that a prompt gives them."""
    if prompt is None:
        return fields(form)

    def narrow(field: FieldView) -> FieldView:
        low, high = prompt.bounds.get(field.key, (field.low, field.high))
        options = prompt.choices.get(field.key, field.options)
        default = prompt.default.get(field.key, field.default)
        changes = {"low": low, "high": high, "options": options, "default": default}
        return field.model_copy(update=changes)

    return tuple(map(narrow, fields(form)))


def validate_form(
    world: SenderWorld,
    form: type[Form],
    given: Mapping[str, Scalar],
    present: Mapping[str, Scalar],
    *,
    sheet: Sheet | None = None,
    prompt: Prompt | None = None,
    complete: bool = False,
) -> dict[str, Scalar]:
    """Return `present` with the `given` values, or refuse one that is not valid.

    With `complete`, no required field may be left empty.
    """
    typed = vars(validate(form, dict(given)))
    described = fields_for_prompt(form, prompt)
    before = {field.key: present.get(field.key, field.default) for field in described}
    # A default does not let anyone aim at what they do not see.
    before |= {
        field.key: None
        for field in described
        if field.type == "token" and not world.redactor.visible_token(str(before[field.key]))
    }
    values = before | {key: typed[key] for key in given}
    for field in described:
        value = values[field.key]
        world.require_gm_for(field.gm_only and value != before[field.key])
        active = field.when is None or values[field.when[0]] in field.when[1]
        if value is None:
            if complete and active and not field.optional:
                raise Refusal("argument_missing", field=field.key)
        elif value != before[field.key] and (active or not complete):
            _validate_field(world, field, value, sheet)
    return {**present, **values}


def _validate_field(
    world: SenderWorld, field: FieldView, value: Scalar, sheet: Sheet | None
) -> None:
    if field.type == "token" and not world.redactor.visible_token(str(value)):
        raise Refusal("target_not_found")
    if field.options is not None:
        if value not in [option.value for option in field.options]:
            raise Refusal("argument_invalid", field=field.key)
    elif isinstance(value, int | float):
        if field.low is not None and value < field.low:
            raise Refusal("argument_too_small", field=field.key, limit=int(field.low))
        if field.high is not None and value > field.high:
            raise Refusal("argument_too_large", field=field.key, limit=int(field.high))
    elif field.type == "formula":
        if value or not field.optional:
            prepare(str(value), PlaceholderValues())
    elif field.type == "team":
        find_team(world.state, str(value))
    elif field.type == "actor":
        actor = find_readable(world, str(value))
        if actor.kind != field.of:
            raise Refusal("actor_not_found")
        # Naming someone as a pilot or a leader lets the rules act on them.
        team = team_of(world.state, actor.owner, actor.team)
        if not world.by_gm and team not in world.redactor.permissions.teams:
            raise Refusal("not_owner", name=actor.name)
    elif field.type == "item" and (not sheet or find_item(sheet, str(value)).key != field.of):
        raise Refusal("item_not_found")
