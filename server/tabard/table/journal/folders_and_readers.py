"""What notes and roll tables have in common: a name, a folder and readers."""

from typing import Annotated

from pydantic import Field, StringConstraints

from tabard.engine.commands import CommandContext
from tabard.engine.seats import Audience
from tabard.engine.state import Record, State
from tabard.table.command_arguments import KEEP, Update
from tabard.table.teams import find_player
from tabard_protocol.model import ONE_LINE, Id, Input, Name, Plain
from tabard_protocol.stored_text import Key, Prose

Caption = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=ONE_LINE)]
Readers = Annotated[list[Id], Field(max_length=500)]


class JournalRecord(Record):
    """The base of notes and roll tables: a record that has a name, a folder and readers."""

    name: Prose
    folder: Prose
    everyone: bool
    seats: tuple[Key, ...]

    def is_readable_by(self, audience: Audience) -> bool:
        return audience.is_gm or self.everyone or audience.seat in self.seats


def audience_context(_: State, audience: Audience) -> Audience:
    """Return the audience itself, which is the visibility context of notes and roll tables."""
    return audience


class JournalCreate(Input):
    """The arguments that `note.create` and `table.create` share."""

    name: Name
    folder: Caption = ""
    """The name of its folder in the journal; empty for none."""
    everyone: bool = False
    """Whether everyone may read it."""
    seats: Readers = Field(default_factory=list)
    """The ids of the players who may read it."""


class JournalUpdate(JournalCreate, Update):
    """The arguments that `note.update` and `table.update` share."""

    name: Name = KEEP


def journal_fields(context: CommandContext, args: JournalCreate) -> Plain:
    """Check and return the fields of `JournalRecord` that the arguments give."""
    fields = args.model_dump(
        include=set(JournalCreate.model_fields), exclude_unset=isinstance(args, Update)
    )
    if "seats" in fields:
        fields["seats"] = sorted({find_player(context, seat).id for seat in args.seats})
    return fields
