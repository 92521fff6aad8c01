"""The commands that a rule system declares for bots, such as `polaris.test`."""

from tabard.engine.drafts import Draft
from tabard.engine.features import CommandFunction, Feature
from tabard.referee.system_access import start_play
from tabard.rules.declarations import CustomCommand
from tabard.rules.system import System
from tabard_protocol.model import Input, Plain


def feature(system: System) -> Feature:
    """Build the feature that holds a rule system's own commands."""
    own = Feature()
    for custom in system.commands:
        own.command(custom.name, "dice.rolled", players=True, args=custom.args)(_on_draft(custom))
    return own


def _on_draft(custom: CustomCommand) -> CommandFunction:
    def decide(draft: Draft, args: Input) -> Plain:
        return custom.run(start_play(draft), args)

    decide.__doc__ = custom.run.__doc__
    return decide
