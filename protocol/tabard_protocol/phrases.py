"""What a rule system says, as keys and values that each reader words in their own language."""

from tabard_protocol.model import Model


class Phrase(Model):
    """A template's key and its values, for the reader's client to put into words."""

    key: str
    """A key of the system's `words`."""
    values: "dict[str, str | int | float | Phrase | tuple[str | Phrase, ...] | None]"
    """What fills the template, by name. Nil stands for a number that the reader may not know."""


Text = str | Phrase
"""A plain string is a user's text, shown as it is."""

Scalar = bool | int | float | str | None
"""What one field of a sheet or a form holds."""
