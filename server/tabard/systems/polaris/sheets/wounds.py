"""Wounds (blessures): how bad they are, and where they fall."""

from typing import Literal

from tabard.rules import Band, Degree, WoundTrack

WoundKey = Literal["unhurt", "light", "medium", "serious", "critical", "mortal", "fatal"]
Location = Literal["head", "body", "right_arm", "left_arm", "right_leg", "left_leg", "tail"]

UNHURT = Degree("unhurt", 0, 0)
MORTAL = Degree("mortal", 25, -10)
FATAL = Degree("fatal", 30, -10)
WOUNDS = WoundTrack(
    (
        UNHURT,
        Degree("light", 5, -1),
        Degree("medium", 10, -3),
        Degree("serious", 15, -5),
        Degree("critical", 20, -10),
        MORTAL,
        FATAL,
    )
)

_UPPER_BODY: dict[Band, Location] = {
    Band(1, 2): "head",
    Band(3, 8): "body",
    Band(9, 11): "right_arm",
    Band(12, 14): "left_arm",
}
HUMAN_LOCATIONS: dict[Band, Location] = {
    **_UPPER_BODY,
    Band(15, 17): "right_leg",
    Band(18, 20): "left_leg",
}
SIREN_LOCATIONS: dict[Band, Location] = {**_UPPER_BODY, Band(15, 20): "tail"}
