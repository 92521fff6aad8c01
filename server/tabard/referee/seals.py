"""What a player may not change by hand while the rules are deciding about it. A GM always may."""

from tabard.engine.state import State
from tabard.rules.play import Play
from tabard.rules.prompts import Prompt
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter
from tabard.table.tokens import Token
from tabard_protocol.refusals import Refusal


def require_unsealed(play: Play, actor: Actor, *, deleting: bool = False) -> None:
    """Or a shield could be raised between a hit and its damage."""
    if play.draft.context.actor.role == "gm":
        return
    tokens = {token.id for token in play.state.all(Token) if token.actor == actor.id}
    fights = (play.system.fight(one.kind) for one in _encounters(play.state, tokens))
    if _is_asked(play.state, tokens, actor.id) or any(deleting or one.seals for one in fights):
        raise Refusal("sheet_sealed", name=actor.name)


def require_out_of_play(play: Play, token: Token) -> None:
    """Or it could leave, or play dead, until the danger has passed."""
    if play.draft.context.actor.role != "gm" and (
        _is_asked(play.state, {token.id}, token.actor) or _encounters(play.state, {token.id})
    ):
        raise Refusal("token_in_play", name=token.name)


def _is_asked(state: State, tokens: set[str], actor: str | None) -> bool:
    asked = (prompt.subject for prompt in state.all(Prompt) if prompt.subject)
    return any(who.token in tokens or who.actor == actor for who in asked)


def _encounters(state: State, tokens: set[str]) -> list[Encounter]:
    ids = {one.encounter for one in state.all(Combatant) if one.token in tokens}
    return [one for one in state.all(Encounter) if one.id in ids and one.running]
