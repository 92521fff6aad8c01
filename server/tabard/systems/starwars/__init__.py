"""Unofficial Star Wars forum rules: d20 tests, personal combat and space combat."""

from tabard.rules import ConditionKind, System
from tabard.systems.starwars import (
    advancement,
    attacks,
    defences,
    force_powers,
    quick_rolls,
    skill_tests,
)
from tabard.systems.starwars.characters import Character
from tabard.systems.starwars.combat import COMBAT
from tabard.systems.starwars.demo import DOGFIGHT
from tabard.systems.starwars.presets import PRESETS
from tabard.systems.starwars.reference_tables import TABLES
from tabard.systems.starwars.settings import HouseRules
from tabard.systems.starwars.space import declarations, evasion, gunnery, shields, ships
from tabard.systems.starwars.space.encounter import SPACE
from tabard.systems.starwars.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    criticals=("critical.success", "critical.failure"),
    sheets=(Character, ships.Ship),
    actions=(
        attacks.attack,
        attacks.punch,
        force_powers.use_power,
        skill_tests.root_test,
        skill_tests.skill_test,
        skill_tests.contest,
        advancement.create,
        advancement.train,
        advancement.reward,
        ships.repair,
    ),
    prompts=(
        skill_tests.oppose,
        defences.defend,
        shields.place_shields,
        declarations.declare,
        declarations.steer,
        declarations.take_aim,
        declarations.rate,
        gunnery.fire,
        evasion.evade,
    ),
    encounters=(COMBAT, SPACE),
    commands=(quick_rolls.quick_test, quick_rolls.quick_hit),
    settings=HouseRules,
    conditions=(
        ConditionKind(key="coma", glyph="heart", colour="#b79cff"),
        ConditionKind(key="disabled", glyph="cloud", colour="#e8b04b"),
        ConditionKind(key="destroyed", glyph="skull", colour="#f0706a"),
    ),
    tables=TABLES,
    demos=(DOGFIGHT,),
    presets=PRESETS,
    package=__name__,
)
