"""The rule-system interface: all that a system imports. It is pure, as a system must be."""

from tabard.rules import forms
from tabard.rules.acts import Act, Die, Plan
from tabard.rules.chances import chance
from tabard.rules.declarations import Fight, Phase, action, command, prompt
from tabard.rules.demos import Demo, Recording, Stagehand, Troupe
from tabard.rules.forms import Form
from tabard.rules.play import Play
from tabard.rules.sayings import Board, Chart, Line, Mark, Saying, Side, say
from tabard.rules.secrets import GM_ONLY, Number, Secret, Total, combine, team_secret, total
from tabard.rules.settings import Settings
from tabard.rules.sheets import Gauge, Item, Sheet, group, word
from tabard.rules.subjects import Subject
from tabard.rules.system import System
from tabard.rules.words import Words
from tabard.rules.world import World, numbered
from tabard.table.encounters import Encounter
from tabard_protocol.model import Input, Model
from tabard_protocol.phrases import Phrase, Scalar
from tabard_protocol.refusals import Refusal
from tabard_protocol.systems import ConditionKind, TableView

__all__ = [
    "GM_ONLY", "Act", "Board", "Chart", "ConditionKind", "Demo", "Die", "Encounter", "Fight",
    "Form", "Gauge", "Input", "Item", "Line", "Mark", "Model", "Number", "Phase", "Phrase", "Plan",
    "Play", "Recording", "Refusal", "Saying", "Scalar", "Secret", "Settings", "Sheet", "Side",
    "Stagehand", "Subject", "System", "TableView", "Total", "Troupe", "Words", "World", "action",
    "chance", "combine", "command", "forms", "group", "numbered", "prompt", "say", "team_secret",
    "total", "word",
]  # fmt: skip
