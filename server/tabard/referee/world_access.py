"""`World` and `Play` with access to the stored records, which rule systems do not get."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, cast

from tabard.engine.drafts import Draft
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.rules.play import Play
from tabard.rules.prompts import Prompt
from tabard.rules.redactor import Redactor
from tabard.rules.sayings import Line
from tabard.rules.sheets import Sheet
from tabard.rules.world import World
from tabard.table.active_scene import is_paused
from tabard.table.actors import Actor
from tabard.table.encounters import Encounter
from tabard_protocol.refusals import Refusal


class RefereeWorld(World):
    """A `World` that also gives its state and takes stored records."""

    @property
    def state(self) -> State:
        return self._state

    def sheet(self, actor: Actor) -> Sheet:
        return self._sheet(actor)

    def running_encounters(self) -> list[Encounter]:
        """Return the encounters that have begun and are not over, oldest first."""
        running = (encounter for encounter in self._state.all(Encounter) if encounter.running)
        return sorted(running, key=lambda encounter: encounter.order)

    def prompts(self, encounter: Encounter | None = None) -> list[Prompt]:
        """Return the open prompts, of one encounter or of the whole world, oldest first."""
        return self._prompts(encounter)


class SenderWorld(RefereeWorld):
    """A `RefereeWorld` that knows who sent the command or the query, and what they may see."""

    _asker: Audience

    @property
    def by_gm(self) -> bool:
        """Whether the sender is a GM."""
        return self._asker.is_gm

    @property
    def redactor(self) -> Redactor:
        """The redactor that says what the sender may see of the world as it is now."""
        return Redactor(self._state, self._asker)

    def require_gm_for(self, restricted: object) -> None:
        """Refuse anyone but a GM if `restricted` is truthy."""
        if restricted and not self.by_gm:
            raise Refusal("gm_only")

    def require_unpaused(self) -> None:
        """Refuse anyone but a GM while the game is paused."""
        if not self.by_gm and is_paused(self._state):
            raise Refusal("game_paused")


class RefereePlay(Play, SenderWorld):
    """A `Play` that also gives its draft, for changes that no rule system makes."""

    @property
    def draft(self) -> Draft:
        return self._draft

    @property
    def footnotes(self) -> Sequence[Line]:
        """The next card ends with the first of these lines that its reader may see."""
        return self._footnotes

    @footnotes.setter
    def footnotes(self, lines: Sequence[Line]) -> None:
        self._footnotes = lines

    def during(self, **scope: Any) -> AbstractContextManager[None]:
        """Replace fields of the `CardScope` for the cards that are sent inside the block."""
        return self._scoped(**scope)

    def next_prompt_order(self) -> int:
        return self._next_prompt_order()


def as_plan_resolve(resolve: Callable[[RefereePlay], None]) -> Callable[[Play], None]:
    """Let a function be a `Plan`'s `resolve`, which the referee calls with a `RefereePlay`."""
    return cast("Callable[[Play], None]", resolve)
