"""The rule-system interface: everything that a rule system imports.

It does no I/O, and neither may a system. docs/systems/members.md lists its public members.
"""

from tabard.locales import Words
from tabard.rules import forms
from tabard.rules.acts import Act, Die, Plan
from tabard.rules.bands import Band, band_of
from tabard.rules.chances import chance, outcomes
from tabard.rules.contests import Reserve, Standing, chance_to_beat
from tabard.rules.declarations import (
    Action,
    CustomCommand,
    Fight,
    Phase,
    Step,
    action,
    command,
    prompt,
)
from tabard.rules.demos import Demo, Recording, Stagehand, Translation, Troupe
from tabard.rules.durations import DAY, HOUR, MONTH, WEEK, duration
from tabard.rules.forms import Form
from tabard.rules.initiative import rolled_initiative
from tabard.rules.map_info import SceneInfo, TokenInfo
from tabard.rules.play import Play
from tabard.rules.presets import Part, Preset
from tabard.rules.sayings import Board, Chart, Line, Mark, Meter, Said, Saying, Side, say
from tabard.rules.secrets import (
    GM_ONLY,
    Named,
    Number,
    Secret,
    Total,
    combine,
    figure,
    summed,
    team_secret,
    total,
)
from tabard.rules.settings import Settings
from tabard.rules.sheets import DerivedValue, Gauge, Item, Sheet, group, word
from tabard.rules.subject_refs import SubjectRef
from tabard.rules.subjects import Subject
from tabard.rules.system import System
from tabard.rules.world import World, numbered
from tabard.rules.wounds import Degree, WoundTrack
from tabard.table.encounters import Encounter
from tabard_protocol.model import Input, Model
from tabard_protocol.phrases import Phrase, Scalar
from tabard_protocol.refusals import Refusal
from tabard_protocol.systems import Boxes, ConditionKind, TableView

__all__ = [
    "DAY", "GM_ONLY", "HOUR", "MONTH", "WEEK", "Act", "Action", "Band", "Board", "Boxes", "Chart",
    "ConditionKind", "CustomCommand", "Degree", "Demo", "DerivedValue", "Die", "Encounter", "Fight",
    "Form", "Gauge", "Input", "Item", "Line", "Mark", "Meter", "Model", "Named", "Number", "Part",
    "Phase", "Phrase", "Plan", "Play", "Preset", "Recording", "Refusal", "Reserve", "Said",
    "Saying", "Scalar", "SceneInfo", "Secret", "Settings", "Sheet", "Side", "Stagehand", "Standing",
    "Step", "Subject", "SubjectRef", "System", "TableView", "TokenInfo", "Total", "Translation",
    "Troupe", "Words", "World", "WoundTrack", "action", "band_of", "chance", "chance_to_beat",
    "combine", "command", "duration", "figure", "forms", "group", "numbered", "outcomes", "prompt",
    "rolled_initiative", "say", "summed", "team_secret", "total", "word",
]  # fmt: skip
