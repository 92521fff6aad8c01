"""The `batch` command: several commands in one entry, which one undo takes back."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.decision import RecordingDice, authorise, run_handler
from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.engine.folding import apply_events
from tabard_protocol.model import HANDLES_MARKERS, Id, Input, Plain
from tabard_protocol.refusals import Refusal
from tabard_protocol.results import BatchRefusal, BatchResults
from tabard_protocol.validation import validate

MAX_COMMANDS = 100

FEATURE = Feature()

# A batch that is refused leaves no trace, and only its last state is shown. With moves, doors or
# actions, a player could use it to try things out, or to scout a room unseen.
_FOR_PLAYERS = frozenset({"hotbar.set", "hotbar.move", "note.create", "actor.import"})
_FOR_PLAYERS_IF_SKIPPING = _FOR_PLAYERS | {"action.take"}


class BatchCommand(Input):
    """One command of a batch."""

    name: Id
    """The command's name."""
    args: Annotated[Plain, HANDLES_MARKERS] = Field(default_factory=dict)
    """The command's arguments."""
    id_from: Annotated[int, Field(ge=0)] | None = None
    """The index of an earlier command, whose result's `id` becomes the argument `id`."""


class BatchRun(Input):
    """The arguments of `batch`."""

    commands: Annotated[list[BatchCommand], Field(min_length=1, max_length=MAX_COMMANDS)]
    """The commands, which are decided in this order."""
    skip_refused: bool = False
    """Whether to leave out the commands that are refused, rather than refuse the whole batch."""


@dataclass(slots=True)
class _ForbiddenDice:
    """Dice that refuse to roll, for a command that a later refusal could cancel: a free reroll."""

    roll_attempted: bool = False

    def roll(self, sides: int) -> int:
        self.roll_attempted = True
        raise Refusal("batch_rolls")


@FEATURE.command("batch", players=True, composite=True)
def run_batch(draft: Draft, args: BatchRun) -> BatchResults:
    """Run several commands as one entry, which one undo takes back.

    A batch holds no undo, redo, rewind or other batch, and a player's holds only a few commands
    (`batch_excludes`). [Batches](../protocol.md#batches) lists them, and says which may roll dice.
    """
    context, rules = draft.context, draft.context.rules
    allowed = _FOR_PLAYERS_IF_SKIPPING if args.skip_refused else _FOR_PLAYERS
    for command in args.commands:
        known = command.name in rules.handlers and not rules.is_heavy(command.name)
        if not known or (context.sender.role != "gm" and command.name not in allowed):
            raise Refusal("batch_excludes", name=command.name)

    results: list[Any] = []
    refusals: dict[int, Refusal] = {}
    for index, command in enumerate(args.commands):
        may_roll = args.skip_refused or index == len(args.commands) - 1
        try:
            outcome = _decide_command(context, command, results, may_roll=may_roll)
        except Refusal as refusal:
            if not args.skip_refused:
                raise
            refusals[index] = refusal
            results.append(None)
            continue
        for event in outcome.events:
            draft.begin_event(event.name)
            draft.add_changes(event.changes)
        draft.messages += outcome.messages
        results.append(outcome.result)
        # With the entry's time, so that only the first command can follow a pause.
        state = replace(apply_events(rules, context.state, outcome.events), time=context.time)
        context = replace(context, state=state)
    if len(refusals) == len(args.commands):
        raise refusals[0]

    refused = [
        BatchRefusal(index=index, code=refusal.code, message=refusal.message, values=refusal.values)
        for index, refusal in refusals.items()
    ]
    return BatchResults(results=results, refused=refused)


def _decide_command(
    context: CommandContext, command: BatchCommand, results: list[Any], *, may_roll: bool
) -> Outcome:
    handler = authorise(context.rules, context.sender, command.name)
    args = validate(handler.args, command.args | _inherited_id(command, results))
    forbidden = _ForbiddenDice()
    dice = RecordingDice(context.dice if may_roll else forbidden)
    outcome = run_handler(replace(context, dice=dice), handler, args, dice.faces)
    # A rule may have caught the refusal and gone on without its roll.
    if forbidden.roll_attempted:
        raise Refusal("batch_rolls")
    return outcome


def _inherited_id(command: BatchCommand, results: list[Any]) -> Plain:
    if command.id_from is None:
        return {}
    result = results[command.id_from] if command.id_from < len(results) else None
    if not isinstance(result, dict) or "id" not in result:
        raise Refusal("argument_invalid", field="id_from")
    return {"id": result["id"]}
