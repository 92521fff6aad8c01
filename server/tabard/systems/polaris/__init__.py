"""Unofficial Polaris rules: margins, contests, wounds, computers and the creatures of the deep."""

from tabard.rules import ConditionKind, System
from tabard.systems.polaris import quick_rolls
from tabard.systems.polaris.combat import attacks, damage
from tabard.systems.polaris.combat.encounter import COMBAT
from tabard.systems.polaris.contests import (
    emotions,
    extended_opposition,
    reaction_duel,
    shapeshifting,
    skill_tests,
    teamwork,
)
from tabard.systems.polaris.creatures import breaking_free, diseases, seizing, sirens
from tabard.systems.polaris.demo import STATION
from tabard.systems.polaris.devices import code_breaking, encryption, explosives
from tabard.systems.polaris.intrusion import hacker_turn
from tabard.systems.polaris.intrusion.encounter import INTRUSION
from tabard.systems.polaris.reference_tables import TABLES
from tabard.systems.polaris.settings import HouseRules
from tabard.systems.polaris.sheets.computers import Computer
from tabard.systems.polaris.sheets.creatures import BEINGS
from tabard.systems.polaris.sheets.devices import Device
from tabard.systems.polaris.time_passing import time_passes
from tabard.systems.polaris.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    criticals=("critical.success", "critical.failure"),
    moot=("already_held", "already_armed", "not_armed", "already_encrypted", "message_open"),
    sheets=(*BEINGS, Computer, Device),
    actions=(
        breaking_free.escape,
        seizing.squeeze,
        breaking_free.engulf,
        seizing.swallow,
        attacks.attack,
        seizing.seize,
        seizing.release,
        sirens.torment,
        sirens.dominate,
        emotions.sway,
        shapeshifting.spot,
        code_breaking.break_lock,
        code_breaking.decrypt,
        encryption.encrypt,
        encryption.encrypt_by_hand,
        explosives.arm,
        explosives.defuse,
        breaking_free.rest,
        shapeshifting.shapeshift,
        shapeshifting.unshift,
        skill_tests.attribute_test,
        skill_tests.skill_test,
        skill_tests.oppose,
        reaction_duel.react,
        teamwork.assist,
        damage.hurt,
    ),
    prompts=(skill_tests.resist, hacker_turn.intrude, diseases.fight_disease),
    encounters=(COMBAT, INTRUSION, extended_opposition.CONTEST),
    commands=(quick_rolls.quick_test, quick_rolls.quick_crush),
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
