"""The `template.offers` query: the actions that may be taken against what a template covers."""

from typing import Annotated

from pydantic import Field

from tabard.engine.features import Feature
from tabard.engine.queries import QueryContext
from tabard.referee.action_commands import Situation, list_offers
from tabard.referee.system_access import system_of
from tabard.table.drawing import templates
from tabard.table.drawing.templates import TemplatePlacement
from tabard_protocol.cards import Offer
from tabard_protocol.messages import MAX_TOKENS
from tabard_protocol.model import Id
from tabard_protocol.refusals import Refusal
from tabard_protocol.templates import AreaOffer, TemplateOffers

MAX_TARGETS = 40

FEATURE = Feature()


class TemplateSituation(TemplatePlacement):
    """The arguments of `template.offers`: a template's shape, and who acts."""

    tokens: Annotated[list[Id], Field(min_length=1, max_length=MAX_TOKENS)]
    """The tokens that act."""


@FEATURE.query("template.offers", slow=True)
def list_area_offers(context: QueryContext, args: TemplateSituation) -> TemplateOffers:
    """List the actions that some tokens may take against those that a template covers."""
    # Only the tokens that the asker sees count, or the limit would give the others away.
    covered = templates.preview(context, args).tokens
    if len(covered) > MAX_TARGETS:
        raise Refusal("template_too_many_targets", limit=MAX_TARGETS)

    # Items are told apart by name, or two weapons of one name would each strike every target.
    by_action: dict[tuple[str, str | None], list[tuple[str, Offer]]] = {}
    for target in sorted(covered):
        for offer in list_offers(context, Situation(tokens=args.tokens, target=target)).offers:
            by_action.setdefault((offer.action, offer.item_name), []).append((target, offer))

    action_order = [action.key for action in system_of(context.rules).actions]
    offers = sorted(
        map(_merge, by_action.values()), key=lambda offer: action_order.index(offer.action)
    )
    return TemplateOffers(offers=offers)


def _merge(offers: list[tuple[str, Offer]]) -> AreaOffer:
    """Merge the offers of one action, each with its target, and keep one for each target."""
    targets = {target: offer for target, offer in offers if not offer.objection}
    _, last = offers[-1]
    return AreaOffer(
        action=last.action,
        item_name=last.item_name,
        targets=targets,
        objection=None if targets else last.objection,
    )
