"""The `System` class, which gathers everything that a rule system declares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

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

S = TypeVar("S", bound=Step)


@dataclass(frozen=True, eq=False)
class System:
    """A whole rule system, which a package's `tabard.systems` entry point names."""

    version: int
    """The version of its rules, which is stored with each entry."""
    words: Words = field(default_factory=dict)
    """Its translations, which must include `system.name` and `system.about`."""
    sheets: tuple[type[Sheet], ...] = ()
    """Its kinds of actor."""
    actions: tuple[Action, ...] = ()
    """Its actions, each made by `action`."""
    prompts: tuple[Step, ...] = ()
    """The steps that take the answers to its questions, each made by `prompt`."""
    encounters: tuple[Fight, ...] = ()
    """Its kinds of encounter."""
    commands: tuple[CustomCommand, ...] = ()
    """Its own commands, each made by `command`."""
    settings: type[Settings] = Settings
    """The form of a world's settings."""
    conditions: tuple[ConditionKind, ...] = ()
    """The conditions that it gives tokens, each named by the word `condition.<key>`."""
    tables: tuple[TableView, ...] = ()
    """Its tables for users to read, each named by the word `table.<key>`."""
    demos: tuple[Demo, ...] = ()
    """Its ready-made worlds."""
    criticals: tuple[str, ...] = ()
    """The keys of the words that mark a card as a critical in the timeline.

    With none, a 1 or a 20 on a d20 is one.
    """
    moot: tuple[str, ...] = ()
    """The codes of the refusals that keep an action out of menus, such as healing the unhurt."""
    time_passes: Callable[[Play, int], None] | None = None
    """The function that is told by how many minutes the game's clock has just moved on.

    The clock is shown only if there is one.
    """
    presets: tuple[Preset, ...] = ()
    """Its ready-made sheets."""
    package: str = ""
    """The name of the Python package whose `art` folder holds the presets' pictures."""

    def __post_init__(self) -> None:
        for fight in self.encounters:
            if not any(phase.waits or phase.turns for phase in fight.phases):
                raise ValueError(f"No phase of {fight.key} waits, so its rounds would never stop")

    @cached_property
    def all_words(self) -> Words:
        """Its words, together with those that Tabard gives every system."""
        return {**core_words("common"), **core_words("events"), **self.words}

    @cached_property
    def _sheets(self) -> Mapping[str, type[Sheet]]:
        return {kind.key: kind for kind in self.sheets}

    def sheet_kind(self, key: str) -> type[Sheet]:
        """Return its kind of actor that has this key, or else the blank `Sheet`.

        A stored actor may be of a kind that the system no longer has, and must still show.
        """
        return self._sheets.get(key, Sheet)

    def presets_of(self, kind: str) -> dict[str, Preset]:
        """Return its presets for the kind of actor that has this key, by their keys."""
        return {preset.key: preset for preset in self.presets if preset.kind.key == kind}

    def fight(self, key: str) -> Fight:
        """Return its kind of encounter that has this key, or else a blank one."""
        found = (fight for fight in self.encounters if fight.key == key)
        return next(found, Fight(key, (Phase(""),)))

    def step(self, key: str) -> Step:
        """Return its prompt's step that has this key, or refuse as `action_unknown`."""
        return _find_step(self.prompts, key)

    def action(self, key: str) -> Action:
        """Return its action that has this key, or refuse as `action_unknown`."""
        return _find_step(self.actions, key)

    def english(self, key: str, /, **values: Value) -> str:
        """Return one of its words in English, with these values filled in."""
        template = translate(self.all_words[key], DEFAULT_LANGUAGE)
        return fill_template(template, values, DEFAULT_LANGUAGE)

    def refusal(self, code: str, /, **values: Value) -> Refusal:
        """Make a refusal of its own, worded by `refusal.<code>`."""
        return Refusal(code, self.english(f"refusal.{code}", **values), **values)


def _find_step(steps: Iterable[S], key: str) -> S:
    for step in steps:
        if step.key == key:
            return step
    raise Refusal("action_unknown", name=key)


FALLBACK_SYSTEM = System(version=0)
"""The stand-in for a system that is not installed, or that fails to load.

A world opens with it because no system stores records of its own.
"""
