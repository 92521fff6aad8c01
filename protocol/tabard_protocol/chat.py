"""The chat's messages."""

from typing import Literal

from tabard_protocol.cards import Card
from tabard_protocol.model import Model
from tabard_protocol.rolls import Roll

WINDOW = 100
"""How many messages a view holds, and a page of older ones."""
RollMode = Literal["public", "gm", "blind", "self"]
Voice = Literal["plain", "ic", "ooc", "emote"]


class InlineRoll(Model):
    source: str
    """The stretch of the message's text that the roll stands for, such as `[[2d6]]`."""
    roll: Roll


class MessageView(Model):
    id: str
    seq: int
    time: int
    """Milliseconds since 1970, UTC."""
    seat: str
    author: str
    speaker: str | None
    voice: Voice
    mode: RollMode | Literal["whisper"]
    to: tuple[str, ...]
    """The names of the seats whispered to."""
    to_gm: bool
    text: str
    roll: Roll | None
    inline: tuple[InlineRoll, ...]
    card: Card | None = None
    retracted: bool = False
    """Its entry has been undone, or abandoned by a rewind."""
    erased: bool = False
    """A GM has removed its contents for good."""
