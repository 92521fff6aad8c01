"""What a rule system declares besides its sheets: actions, prompts, commands and encounters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack, get_type_hints

from tabard.rules.acts import Act, Plan
from tabard.rules.forms import Form
from tabard.rules.play import Play
from tabard.rules.sayings import Board
from tabard.rules.sheets import Item, Sheet
from tabard.rules.subjects import Subject
from tabard.rules.world import World
from tabard.table.encounters import Encounter
from tabard_protocol.model import Input, Model, Plain
from tabard_protocol.phrases import Scalar
from tabard_protocol.systems import Glyph


@dataclass(frozen=True)
class Step:
    """`plan(act)`, which may also take `form` and `memo`: their annotations give their types."""

    key: str
    plan: Callable[..., Plan]

    @cached_property
    def _parameter_types(self) -> dict[str, Any]:
        return get_type_hints(self.plan)

    @property
    def form(self) -> type[Form]:
        form: type[Form] = self._parameter_types.get("form", Form)
        return form

    def __call__(self, act: Act, values: dict[str, Scalar], memo: Plain | None = None) -> Plan:
        takes, given = self._parameter_types, dict[str, Model]()
        if "form" in takes:
            given["form"] = self.form.read(values)
        if "memo" in takes:
            given["memo"] = takes["memo"].model_validate(memo)
        return self.plan(act, **given)


def prompt(key: str) -> Callable[[Callable[..., Plan]], Step]:
    """The step that takes a prompt's answer. Its words: `prompt.<key>`, and perhaps `….send`."""
    return lambda plan: Step(key, plan)


@dataclass(frozen=True)
class Action(Step):
    """Named by the word `action.<key>`."""

    glyph: Glyph = "dice"
    sheets: tuple[type[Sheet], ...] = ()
    """The kinds of actor that take it. With none, it needs no actor."""
    many: bool = False
    """Whether several may take it as one."""
    item: type[Item] | None = None
    target: Literal["token", "point"] | None = None
    targets: tuple[type[Sheet], ...] = ()
    """The kinds that it can be aimed at; with none, any token."""
    friendly: bool = False
    """Whether it may be aimed at oneself, and at those who are out."""
    even_out: bool = False
    """Whether someone who is out may take it."""
    encounter: str | None = None
    """It is taken in a running encounter of this kind."""
    phases: tuple[str, ...] = ()
    on_turn: bool = False
    outside: bool = False
    """Whether someone who is in no such encounter may take it too."""
    from_sheet: str | None = None
    at_once: bool = False
    gm_only: bool = False
    edits_sheet: bool = False
    """Whether it makes or improves a character, which a player cannot while the sheet is sealed."""


class ActionOptions(TypedDict, total=False):
    glyph: Glyph
    sheets: tuple[type[Sheet], ...]
    many: bool
    item: type[Item]
    target: Literal["token", "point"]
    targets: tuple[type[Sheet], ...]
    friendly: bool
    even_out: bool
    encounter: str
    phases: tuple[str, ...]
    on_turn: bool
    outside: bool
    from_sheet: str
    at_once: bool
    gm_only: bool
    edits_sheet: bool


def action(key: str, **traits: Unpack[ActionOptions]) -> Callable[[Callable[..., Plan]], Action]:
    return lambda plan: Action(key, plan, **traits)


@dataclass(frozen=True, slots=True)
class CustomCommand:
    """A command of the system's own, for bots: `run(play, args)` returns its `result`."""

    name: str
    args: type[Input]
    run: Callable[[Play, Any], Plain]


def command(name: str) -> Callable[[Callable[[Play, Any], Plain]], CustomCommand]:
    return lambda run: CustomCommand(name, get_type_hints(run)["args"], run)


@dataclass(frozen=True, slots=True)
class Phase:
    """Named by the word `phase.<key>`; `….hint` and `….next` may word its help and its button.

    It is entered, then resumed for as long as that does something, then waits, and is then left.
    It never goes on while one of its encounter's prompts is open.
    """

    key: str
    enter: Callable[[Play, Encounter], None] | None = None
    resume: Callable[[Play, Encounter], bool] | None = None
    """Called after every change. It says whether it did anything."""
    waits: bool = True
    """For the GM to press the button."""
    leave: Callable[[Act], Plan] | None = None
    """What that button does."""
    turns: bool = False
    """Whether each combatant has a turn in it, by initiative."""
    moves: bool = True
    """Whether players may move their combatants by hand."""


@dataclass(frozen=True, slots=True)
class Fight:
    """A kind of encounter, named by the word `encounter.<key>`."""

    key: str
    phases: tuple[Phase, ...]
    glyph: Glyph = "sword"
    sheets: tuple[type[Sheet], ...] = ()
    """The kinds that take part; with none, any token."""
    setup: type[Form] = Form
    """Read it with `setup.read(encounter.values)`."""
    begin: Callable[[Act], Plan] | None = None
    initiative: Callable[[Act], Plan] | None = None
    """Ranks the act's subjects: those unranked as it begins, newcomers, or all if the GM asks."""
    watch: Callable[[Play, Encounter], None] | None = None
    """Called after every change, to finish it when it is over."""
    conclude: Callable[[Play, Encounter], None] | None = None
    """Finishes it when the GM ends it early."""
    board: Callable[[World, Encounter], Board] | None = None
    """It is not drawn again when a token that is not one of its fighters moves."""
    seals: bool = False
    """Whether only the GM may edit, while it runs, the sheets of those who take part."""
    involves: Callable[[World, Encounter], Iterable[str]] | None = None
    """The actors who take part without being fighters, or named by one or by its set-up."""

    def phase(self, key: str | None) -> Phase:
        return next((phase for phase in self.phases if phase.key == key), self.phases[0])

    def admits(self, subject: Subject) -> bool:
        return has_sheet_kind(subject, self.sheets)


def has_sheet_kind(subject: Subject, kinds: Sequence[type[Sheet]]) -> bool:
    return not kinds or isinstance(subject.sheet, tuple(kinds))
