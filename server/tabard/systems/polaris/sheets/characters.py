"""The character sheet (fiche de personnage)."""

from tabard.rules import group
from tabard.systems.polaris.sheets import beings
from tabard.systems.polaris.sheets.gear import Armour, Weapon
from tabard.systems.polaris.sheets.programs import Program
from tabard.systems.polaris.sheets.skills import Skill


class Character(beings.Being):
    key = "character"
    for_players = True
    item_kinds = (Skill, Weapon, Armour, Program)
    layout = (
        beings.ATTRIBUTES,
        group("wounds", *beings.LIMBS, *beings.HEALTH, actions=beings.HEALTH_ACTIONS, wide=True),
        beings.SKILLS,
        beings.WEAPONS,
        beings.ARMOUR,
        group("programs", items=Program, wide=True),
        beings.EFFECTS,
    )
