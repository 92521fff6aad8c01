"""Finds the landmarks that an audience saw, for the timeline: scenes, rounds, critical rolls."""

from collections.abc import Callable, Iterable, Iterator

from tabard.engine.chat_messages import visible_messages
from tabard.engine.entries import Entry, Event
from tabard.engine.features import Rulebook
from tabard.engine.folding import apply_events
from tabard.engine.legacy_gm_passages import strip_gm_passages
from tabard.engine.reverting import REWOUND
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.referee.system_access import system_of
from tabard.rules.redactor import Redactor
from tabard.rules.sheets import word
from tabard.rules.system import System
from tabard.table.encounters import Encounter
from tabard.table.scenes import Scene, SceneAssignment, Stage, scene_of
from tabard_protocol.history import Landmark, LandmarkKind
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.records import MessageView

_FOLDED_COLLECTIONS = {
    Stage.collection,
    SceneAssignment.collection,
    Scene.collection,
    Encounter.collection,
}
_Landmarks = Iterator[tuple[LandmarkKind, Text]]


def find_landmarks(
    rules: Rulebook, state: State, entries: Iterable[Entry], audience_at: Callable[[int], Audience]
) -> Iterator[Landmark]:
    """Yield the landmarks of these entries, which follow `state`.

    Only scenes and encounters are folded, so `entries` may leave out moves.
    """
    system = system_of(rules)
    for entry in entries:
        audience = audience_at(entry.seq)
        followed = tuple(
            change for change in entry.changes if change.collection in _FOLDED_COLLECTIONS
        )
        before, state = state, apply_events(rules, state, [Event("", followed)])
        found = [*_scene_landmarks(before, state, audience)]
        if any(event.name == REWOUND for event in entry.events):
            found = [("rewind", word("deed.history.rewound"))]
        elif followed and not entry.flips:
            found += _encounter_landmarks(system, before, state, audience)
        found += _critical_landmarks(system, visible_messages(entry.messages, audience))
        for kind, text in found:
            yield Landmark(seq=entry.seq, time=entry.time, kind=kind, text=text)


def preparation_landmarks(
    before: State, after: State, entry: Entry, audience: Audience
) -> Iterator[Landmark]:
    """Yield the scene that a preparation leaves shown, as a landmark at its last entry."""
    for kind, text in _scene_landmarks(before, after, audience):
        yield Landmark(seq=entry.seq, time=entry.time, kind=kind, text=text)


def _scene_landmarks(before: State, after: State, audience: Audience) -> _Landmarks:
    seat = audience.seat
    scene = after.get(Scene, scene_of(after, seat))
    if scene and scene.id != scene_of(before, seat):
        yield "scene", strip_gm_passages(scene.name, audience)


def _encounter_landmarks(
    system: System, before: State, after: State, audience: Audience
) -> _Landmarks:
    for now in sorted(after.all(Encounter), key=lambda encounter: encounter.order):
        was = before.get(Encounter, now.id)
        if (
            was is now
            or was is None
            or not now.round
            or not Redactor(after, audience).sees_encounter(now)
        ):
            continue
        if now.ended and not was.ended:
            yield "outcome", word("deed.encounter.ended")
        elif now.round != was.round:
            yield "round", word("landmark.round", round=now.round)
        elif now.phase != was.phase and f"phase.{now.phase}" in system.all_words:
            yield "phase", word("landmark.phase", round=now.round, phase=word(f"phase.{now.phase}"))


def _critical_landmarks(system: System, messages: Iterable[MessageView]) -> _Landmarks:
    for message in messages:
        if is_critical(system, message):
            what = message.card.title if message.card else message.speaker or message.author
            yield "critical", word("landmark.critical", what=what)


def is_critical(system: System, message: MessageView) -> bool:
    """Tell whether a message holds one of the system's criticals.

    For a system that declares none, a natural 1 or 20 on a single kept d20 counts.
    """
    lines = message.card.lines if message.card else ()
    if system.criticals:
        return any(key in system.criticals for line in lines for key in _phrase_keys(line.text))
    rolls = [message.roll, *(figure.roll for line in lines for figure in line.figures)]
    for term in (term for roll in rolls if roll for term in roll.terms if term.sides == 20):
        kept = [face for place, face in enumerate(term.faces) if place not in term.dropped]
        if term.kept and kept in ([1], [20]):
            return True
    return False


def _phrase_keys(said: object) -> Iterator[str]:
    if isinstance(said, Phrase):
        yield said.key
        yield from _phrase_keys(tuple(said.values.values()))
    elif isinstance(said, tuple):
        for value in said:
            yield from _phrase_keys(value)
