"""Which scene each player is on, and whether the game is paused."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.entries import TouchedKeys
from tabard.engine.features import ApparentEvents, Feature, Projection
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.table.scenes import (
    EMPTY_STAGE,
    STAGE_ID,
    SceneAssignment,
    Stage,
    find_scene,
    gm_only_collection,
    scene_of,
    stage_of,
)
from tabard.table.teams import find_player
from tabard_protocol.model import Id, Input, Plain
from tabard_protocol.records import StageView
from tabard_protocol.refusals import Refusal
from tabard_protocol.sight import PostingView


def is_paused(state: State) -> bool:
    return stage_of(state).paused


def play_time(state: State, now: int) -> int:
    """Return the time `now`, less all that was spent in pauses. Deadlines use this clock."""
    stage = stage_of(state)
    # A pause stored by 0.1.0 has no start, but nothing has expired since its last entry.
    return ((stage.paused_at or state.time) if stage.paused else now) - stage.paused_for


def real_time(state: State, deadline: int | None) -> int | None:
    """Return when a deadline in play time will come, or None while the game is paused."""
    stage = stage_of(state)
    return None if deadline is None or stage.paused else deadline + stage.paused_for


def _record_pause_times(
    context: CommandContext, outcome: Outcome, after: Callable[[], State]
) -> Outcome:
    """Keep play time running on without a jump, whether a command, an undo or a rewind pauses."""
    if not any(change.collection == Stage.collection for change in outcome.changes):
        return outcome
    draft, was = Draft(context, after()), stage_of(context.state)
    stage = stage_of(draft.state)
    paused_at, paused_for = was.paused_at, was.paused_for
    if stage.paused != was.paused:
        paused_at = context.time if stage.paused else None
        paused_for = context.time - play_time(context.state, context.time)
    if (stage.paused_at, stage.paused_for) == (paused_at, paused_for):
        return outcome
    draft.begin_event("pause.timed")
    draft.upsert(EMPTY_STAGE, paused_at=paused_at, paused_for=paused_for)
    return draft.outcome(outcome.result, after=outcome)


def require_unpaused(context: CommandContext) -> None:
    """Refuse a player's command while the game is paused."""
    if context.sender.role != "gm" and is_paused(context.state):
        raise Refusal("game_paused")


def _project(state: State, audience: Audience) -> dict[str, dict[str, Plain]]:
    scene = scene_of(state, audience.seat)
    if scene is None and not state.get(Stage, STAGE_ID):
        return {Stage.collection: {}}
    shown = StageView(id=STAGE_ID, scene=scene, paused=is_paused(state))
    return {Stage.collection: {STAGE_ID: shown.plain()}}


def _may_differ(before: State, after: State, _: TouchedKeys) -> bool:
    names = Stage.collection, SceneAssignment.collection
    return any(before.records(name) is not after.records(name) for name in names)


FEATURE = Feature(
    (gm_only_collection(SceneAssignment, PostingView),),
    projected_records=(Stage,),
    projections=(Projection(_project, _may_differ),),
    reactions=(_record_pause_times,),
    apparent_events=(
        ApparentEvents.single("stage", "scene.activated", rank=1),
        ApparentEvents.single("postings", "players.sent", rank=21),
    ),
)


class SceneSend(Input):
    """The arguments of `scene.send`."""

    seats: Annotated[list[Id], Field(min_length=1, max_length=500)]
    """The ids of the players' seats."""
    scene: Id | None
    """The scene to send them to. Nil makes them follow the active scene again."""


class GamePause(Input):
    """The arguments of `game.pause`."""

    paused: bool
    """True pauses the game, and false resumes it."""


@FEATURE.command("scene.send", "players.sent")
def send(draft: Draft, args: SceneSend) -> None:
    """Send players to a scene of their own, or back to the active one."""
    scene = args.scene and find_scene(draft.context, args.scene).id
    for seat in args.seats:
        assignment = SceneAssignment(id=find_player(draft.context, seat).id, scene=scene or "")
        if scene:
            draft.upsert(assignment, scene=scene)
        else:
            draft.delete(assignment)


@FEATURE.command("game.pause")
def pause(draft: Draft, args: GamePause) -> None:
    """Pause or resume the game for players.

    During a pause, players are refused as `game_paused` when they move, turn or resize a token by
    hand, use a door, or send `action.take`, `prompt.answer` or `encounter.next`. Deadlines wait.
    """
    draft.begin_event("game.paused" if args.paused else "game.resumed")
    draft.upsert(EMPTY_STAGE, paused=args.paused)
