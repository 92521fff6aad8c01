"""Exports and imports sheets and their items. An export holds none of its world's ids."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tabard.dice.formula import is_likely_mistake
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.gm_passages import secrets_in, without_secrets
from tabard.engine.queries import QueryContext
from tabard.referee import actor_commands
from tabard.referee.form_validation import find_item, find_kind, find_readable
from tabard.referee.system_access import queried_world, start_play
from tabard.referee.world_access import RefereePlay, SenderWorld
from tabard.rules.forms import Form, fields
from tabard.rules.sheets import Item, Sheet
from tabard.rules.subjects import Subject, actor_record
from tabard.table.actors import Actor
from tabard.table.command_arguments import ById, ScenePoint
from tabard_protocol.library import ExportedItem, ExportedSheet, PortableItem, PortableSheet
from tabard_protocol.model import Id
from tabard_protocol.phrases import Scalar
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import ImportedActor, ImportedItem
from tabard_protocol.systems import FieldView
from tabard_protocol.validation import validate

_WORLD_REFERENCE_TYPES = {"actor", "token", "team"}
_MAX_NAME_LENGTH = 200
_MAX_FORMULA_LENGTH = 200

FEATURE = Feature()


class ActorImport(ExportedSheet):
    """The arguments of `actor.import`."""

    at: ScenePoint | None = None
    """For a GM, where to place a token that is linked to the new sheet."""


class ItemImport(ExportedItem):
    """The arguments of `item.import`."""

    actor: Id
    """The sheet that gets the item."""


@FEATURE.query("actor.export")
def export_actor(context: QueryContext, args: ById) -> ExportedSheet:
    """Give a sheet that the asker may read, in the form that `actor.import` takes."""
    world = queried_world(context)
    sheet = _portable_sheet(world, find_readable(world, args.id))
    return ExportedSheet(system=context.rules.system, sheet=sheet)


@FEATURE.query("item.export")
def export_item(context: QueryContext, args: actor_commands.ItemRemove) -> ExportedItem:
    """Give an item of a sheet that the asker may read, in the form that `item.import` takes."""
    world = queried_world(context)
    sheet = world.sheet(find_readable(world, args.actor))
    item_names = {item.id: item.name for item in sheet.all_items()}
    portable = _portable_item(find_item(sheet, args.id), item_names, None)
    return ExportedItem(system=context.rules.system, item=portable)


@FEATURE.command("actor.import", "actor.created", players=True)
def import_actor(draft: Draft, args: ActorImport) -> ImportedActor:
    """Create a sheet from one that `actor.export` gave.

    Another rule system's is refused as `sheet_other_system`. A player may import only the kinds
    that they could create (`character_for_gm`), and the values that only a GM may set go back to
    their defaults: `reset` lists their labels.
    """
    play = start_play(draft)
    _require_same_system(draft, args.system, args.sheet.name)
    play.require_gm_for(args.at)
    importer = _SheetImporter(play)
    id, tokens = importer.import_sheet(args.sheet), []
    if args.at:
        placing = actor_commands.ActorPlace(id=id, linked=True, **vars(args.at))
        tokens = actor_commands.place(draft, placing).ids
    return ImportedActor(id=id, ids=tokens, reset=importer.reset_labels)


@FEATURE.command("item.import", "item.added", players=True)
def import_item(draft: Draft, args: ItemImport) -> ImportedItem:
    """Add an item that `item.export` gave to a sheet that the sender controls.

    Other rule systems, and the values that only a GM may set, are treated as by `actor.import`.
    """
    play = start_play(draft)
    _require_same_system(draft, args.system, args.item.name)
    importer, subject = _SheetImporter(play), actor_commands.find_unlocked(play, args.actor)
    (id,) = importer.import_items(subject, [args.item])
    return ImportedItem(id=id, reset=importer.reset_labels)


def _require_same_system(draft: Draft, system: str, name: str) -> None:
    if system != draft.context.rules.system:
        raise Refusal("sheet_other_system", name=name, system=system)


def _portable_sheet(world: SenderWorld, actor: Actor) -> PortableSheet:
    sheet = world.sheet(actor)
    items, keys, seen = sheet.all_items(), dict[str, str](), set[tuple[str, str]]()
    for place, item in enumerate(items, 1):
        if (item.key, item.name) in seen:
            keys[item.id] = f"#{place}"
        seen.add((item.key, item.name))
    item_names = {item.id: keys.get(item.id, item.name) for item in items}
    return PortableSheet(
        **actor.model_dump(include={"kind", "picture", "colour", "size"}),
        name=actor.name[:_MAX_NAME_LENGTH],
        values=_portable_values(sheet, item_names),
        items=[_portable_item(item, item_names, keys.get(item.id)) for item in items],
        notes=actor.notes,
        gm_notes=actor.gm_notes if world.by_gm else "",
    )


def _portable_item(item: Item, item_names: Mapping[str, str], key: str | None) -> PortableItem:
    values = _portable_values(item, item_names)
    return PortableItem(kind=item.key, name=item.name[:_MAX_NAME_LENGTH], key=key, values=values)


def _portable_values(form: Form, item_names: Mapping[str, str]) -> dict[str, Scalar]:
    values = {}
    for field in fields(type(form)):
        value = getattr(form, field.key)
        if field.type == "item":
            value = item_names.get(value)
        elif field.low is not None and field.high is not None and value is not None:
            # The rules may have taken it past what an import accepts.
            value = type(value)(min(max(value, field.low), field.high))
        if field.type not in _WORLD_REFERENCE_TYPES:
            values[field.key] = value
    return values


class _SheetImporter:
    """Imports sheets and items through the same checks as typed values: a file can be edited."""

    def __init__(self, play: RefereePlay) -> None:
        self._play = play
        self.reset_labels: list[str] = []

    def import_sheet(self, new: PortableSheet) -> str:
        play = self._play
        kind = find_kind(play.system.sheets, new.kind)
        if not (play.by_gm or kind.for_players):
            raise Refusal("character_for_gm", name=new.name)
        traits = new.model_dump(exclude={"items", "gm_notes"}, exclude_none=True)
        if play.by_gm:
            traits["notes"] = without_secrets(new.notes)
            traits["gm_notes"] = "\n\n".join(filter(None, (new.gm_notes, *secrets_in(new.notes))))
        traits["values"] = self._settable_values(kind, new.values)
        id = actor_commands.create(play.draft, validate(actor_commands.ActorCreate, traits)).id
        subject = actor_commands.find_unlocked(play, id)
        self.import_items(subject, new.items, new.values)
        return id

    def import_items(
        self, subject: Subject, new: list[PortableItem], own: Mapping[str, Scalar] | None = None
    ) -> list[str]:
        """Add items to a sheet, and return their ids.

        References to items, those in the sheet's `own` values too, are set once every item is
        there.
        """
        play, kinds = self._play, {kind.key: kind for kind in subject.sheet.item_kinds}
        ids = {
            (stored.kind, stored.name.casefold()): stored.id
            for stored in reversed(actor_record(subject).items)
        }
        added: dict[str, PortableItem] = {}
        for item in new:
            if item.kind not in kinds:
                raise Refusal("item_unfit", name=item.name, holder=actor_record(subject).name)
            with _name_item_in_refusals(item.name):
                values = self._settable_values(kinds[item.kind], item.values)
                item_args = {"kind": item.kind, "name": item.name, "values": values}
                id = actor_commands.create_item(
                    play, subject, validate(actor_commands.NewItem, item_args)
                )
            added[id] = item
            ids.setdefault((item.kind, (item.key or item.name).casefold()), id)

        def tied(form: type[Form], given: Mapping[str, Scalar]) -> dict[str, Scalar]:
            mine = [field for field in fields(form) if play.by_gm or not field.gm_only]
            named = (field for field in mine if field.type == "item" and given.get(field.key))
            links = {
                field.key: ids.get((field.of or "", str(given[field.key]).casefold()))
                for field in named
            }
            return links | {
                field.key: given[field.key]
                for field in mine
                if _is_mistyped_formula(field, given.get(field.key))
            }

        actor = actor_record(play.fresh(subject))
        items = tuple(
            stored.model_copy(
                update={"values": stored.values | tied(kinds[stored.kind], source.values)}
            )
            if (source := added.get(stored.id))
            else stored
            for stored in actor.items
        )
        # Not through `play.edit`, under which a gauge would follow its maximum.
        values = actor.values | tied(type(subject.sheet), own or {})
        play.draft.update(actor, values=values, items=items)
        return list(added)

    def _settable_values(
        self, form: type[Sheet | Item], given: Mapping[str, Scalar]
    ) -> dict[str, Scalar]:
        values = dict(given)
        for field in fields(form):
            if field.type in _WORLD_REFERENCE_TYPES or field.type == "item":
                values.pop(field.key, None)
            elif field.gm_only and not self._play.by_gm:
                changed = values.pop(field.key, field.default) != field.default
                if changed and field.label not in self.reset_labels:
                    self.reset_labels.append(field.label)
            elif _is_mistyped_formula(field, values.get(field.key)):
                del values[field.key]
        return values


def _is_mistyped_formula(field: FieldView, value: Scalar) -> bool:
    """Tell whether a value is a formula such as `2d6x10`, which a 0.1.0 sheet may hold.

    It comes in as written, past the form's check, since a library entry cannot be edited. Rolling
    it says what to type instead.
    """
    is_formula = field.type == "formula" and len(str(value)) <= _MAX_FORMULA_LENGTH
    return is_formula and isinstance(value, str) and is_likely_mistake(value)


@contextmanager
def _name_item_in_refusals(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        values = refusal.values | {"within": name}
        raise Refusal(refusal.code, f"In “{name}”: {refusal.message}", **values) from None
