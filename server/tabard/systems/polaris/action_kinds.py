"""The decorators for each kind of action: who takes it, on what, and in which encounter."""

from functools import partial

from tabard.rules import action
from tabard.systems.polaris.sheets.characters import Character
from tabard.systems.polaris.sheets.creatures import BEINGS, Creature
from tabard.systems.polaris.sheets.devices import Device

aimed_action = partial(action, sheets=BEINGS, target="token", targets=BEINGS)
device_action = partial(action, sheets=(Character,), target="token", targets=(Device,))
combat_action = partial(action, sheets=BEINGS, encounter="combat", outside=True, at_once=True)
creature_action = partial(combat_action, sheets=(Creature,), target="token", targets=BEINGS)
