"""Unofficial rules for Empire Galactique: d6 tests, improvement, destiny and survival."""

from tabard.rules import System
from tabard.systems.empire import improvement, skill_tests, survival
from tabard.systems.empire.characters import Character
from tabard.systems.empire.combat import COMBAT
from tabard.systems.empire.demo import SPACEPORT
from tabard.systems.empire.quick_rolls import quick_test
from tabard.systems.empire.reference_tables import TABLES
from tabard.systems.empire.settings import HouseRules
from tabard.systems.empire.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    sheets=(Character,),
    actions=(
        skill_tests.skill_test,
        skill_tests.unskilled_test,
        skill_tests.characteristic_test,
        improvement.train,
        survival.rest,
        survival.begin_adventure,
        improvement.end_session,
    ),
    prompts=(improvement.improve, survival.survive),
    encounters=(COMBAT,),
    commands=(quick_test,),
    settings=HouseRules,
    tables=TABLES,
    demos=(SPACEPORT,),
)
