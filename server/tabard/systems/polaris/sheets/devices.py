"""The sheet of an electronic lock (serrure), a message or an explosive charge."""

from collections.abc import Mapping
from typing import Literal

from tabard.rules import Gauge, Phrase, Sheet, forms, group, word

DeviceKind = Literal["lock", "message", "charge"]

_CODED = ("kind", ("lock", "message"))
_CHARGE = ("kind", ("charge",))
_STATES: Mapping[DeviceKind, tuple[str, str]] = {
    "lock": ("open", "locked"),
    "message": ("clear", "encrypted"),
    "charge": ("safe", "armed"),
}


class Device(Sheet):
    """A lock, a message or an explosive charge."""

    key = "device"
    glyph = "lock"
    layout = (
        group(
            "device",
            *("kind", "state", "full_level", "level", "complexity", "armed", "setter_modifier"),
            "identified",
            wide=True,
        ),
    )

    kind: DeviceKind = forms.choice("lock", "device")
    full_level: int = forms.integer(0, 0, 999, when=_CODED)
    level: int = forms.integer(0, 0, 999, when=_CODED, label="field.level_left")
    complexity: int = forms.integer(2, 0, 99, when=_CHARGE)
    armed: bool = forms.switch(when=_CHARGE)
    setter_modifier: int = forms.integer(0, 0, 99, when=_CHARGE)
    identified: bool = forms.switch(gm_only=True)

    @property
    def is_set(self) -> bool:
        """Tell whether the device is locked, encrypted or armed."""
        return self.armed if self.kind == "charge" else self.level > 0

    @property
    def state(self) -> Phrase:
        return word(f"state.{_STATES[self.kind][self.is_set]}")

    def gauges(self) -> list[Gauge]:
        return [] if self.kind == "charge" else [Gauge("level", self.full_level, "#5fb3f5")]
