"""What each audience sees of encounters, their combatants, and prompts."""

from collections.abc import Iterator
from functools import lru_cache, partial

from tabard.engine.entries import TouchedKeys
from tabard.engine.features import Feature, Projection
from tabard.engine.memoization import IdentityKey
from tabard.engine.rule_errors import call_with_fallback
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.referee.action_commands import may_act_for
from tabard.referee.encounter_commands import may_advance
from tabard.referee.form_validation import fields_for_prompt
from tabard.referee.prompt_answers import answering_seat
from tabard.referee.turns import active_slots
from tabard.referee.world_access import RefereeWorld
from tabard.rules.prompts import Prompt
from tabard.rules.redactor import Redactor
from tabard.rules.sayings import Board, Line, Saying
from tabard.rules.secrets import Named
from tabard.rules.sheets import word
from tabard.rules.subjects import Subject, combatant_record, require_token_record
from tabard.rules.system import FALLBACK_SYSTEM, System
from tabard.table.active_scene import real_time
from tabard.table.encounters import Combatant, Encounter
from tabard.table.tokens import UNKNOWN_NAME, Token
from tabard.table.vision.sight import unobstructed_move_patch
from tabard_protocol.model import Plain
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.records import CombatantView, EncounterView, PromptView, SideView
from tabard_protocol.systems import FieldView, Option

ProjectedCollections = dict[str, dict[str, Plain]]


def project(system: System, state: State, audience: Audience) -> ProjectedCollections:
    if not _has_encounters_or_prompts(state):
        return {"encounters": {}, "combatants": {}, "prompts": {}}
    # Copied, since whoever holds a view may apply deltas to it.
    return {
        name: dict(made)
        for name, made in _project_cached(system, IdentityKey(state), audience).items()
    }


def _has_encounters_or_prompts(state: State) -> bool:
    return bool(state.records(Encounter.collection) or state.records(Prompt.collection))


def may_differ(before: State, after: State, touched: TouchedKeys) -> bool:
    """Not when tokens have only moved, in plain view, and none of them is fighting."""
    if not _has_encounters_or_prompts(before) and not _has_encounters_or_prompts(after):
        return False
    for collection, id in touched:
        old, new = before.get(Token, id), after.get(Token, id)
        if collection != Token.collection or not old or not new:
            return True
        if unobstructed_move_patch(old, new, after) is None:
            return True
    moved = {id for _, id in touched}
    theirs = (after.get(Encounter, c.encounter) for c in after.all(Combatant) if c.token in moved)
    return any(encounter and not encounter.ended for encounter in theirs)


# Each delta needs the last one's result again, and every audience needs the same boards.
@lru_cache(maxsize=64)
def _project_cached(
    system: System, same: IdentityKey[State], audience: Audience
) -> ProjectedCollections:
    world, made = (
        RefereeWorld(system, same.value),
        ProjectedCollections(encounters={}, combatants={}),
    )
    everywhere = Redactor(same.value, audience)
    for encounter in same.value.all(Encounter):
        if everywhere.sees_encounter(encounter):
            eyes = Redactor(same.value, audience, encounter.id)
            made["encounters"][encounter.id], listed = call_with_fallback(
                f"The encounter {encounter.kind}",
                partial(_encounter_and_combatant_views, system, same, eyes, encounter),
                partial(_encounter_and_combatant_views, FALLBACK_SYSTEM, same, eyes, encounter),
            )
            made["combatants"] |= listed
    prompts = (
        _prompt_view(world, Redactor(same.value, audience, p.encounter), p) for p in world.prompts()
    )
    return made | {"prompts": {prompt.id: prompt.plain() for prompt in prompts if prompt}}


def _encounter_and_combatant_views(
    system: System, same: IdentityKey[State], eyes: Redactor, encounter: Encounter
) -> tuple[Plain, dict[str, Plain]]:
    world, (fighters, board) = (
        RefereeWorld(system, same.value),
        _fighters_and_board(system, same, encounter.id),
    )
    listed = _combatant_views(world, eyes, encounter, fighters, board)
    shown = _encounter_view(world, eyes, encounter, fighters, board)
    return shown.plain(), {one.id: one.plain() for one in listed}


@lru_cache(maxsize=16)
def _fighters_and_board(
    system: System, same: IdentityKey[State], id: str
) -> tuple[list[Subject], Board]:
    world = RefereeWorld(system, same.value)
    if (encounter := world.encounter(id)) is None:
        return [], Board()
    draw = system.fight(encounter.kind).board or (lambda *_: Board())
    board = call_with_fallback(
        f"The board of {encounter.kind}", partial(draw, world, encounter), Board
    )
    return world.fighters(encounter), board


def _first_defined_word(system: System, *keys: str) -> Phrase | None:
    return next((word(key) for key in keys if key in system.all_words), None)


def _note_text(eyes: Redactor, line: Line | None) -> Text | None:
    shown = line and eyes.line(line)
    return shown.text if shown else None


