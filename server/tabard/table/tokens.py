"""Tokens: who sees them, who may change them, and the commands that do.

Each command has a plural twin that does the same to several tokens in one entry, or to none.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, deleted, event, updated
from tabard.engine.features import Feature, Kind
from tabard.geometry.segments import Segment
from tabard.table.arguments import KEEP, ById, Picture, require_picture
from tabard.table.scenes import Outlook, Placed, find_scene, outlook
from tabard.table.walls import is_blocked
from tabard_protocol.messages import MOST_TOKENS, Move, Point
from tabard_protocol.model import Colour, Id, Input, Model, Name
from tabard_protocol.records import TokenView
from tabard_protocol.refusals import Refusal

_GM_FIELDS = {"hidden", "owner"}


class Bar(Model):
    label: str
    value: float
    max: float
    colour: str


class Token(Placed):
    collection: ClassVar[str] = "tokens"

    name: str
    x: float
    y: float
    size: float
    facing: float
    picture: str | None
    colour: str
    owner: str | None
    hidden: bool
    bars: tuple[Bar, ...]
    bars_shown: bool
    conditions: tuple[str, ...]

    def stretched(self, across: float, down: float) -> dict[str, float]:
        return {"x": self.x * across, "y": self.y * down}


def _show(token: Token, seen: Outlook) -> TokenView | None:
    if not seen.covers(token.scene) or (token.hidden and not seen.audience.is_gm):
        return None
    bars = token.bars if token.bars_shown or seen.audience.controls(token.owner) else ()
    return TokenView.model_validate(vars(token) | {"bars": [vars(bar) for bar in bars]})


TOKENS = Kind(Token, outlook, _show)
FEATURE = Feature((TOKENS,))


def controlled(context: Context, id: str) -> Token:
    """A token that the actor sees and may change."""
    token = TOKENS.seen(context.state, context.actor.audience, id)
    if token is None:
        raise Refusal("token_not_found")
    if not context.actor.audience.controls(token.owner):
        raise Refusal("not_owner", name=token.name)
    return token


Amount = Annotated[float, Field(ge=-1e9, le=1e9)]


class BarInput(Input):
    label: Name
    value: Amount
    max: Annotated[float, Field(ge=0, le=1e9)]
    colour: Colour = "#5fbf77"


Size = Annotated[float, Field(ge=0.25, le=100)]
Facing = Annotated[float, Field(ge=-360, le=360)]
Bars = Annotated[list[BarInput], Field(max_length=4)]
Conditions = Annotated[list[Name], Field(max_length=24)]
_SEVERAL = Field(min_length=1, max_length=MOST_TOKENS)


class TokenCreate(Point):
    scene: Id
    name: Name
    size: Size = 1
    facing: Facing = 0
    picture: Picture | None = None
    colour: Colour | None = None
    """Nil takes the owner's colour."""
    owner: Id | None = None
    hidden: bool = False
    bars: Bars = Field(default_factory=list)
    bars_shown: bool = False
    conditions: Conditions = Field(default_factory=list)


class TokenUpdate(ById):
    name: Name = KEEP
    size: Size = KEEP
    facing: Facing = KEEP
    picture: Picture | None = KEEP
    colour: Colour = KEEP
    owner: Id | None = KEEP
    hidden: bool = KEEP
    bars: Bars = KEEP
    bars_shown: bool = KEEP
    conditions: Conditions = KEEP


class TokensCreate(Input):
    tokens: Annotated[list[TokenCreate], _SEVERAL]


class TokensMove(Input):
    moves: Annotated[list[Move], _SEVERAL]


class TokensUpdate(Input):
    updates: Annotated[list[TokenUpdate], _SEVERAL]


class TokensDelete(Input):
    ids: Annotated[list[Id], _SEVERAL]


@FEATURE.command("tokens.create")
def create_several(context: Context, args: TokensCreate) -> Outcome:
    tokens = [_new_token(context, token) for token in args.tokens]
    result = {"ids": [token.id for token in tokens]}
    return Outcome([event("token.created", map(created, tokens))], result)


@FEATURE.command("tokens.move", players=True)
def move_several(context: Context, args: TokensMove) -> Outcome:
    tokens = _all_controlled(context, [move.id for move in args.moves])
    changes = []
    for token, to in zip(tokens, args.moves, strict=True):
        if context.actor.role != "gm":
            path = Segment(token.x, token.y, to.x, to.y)
            if is_blocked(context.state, find_scene(context, token.scene), path):
                raise Refusal("wall_in_the_way", name=token.name)
        changes.append(updated(token, x=to.x, y=to.y))
    return Outcome([event("token.moved", changes)])


@FEATURE.command("tokens.update", players=True)
def update_several(context: Context, args: TokensUpdate) -> Outcome:
    tokens = _all_controlled(context, [update.id for update in args.updates])
    changes = []
    for token, update in zip(tokens, args.updates, strict=True):
        given = update.model_fields_set - {"id"}
        if given & _GM_FIELDS and context.actor.role != "gm":
            raise Refusal("gm_only")
        _require_references(context, update)
        changes.append(updated(token, **update.model_dump(include=given)))
    return Outcome([event("token.updated", changes)])


@FEATURE.command("tokens.delete", players=True)
def delete_several(context: Context, args: TokensDelete) -> Outcome:
    return Outcome([event("token.deleted", map(deleted, _all_controlled(context, args.ids)))])


@FEATURE.command("token.create")
def create(context: Context, args: TokenCreate) -> Outcome:
    outcome = create_several(context, TokensCreate(tokens=[args]))
    return Outcome(outcome.events, {"id": outcome.result["ids"][0]})


@FEATURE.command("token.move", players=True)
def move(context: Context, args: Move) -> Outcome:
    return move_several(context, TokensMove(moves=[args]))


@FEATURE.command("token.update", players=True)
def update(context: Context, args: TokenUpdate) -> Outcome:
    return update_several(context, TokensUpdate(updates=[args]))


@FEATURE.command("token.delete", players=True)
def delete(context: Context, args: ById) -> Outcome:
    return delete_several(context, TokensDelete(ids=[args.id]))


def _new_token(context: Context, args: TokenCreate) -> Token:
    find_scene(context, args.scene)
    _require_references(context, args)
    colour = args.colour or (context.seats[args.owner].colour if args.owner else "#b5534c")
    return Token.model_validate(args.model_dump() | {"id": context.new_id(), "colour": colour})


def _require_references(context: Context, args: TokenCreate | TokenUpdate) -> None:
    require_picture(context, args.picture)
    if args.owner is not None and args.owner not in context.seats:
        raise Refusal("seat_not_found")


def _all_controlled(context: Context, ids: Sequence[str]) -> list[Token]:
    if len(set(ids)) < len(ids):
        raise Refusal("token_repeated")
    return [controlled(context, id) for id in ids]
