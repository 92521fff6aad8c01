"""What an entry seems to have done, to someone who saw only how their view changed."""

from collections.abc import Sequence
from typing import NamedTuple

from tabard.table.tokens import MOVE_FIELDS
from tabard_protocol.delta_ops import Op


class EventNames(NamedTuple):
    """The words for a record that comes into a view, changes in it, or leaves it."""

    put: str
    patch: str
    drop: str


def _same_event(deed: str) -> EventNames:
    return EventNames(deed, deed, deed)


def _standard_events(noun: str) -> EventNames:
    return EventNames(f"{noun}.created", f"{noun}.updated", f"{noun}.deleted")


EVENTS_BY_COLLECTION = {
    "stage": _same_event("scene.activated"),
    "scenes": _standard_events("scene"),
    "clock": _same_event("clock.advanced"),
    "settings": _same_event("settings.updated"),
    "teams": _standard_events("team"),
    "members": _same_event("member.updated"),
    "encounters": EventNames("encounter.began", "encounter.updated", "encounter.deleted"),
    "combatants": EventNames("combatant.joined", "encounter.updated", "combatant.left"),
    "actors": EventNames("actor.created", "actor.updated", "actor.withdrawn"),
    "tokens": _standard_events("token"),
    "prompts": EventNames("prompt.asked", "prompt.answered", "prompt.answered"),
    "notes": EventNames("note.created", "note.updated", "note.withdrawn"),
    "tables": EventNames("table.created", "table.updated", "table.withdrawn"),
    "pins": _standard_events("pin"),
    "props": _standard_events("prop"),
    "drawings": _standard_events("drawing"),
    "templates": EventNames("template.placed", "template.updated", "template.deleted"),
    "sounds": EventNames("sound.played", "sound.updated", "sound.stopped"),
    "bookmarks": EventNames("bookmark.created", "bookmark.created", "bookmark.deleted"),
    "hotbar": _same_event("hotbar.changed"),
    "postings": _same_event("players.sent"),
    "walls": _standard_events("wall"),
    "lights": _standard_events("light"),
    "withheld": EventNames("history.withheld", "history.withheld", "history.released"),
    **dict.fromkeys(("doors", "sight", "glows", "explored"), _same_event("sight.changed")),
    "messages": EventNames("message.sent", "message.retracted", "message.retracted"),
    "chapters": EventNames("chapter.started", "chapter.renamed", "chapter.deleted"),
}
"""Every collection of a view. Where several change, the first gives the entry its words."""
_ENCOUNTER_COLLECTIONS = ("encounters", "combatants")


def apparent_event(ops: Sequence[Op], time: int) -> str:
    """The name of the event that would look like these operations, made at this time."""
    if deed := _event_from_fields(ops, time):
        return deed
    for collection, deeds in EVENTS_BY_COLLECTION.items():
        if kinds := {op[0] for op in ops if op[1] == collection}:
            # A new message may push an old one out, and a new chapter ends the last.
            if kinds == {"put"} or ("put" in kinds and collection in ("messages", "chapters")):
                return deeds.put
            return deeds.drop if kinds == {"drop"} else deeds.patch
    return "sight.changed" if ops else "message.sent"


def combatants_given_turn(ops: Sequence[Op]) -> list[str]:
    """The ids of the combatants to whom these operations give the turn."""
    return [
        op[2] for op in ops if op[0] == "patch" and op[1] == "combatants" and op[3].get("current")
    ]


def _event_from_fields(ops: Sequence[Op], time: int) -> str | None:
    """The deeds that are known by their fields."""
    patches = [(op[1], op[3]) for op in ops if op[0] == "patch"]
    for collection, fields in patches:
        if collection == "stage" and fields.keys() == {"paused"}:
            return "game.paused" if fields["paused"] else "game.resumed"
    if any(op[1] == "stage" for op in ops):
        return None
    if any(
        op[1] == "notes" and op[0] != "drop" and (op[3].get("shown") or 0) >= time for op in ops
    ):
        return "note.shown"
    if any(collection == "doors" and "state" in fields for collection, fields in patches):
        return "door.changed"
    if combatants_given_turn(ops) and all(
        op[0] == "patch" for op in ops if op[1] in _ENCOUNTER_COLLECTIONS
    ):
        return "encounter.advanced"
    tokens = [op for op in ops if op[1] == "tokens"]
    moves = [op[0] == "patch" and op[3].keys() <= MOVE_FIELDS for op in tokens]
    # Tokens come and go when the view changes, and nothing has placed or removed them.
    if any(op[1] in ("sight", "glows") for op in ops):
        return "token.moved" if any(moves) else "sight.changed"
    if tokens and all(moves):
        return "token.moved"
    if (kinds := {op[0] for op in tokens}) in ({"put"}, {"drop"}):
        return "token.created" if "put" in kinds else "token.deleted"
    if len(ops) == 1 and patches and patches[0][0] == "chapters" and patches[0][1].get("last"):
        return "chapter.ended"
    return None
