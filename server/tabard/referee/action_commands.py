"""Taking a system's actions: who may, when, and at what."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.queries import QueryContext
from tabard.engine.rule_errors import log_rule_error
from tabard.referee.edit_locks import is_locked
from tabard.referee.form_validation import Overrides, validate_form
from tabard.referee.plan_execution import PlannedAct, require_gm_for, require_unpaused_for
from tabard.referee.system_access import sender_redactor, start_play, world_and_redactor
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.acts import Act
from tabard.rules.declarations import Action, has_sheet_kind
from tabard.rules.prompts import Prompt
from tabard.rules.redactor import Redactor
from tabard.rules.sayings import say
from tabard.rules.subjects import Subject, actor_record, require_token_record
from tabard.table.actors import Actor
from tabard.table.command_arguments import FormValues, require_distinct
from tabard.table.encounters import Combatant, Encounter
from tabard_protocol.cards import Objection, Offer, Preview
from tabard_protocol.messages import MAX_TOKENS, Point
from tabard_protocol.model import Id, Input
from tabard_protocol.records import RollMode
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import Offers, Referred

FEATURE = Feature()

_NOT_OFFERED_CODES = {
    "gm_only",
    "not_owner",
    "subject_unfit",
    "target_unfit",
    "not_in_encounter",
    "encounter_not_found",
}
"""Refusals for which an action is not even offered."""


class Situation(Input):
    actor: Id | None = None
    tokens: Annotated[list[Id], Field(max_length=MAX_TOKENS)] = Field(default_factory=list)
    """Who acts, if not an `actor`."""
    target: Id | None = None
    at: Point | None = None
    encounter: Id | None = None
    """For an action that needs no actor."""


class ActionTake(Situation):
    action: Id
    item: Id | None = None
    values: FormValues = Field(default_factory=dict)
    overrides: Overrides = Field(default_factory=dict)
    mode: RollMode = "public"


@FEATURE.command("action.take", "action.taken", players=True)
def take_action(draft: Draft, args: ActionTake) -> Referred | None:
    """Take one of the rule system's actions, or refer it to the GM if the rules say so."""
    play = start_play(draft)
    eyes = sender_redactor(play)
    planned = plan_action(play, eyes, args)
    # What changes the game is never kept from the GM.
    mode = "gm" if args.mode == "self" and not eyes.is_gm else args.mode
    if planned.is_left_to_gm(play, eyes):
        _refer_to_gm(play, planned.act, args, mode)
        return Referred()
    with play.during(mode=mode):
        planned.carry_out(play)
    return None


@FEATURE.query("action.preview")
def preview_action(context: QueryContext, args: ActionTake) -> Preview:
    """Give the figures and the chance of success of an action, without rolling."""
    world, eyes = world_and_redactor(context)
    return plan_action(world, eyes, args).preview(eyes)


@FEATURE.query("action.offers")
def list_offers(context: QueryContext, args: Situation) -> Offers:
    """List the actions that an actor or some tokens may take, each with its preview."""
    world, eyes = world_and_redactor(context)
    return Offers(offers=list(_build_offers(world, eyes, args)))


def plan_action(world: RefereeWorld, eyes: Redactor, args: ActionTake) -> PlannedAct:
    action = world.system.action(args.action)
    if eyes.permissions.audience.role == "spectator":
        raise Refusal("read_only")
    require_gm_for(action.gm_only or args.overrides, eyes)
    subjects = _find_subjects(world, eyes, args) if action.sheets else []
    if action.sheets and not subjects:
        raise Refusal("argument_missing", field="tokens")
    encounter = _find_encounter(world, eyes, action, subjects, args.encounter)
    if encounter:
        placed = {one.token_id: one for one in world.fighters(encounter)}
        subjects = [placed[one.token_id] for one in subjects]
    for subject in subjects:
        _require_may_act(world, eyes, action, subject, len(subjects))
    if encounter:
        _require_phase_and_turn(action, encounter, subjects)
    act = Act(
        world,
        subjects,
        item_id=args.item,
        aimed_at=_find_target(world, eyes, action, subjects, args.target, encounter),
        point=(args.at.x, args.at.y) if args.at else None,
        within=encounter,
        by_gm=eyes.is_gm,
        overrides=args.overrides,
    )
    if action.item:
        act.item(action.item)
    sheet = subjects[0].sheet if subjects else None
    values = validate_form(world, eyes, action.form, args.values, {}, sheet=sheet, complete=True)
    planned = PlannedAct(act, action(act, values))
    # Last, so that a pause offers nothing that could not be done without it.
    require_unpaused_for(world, eyes)
    return planned


def may_act_for(world: RefereeWorld, eyes: Redactor, subject: Subject) -> bool:
    """Whether the audience may act for it."""
    captain = world.state.get(Actor, subject.captain_id or "")
    return any(map(eyes.permissions.controls, (subject.owner, captain.owner if captain else None)))


