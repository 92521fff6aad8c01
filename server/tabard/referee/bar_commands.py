"""The `bar.adjust` command, which changes a token's bar by a typed amount."""

from typing import Annotated

from pydantic import Field

from tabard.engine.drafts import Draft
from tabard.engine.features import Feature
from tabard.referee.edit_locks import require_unlocked
from tabard.referee.sheet_editing import edit_by_hand
from tabard.referee.sheet_views import shown_gauges
from tabard.referee.system_access import start_play
from tabard.rules.subjects import actor_record
from tabard.table.bar_input import apply_typed_amount
from tabard.table.token_commands import find_controlled_token
from tabard_protocol.model import Id, Input
from tabard_protocol.refusals import Refusal

FEATURE = Feature()


class BarAdjust(Input):
    """The arguments of `bar.adjust`."""

    token: Id
    index: Annotated[int, Field(ge=0)]
    """The bar's place in the token's `bars`, from 0."""
    text: str
    """The amount as typed: `-3` and `+3` change the value, and `12` and `=-3` set it."""


@FEATURE.command("bar.adjust", "token.updated", players=True)
def adjust_bar(draft: Draft, args: BarAdjust) -> None:
    """Change a bar of a token that the sender controls by a typed amount, such as `-3` or `12`.

    If the bar comes from a [sheet](../reference/combat.md#sheets), the sheet's field changes.
    """
    play = start_play(draft)
    token = find_controlled_token(draft.context, args.token)
    subject = play.token_subject(token.id)
    from_sheet = shown_gauges(subject.sheet) if subject else []
    if args.index >= len(from_sheet or token.bars):
        raise Refusal("bar_not_found", name=token.name)
    if subject and from_sheet:
        require_unlocked(play, actor_record(subject))
        gauge = from_sheet[args.index]
        edit_by_hand(play, subject, gauge.item, {gauge.field: args.text})
    else:
        bars = list(token.bars)
        bars[args.index] = apply_typed_amount(bars[args.index], args.text)
        draft.update(token, bars=bars)
