"""The NPC builder (archétypes PNJ)."""

from typing import Literal, get_args

from tabard.rules import Act, Form, Plan, Play, Refusal, TableView, action, forms, say, word
from tabard.systems.etoiles.characteristics import AVERAGE, CHARACTERISTICS, WEAK
from tabard.systems.etoiles.characters import Calling, Character, Precaution, TacticalCapacity

StartingRank = Literal[1, 2, 3, 4, 5]
_MIN_LEVEL_TO_RAISE = 6


class Archetype(Form):
    """The form that describes the NPC to build."""

    name: str = forms.line()
    level: int = forms.integer(1, 1, 99)
    force: StartingRank = forms.choice(2, "rank")
    resistance: StartingRank = forms.choice(2, "rank")
    agility: StartingRank = forms.choice(2, "rank")
    perception: StartingRank = forms.choice(2, "rank")
    education: StartingRank = forms.choice(2, "rank")
    appearance: StartingRank = forms.choice(2, "rank")
    power: StartingRank = forms.choice(2, "rank")
    raise_weakest: bool = forms.switch(True)
    ct: TacticalCapacity = forms.choice(2)
    calling: Calling = forms.choice("none")
    minor: bool = forms.switch()
    precaution: Precaution = forms.choice("none")


@action("build_npc", glyph="person", gm_only=True)
def build_npc(act: Act, form: Archetype) -> Plan:
    if not (name := form.name.strip()):
        raise Refusal("argument_missing", field="name")
    values = form.model_dump(exclude={"name", "raise_weakest"})
    notes = []
    weakest = next((key for key in CHARACTERISTICS if values[key] == WEAK), None)
    if weakest and form.raise_weakest and form.level >= _MIN_LEVEL_TO_RAISE:
        values[weakest] = AVERAGE
        notes.append(say("npc.raised", characteristic=say(f"field.{weakest}")))
    if form.precaution != "none":
        notes.append(say("npc.precaution", precaution=say(f"precaution.{form.precaution}")))

    def resolve(play: Play) -> None:
        npc = play.create(name, Character(**values))
        built = say("npc.built", level=form.level, pv=npc.read(Character).max_pv)
        play.tell(say("npc.title", who=npc), built, *notes)

    return Plan(resolve)


PRECAUTIONS_TABLE = TableView(
    key="precautions",
    origin="source",
    header=(word("field.precaution"),),
    rows=tuple(
        (word(f"precaution.{precaution}"),)
        for precaution in get_args(Precaution)
        if precaution != "none"
    ),
)
