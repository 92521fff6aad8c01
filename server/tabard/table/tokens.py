"""Tokens: who sees them, who may change them, and the commands that do.

Each command has a plural twin that does the same to several tokens in one entry, or to none.
"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from tabard.engine.commands import Context, Outcome
from tabard.engine.entries import created, deleted, event, updated
from tabard.engine.features import Feature, Kind
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.geometry.segments import Segment
from tabard.table.actors import Actor
from tabard.table.arguments import KEEP, ById, Picture, require_distinct, require_picture
from tabard.table.encounters import held_still
from tabard.table.scenes import Outlook, Placed, find_scene, outlook
from tabard.table.teams import Standing, standing
from tabard.table.walls import is_blocked
from tabard_protocol.messages import MOST_TOKENS, Move, Point
from tabard_protocol.model import Colour, Id, Input, Model, Name, Plain
from tabard_protocol.records import Sharing, TokenView
from tabard_protocol.refusals import Refusal
from tabard_protocol.systems import Glyph

_GM_FIELDS = {"hidden", "owner", "actor", "linked"}


class Bar(Model):
    label: str
    value: float
    max: float
    colour: str
    word: str | None = None
    arcs: tuple[tuple[float, float], ...] = ()


class Token(Placed):
    collection: ClassVar[str] = "tokens"
    joint: ClassVar[frozenset[str]] = frozenset("xy")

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
    timers: dict[str, int] = Field(default_factory=dict)
    glyph: Glyph | None = None
    turns: bool = False
    actor: str | None = None
    linked: bool = True
    team: str | None = None
    sharing: Sharing = "owner"
    """Its actor's, as is `team`: whoever reads the sheet sees the bars."""
    stuck: bool = False
    """Its sheet says that it cannot move."""

    def stretched(self, across: float, down: float) -> dict[str, float]:
        return {"x": self.x * across, "y": self.y * down}


class Sight(NamedTuple):
    scenes: Outlook
    standing: Standing

    def shows(self, token: Token) -> bool:
        audience = self.standing.audience
        return self.scenes.covers(token.scene) and (
            audience.is_gm or audience.director or not token.hidden
        )


def sight(state: State, audience: Audience) -> Sight:
    return Sight(outlook(state, audience), standing(state, audience))


def _show(token: Token, seen: Sight) -> TokenView | None:
    if not seen.shows(token):
        return None
    whose = token.owner, token.team, token.sharing
    barred = token.bars_shown or seen.standing.sees_bars(*whose)
    bars = [vars(bar) for bar in token.bars] if barred else ()
    sheet = {} if seen.standing.reads(*whose) else {"actor": None, "linked": True}
    return TokenView.model_validate(vars(token) | {"bars": bars} | sheet)


TOKENS = Kind(Token, sight, _show)
FEATURE = Feature((TOKENS,))


def controlled(context: Context, id: str) -> Token:
    """A token that the actor sees and may change."""
    token = TOKENS.seen(context.state, context.actor.audience, id)
    if token is None:
        raise Refusal("token_not_found")
    if not standing(context.state, context.actor.audience).controls(token.owner):
        raise Refusal("not_owner", name=token.name)
    return token


Amount = Annotated[float, Field(ge=-1e9, le=1e9)]
Facing = Annotated[float, Field(ge=-360, le=360)]
_Arc = Annotated[list[Facing], Field(min_length=2, max_length=2)]


class BarInput(Input):
    label: Name
    value: Amount
    max: Annotated[float, Field(ge=0, le=1e9)]
    colour: Colour = "#5fbf77"
    word: Id | None = None
    arcs: Annotated[list[_Arc], Field(max_length=4)] = Field(default_factory=list)


Size = Annotated[float, Field(ge=0.25, le=100)]
Bars = Annotated[list[BarInput], Field(max_length=4)]
Conditions = Annotated[list[Name], Field(max_length=24)]
Timers = Annotated[dict[Name, Annotated[int, Field(ge=0, le=1000)]], Field(max_length=24)]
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
    timers: Timers = Field(default_factory=dict)
    glyph: Glyph | None = None
    turns: bool = False
    actor: Id | None = None
    linked: bool = True
    """False gives it a copy of the actor's sheet, for itself alone."""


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
    timers: Timers = KEEP
    glyph: Glyph | None = KEEP
    turns: bool = KEEP
    actor: Id | None = KEEP
    linked: bool = KEEP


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
    require_free(context, tokens)
    changes = []
    for token, to in zip(tokens, args.moves, strict=True):
        require_clear_path(context, token, to.x, to.y)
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
        if given & {"facing", "size"}:
            require_free(context, [token])
        changes.append(updated(token, **_timed(update.model_dump(include=given), token)))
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
    fields = _timed(args.model_dump(), args)
    return Token.model_validate(fields | {"id": context.new_id(), "colour": colour})


def _timed(fields: Plain, token: Token | TokenCreate) -> Plain:
    """A timer goes with its condition."""
    names, timers = fields.get("conditions", token.conditions), fields.get("timers", token.timers)
    return fields | {"timers": {name: left for name, left in timers.items() if name in names}}


def require_clear_path(context: Context, token: Token, x: float, y: float) -> None:
    if context.actor.role != "gm":
        path = Segment(token.x, token.y, x, y)
        if is_blocked(context.state, find_scene(context, token.scene), path):
            raise Refusal("wall_in_the_way", name=token.name)


def require_free(context: Context, tokens: Sequence[Token]) -> None:
    if context.actor.role == "gm":
        return
    held = held_still(context.state)
    for token in tokens:
        if token.stuck:
            raise Refusal("token_stuck", name=token.name)
        if token.id in held:
            raise Refusal("token_held", name=token.name)


def _require_references(context: Context, args: TokenCreate | TokenUpdate) -> None:
    require_picture(context, args.picture)
    if args.owner is not None and args.owner not in context.seats:
        raise Refusal("seat_not_found")
    if args.actor is not None and context.state.get(Actor, args.actor) is None:
        raise Refusal("actor_not_found")


def _all_controlled(context: Context, ids: Sequence[str]) -> list[Token]:
    require_distinct(ids)
    return [controlled(context, id) for id in ids]
