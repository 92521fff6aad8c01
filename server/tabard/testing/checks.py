"""Checks that any rule system should pass: its words are complete, and its deltas are right."""

from collections.abc import Iterable

from tabard.engine import views
from tabard.engine.seats import Seat
from tabard.referee.system_manifest import build_manifest, system_info
from tabard.rules import System, forms
from tabard.testing.game import Game
from tabard.testing.seats import SEATS
from tabard_protocol.delta_ops import Op, apply
from tabard_protocol.systems import FieldView


class DeltaChecker:
    """Keeps each seat's view up to date from deltas, as a client does, to check those deltas."""

    def __init__(self, game: Game, seats: Iterable[Seat] = SEATS) -> None:
        """Start from what these seats see of the game now."""
        self.game, self.state = game, game.state
        self.views = {seat: game.view(seat) for seat in seats}

    def check(self) -> dict[Seat, list[Op]]:
        """Assert that the deltas since the last check give each seat its view, and return them.

        It also formats every phrase in them, so it raises `KeyError` on a missing word.
        """
        game, sent = self.game, {}
        touched = frozenset().union(*(entry.touched for entry in game.log[self.state.seq :]))
        for seat, view in self.views.items():
            sent[seat] = views.delta(game.rules, self.state, game.state, touched, seat.audience)
            game.format_all_phrases(sent[seat])
            apply(view, sent[seat])
            assert view == game.view(seat), f"The deltas sent to {seat.name} do not give its view"
        self.state = game.state
        return sent


def missing_words(system: System) -> list[str]:
    """Return the keys that the client would look up for a system's declarations, and not find."""
    manifest, keys = build_manifest("test", system), set[str]()
    # It raises if the system's name, its description or a demo's words are missing.
    system_info("test", system)

    def add(fields: tuple[FieldView, ...]) -> None:
        keys.update(field.label for field in fields)
        labels = (option.label for field in fields for option in field.options or ())
        keys.update(label.key for label in labels if not isinstance(label, str))

    for sheet in manifest.sheets:
        own = {field.key for field in sheet.fields}
        keys.update([f"sheet.{sheet.key}", *(f"group.{box.key}" for box in sheet.layout)])
        keys.update(f"field.{key}" for box in sheet.layout for key in box.values if key not in own)
        keys.update(f"action.{key}" for box in sheet.layout for key in box.actions)
        add(sheet.fields)
        for item in sheet.items:
            keys.update([f"item.{item.key}", f"item.{item.key}.add"])
            keys.update(f"field.{key}" for key in item.derived)
            keys.update(f"preset.{key}" for key in item.presets)
            add(item.fields)
    for action in manifest.actions:
        keys.add(f"action.{action.key}")
        add(action.fields)
    for step in system.prompts:
        keys.add(f"prompt.{step.key}")
        add(forms.fields(step.form))
    for fight in manifest.encounters:
        keys.update([f"encounter.{fight.key}", *(f"phase.{key}" for key in fight.phases)])
        add(fight.fields)
    add(manifest.settings)
    keys.update(f"condition.{condition.key}" for condition in manifest.conditions)
    keys.update(f"table.{table.key}" for table in manifest.tables)
    return sorted(keys - system.all_words.keys())
