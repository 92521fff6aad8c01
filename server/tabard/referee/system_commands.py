"""Commands and queries that need the world's rule system, and their binding to one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, get_type_hints

from tabard.engine.commands import CommandContext, Outcome
from tabard.engine.drafts import Draft
from tabard.engine.features import CommandHandler, Feature, QueryHandler
from tabard.engine.legacy_gm_passages import strip_gm_passages, strip_refusal_passages
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.referee.world_access import RefereePlay, RefereeWorld
from tabard.rules.redactor import Redactor
from tabard.rules.system import System
from tabard_protocol.model import Input, Plain
from tabard_protocol.refusals import Refusal

SystemCommandFunction = Callable[[RefereePlay, Any], Plain | None]
SystemQueryFunction = Callable[[RefereeWorld, Redactor, Any], Plain]
R = TypeVar("R", bound=SystemCommandFunction)
Q = TypeVar("Q", bound=SystemQueryFunction)


@dataclass(frozen=True, slots=True)
class SystemCommand:
    name: str
    event: str
    args: type[Input]
    run: SystemCommandFunction
    for_players: bool


@dataclass(frozen=True, slots=True)
class SystemCommands:
    commands: list[SystemCommand] = field(default_factory=list)
    queries: dict[str, SystemQueryFunction] = field(default_factory=dict)

    def command(self, name: str, event: str, *, players: bool = False) -> Callable[[R], R]:
        """Register `run(play, args)`, whose changes belong to `event` until it names another."""

        def register(run: R) -> R:
            self.commands.append(
                SystemCommand(name, event, get_type_hints(run)["args"], run, players)
            )
            return run

        return register

    def query(self, name: str) -> Callable[[Q], Q]:
        def register(answer: Q) -> Q:
            self.queries[name] = answer
            return answer

        return register


def bind_to_system(system: System, all_duties: Iterable[SystemCommands]) -> Feature:
    handlers: dict[str, CommandHandler[Any]] = {}
    questions: dict[str, QueryHandler[Any]] = {}
    for duties in all_duties:
        for duty in duties.commands:
            handlers[duty.name] = CommandHandler(
                duty.args, partial(_run_command, system, duty), duty.for_players
            )
        for name, answer in duties.queries.items():
            questions[name] = QueryHandler(
                get_type_hints(answer)["args"], partial(_run_query, system, answer)
            )
    return Feature(handlers=handlers, queries=questions)


def sender_redactor(play: RefereePlay) -> Redactor:
    return Redactor(play.state, play.draft.context.actor.audience)


def _run_command(
    system: System, duty: SystemCommand, context: CommandContext, args: Input
) -> Outcome:
    play = RefereePlay(system, Draft(context))
    play.happened(duty.event)
    return play.draft.outcome(duty.run(play, args))


def _run_query(
    system: System, answer: SystemQueryFunction, state: State, audience: Audience, args: Input
) -> Plain:
    try:
        found = answer(RefereeWorld(system, state, audience), Redactor(state, audience), args)
    except Refusal as refusal:
        raise strip_refusal_passages(refusal, audience) from None
    return strip_gm_passages(found, audience)