def _encounter_view(
    world: RefereeWorld, eyes: Redactor, encounter: Encounter, fighters: list[Subject], board: Board
) -> EncounterView:
    free = not encounter.ended and not world.prompts(encounter)
    mine = free and may_advance(world, eyes, encounter)
    hint = (
        _first_defined_word(world.system, f"phase.{encounter.phase}.hint")
        if encounter.running
        else None
    )
    sides = (
        SideView(
            team=side.team,
            value=side.value and eyes.value(side.value),
            max=side.max and eyes.value(side.max),
            notes=tuple(filter(None, (_note_text(eyes, line) for line in side.notes))),
        )
        for side in board.sides
        if eyes.is_gm
        or any(one.team == side.team and eyes.visible_token(one.token_id) for one in fighters)
    )
    return EncounterView(
        id=encounter.id,
        scene=encounter.scene,
        kind=encounter.kind,
        order=encounter.order,
        round=encounter.round,
        phase=encounter.phase,
        ended=encounter.ended,
        outcome=eyes.text(Saying.model_validate(encounter.outcome)) if encounter.outcome else None,
        turn=encounter.turn if mine else None,
        next=_next_button_label(world.system, encounter, fighters) if mine else None,
        hint=_note_text(eyes, Line(board.hint)) if board.hint else hint,
        values=encounter.values if eyes.is_gm else {},
        sides=tuple(sides),
        marks=() if encounter.ended else eyes.marks(board.marks),
        chart=eyes.chart(board.chart),
        meters=eyes.meters(board.meters),
    )


def _next_button_label(
    system: System, encounter: Encounter, fighters: list[Subject]
) -> Phrase | None:
    if encounter.round == 0:
        return word("next.begin")
    if encounter.current in active_slots(fighters):
        return word("next.turn")
    last = system.fight(encounter.kind).phases[-1].key == encounter.phase
    return _first_defined_word(
        system, f"phase.{encounter.phase}.next", "next.round" if last else "next.phase"
    )


def _combatant_views(
    world: RefereeWorld, eyes: Redactor, encounter: Encounter, fighters: list[Subject], board: Board
) -> Iterator[CombatantView]:
    # A group stands together, at the place of its first member that the reader sees.
    groups: dict[str, list[tuple[Subject, Combatant]]] = {}
    for one in fighters:
        if (combatant := combatant_record(one)) and eyes.visible_token(one.token_id):
            groups.setdefault(combatant.slot, []).append((one, combatant))
    # A group is often called after what it holds, seen or not.
    nameless = {
        combatant.slot
        for fighter in fighters
        if (combatant := combatant_record(fighter))
        and not require_token_record(fighter).shows_name(eyes.permissions)
    }
    for place, (one, listed) in enumerate(pair for group in groups.values() for pair in group):
        yield CombatantView(
            id=listed.id,
            encounter=encounter.id,
            token=listed.token,
            place=place,
            initiative=listed.initiative if eyes.knows(one.secret) else None,
            group=UNKNOWN_NAME if listed.group and listed.slot in nameless else listed.group,
            team=one.team,
            hidden=listed.hidden,
            out=one.is_out,
            current=not one.is_out
            and (listed.slot == encounter.current or listed.token in board.acting),
            mine=may_act_for(world, eyes, one),
            note=_note_text(eyes, board.notes.get(listed.token)),
        )


def _prompt_view(world: RefereeWorld, eyes: Redactor, prompt: Prompt) -> PromptView | None:
    system, who, seat = world.system, prompt.subject, answering_seat(world, prompt)
    theirs, encounter = eyes.permissions.controls(seat), world.encounter(prompt.encounter)
    attends = encounter is not None and eyes.sees_encounter(encounter)
    if not theirs and not (who and eyes.sees_subject(who) and attends and not prompt.action):
        return None
    steps = system.actions if prompt.action else system.prompts
    step = next((one for one in steps if one.key == prompt.step), None)
    if step is None:
        return None
    answered = prompt.is_answered(for_gm=eyes.is_gm)
    mine = theirs and not answered
    title = word(f"action.{step.key}" if prompt.action else f"prompt.{step.key}")
    sends = ["referred.send"] * prompt.referred + [f"prompt.{step.key}.send", "prompt.send"]
    return PromptView(
        id=prompt.id,
        order=prompt.order,
        encounter=prompt.encounter if attends else None,
        title=title,
        name=who and _subject_name(eyes, who, seat),
        token=who.token if who and eyes.visible_token(who.token or "") else None,
        actor=who.actor if who and eyes.readable_actor(who.actor) and eyes.may_name(who) else None,
        seat=seat,
        answered=answered,
        deadline=real_time(world.state, prompt.deadline),
        mine=mine,
        text=eyes.text(prompt.text) if mine and prompt.text else None,
        action=_first_defined_word(system, *sends) if mine else None,
        fields=tuple(_without_unseen_tokens(eyes, f) for f in fields_for_prompt(step.form, prompt))
        if mine
        else (),
        referred=prompt.referred,
        declinable=mine and prompt.action is not None,
    )


def _subject_name(eyes: Redactor, who: Named, seat: str | None) -> str:
    """Who flies an enemy's ship is on a sheet."""
    token = eyes.visible_token(who.token or "")
    if token and seat is None and not eyes.readable_actor(who.actor):
        return token.name_for(eyes.permissions)
    return who.name if eyes.may_name(who) else UNKNOWN_NAME


def _without_unseen_tokens(eyes: Redactor, field: FieldView) -> FieldView:
    """Without the tokens that the reader does not see."""
    if field.type != "token":
        return field
    seen = filter(None, (eyes.visible_token(str(option.value)) for option in field.options or ()))
    options = tuple(
        Option(value=token.id, label=token.name_for(eyes.permissions)) for token in seen
    )
    default = field.default if eyes.visible_token(str(field.default)) else None
    return field.model_copy(update={"default": default, "options": field.options and options})


def feature(system: System) -> Feature:
    return Feature(
        projected_records=(Encounter, Combatant, Prompt),
        projections=(Projection(partial(project, system), may_differ),),
    )
