"""Someone whom the rules deal with: a sheet, and perhaps a token and a place in an encounter."""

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
    """As it was when it was fetched: after changing it, ask the world for a `fresh` one."""

    name: str
    """As the sender of the command knows it, so it is safe in a refusal. Cards take `named`."""
    sheet: Sheet
    team: str
    _actor: Actor
    """A blank actor, whose id is empty, stands in for a token that has no sheet."""
    _token: Token | None = None
    _combatant: Combatant | None = None
    _layout: GridLayout = SQUARE_GRID
    """The grid of its token's scene."""
    _true_name: str | None = None
    """Its token's name, which may be hidden from the sender."""

    def read(self, kind: type[S]) -> S:
        if not isinstance(self.sheet, kind):
            raise Refusal("subject_unfit", name=self.name)
        return self.sheet

    def recall(self, model: type[M]) -> M:
        """What the system remembers of it in its encounter."""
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
        return self._actor.owner or (self._token.owner if self._token else None)

    @property
    def is_out(self) -> bool:
        marked = self._combatant is not None and self._combatant.out
        dead = self._token is not None and "dead" in self._token.conditions
        return marked or dead or self.sheet.is_out

    @property
    def is_hidden(self) -> bool:
        """From the map or from the turn order: no player's default may pick it."""
        return bool(self.listing) or (self._token is not None and self._token.hidden)

    @property
    def named(self) -> Named:
        name, token = self._true_name or self.name, self._token and self._token.id
        return Named(name=name, actor=self._actor.id, token=token)

    @property
    def mention(self) -> Phrase:
        """For a figure's label: its name, or "someone" to a reader who may not name it."""
        return Phrase(key=MENTION_KEY, values=vars(self.named))

    @property
    def secret(self) -> Secret:
        """Of what is on its sheet."""
        return sheet_secret(self._actor.id) if self._actor.id else ()

    @property
    def presence(self) -> Secret:
        """Known to those who see its token."""
        return (f"sight {self.token_id}",)

    @property
    def listing(self) -> Secret:
        """Of its being in the turn order at all."""
        return GM_ONLY if self._combatant and self._combatant.hidden else ()

    def steps_to(self, other: "Subject") -> int:
        """In cells: 1 for tokens that touch, also by a corner unless diagonals cost double."""
        a, b = require_token_record(self), require_token_record(other)
        return self._layout.steps_between((a.x, a.y), (b.x, b.y), (a.size + b.size) / 2)

    def number(self, value: int) -> Number:
        """Known to those who read its sheet."""
        return Number(value=value, secret=self.secret)

    def gauge(self, value: int) -> Number:
        """Known also to those who see its token's bars."""
        own = self._token.id if self._token and self._token.actor == self._actor.id else None
        return Number(value=value, secret=bars_secret(self._actor.id, own))


def actor_record(subject: Subject) -> Actor:
    return subject._actor


def token_record(subject: Subject) -> Token | None:
    return subject._token


def combatant_record(subject: Subject) -> Combatant | None:
    return subject._combatant


def require_token_record(subject: Subject) -> Token:
    if subject._token is None:
        raise Refusal("subject_unplaced", name=subject.name)
    return subject._token
