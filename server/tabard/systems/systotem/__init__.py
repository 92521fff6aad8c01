"""SYSTOTEM, the rules of Project: Pelican, unofficially: totems, pools of d10, and slow healing."""

from tabard.rules import ConditionKind, System
from tabard.systems.systotem import attacks, chindi, damage, medicine, skill_tests
from tabard.systems.systotem.characters import SHEETS
from tabard.systems.systotem.combat import COMBAT, other_action
from tabard.systems.systotem.demo import ROADSIDE
from tabard.systems.systotem.quick_rolls import quick_test
from tabard.systems.systotem.recovery import time_passes
from tabard.systems.systotem.reference_tables import HEALING
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    sheets=SHEETS,
    actions=(
        attacks.attack,
        medicine.stabilise,
        medicine.start_healing,
        medicine.treat,
        skill_tests.free_test,
        skill_tests.skill_test,
        other_action,
        skill_tests.call,
        damage.hurt,
        chindi.call_chindi,
    ),
    prompts=(skill_tests.attempt, attacks.react, damage.wound, chindi.face_chindi),
    encounters=(COMBAT,),
    commands=(quick_test,),
    settings=HouseRules,
    conditions=(ConditionKind(key="knocked_out", glyph="star", colour="#ffd95e"),),
    tables=(HEALING,),
    demos=(ROADSIDE,),
    moot=("unhurt", "not_bleeding", "no_medicine"),
    time_passes=time_passes,
)
