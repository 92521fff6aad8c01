"""The stored record of a world's settings. Its rule system says which settings exist."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from tabard.engine.state import Record, State
from tabard_protocol.phrases import Scalar
from tabard_protocol.stored_text import TextKind


class StoredSettings(Record):
    """The one record that holds the settings that have been set in a world."""

    collection: ClassVar[str] = "settings"

    values: Annotated[dict[str, Scalar], TextKind.FORM]

    def default_record(self) -> "StoredSettings":
        return EMPTY_SETTINGS


EMPTY_SETTINGS = StoredSettings(id="settings", values={})


def stored_settings(state: State) -> Mapping[str, Scalar]:
    return (state.get(StoredSettings, EMPTY_SETTINGS.id) or EMPTY_SETTINGS).values
