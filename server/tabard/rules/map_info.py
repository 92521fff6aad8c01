"""What a rule system may read of tokens and scenes, copied out of their stored records."""

from typing import NamedTuple

from tabard.table.tokens import Token


class TokenInfo(NamedTuple):
    """A token's position and appearance, as they were when it was fetched."""

    id: str
    """The token's id, which `world.token_subject` takes."""
    scene: str
    """The id of its scene."""
    name: str
    """Its true name, which may be hidden from players."""
    x: float
    """The distance of its centre from the scene's left edge, in cells."""
    y: float
    """The distance of its centre from the scene's top edge, in cells."""
    size: float
    """Its width, in cells."""
    facing: float
    """The direction that it faces, in degrees clockwise from the top of the map."""
    actor: str | None
    """The id of its actor, if it has a sheet."""
    owner: str | None
    """The id of the seat that plays it, if a player does."""
    conditions: tuple[str, ...]
    """The keys of the conditions that it has."""
    hidden: bool
    """Whether the GM has hidden it from players."""
    name_hidden: bool
    """Whether only GMs and its own player may read its name."""
    bars_shown: bool
    """Whether everyone who sees it also sees its bars."""


class SceneInfo(NamedTuple):
    """A scene's id and dimensions."""

    id: str
    """The scene's id."""
    width: float
    """Its width, in cells."""
    height: float
    """Its height, in cells."""


def token_info(token: Token) -> TokenInfo:
    return TokenInfo(
        token.id,
        token.scene,
        token.name,
        token.x,
        token.y,
        token.size,
        token.facing,
        token.actor,
        token.owner,
        token.conditions,
        token.hidden,
        token.name_hidden,
        token.bars_shown,
    )