def _find_subjects(world: RefereeWorld, eyes: Redactor, args: Situation) -> list[Subject]:
    require_distinct(args.tokens)
    found = [world.token_subject(id) if eyes.visible_token(id) else None for id in args.tokens]
    if None in found:
        raise Refusal("token_not_found")
    if args.actor and not found:
        subject = world.actor(args.actor) if eyes.readable_actor(args.actor) else None
        if subject is None:
            raise Refusal("actor_not_found")
        unseen = subject.token and not eyes.visible_token(subject.token.id)
        found = [world.actor_subject(actor_record(subject)) if unseen else subject]
    return [subject for subject in found if subject]


def _require_may_act(
    world: RefereeWorld, eyes: Redactor, action: Action, subject: Subject, among: int
) -> None:
    if not may_act_for(world, eyes, subject):
        raise Refusal("not_owner", name=subject.name)
    if not has_sheet_kind(subject, action.sheets) or (among > 1 and not action.many):
        raise Refusal("subject_unfit", name=subject.name)
    if subject.is_out and not action.even_out:
        raise Refusal("subject_out", name=subject.name)
    if action.edits_sheet and not eyes.is_gm and is_locked(world, actor_record(subject)):
        raise Refusal("sheet_sealed", name=subject.name)


def _find_encounter(
    world: RefereeWorld, eyes: Redactor, action: Action, subjects: list[Subject], id: str | None
) -> Encounter | None:
    if action.encounter is None:
        return None
    running = {
        one.id: one
        for one in world.state.all(Encounter)
        if one.running and one.kind == action.encounter and eyes.sees_scene(one.scene)
    }
    if not subjects:
        if id not in running:
            raise Refusal("encounter_not_found")
        return running[id]
    listed = {c.token: c.encounter for c in world.state.all(Combatant) if c.encounter in running}
    found = [listed.get(one.token.id) if one.token else None for one in subjects]
    for subject, theirs in zip(subjects, found, strict=True):
        if theirs != found[0] or not (theirs or action.outside):
            raise Refusal("not_in_encounter", name=subject.name)
    return running.get(found[0] or "")


def _require_phase_and_turn(action: Action, encounter: Encounter, subjects: list[Subject]) -> None:
    if action.phases and encounter.phase not in action.phases:
        raise Refusal("wrong_phase")
    for subject in subjects if action.on_turn else ():
        if subject.is_fighter and not subject.has_turn(encounter):
            raise Refusal("out_of_turn", name=subject.name)


def _find_target(
    world: RefereeWorld,
    eyes: Redactor,
    action: Action,
    subjects: list[Subject],
    id: str | None,
    encounter: Encounter | None,
) -> Subject | None:
    if action.target != "token":
        return None
    if id is None:
        raise Refusal("argument_missing", field="target")
    target = world.token_subject(id, encounter) if eyes.visible_token(id) else None
    # Healing needs no map; anything else is measured on one.
    scenes = {
        require_token_record(one).scene for one in subjects if one.token or not action.friendly
    }
    if target is None or not scenes <= {require_token_record(target).scene}:
        raise Refusal("target_not_found")
    oneself = any(one.token == target.token for one in subjects)
    if not has_sheet_kind(target, action.targets) or (oneself and not action.friendly):
        raise Refusal("target_unfit", name=target.name)
    if target.is_out and not action.friendly:
        raise Refusal("target_out", name=target.name)
    return target


def _build_offers(world: RefereeWorld, eyes: Redactor, args: Situation) -> Iterator[Offer]:
    subjects = _find_subjects(world, eyes, args)
    aim = "token" if args.target else "point" if args.at else None
    kind = (encounter := world.encounter(args.encounter)) and encounter.kind
    for action in world.system.actions:
        if action.target != aim or bool(action.sheets) != bool(subjects):
            continue
        if not all(has_sheet_kind(one, action.sheets) for one in subjects):
            continue
        if not subjects and action.encounter != kind:
            continue
        for item in subjects[0].sheet.items(action.item) if action.item else [None]:
            asked = ActionTake(**vars(args), action=action.key, item=item.id if item else None)
            shown, objection = None, None
            try:
                shown = plan_action(world, eyes, asked).preview(eyes)
            except Refusal as refusal:
                if refusal.code in _NOT_OFFERED_CODES or refusal.code in world.system.moot:
                    continue
                if refusal.code != "argument_missing":
                    objection = Objection.model_validate(vars(refusal))
            except Exception as error:
                log_rule_error(f"The action {action.key}", error)
                objection = Objection.model_validate(vars(Refusal("server_fault")))
            yield Offer(
                action=action.key,
                item=asked.item,
                item_name=item and item.name,
                preview=shown,
                objection=objection,
            )


def _refer_to_gm(play: RefereePlay, act: Act, args: ActionTake, mode: RollMode) -> None:
    play.happened("action.referred")
    context = play.draft.context
    items = actor_record(act.subject).items if act.subjects else ()
    item = next((item.name for item in items if item.id == args.item), None)
    text = say("plain", text=item) if item else None
    if act.aimed_at:
        text = say("referred.with" if item else "referred.at", item=item or "", target=act.aimed_at)
    play.draft.create(
        Prompt(
            id=context.new_id(),
            order=play.next_prompt_order(),
            step=args.action,
            subject=act.subject.named if act.subjects else None,
            encounter=act.within and act.within.id,
            text=text,
            default=args.values,
            referred=True,
            action=args.plain(),
            mode=mode,
            sender=context.actor.id,
        )
    )
