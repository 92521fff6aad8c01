"""The reference to a subject that a prompt's memo can store."""

from typing import Self

from tabard.rules.subjects import Subject
from tabard.rules.world import World
from tabard_protocol.model import Model


class SubjectRef(Model):
    """A subject's ids, by which a prompt remembers someone other than whoever is asked."""

    actor: str
    """The id of its actor."""
    token: str | None
    """The id of its token, if it had one."""

    @classmethod
    def of(cls, subject: Subject) -> Self:
        """Make the reference to a subject."""
        return cls(actor=subject.actor_id, token=subject.token and subject.token.id)

    def find(self, world: World) -> Subject | None:
        """Return the subject as it is now, or None if its actor has been deleted.

        If its token has gone, or has another sheet, the subject is found by its actor.
        """
        token = world.token_subject(self.token)
        return token if token and token.actor_id == self.actor else world.actor(self.actor)
