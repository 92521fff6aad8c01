"""Unofficial Polaris rules: margins, contests, wounds, computers and the creatures of the deep."""

from tabard.rules import ConditionKind, System
from tabard.systems.polaris import quickrolls
from tabard.systems.polaris.clock import time_passes
from tabard.systems.polaris.combat import attacks, blows, turns
from tabard.systems.polaris.contests import checks, emotions, extended, reactions, shapes, teamwork
from tabard.systems.polaris.creatures import diseases, holds, sirens, struggles
from tabard.systems.polaris.demo import STATION
from tabard.systems.polaris.devices import ciphers, codes, explosives
from tabard.systems.polaris.intrusion import course, moves
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.computers import Computer
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.sheets.devices import Device
from tabard.systems.polaris.tables import TABLES
from tabard.systems.polaris.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    criticals=("critical.success", "critical.failure"),
    moot=("already_held", "already_armed", "not_armed", "already_encrypted", "message_open"),
    sheets=(*BEINGS, Computer, Device),
    actions=(
        struggles.escape,
        holds.squeeze,
        struggles.engulf,
        holds.swallow,
        attacks.attack,
        holds.seize,
        holds.release,
        sirens.torment,
        sirens.dominate,
        emotions.sway,
        shapes.spot,
        codes.break_lock,
        codes.decrypt,
        ciphers.encrypt,
        ciphers.encrypt_by_hand,
        explosives.arm,
        explosives.defuse,
        struggles.rest,
        shapes.shapeshift,
        shapes.unshift,
        checks.attribute_test,
        checks.skill_test,
        checks.oppose,
        reactions.react,
        teamwork.assist,
        blows.hurt,
    ),
    prompts=(checks.resist, moves.intrude, diseases.fight_disease),
    encounters=(turns.COMBAT, course.INTRUSION, extended.CONTEST),
    commands=(quickrolls.quick_test, quickrolls.quick_crush),
    settings=HouseRules,
    conditions=(
        ConditionKind(key="dying", glyph="heart", colour="#f0706a"),
        ConditionKind(key="held", glyph="paw", colour="#e0b389"),
        ConditionKind(key="swallowed", glyph="skull", colour="#f0706a"),
        ConditionKind(key="engulfed", glyph="drop", colour="#8fe36b"),
        ConditionKind(key="pain", glyph="waves", colour="#ffa14f"),
        ConditionKind(key="dominated", glyph="eye", colour="#b79cff"),
        ConditionKind(key="broken", glyph="cloud", colour="#e8b04b"),
        ConditionKind(key="alarm", glyph="bell", colour="#f0706a"),
        ConditionKind(key="breached", glyph="chip", colour="#6fd08c"),
    ),
    tables=TABLES,
    demos=(STATION,),
    time_passes=time_passes,
)
