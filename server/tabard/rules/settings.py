"""A world's settings: those of every table, which a system's own extend."""

from collections.abc import Mapping
from typing import ClassVar

from tabard.engine.state import Record, State
from tabard.rules.forms import Form, integer, switch
from tabard_protocol.phrases import Scalar


class Settings(Form):
    npcs_answer: bool = switch()
    prompt_seconds: int = integer(0, 0, 86_400)
    gm_rolls: bool = switch()


class StoredSettings(Record):
    collection: ClassVar[str] = "settings"

    values: dict[str, Scalar]

    def blank(self) -> "StoredSettings":
        return UNSET


UNSET = StoredSettings(id="settings", values={})


def stored_settings(state: State) -> Mapping[str, Scalar]:
    return (state.get(StoredSettings, UNSET.id) or UNSET).values
