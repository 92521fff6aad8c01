"""The default system, for any game: free attributes, saved rolls and an initiative formula."""

from collections.abc import Iterator
from typing import ClassVar

from tabard.rules import (
    Act,
    Fight,
    Gauge,
    Item,
    Line,
    Number,
    Phase,
    Plan,
    Play,
    Settings,
    Sheet,
    Subject,
    System,
    Words,
    action,
    forms,
    group,
    say,
    word,
)

_BAR_COLOURS = ("#5fbf77", "#5fb3f5", "#e8b04b", "#b79cff")


class GenericSettings(Settings):
    initiative: str = forms.formula("1d20")


class Attribute(Item):
    key = "attribute"

    value: float = forms.decimal()

    @property
    def worth(self) -> float:
        return self.value


class Resource(Attribute):
    key = "resource"

    value: float = forms.decimal(10)
    max: float = forms.decimal(10, low=0)


class SavedRoll(Item):
    key = "roll"

    formula: str = forms.formula("1d20")


class Character(Sheet):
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
        for resource, colour in zip(self.items(Resource), _BAR_COLOURS, strict=False):
            yield Gauge("value", resource.max, colour, resource, follows=False)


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
    """A group rolls once, with its first member's formula."""
    slots: dict[str, list[Subject]] = {}
    for one in act.subjects:
        slots.setdefault(one.combatant.slot if one.combatant else one.name, []).append(one)
    usual = act.world.settings(GenericSettings).initiative
    dice = {
        slot: act.die(
            f"initiative {slot}",
            (isinstance(first.sheet, Character) and first.sheet.own_initiative) or usual,
            of=first,
            label=word("figure.initiative_of", name=first.name),
            any_value=True,
        )
        for slot, (first, *_) in slots.items()
    }

    def resolve(play: Play) -> None:
        rolled = {slot: die.roll(play).called("initiative") for slot, die in dice.items()}
        order = sorted(slots, key=lambda slot: -_exact(rolled[slot]))
        play.rank([(one, _exact(rolled[slot])) for slot in order for one in slots[slot]])
        lines = (
            Line(say("plain", text=slots[slot]), [rolled[slot]], secret=_listing(slots[slot]))
            for slot in order
        )
        play.tell(say("figure.initiative"), *lines)

    return Plan(resolve)


def _exact(number: Number) -> float:
    """Fractions are how some games break ties."""
    return number.roll.total if number.roll else number.value


def _listing(members: list[Subject]) -> tuple[str, ...]:
    return tuple(part for one in members for part in one.listing)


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
    "figure.initiative": ("Initiative", "Initiative"),
    "figure.initiative_of": ("Initiative of {name}", "Initiative de {name}"),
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
