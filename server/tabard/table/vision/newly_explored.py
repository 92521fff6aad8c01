"""What an entry adds to each player's explored ground."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from rpds import HashTrieMap

from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.entries import Change, create_change, delete_change, make_event, update_change
from tabard.engine.features import Feature
from tabard.engine.seats import Audience
from tabard.engine.state import Records, State
from tabard.geometry.coverage_bitmap import Coverage
from tabard.geometry.regions import NOWHERE, Region, union
from tabard.geometry.segments import points_along_path
from tabard.table.scenes import Scene, records_on_scene, scene_of
from tabard.table.timeline.preparation import is_preparation, open_preparation_start
from tabard.table.tokens import Token, is_move
from tabard.table.vision.explored import Explored, map_knowledge
from tabard.table.vision.players_on_scene import players_on_scene
from tabard.table.vision.sight import sight
from tabard_protocol.sight import Shape

FOG_EXPLORED = "fog.explored"
"""The event that an undo ignores: what was seen stays seen."""

_VIEWPOINT_SPACING = 2
"""Along a move, how many cells apart a token looks around."""
_MAX_VIEWPOINTS = 12
_MAX_CORNERS = 600
"""In all the looks along a move. Among thickets, one is as costly as many in a corridor."""


def _record_exploration(
    context: CommandContext, outcome: Outcome, after: Callable[[], State]
) -> Outcome:
    made = [change for one in outcome.events for change in one.changes]
    if not any(_may_reveal(context.state, change) for change in made):
        return outcome
    touched = {change.collection for change in made}
    state = after()
    changes = list(_realign_patches(context.state, state)) if Scene.collection in touched else []
    if not changes and (unseen := unseen_patches(context, outcome, state)):
        changes = _replace_unseen_patches(context, state, unseen)
    elif not changes:
        changes = list(
            _create_patches(context, [*states_along_move(context, outcome, state)], state, touched)
        )
    events = [*outcome.events, make_event(FOG_EXPLORED, changes)]
    return replace(outcome, events=events) if changes else outcome


def _may_reveal(state: State, change: Change) -> bool:
    if is_move(change) and (token := state.get(Token, change.id)):
        return (scene := state.get(Scene, token.scene)) is not None and scene.vision
    return change.collection == Scene.collection or any(one.vision for one in state.all(Scene))


def unseen_patches(context: CommandContext, outcome: Outcome, state: State) -> list[Explored]:
    """The pieces that earlier steps of this preparation added, which no player was there to see."""
    first = open_preparation_start(context.state)
    if first is None or not is_preparation(context, outcome, lambda: state):
        return []
    return patches_added_since(state, first)


def patches_added_since(state: State, first: int) -> list[Explored]:
    """The pieces that the entry `first` or a later one added."""
    # Those that 0.1.0 stored list no witnesses, and may well have been seen.
    added = (one for one in state.all(Explored) if one.order >= first and one.witnesses is not None)
    return sorted(added, key=lambda piece: piece.id)


def _replace_unseen_patches(
    context: CommandContext, state: State, unseen: list[Explored]
) -> list[Change]:
    """Replaces these pieces by what is in sight now, so that a preparation explores only that."""
    found = list(
        _create_patches(context, [], without_patches(state, unseen), {Explored.collection})
    )
    if {*map(_patch_content, unseen)} == {
        _patch_content(Explored.model_validate(new.after)) for new in found
    }:
        return []
    return [*map(delete_change, unseen), *found]


def without_patches(state: State, pieces: list[Explored]) -> State:
    left = state.records(Explored.collection)
    for piece in pieces:
        left = left.remove(piece.id)
    return state.with_collections({Explored.collection: left}) if pieces else state


def _patch_content(piece: Explored) -> tuple[object, ...]:
    return piece.scene, piece.area, piece.seats, piece.witnesses


def _realign_patches(before: State, after: State) -> Iterator[Change]:
    """An undo can take a scene from under its later pieces, or stretch it back without them."""
    for piece in sorted(after.all(Explored), key=lambda piece: piece.id):
        was, now = before.get(Scene, piece.scene), after.get(Scene, piece.scene)
        if now is None:
            yield delete_change(piece)
        elif was and was.picture and now.picture and before.get(Explored, piece.id) is piece:
            stretch = now.width / was.width, now.height / was.height
            if stretch != (1, 1):
                yield update_change(piece, **piece.stretched(*stretch))


def _create_patches(
    context: CommandContext, way: Sequence[State], state: State, touched: set[str]
) -> Iterator[Change]:
    """Those who find the same ground, as a team that shares its sight does, share one piece."""
    finders: defaultdict[tuple[str, Shape], list[str]] = defaultdict(list)
    fresh = cache(_unexplored_part)
    reshaped = bool(touched & {Scene.collection, Explored.collection})
    for seat in sorted(context.seats.values(), key=lambda seat: seat.id):
        trove = map_knowledge(state, seat.audience).explored if seat.role == "player" else None
        scene = state.get(Scene, (trove and trove.scene) or "")
        if trove is None or scene is None:
            continue
        states = [*way, state] if scene.id == scene_of(state, context.actor.id) else [state]
        looks = tuple(
            dict.fromkeys(one for then in states for one in _visible_regions(then, seat.audience))
        )
        if (
            reshaped
            or not trove.shapes
            or set(looks) != set(_visible_regions(context.state, seat.audience))
        ):
            known = trove.coverage(scene.width, scene.height)
            if new := fresh(looks, known):
                finders[scene.id, new].append(seat.id)
    for (where, area), seats in finders.items():
        piece = Explored(
            id=context.new_id(),
            scene=where,
            area=area,
            order=context.seq,
            seats=tuple(seats),
            witnesses=tuple(
                seat for seat in players_on_scene(state, where) if seat in context.seats
            ),
        )
        yield create_change(piece)


def _visible_regions(state: State, audience: Audience) -> tuple[Region, ...]:
    vista = sight(state, audience).field_of_view
    return (vista and vista.regions) or (NOWHERE,)


def _unexplored_part(looks: Sequence[Region], known: Coverage) -> Shape:
    """The largest first, since it leaves the others the least to add."""
    found = []
    for look in sorted(looks, key=lambda look: -look.area):
        if new := look & known.uncovered_tiles(look.shape):
            found.append(new)
            known = known.with_shapes([look.shape])
    return union(found).shape


def states_along_move(context: CommandContext, outcome: Outcome, state: State) -> Iterator[State]:
    """With the tokens that a player has moved at places along their paths. A GM's are lifted.

    They hold the tokens of that player's scene alone, since each state's are sorted by scene.
    """
    first = outcome.events[0]
    if context.actor.role == "gm" or first.name != "token.moved":
        return
    moves = list(filter(is_move, first.changes))
    paths = [
        (
            new,
            points_along_path(
                [(old.x, old.y), *new.via, (new.x, new.y)],
                _VIEWPOINT_SPACING,
                _MAX_VIEWPOINTS // len(moves),
            ),
        )
        for move in moves
        if (old := context.state.get(Token, move.id)) and (new := state.get(Token, move.id))
    ]
    corners, here = 0, records_on_scene(state, Token, scene_of(state, context.actor.id))
    arrived: Records = HashTrieMap({token.id: token for token in here})
    for step in range(max((len(places) for _, places in paths), default=0)):
        tokens = arrived
        for token, places in paths:
            for x, y in places[step : step + 1]:
                tokens = tokens.insert(token.id, token.model_copy(update={"x": x, "y": y}))
        midway = replace(state.with_collections({Token.collection: tokens}), memos={**state.memos})
        corners += max(
            piece.corner_count for piece in _visible_regions(midway, context.actor.audience)
        )
        if corners > _MAX_CORNERS:
            return
        yield midway


FEATURE = Feature(reactions=(_record_exploration,))
"""It comes after the rules' own upkeep, which may move tokens."""
