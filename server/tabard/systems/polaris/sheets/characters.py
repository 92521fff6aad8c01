"""The character sheet (fiche de personnage)."""

from tabard.rules import group
from tabard.systems.polaris.sheets import base
from tabard.systems.polaris.sheets.gear import Armour, Weapon
from tabard.systems.polaris.sheets.programs import Program
from tabard.systems.polaris.sheets.skills import Skill


class Character(base.Being):
    """The sheet of a player character or an NPC."""

    key = "character"
    for_players = True
    item_kinds = (Skill, Weapon, Armour, Program)
    layout = (
        base.ATTRIBUTES,
        group("wounds", *base.LIMBS, *base.HEALTH, actions=base.HEALTH_ACTIONS, wide=True),
        base.SKILLS,
        base.WEAPONS,
        base.ARMOUR,
        group("programs", items=Program, wide=True),
        base.EFFECTS,
    )
