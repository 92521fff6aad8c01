"""The `tabard roll` command, which rolls a dice formula."""

import re
from typing import Annotated

import typer
from rich.text import Text

from tabard.cli.options import JsonOption
from tabard.cli.output import report
from tabard.dice import ScriptedDice, prepare
from tabard.environment import SecureRandomDice
from tabard_protocol.rolls import Roll


def roll(
    formula: Annotated[list[str], typer.Argument(help="Such as 4d6kh3, or '1d20cs<=(10+5)'.")],
    faces: Annotated[
        str | None, typer.Option(metavar="3,4", help="Use these faces, in rolling order.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Roll dice, as the chat would."""
    for message in formula:
        if re.match("--[a-z]{2}", message):
            raise typer.BadParameter(f"no such option: {message}")
    prepared = prepare(" ".join(formula))
    if faces is None:
        result = prepared.roll(SecureRandomDice())
    else:
        dice = ScriptedDice(_parse_faces(faces))
        result = prepared.roll(dice)
        dice.finish()
    report(as_json, result.plain(), _format_roll(result))


def _parse_faces(faces: str) -> list[int]:
    try:
        return [int(face) for face in faces.replace(",", " ").split()]
    except ValueError:
        raise typer.BadParameter("give whole numbers, as in 3,4", param_hint="--faces") from None


def _format_roll(result: Roll) -> Text:
    text = Text()
    for term in result.terms:
        shown = (f"({die})" if n in term.dropped else f"{die}" for n, die in enumerate(term.values))
        text.append(f"{term.text} [{' '.join(shown)}] " if term.faces else f"{term.text} ")
    return text.append(f"= {result.total}", "bold")
