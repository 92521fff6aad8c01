"""`World` and `Play` with access to the stored records, which rule systems do not get."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, cast

from tabard.engine.drafts import Draft
from tabard.engine.state import State
from tabard.rules.play import Play
from tabard.rules.prompts import Prompt
from tabard.rules.sayings import Line
from tabard.rules.sheets import Sheet
from tabard.rules.subjects import Subject
from tabard.rules.world import World
from tabard.table.actors import Actor
from tabard.table.encounters import Encounter


class RefereeWorld(World):
    """A `World` that also gives its state and takes stored records."""

    @property
    def state(self) -> State:
        return self._state

    def sheet(self, actor: Actor) -> Sheet:
        return self._sheet(actor)

    def actor_subject(self, actor: Actor) -> Subject:
        """Return the actor as a subject that has no token."""
        return self._actor_subject(actor)

    def prompts(self, encounter: Encounter | None = None) -> list[Prompt]:
        """Return the open prompts, of one encounter or of the whole world, oldest first."""
        return self._prompts(encounter)


class RefereePlay(Play, RefereeWorld):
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
