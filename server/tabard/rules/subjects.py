"""The people and things that the rules deal with.

The functions at the end give a subject's stored records to the referee. Rule systems do not import
them.
"""

from dataclasses import dataclass
from typing import TypeVar

from tabard.geometry.grids import SQUARE_GRID, GridLayout
from tabard.rules.map_info import TokenInfo, token_info
from tabard.rules.secrets import (
    GM_ONLY,
    MENTION_KEY,
    Named,
    Number,
    Secret,
    bars_secret,
    sheet_secret,
)
from tabard.rules.sheets import Sheet
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter, M
from tabard.table.tokens import Token
from tabard_protocol.phrases import Phrase
from tabard_protocol.refusals import Refusal

S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True, slots=True)
class Subject:
    """Someone whom the rules deal with: a sheet, and perhaps a token and a part in an encounter.

    It is a snapshot: after changing it, ask the world for a `fresh` one.
    """

    name: str
    """Its name as the command's sender knows it, which is safe in a refusal but not in a card."""
    sheet: Sheet
    """Its sheet, which is blank for a token that has none."""
    team: str
    """The id of its team."""
    _actor: Actor
    """A blank actor, whose id is empty, stands in for a token that has no sheet."""
    _token: Token | None = None
    _combatant: Combatant | None = None
    _layout: GridLayout = SQUARE_GRID
    """The grid of its token's scene."""
    _true_name: str | None = None
    """Its token's name, which may be hidden from the sender."""

    def read(self, kind: type[S]) -> S:
        """Return its sheet as this kind, or refuse the command as `subject_unfit`."""
        if not isinstance(self.sheet, kind):
            raise Refusal("subject_unfit", name=self.name)
        return self.sheet

    def recall(self, model: type[M]) -> M:
        """Return what `play.remember` stored with this fighter, or else the model's defaults."""
        return self._combatant.recall(model) if self._combatant else model()

    @property
    def actor_id(self) -> str:
        """The id of its actor, or an empty string for a token that has no sheet."""
        return self._actor.id

    @property
    def actor_name(self) -> str:
        """The name on its sheet, which may differ from its token's and may be a secret."""
        return self._actor.name

    @property
    def actor_size(self) -> float:
        """The width, in cells, that a new token of its actor gets."""
        return self._actor.size

    @property
    def is_copy(self) -> bool:
        """Whether its sheet is an independent copy, which belongs to one unlinked token."""
        return self._actor.token is not None

    @property
    def is_sheet_public(self) -> bool:
        """Whether its sheet is shared with everyone."""
        return self._actor.sharing == "all"

    @property
    def token(self) -> TokenInfo | None:
        """Its token, or None if it has none."""
        return token_info(self._token) if self._token else None

    @property
    def token_id(self) -> str:
        """The id of its token; reading it refuses the command if it has no token."""
        return require_token_record(self).id

    def require_token(self) -> TokenInfo:
        """Return its token, or refuse the command as `subject_unplaced`."""
        return token_info(require_token_record(self))

    @property
    def is_fighter(self) -> bool:
        """Whether it takes part in the encounter for which it was fetched."""
        return self._combatant is not None

    @property
    def initiative(self) -> float | None:
        """Its initiative in its encounter, or None if it has none."""
        return self._combatant.initiative if self._combatant else None

    @property
    def captain_id(self) -> str | None:
        """The id of the actor that `play.set_captain` has put in charge of it, if any."""
        return self._combatant.captain if self._combatant else None

    def has_turn(self, encounter: Encounter) -> bool:
        """Return whether it is its turn, or its group's, in the encounter."""
        return self._combatant is not None and self._combatant.slot == encounter.current

    @property
    def owner(self) -> str | None:
        """The id of the seat that plays it, or None for an NPC."""
        return self._actor.owner or (self._token.owner if self._token else None)

    def has_condition(self, condition: str) -> bool:
        """Return whether it has a token that has been given this condition."""
        return self._token is not None and condition in self._token.conditions

    @property
    def is_out(self) -> bool:
        """Whether it is out of the fight: marked so, dead, or by its sheet's `is_out`."""
        marked = self._combatant is not None and self._combatant.out
        return marked or self.has_condition("dead") or self.sheet.is_out

    @property
    def is_hidden(self) -> bool:
        """Whether the GM has hidden it from the map or from the turn order.

        No player's default choice may then pick it.
        """
        return bool(self.listing) or (self._token is not None and self._token.hidden)

    @property
    def named(self) -> Named:
        """The reference to it that `say` stores."""
        name, token = self._true_name or self.name, self._token and self._token.id
        return Named(name=name, actor=self._actor.id, token=token)

    @property
    def mention(self) -> Phrase:
        """A phrase for a figure's label: its name, or "someone" to a reader who does not see it."""
        return Phrase(key=MENTION_KEY, values=vars(self.named))

    @property
    def secret(self) -> Secret:
        """The secret of what is on its sheet."""
        return sheet_secret(self._actor.id) if self._actor.id else ()

    @property
    def presence(self) -> Secret:
        """The secret of what is known only to those who see its token."""
        return (f"sight {self.token_id}",)

    @property
    def listing(self) -> Secret:
        """The secret of its being in the turn order at all."""
        return GM_ONLY if self._combatant and self._combatant.hidden else ()

    def steps_to(self, other: "Subject") -> int:
        """Return the number of steps to another subject, which is 1 for tokens that touch.

        Touching by a corner counts, unless diagonals cost double.
        """
        a, b = require_token_record(self), require_token_record(other)
        return self._layout.steps_between((a.x, a.y), (b.x, b.y), (a.size + b.size) / 2)

    def number(self, value: int) -> Number:
        """Make a number that only those who may read its sheet know."""
        return Number(value=value, secret=self.secret)

    def gauge(self, value: int) -> Number:
        """Make a number that those who may read its sheet, or who see its token's bars, know."""
        own = self._token.id if self._token and self._token.actor == self._actor.id else None
        return Number(value=value, secret=bars_secret(self._actor.id, own))


def actor_record(subject: Subject) -> Actor:
    return subject._actor


def combatant_record(fighter: Subject) -> Combatant:
    assert fighter._combatant, "Only a fighter has a place in an encounter"
    return fighter._combatant


def require_token_record(subject: Subject) -> Token:
    if subject._token is None:
        raise Refusal("subject_unplaced", name=subject.name)
    return subject._token
