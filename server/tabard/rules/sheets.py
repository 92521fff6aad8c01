"""The base classes for a system's kinds of actor and item, and the bars and layout of a sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, TypeVar

from pydantic import PrivateAttr

from tabard.engine.rule_errors import call_with_fallback
from tabard.rules.forms import Form
from tabard.table.actors import Actor, StoredItem
from tabard_protocol.phrases import Phrase, Scalar, Text
from tabard_protocol.systems import Boxes, Glyph, Group

F = TypeVar("F", bound=Form)
DerivedValue = int | float | Text | Boxes
"""The types that a derived value can have; that is a property named in a sheet's layout."""


def word(key: str, /, **values: str | int | float | Phrase) -> Phrase:
    """Make a `Phrase` from a word's key and its values, where nothing is secret.

    That is so on a sheet, and in a table.
    """
    return Phrase(key=key, values=dict(values))


def derived_values(form: "Sheet | Item", keys: Iterable[str]) -> dict[str, DerivedValue]:
    """Return these derived values; one that fails is "?", and does not affect the others."""
    return {
        key: call_with_fallback(
            f"The value {form.key}.{key}", partial(getattr, form, key), lambda: "?"
        )
        for key in keys
    }


class Item(Form):
    """The base class for a kind of named line on a sheet, such as a weapon or a skill."""

    key: ClassVar[str]
    """The kind's key; its words are `item.<key>`, and `item.<key>.add` for the button."""
    derived: ClassVar[tuple[str, ...]] = ()
    """The names of the properties that are shown beside it, which may read `self.holder`."""
    presets: ClassVar[Mapping[str, Mapping[str, Scalar]]] = {}
    """The values of ready-made items by key, each named by the word `preset.<key>`."""
    gm_only: ClassVar[bool] = False
    """Whether only the GM adds, edits and removes such items, as for wounds or curses."""

    _stored: StoredItem = PrivateAttr()
    _holder: "Sheet" = PrivateAttr()

    @property
    def id(self) -> str:
        """The item's id."""
        return self._stored.id

    @property
    def name(self) -> str:
        """The name that a user gave it."""
        return self._stored.name

    @property
    def holder(self) -> "Sheet":
        """The sheet that it is on."""
        return self._holder

    @property
    def worth(self) -> float | None:
        """The value of `@its_name` in a formula, or None; override it to give one."""
        return None


I = TypeVar("I", bound=Item)  # noqa: E741


@dataclass(frozen=True, slots=True)
class Gauge:
    """A field that is shown as a bar on the actor's tokens.

    A typed `-3` is a loss, and `+3` a gain.
    """

    field: str
    """The field's name."""
    max: float
    """The value at which the bar is full."""
    colour: str = "#5fbf77"
    """The bar's colour, as `#rrggbb`."""
    item: Item | None = None
    """The item that has the field, and gives the bar its name; None for the sheet's own field."""
    arcs: tuple[tuple[float, float], ...] = ()
    """The arcs that draw it around the token: each one's middle, from the facing, and spread."""
    follows: bool = True
    """Whether the field rises and falls with `max`.

    If not, it only stays within a lower `max`.
    """
    capped: bool = True
    """Whether a typed gain stops at `max`. If not, the bar grows to hold it."""
    counts_harm: bool = False
    """Whether it counts up from 0, as damage does. A loss then raises it, even past `max`."""
    pool: str | None = None
    """A name shared by gauges that are parts of one `max`, which their sum never passes."""

    @property
    def holder(self) -> str | None:
        """The id of its item, or None for the sheet's own field."""
        return self.item.id if self.item else None


def group(
    key: str,
    *values: str,
    items: type[Item] | None = None,
    actions: Iterable[str] = (),
    wide: bool = False,
    npcs_only: bool = False,
) -> Group:
    """Declare a box of a sheet's layout, titled by the word `group.<key>`.

    It shows the fields and derived values named, the items of one kind, and buttons for actions.
    """
    kind = items.key if items else None
    return Group(
        key=key, values=values, items=kind, actions=tuple(actions), wide=wide, npcs_only=npcs_only
    )


class Sheet(Form):
    """The base class for a kind of actor: its fields, its layout and its bars."""

    key: ClassVar[str] = ""
    """The kind's key; its name is the word `sheet.<key>`."""
    glyph: ClassVar[Glyph] = "person"
    """The kind's icon."""
    layout: ClassVar[tuple[Group, ...]] = ()
    """The boxes of the sheet, each made by `group`."""
    item_kinds: ClassVar[tuple[type[Item], ...]] = ()
    """The kinds of item that it can hold."""
    for_players: ClassVar[bool] = False
    """Whether players may create their own actors of this kind."""
    turns: ClassVar[bool] = False
    """Whether its token's picture turns with its facing."""
    deploys: ClassVar[bool] = False
    """Whether the GM places them in ranks by pointing at the map, as for troops or ships."""

    _actor: Actor = PrivateAttr()
    _settings: Mapping[str, Scalar] = PrivateAttr()

    @classmethod
    def starting(cls, settings: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
        """Return the values that replace a new sheet's defaults, given the world's settings."""
        return {}

    @property
    def is_pc(self) -> bool:
        """Whether a player owns it."""
        return self._actor.owner is not None

    def settings(self, form: type[F]) -> F:
        """Return the world's settings, read as this form."""
        return form.read(self._settings)

    def items(self, kind: type[I]) -> list[I]:
        """Return its items of this kind, in the sheet's order."""
        return [load_item(kind, item, self) for item in self._actor.items if item.kind == kind.key]

    def item(self, kind: type[I], id: str | None) -> I | None:
        """Return its item of this kind that has this id, or None."""
        return next((item for item in self.items(kind) if item.id == id), None)

    def all_items(self) -> list[Item]:
        """Return its items of every kind that it declares."""
        kinds = {kind.key: kind for kind in self.item_kinds}
        known = (item for item in self._actor.items if item.kind in kinds)
        return [load_item(kinds[item.kind], item, self) for item in known]

    def derived(self) -> dict[str, DerivedValue]:
        """Return the derived values that its layout names, by name."""
        shown = (key for box in self.layout for key in box.values)
        return derived_values(self, (key for key in shown if key not in type(self).model_fields))

    def gauges(self) -> Iterable[Gauge]:
        """Return its bars, of which the first four are shown; override it to have some."""
        return ()

    def statuses(self) -> Iterable[str]:
        """Return the keys of the conditions that follow from the sheet, which its tokens show.

        One that has the name of a switch of the sheet can also be set from a token's menu.
        """
        return ()

    @property
    def is_out(self) -> bool:
        """Whether it can neither act nor be attacked; override it to say when."""
        return False

    @property
    def is_stuck(self) -> bool:
        """Whether its player may not move its tokens; override it to say when."""
        return False


def load_sheet(kind: type[Sheet], actor: Actor, settings: Mapping[str, Scalar]) -> Sheet:
    """Build a sheet of this kind from a stored actor and the world's stored settings."""
    sheet = kind.read(actor.values)
    sheet._actor, sheet._settings = actor, settings
    return sheet


def load_item(kind: type[I], stored: StoredItem, holder: Sheet) -> I:
    """Build an item of this kind from its stored form."""
    item = kind.read(stored.values)
    item._stored, item._holder = stored, holder
    return item
