"""A world's settings: those of every table, which a system's own extend."""

from tabard.rules.forms import Form, integer, switch


class Settings(Form):
    npcs_answer: bool = switch()
    prompt_seconds: int = integer(0, 0, 86_400)
    gm_rolls: bool = switch()
    shared_sight: bool = switch()
