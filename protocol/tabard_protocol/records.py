"""The collections of a view, and the model of each.

A field that no model lists never leaves the server.
"""

from tabard_protocol import features
from tabard_protocol.chat import WINDOW, InlineRoll, MessageView, RollMode, Voice
from tabard_protocol.encounters import CombatantView, EncounterView, PromptView, SideView
from tabard_protocol.lights import LightView
from tabard_protocol.model import Model
from tabard_protocol.scenes import (
    BarView,
    Diagonals,
    DoorState,
    Grid,
    SceneView,
    StageView,
    TokenView,
    Unit,
    WallKind,
    WallSight,
    WallView,
    WallWay,
)
from tabard_protocol.sheets import (
    ActorView,
    ClockView,
    ItemView,
    MemberView,
    SettingsView,
    Sharing,
    TeamView,
)
from tabard_protocol.timeline import BookmarkView, ChapterView, WithheldView

__all__ = [
    "COLLECTIONS",
    "WINDOW",
    "ActorView",
    "BarView",
    "BookmarkView",
    "ChapterView",
    "ClockView",
    "CombatantView",
    "Diagonals",
    "DoorState",
    "EncounterView",
    "Grid",
    "InlineRoll",
    "ItemView",
    "LightView",
    "MemberView",
    "MessageView",
    "PromptView",
    "RollMode",
    "SceneView",
    "SettingsView",
    "Sharing",
    "SideView",
    "StageView",
    "TeamView",
    "TokenView",
    "Unit",
    "Voice",
    "WallKind",
    "WallSight",
    "WallView",
    "WallWay",
    "WithheldView",
]

COLLECTIONS: dict[str, type[Model]] = features.COLLECTIONS
