"""SYSTOTEM, the rules of Project: Pelican, unofficially: totems, pools of d10, and slow healing."""

from tabard.rules import ConditionKind, System
from tabard.systems.systotem import attacks, checks, chindi, injuries, medicine
from tabard.systems.systotem.characters import SHEETS
from tabard.systems.systotem.combat import COMBAT, other_action
from tabard.systems.systotem.demo import ROADSIDE
from tabard.systems.systotem.quickrolls import quick_test
from tabard.systems.systotem.recovery import time_passes
from tabard.systems.systotem.settings import HouseRules
from tabard.systems.systotem.tables import HEALING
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
        checks.free_test,
        checks.skill_test,
        other_action,
        checks.call,
        injuries.hurt,
        chindi.call_chindi,
    ),
    prompts=(checks.attempt, attacks.react, injuries.wound, chindi.face_chindi),
    encounters=(COMBAT,),
    commands=(quick_test,),
    settings=HouseRules,
    conditions=(ConditionKind(key="knocked_out", glyph="star", colour="#ffd95e"),),
    tables=(HEALING,),
    demos=(ROADSIDE,),
    moot=("unhurt", "not_bleeding", "no_medicine"),
    time_passes=time_passes,
)
