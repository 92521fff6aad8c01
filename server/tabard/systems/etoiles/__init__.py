"""Étoiles Lointaines, unofficially: characters, personal combat, the GM's tables, mass battles."""

from tabard.rules import ConditionKind, System
from tabard.systems.etoiles import (
    attacks,
    battle,
    casino,
    characteristics,
    combat,
    criticals,
    encumbrance,
    experience,
    healing,
    hit_locations,
    npc_builder,
    random_encounters,
    skill_tests,
    tactical_capacity,
    weather,
)
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.demo import DEMO
from tabard.systems.etoiles.presets import PRESETS
from tabard.systems.etoiles.settings import HouseRules
from tabard.systems.etoiles.units import UnitSheet
from tabard.systems.etoiles.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    criticals=("verdict.critical_success", "verdict.critical_failure"),
    sheets=(Character, UnitSheet),
    actions=(
        attacks.attack,
        skill_tests.characteristic_test,
        skill_tests.skill_test,
        skill_tests.cast,
        skill_tests.oppose,
        tactical_capacity.tactics_contest,
        healing.heal,
        healing.drain,
        experience.keep_excellent,
        *battle.ACTIONS,
        npc_builder.build_npc,
        random_encounters.draw,
        weather.forecast,
        casino.bet,
        experience.end_session,
    ),
    prompts=(
        criticals.pick_mishap,
        criticals.pick_stray,
        criticals.pick_breakage,
        hit_locations.pick_spot,
        healing.confirm_death,
        random_encounters.place_opponents,
        *battle.PROMPTS,
    ),
    encounters=(combat.COMBAT, battle.BATTLE),
    commands=(tactical_capacity.quick_tactics, casino.quick_casino, weather.quick_weather),
    settings=HouseRules,
    conditions=(
        ConditionKind(key="dying", glyph="heart", colour="#e5645a"),
        ConditionKind(key="unconscious", glyph="cloud", colour="#a9b8d8"),
        ConditionKind(key="out", glyph="skull", colour="#a9b8d8"),
        ConditionKind(key="overloaded", glyph="coins", colour="#e8b04b"),
        ConditionKind(key="off_balance", glyph="move", colour="#e8b04b"),
        ConditionKind(key="disrupted", glyph="sparkles", colour="#b79cff"),
        ConditionKind(key="routed", glyph="flag", colour="#e5645a"),
    ),
    tables=(
        characteristics.RANKS_TABLE,
        encumbrance.BULK_TABLE,
        encumbrance.LOAD_TABLE,
        criticals.CRITICALS_TABLE,
        hit_locations.LOCATIONS_TABLE,
        hit_locations.SIMPLE_LOCATIONS_TABLE,
        healing.COLLAPSE_TABLE,
        tactical_capacity.CT_TABLE,
        casino.CASINO_TABLE,
        weather.WEATHER_TABLE,
        random_encounters.RANDOM_ENCOUNTERS_TABLE,
        npc_builder.PRECAUTIONS_TABLE,
    ),
    demos=(DEMO,),
    presets=PRESETS,
    package=__name__,
)
