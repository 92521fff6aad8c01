"""Unofficial rules for Empire Galactique: d6 tests, improvement, destiny and survival."""

from tabard.rules import System
from tabard.systems.empire import checks, improvement, survival
from tabard.systems.empire.characters import Character
from tabard.systems.empire.demo import SPACEPORT
from tabard.systems.empire.quickrolls import quick_test
from tabard.systems.empire.settings import HouseRules
from tabard.systems.empire.tables import TABLES
from tabard.systems.empire.turns import TURNS
from tabard.systems.empire.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    sheets=(Character,),
    actions=(
        checks.skill_test,
        checks.unskilled_test,
        checks.characteristic_test,
        improvement.train,
        survival.rest,
        survival.begin_adventure,
        improvement.end_session,
    ),
    prompts=(improvement.improve, survival.survive),
    encounters=(TURNS,),
    commands=(quick_test,),
    settings=HouseRules,
    tables=TABLES,
    demos=(SPACEPORT,),
)
