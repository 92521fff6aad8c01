"""What records refer to. An undo may leave no reference to something that is gone."""

from collections.abc import Iterator

from tabard.engine.reverting import Key, find
from tabard.engine.state import Record
from tabard.rules.forms import fields
from tabard.rules.prompts import Prompt
from tabard.rules.world import World
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter
from tabard.table.scenes import Placed, Scene, Stage
from tabard.table.teams import Member, Team, all_teams
from tabard.table.tokens import Token


def dangling(world: World) -> set[tuple[Key, Key]]:
    """Each record that refers to something absent, with that thing."""
    state = world.state
    teams = {(Team.collection, id) for id in all_teams(state)}
    return {
        ((record.collection, record.id), (collection, id))
        for records in state.collections.values()
        for record in records.values()
        for collection, id in _references(world, record)
        if id and not find(state, (collection, id)) and (collection, id) not in teams
    }


def _references(world: World, record: Record) -> Iterator[tuple[str, str | None]]:
    if isinstance(record, Placed | Stage):
        yield Scene.collection, record.scene
    if isinstance(record, Member | Token | Actor):
        yield Team.collection, record.team
    if isinstance(record, Actor | Combatant):
        yield Token.collection, record.token
    if isinstance(record, Combatant | Prompt):
        yield Encounter.collection, record.encounter
    match record:
        case Token():
            yield Actor.collection, record.actor
        case Combatant():
            yield Actor.collection, record.captain
        case Prompt() if record.subject:
            yield Token.collection, record.subject.token
            yield Actor.collection, record.subject.actor
        case Actor():
            yield from _on_the_sheet(world, record)


def _on_the_sheet(world: World, actor: Actor) -> Iterator[tuple[str, str | None]]:
    sheet = world.sheet(actor)
    items = sheet.all_items()
    own = {item.id for item in items}
    for form in (sheet, *items):
        for field in fields(type(form)):
            value = getattr(form, field.key)
            if field.type == "actor":
                yield Actor.collection, value
            elif field.type == "item" and value not in own:
                yield "items", value
