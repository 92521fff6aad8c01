"""The default system, for any game: free attributes, saved rolls and an initiative formula."""

from collections.abc import Iterator
from itertools import cycle
from typing import ClassVar

from tabard.rules import (
    Act,
    Fight,
    Gauge,
    Item,
    Line,
    Phase,
    Plan,
    Play,
    Settings,
    Sheet,
    System,
    Words,
    action,
    forms,
    group,
    rolled_initiative,
    say,
)

_BAR_COLOURS = ("#5fbf77", "#5fb3f5", "#e8b04b", "#b79cff")


class GenericSettings(Settings):
    """The world's settings: the initiative formula of whoever has none of their own."""

    initiative: str = forms.formula("1d20")


class Attribute(Item):
    """A named number on a sheet, which formulas read as `@name`."""

    key = "attribute"

    value: float = forms.decimal()

    @property
    def worth(self) -> float:
        return self.value


class Resource(Attribute):
    """An attribute with a maximum, which is shown as a bar."""

    key = "resource"

    value: float = forms.decimal(10)
    max: float = forms.decimal(10, low=0)


class SavedRoll(Item):
    """A named dice formula on a sheet."""

    key = "roll"

    formula: str = forms.formula("1d20")


class Character(Sheet):
    """A sheet made only of the attributes, bars and rolls that its owner adds."""

    key = "character"
    for_players = True
    item_kinds: ClassVar = (Attribute, Resource, SavedRoll)
    layout = (
        group("attributes", items=Attribute),
        group("resources", items=Resource),
        group("rolls", "own_initiative", items=SavedRoll, wide=True),
    )

    own_initiative: str = forms.formula()

    def gauges(self) -> Iterator[Gauge]:
        for resource, colour in zip(self.items(Resource), cycle(_BAR_COLOURS), strict=False):
            yield Gauge(
                "value", resource.max, colour, resource, follows=False, capped=resource.max > 0
            )


@action("roll", sheets=(Character,), item=SavedRoll, at_once=True, even_out=True)
def roll(act: Act) -> Plan:
    saved = act.item(SavedRoll)
    die = act.die("roll", saved.formula, of=act.subject, any_value=True)

    def resolve(play: Play) -> None:
        # Like a roll in the chat, it is read in full by whoever reads it at all.
        rolled = die.roll(play).model_copy(update={"secret": ()})
        play.tell(say("rolls", who=act.subject), Line(saved.name, [rolled]))

    return Plan(resolve)


def _initiative(act: Act) -> Plan:
    usual = act.world.settings(GenericSettings).initiative
    return rolled_initiative(
        act, lambda who: (isinstance(who.sheet, Character) and who.sheet.own_initiative) or usual
    )


WORDS: Words = {
    "system.name": ("Any game", "Tout autre jeu"),
    "system.about": (
        "Free attributes, saved rolls and an initiative formula. You apply the rules.",
        "Attributs libres, jets enregistrés et formule d’initiative. À vous les règles.",
    ),
    "sheet.character": ("Character", "Personnage"),
    "group.attributes": ("Attributes", "Attributs"),
    "group.resources": ("Bars", "Jauges"),
    "group.rolls": ("Rolls", "Jets"),
    "item.attribute": ("Attribute", "Attribut"),
    "item.attribute.add": ("Add an attribute", "Ajouter un attribut"),
    "item.resource": ("Bar", "Jauge"),
    "item.resource.add": ("Add a bar", "Ajouter une jauge"),
    "item.roll": ("Saved roll", "Jet enregistré"),
    "item.roll.add": ("Add a roll", "Ajouter un jet"),
    "field.value": ("Value", "Valeur"),
    "field.max": ("Maximum", "Maximum"),
    "field.formula": ("Formula", "Formule"),
    "field.formula.hint": (
        "@name reads an attribute or a bar, as in 1d20 + @strength.",
        "@nom lit un attribut ou une jauge, comme dans 1d20 + @force.",
    ),
    "field.initiative": ("Initiative formula", "Formule d’initiative"),
    "field.initiative.hint": (
        "For all who have none of their own. The highest goes first.",
        "Pour tous ceux qui n’ont pas la leur. Le plus haut commence.",
    ),
    "field.own_initiative": ("Initiative, if not the usual", "Initiative, si elle diffère"),
    "action.roll": ("Roll", "Lancer"),
    "rolls": ("{who} rolls", "{who} lance les dés"),
    "encounter.combat": ("Combat", "Combat"),
    "phase.turns": ("Turns", "Tours"),
}

SYSTEM = System(
    version=1,
    words=WORDS,
    sheets=(Character,),
    actions=(roll,),
    encounters=(Fight("combat", (Phase("turns", turns=True),), initiative=_initiative),),
    settings=GenericSettings,
)
