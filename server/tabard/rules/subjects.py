"""Someone whom the rules deal with: a sheet, and perhaps a token and a place in an encounter."""

from dataclasses import dataclass
from typing import TypeVar

from tabard.geometry.grids import SQUARE_GRID, GridLayout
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
from tabard.table.encounters import Combatant, M
from tabard.table.tokens import Token
from tabard_protocol.phrases import Phrase
from tabard_protocol.refusals import Refusal

S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True, slots=True)
class Subject:
    """As it was when it was fetched: after changing it, ask the world for a `fresh` one."""

    name: str
    """As the sender of the command knows it, so it is safe in a refusal. Cards take `named`."""
    actor: Actor
    """For a token with no sheet, a blank one whose id is empty."""
    sheet: Sheet
    team: str
    token: Token | None = None
    combatant: Combatant | None = None
    layout: GridLayout = SQUARE_GRID
    """Of its token's scene."""
    true_name: str | None = None
    """Its token's, which may be hidden from the sender."""

    def read(self, kind: type[S]) -> S:
        if not isinstance(self.sheet, kind):
            raise Refusal("subject_unfit", name=self.name)
        return self.sheet

    def recall(self, model: type[M]) -> M:
        """What the system remembers of it in its encounter."""
        return self.combatant.recall(model) if self.combatant else model()

    @property
    def place(self) -> Token:
        if self.token is None:
            raise Refusal("subject_unplaced", name=self.name)
        return self.token

    @property
    def owner(self) -> str | None:
        return self.actor.owner or (self.token.owner if self.token else None)

    @property
    def is_out(self) -> bool:
        marked = self.combatant is not None and self.combatant.out
        dead = self.token is not None and "dead" in self.token.conditions
        return marked or dead or self.sheet.is_out

    @property
    def is_hidden(self) -> bool:
        """From the map or from the turn order: no player's default may pick it."""
        return bool(self.listing) or (self.token is not None and self.token.hidden)

    @property
    def named(self) -> Named:
        name, token = self.true_name or self.name, self.token and self.token.id
        return Named(name=name, actor=self.actor.id, token=token)

    @property
    def mention(self) -> Phrase:
        """For a figure's label: its name, or "someone" to a reader who may not name it."""
        return Phrase(key=MENTION_KEY, values=vars(self.named))

    @property
    def secret(self) -> Secret:
        """Of what is on its sheet."""
        return sheet_secret(self.actor.id) if self.actor.id else ()

    @property
    def presence(self) -> Secret:
        """Known to those who see its token."""
        return (f"sight {self.place.id}",)

    @property
    def listing(self) -> Secret:
        """Of its being in the turn order at all."""
        return GM_ONLY if self.combatant and self.combatant.hidden else ()

    def steps_to(self, other: "Subject") -> int:
        """In cells: 1 for tokens that touch, also by a corner unless diagonals cost double."""
        a, b = self.place, other.place
        return self.layout.steps_between((a.x, a.y), (b.x, b.y), (a.size + b.size) / 2)

    def number(self, value: int) -> Number:
        """Known to those who read its sheet."""
        return Number(value=value, secret=self.secret)

    def gauge(self, value: int) -> Number:
        """Known also to those who see its token's bars."""
        own = self.token.id if self.token and self.token.actor == self.actor.id else None
        return Number(value=value, secret=bars_secret(self.actor.id, own))
