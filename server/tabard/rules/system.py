"""A rule system: everything that it declares, put together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from tabard.locales import DEFAULT_LANGUAGE, Words, core_words, translate
from tabard.rules.declarations import Action, CustomCommand, Fight, Phase, Step
from tabard.rules.demos import Demo
from tabard.rules.phrase_formatting import fill_template
from tabard.rules.play import Play
from tabard.rules.presets import Preset
from tabard.rules.settings import Settings
from tabard.rules.sheets import Sheet
from tabard_protocol.refusals import Refusal, Value
from tabard_protocol.systems import ConditionKind, TableView


@dataclass(frozen=True, eq=False)
class System:
    version: int
    """Stored with each entry."""
    words: Words = field(default_factory=dict)
    """It must have `system.name` and `system.about`."""
    sheets: tuple[type[Sheet], ...] = ()
    actions: tuple[Action, ...] = ()
    prompts: tuple[Step, ...] = ()
    encounters: tuple[Fight, ...] = ()
    commands: tuple[CustomCommand, ...] = ()
    settings: type[Settings] = Settings
    conditions: tuple[ConditionKind, ...] = ()
    """Each is named by the word `condition.<key>`."""
    tables: tuple[TableView, ...] = ()
    """For reading; each is named by the word `table.<key>`."""
    demos: tuple[Demo, ...] = ()
    criticals: tuple[str, ...] = ()
    """The words by which a card tells a critical, for the timeline. With none, a d20's 1 or 20."""
    moot: tuple[str, ...] = ()
    """The codes of its refusals for which an action is not even offered: healing the unhurt."""
    time_passes: Callable[[Play, int], None] | None = None
    """Told of the minutes by which the game's clock has just moved on. With it, the clock shows."""
    presets: tuple[Preset, ...] = ()
    package: str = ""
    """Whose `art` folder holds the presets' pictures."""

    def __post_init__(self) -> None:
        for fight in self.encounters:
            if not any(phase.waits or phase.turns for phase in fight.phases):
                raise ValueError(f"No phase of {fight.key} waits, so its rounds would never stop")

    @cached_property
    def all_words(self) -> Words:
        return {**core_words("common"), **core_words("events"), **self.words}

    @cached_property
    def _sheets(self) -> Mapping[str, type[Sheet]]:
        return {kind.key: kind for kind in self.sheets}

    def sheet_kind(self, key: str) -> type[Sheet]:
        return self._sheets.get(key, Sheet)

    def presets_of(self, kind: str) -> dict[str, Preset]:
        return {preset.key: preset for preset in self.presets if preset.kind.key == kind}

    def fight(self, key: str) -> Fight:
        found = (fight for fight in self.encounters if fight.key == key)
        return next(found, Fight(key, (Phase(""),)))

    def step(self, key: str) -> Step:
        if (found := next((step for step in self.prompts if step.key == key), None)) is None:
            raise Refusal("action_unknown", name=key)
        return found

    def action(self, key: str) -> Action:
        found = next((action for action in self.actions if action.key == key), None)
        if found is None:
            raise Refusal("action_unknown", name=key)
        return found

    def english(self, key: str, /, **values: Value) -> str:
        template = translate(self.all_words[key], DEFAULT_LANGUAGE)
        return fill_template(template, values, DEFAULT_LANGUAGE)

    def refusal(self, code: str, /, **values: Value) -> Refusal:
        return Refusal(code, self.english(f"refusal.{code}", **values), **values)


FALLBACK_SYSTEM = System(version=0)
"""Stands in for a system that is not installed, or fails. None stores records of its own."""
