"""What records refer to. An undo may leave none dangling, and no token in two fights."""

from collections.abc import Iterator

from tabard.engine.reverting import FieldPath, UndoConflict, find_record
from tabard.engine.state import Record, State
from tabard.referee.world_access import RefereeWorld
from tabard.rules.forms import fields
from tabard.rules.prompts import Prompt
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter
from tabard.table.scenes import Scene, SceneRecord, Stage
from tabard.table.teams import Member, Team, all_teams
from tabard.table.tokens import Token
from tabard.table.vision.explored import Explored

_References = Iterator[tuple[FieldPath, str, str | None]]
"""Where each lies in its record, and the collection and id that it names."""


def integrity_violations(world: RefereeWorld) -> set[tuple[UndoConflict, UndoConflict]]:
    """Pairs of facts that cannot both hold."""
    return {*_dangling_references(world), *_duplicate_combatants(world.state)}


def _duplicate_combatants(state: State) -> Iterator[tuple[UndoConflict, UndoConflict]]:
    seen: dict[tuple[str, str], UndoConflict] = {}
    for one in sorted(state.all(Combatant), key=lambda one: one.id):
        if (encounter := state.get(Encounter, one.encounter)) and not encounter.ended:
            listing = UndoConflict((Combatant.collection, one.id))
            if (first := seen.setdefault((one.token, encounter.kind), listing)) is not listing:
                yield first, listing


def _dangling_references(world: RefereeWorld) -> Iterator[tuple[UndoConflict, UndoConflict]]:
    state = world.state
    teams = {(Team.collection, id) for id in all_teams(state)}
    return (
        (UndoConflict((record.collection, record.id), path), UndoConflict((collection, id)))
        for records in state.collections.values()
        for record in records.values()
        for path, collection, id in _references(world, record)
        if id and not find_record(state, (collection, id)) and (collection, id) not in teams
    )


def _references(world: RefereeWorld, record: Record) -> _References:
    for name, collection in record.reference_fields.items():
        yield (name,), collection, getattr(record, name)
    if isinstance(record, SceneRecord | Stage) and not isinstance(record, Explored):
        yield ("scene",), Scene.collection, record.scene
    if isinstance(record, Member | Token | Actor):
        yield ("team",), Team.collection, record.team
    if isinstance(record, Actor | Combatant):
        yield ("token",), Token.collection, record.token
    if isinstance(record, Combatant | Prompt):
        yield ("encounter",), Encounter.collection, record.encounter
    match record:
        case Token():
            yield ("actor",), Actor.collection, record.actor
        case Combatant():
            yield ("captain",), Actor.collection, record.captain
        case Prompt() if record.subject:
            yield ("subject",), Token.collection, record.subject.token
            yield ("subject",), Actor.collection, record.subject.actor
        case Actor():
            yield from _sheet_references(world, record)


def _sheet_references(world: RefereeWorld, actor: Actor) -> _References:
    sheet = world.sheet(actor)
    items = sheet.all_items()
    own = {item.id for item in items}
    for holder, form in (((), sheet), *((("items", item.id), item) for item in items)):
        for field in fields(type(form)):
            value = getattr(form, field.key)
            path = (*holder, "values", field.key)
            if field.type == "actor":
                yield path, Actor.collection, value
            elif field.type == "item" and value not in own:
                yield path, "items", value
