"""The `seat.assign` command, which gives a player a character and a token in one entry."""

from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.seats import Seat
from tabard.engine.state import State
from tabard.referee import actor_commands
from tabard.referee.actor_commands import ActorCreate, ActorPlace, ActorUpdate
from tabard.referee.sheet_copies import tokens_going_with
from tabard.table import token_commands
from tabard.table.actors import Actor
from tabard.table.command_arguments import find_by_id
from tabard.table.scenes import Scene, find_scene, records_on_scene
from tabard.table.teams import find_player
from tabard.table.token_commands import TokenCreate
from tabard.table.token_placement import free_places
from tabard.table.tokens import Token
from tabard_protocol.messages import Point
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import AssignedCharacter

FEATURE = Feature()


class SeatAssign(Input):
    """The arguments of `seat.assign`."""

    seat: Id
    """The id of the player's seat."""
    actor: Id | None = None
    """An existing sheet to give to the player."""
    kind: Id | None = None
    """The kind of a new sheet to make for the player, in place of `actor`."""
    scene: Id | None = None
    """The scene on which the player is to have a token."""
    near: Point | None = None
    """Where the token goes if nobody owns one on that scene. Nil is the scene's middle."""


@FEATURE.command("seat.assign")
def assign(draft: Draft, args: SeatAssign) -> AssignedCharacter:
    """Give a player an existing or a new sheet, a token on a scene, or both.

    A sheet that is handed over takes the seat's colour, and is shared with their team unless
    everyone reads it. With `scene`, the player gets a token there unless the sheet brings one. It
    is placed beside a token that has an owner, or else at `near`.
    """
    context = draft.context
    seat = context.seats[find_player(context, args.seat).id]
    scene = find_scene(context, args.scene) if args.scene else None
    if args.actor and args.kind:
        raise Refusal("argument_invalid", field="kind")
    if not (args.actor or args.kind or scene):
        raise Refusal("argument_missing", field="scene")

    actor, token = args.actor, None
    if actor:
        sheet = find_by_id(draft.state, Actor, actor, "actor_not_found")
        tokens = tokens_going_with(draft.state, sheet)
        token = min((found.id for found in tokens if found.scene == args.scene), default=None)
        _hand_over(draft, sheet, seat)
    elif args.kind:
        draft.begin_event("actor.created")
        new_sheet = ActorCreate(kind=args.kind, name=seat.name, owner=seat.id)
        actor = actor_commands.create(draft, new_sheet).id
    if scene and not token:
        token = _place_token(draft, seat, actor, scene, _entrance(context.state, scene, args.near))
    return AssignedCharacter(actor=actor, token=token)


def _hand_over(draft: Draft, sheet: Actor, seat: Seat) -> None:
    """Give the sheet to the seat, and share it with their team unless everyone reads it."""
    draft.begin_event("actor.updated")
    update = ActorUpdate(
        id=sheet.id,
        owner=seat.id,
        colour=seat.colour,
        sharing="all" if sheet.sharing == "all" else "team",
    )
    actor_commands.update(draft, update)


def _entrance(state: State, scene: Scene, near: Point | None) -> Point:
    """Choose where a newcomer arrives.

    It is beside the other players, so as not to light up a room that they have not found.
    """
    owned = (token for token in records_on_scene(state, Token, scene.id) if token.owner)
    if companion := min(owned, key=lambda token: token.id, default=None):
        return Point(x=companion.x, y=companion.y)
    return near or Point(x=scene.width / 2, y=scene.height / 2)


def _place_token(draft: Draft, seat: Seat, actor: str | None, scene: Scene, near: Point) -> str:
    draft.begin_event("token.created")
    if actor:
        placing = ActorPlace(id=actor, scene=scene.id, x=near.x, y=near.y)
        return actor_commands.place(draft, placing).ids[0]
    x, y = next(free_places(draft.state, scene, (near.x, near.y), size=1))
    plain_token = TokenCreate(scene=scene.id, name=seat.name, owner=seat.id, x=x, y=y)
    return token_commands.create(draft, plain_token).id
