"""Kinds of actor and of item. A derived value is a property named in the sheet's layout."""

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


def word(key: str, /, **values: str | int | float | Phrase) -> Phrase:
    """One of the system's words, where nothing is secret: on a sheet, or in a table."""
    return Phrase(key=key, values=dict(values))


def derived_values(form: "Sheet | Item", keys: Iterable[str]) -> dict[str, DerivedValue]:
    """Its derived values. One that fails is a question mark, and costs no other."""
    return {
        key: call_with_fallback(
            f"The value {form.key}.{key}", partial(getattr, form, key), lambda: "?"
        )
        for key in keys
    }


class Item(Form):
    """A named line of a sheet. Its words are `item.<key>`, and `item.<key>.add` for the button."""

    key: ClassVar[str]
    derived: ClassVar[tuple[str, ...]] = ()
    """Properties shown beside it. They may read `self.holder`."""
    presets: ClassVar[Mapping[str, Mapping[str, Scalar]]] = {}
    """Ready-made ones, each named by the word `preset.<its key>`."""
    gm_only: ClassVar[bool] = False
    """Whether only the GM adds, edits and removes them: wounds, curses."""

    _stored: StoredItem = PrivateAttr()
    _holder: "Sheet" = PrivateAttr()

    @property
    def id(self) -> str:
        return self._stored.id

    @property
    def name(self) -> str:
        return self._stored.name

    @property
    def holder(self) -> "Sheet":
        return self._holder

    @property
    def worth(self) -> float | None:
        """What `@its_name` gives in a roll, if anything."""
        return None


I = TypeVar("I", bound=Item)  # noqa: E741


@dataclass(frozen=True, slots=True)
class Gauge:
    """A field shown as a bar on the actor's tokens. A typed `-3` is a loss, and `+3` a gain."""

    field: str
    max: float
    colour: str = "#5fbf77"
    item: Item | None = None
    """If the field is this item's, whose name is then the bar's."""
    arcs: tuple[tuple[float, float], ...] = ()
    """To draw it around the token: each arc's middle, from the facing, and its spread."""
    follows: bool = True
    """Whether the field rises and falls with `max`. If not, it only stays within a lower one."""
    capped: bool = True
    """Whether a typed gain stops at `max`. If not, the bar grows to hold it."""
    counts_harm: bool = False
    """Whether it counts up from 0, as damage does. A loss then raises it, even past `max`."""
    pool: str | None = None
    """Gauges that name the same pool are parts of one `max`, which their sum never passes."""

    @property
    def holder(self) -> str | None:
        return self.item.id if self.item else None


def group(
    key: str,
    *values: str,
    items: type[Item] | None = None,
    actions: Iterable[str] = (),
    wide: bool = False,
    npcs_only: bool = False,
) -> Group:
    """A box titled by the word `group.<key>`, with fields, derived values, items and buttons."""
    kind = items.key if items else None
    return Group(
        key=key, values=values, items=kind, actions=tuple(actions), wide=wide, npcs_only=npcs_only
    )


class Sheet(Form):
    """A kind of actor, named by the word `sheet.<key>`."""

    key: ClassVar[str] = ""
    glyph: ClassVar[Glyph] = "person"
    layout: ClassVar[tuple[Group, ...]] = ()
    item_kinds: ClassVar[tuple[type[Item], ...]] = ()
    for_players: ClassVar[bool] = False
    """Whether players may create their own."""
    turns: ClassVar[bool] = False
    """Whether its token's picture turns with its facing."""
    deploys: ClassVar[bool] = False
    """Whether the GM puts them on the map by pointing at it, in ranks: troops, ships."""

    _actor: Actor = PrivateAttr()
    _settings: Mapping[str, Scalar] = PrivateAttr()

    @classmethod
    def starting(cls, settings: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
        """What a new one has in place of its fields' defaults, given the world's settings."""
        return {}

    @property
    def is_pc(self) -> bool:
        return self._actor.owner is not None

    def settings(self, form: type[F]) -> F:
        return form.read(self._settings)

    def items(self, kind: type[I]) -> list[I]:
        return [load_item(kind, item, self) for item in self._actor.items if item.kind == kind.key]

    def item(self, kind: type[I], id: str | None) -> I | None:
        return next((item for item in self.items(kind) if item.id == id), None)

    def all_items(self) -> list[Item]:
        kinds = {kind.key: kind for kind in self.item_kinds}
        known = (item for item in self._actor.items if item.kind in kinds)
        return [load_item(kinds[item.kind], item, self) for item in known]

    def derived(self) -> dict[str, DerivedValue]:
        shown = (key for box in self.layout for key in box.values)
        return derived_values(self, (key for key in shown if key not in type(self).model_fields))

    def gauges(self) -> Iterable[Gauge]:
        """The first four are shown."""
        return ()

    def statuses(self) -> Iterable[str]:
        """The conditions that follow from the sheet. Its tokens wear them.

        One that has the key of a switch of the sheet can also be set from a token's menu.
        """
        return ()

    @property
    def is_out(self) -> bool:
        """Whether it can neither act nor be attacked."""
        return False

    @property
    def is_stuck(self) -> bool:
        """Whether its player may not move its tokens."""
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
