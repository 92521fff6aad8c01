"""Names what an entry seems to have done, for someone who saw only how their view changed."""

from collections.abc import Sequence

from tabard.engine.features import Rulebook
from tabard.table.tokens import are_move_fields
from tabard_protocol.delta_ops import Op

_ENCOUNTER_COLLECTIONS = ("encounters", "combatants")


def apparent_event(rules: Rulebook, ops: Sequence[Op], time: int) -> str:
    """Return the name of the event that would look like these operations, made at this time."""
    if event := _event_from_fields(ops, time):
        return event
    for events in rules.apparent_events:
        if verbs := {op[0] for op in ops if op[1] == events.collection}:
            if verbs == {"put"} or ("put" in verbs and events.put_prevails):
                return events.put
            return events.drop if verbs == {"drop"} else events.patch
    return "sight.changed" if ops else "message.sent"


def combatants_given_turn(ops: Sequence[Op]) -> list[str]:
    """List the ids of the combatants to whom these operations give the turn."""
    return [
        op[2] for op in ops if op[0] == "patch" and op[1] == "combatants" and op[3].get("current")
    ]


def _event_from_fields(ops: Sequence[Op], time: int) -> str | None:
    """Recognise the events that are known by the fields they change."""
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
    moves = [op[0] == "patch" and are_move_fields(op[3]) for op in tokens]
    # Tokens come and go when the view changes, and nothing has placed or removed them.
    if any(op[1] in ("sight", "glows") for op in ops):
        return "token.moved" if any(moves) else "sight.changed"
    if tokens and all(moves):
        return "token.moved"
    if (verbs := {op[0] for op in tokens}) in ({"put"}, {"drop"}):
        return "token.created" if "put" in verbs else "token.deleted"
    if len(ops) == 1 and patches and patches[0][0] == "chapters" and patches[0][1].get("last"):
        return "chapter.ended"
    return None
