"""Étoiles Lointaines, unofficially: characters, personal combat, the GM's tables, mass battles."""

from tabard.rules import ConditionKind, System
from tabard.systems.etoiles import (
    archetypes,
    attacks,
    battle,
    casino,
    characteristics,
    checks,
    combat,
    criticals,
    experience,
    health,
    load,
    locations,
    meetings,
    tactics,
    weather,
)
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.demo import DEMO
from tabard.systems.etoiles.presets import PRESETS
from tabard.systems.etoiles.settings import HouseRules
from tabard.systems.etoiles.units import Unit
from tabard.systems.etoiles.words import WORDS

SYSTEM = System(
    version=1,
    words=WORDS,
    criticals=("verdict.critical_success", "verdict.critical_failure"),
    sheets=(Character, Unit),
    actions=(
        attacks.attack,
        checks.check,
        checks.use_skill,
        checks.cast,
        checks.oppose,
        tactics.outwit,
        health.heal,
        health.drain,
        experience.keep_excellent,
        *battle.ACTIONS,
        archetypes.build_npc,
        meetings.draw,
        weather.forecast,
        casino.bet,
        experience.end_session,
    ),
    prompts=(
        criticals.pick_mishap,
        criticals.pick_stray,
        criticals.pick_breakage,
        locations.pick_spot,
        health.confirm_death,
        meetings.place_opponents,
        *battle.PROMPTS,
    ),
    encounters=(combat.COMBAT, battle.BATTLE),
    commands=(tactics.quick_tactics, casino.quick_casino, weather.quick_weather),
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
        load.BULK_TABLE,
        load.LOAD_TABLE,
        criticals.CRITICALS_TABLE,
        locations.LOCATIONS_TABLE,
        locations.SIMPLE_LOCATIONS_TABLE,
        health.COLLAPSE_TABLE,
        tactics.CT_TABLE,
        casino.CASINO_TABLE,
        weather.WEATHER_TABLE,
        meetings.MEETINGS_TABLE,
        archetypes.PRECAUTIONS_TABLE,
    ),
    demos=(DEMO,),
    presets=PRESETS,
    package=__name__,
)
