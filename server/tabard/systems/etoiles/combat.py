"""Personal combat: turns by initiative, which is rolled only between PCs who tie."""

from collections.abc import Callable, Sequence
from itertools import groupby

from tabard.rules import Act, Fight, Form, Line, Number, Phase, Plan, Play, Subject, forms, say
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.labels import label_for

_TIE_DIE = "1d10"


class Circumstances(Form):
    surprise: bool = forms.switch()


def _initiative(act: Act) -> Plan:
    """Those who already have an initiative keep it, and their order unless a newcomer ties."""
    fresh = {
        one.place.id: act.number(
            f"initiative {one.place.id}",
            one.number(one.sheet.initiative if isinstance(one.sheet, Character) else 0),
            label=label_for("initiative", one),
        )
        for one in act.subjects
    }
    ranked = [
        (one, fresh[one.place.id].value if one.place.id in fresh else one.combatant.initiative)
        for one in act.world.fighters(act.encounter)
        if one.combatant
    ]
    scores = {one.place.id: score for one, score in ranked if score is not None}
    surprise = Circumstances.read(act.encounter.values).surprise

    def precedence(one: Subject) -> tuple[float, bool]:
        return -scores[one.place.id], (one.owner is not None) == surprise

    listed = sorted((one for one, score in ranked if score is not None), key=precedence)
    equals = [list(tied) for _, tied in groupby(listed, precedence)]
    dice = {
        one.place.id: act.die(f"tie {one.place.id}", _TIE_DIE, label=label_for("tie", one))
        for tied in equals
        if len(tied) > 1 and tied[0].owner and scores[tied[0].place.id] >= 1
        if any(one.place.id in fresh for one in tied)
        for one in tied
    }

    def resolve(play: Play) -> None:
        rolls: dict[str, list[Number]] = {id: [] for id in scores}

        def roll(one: Subject) -> int:
            made = rolls[one.place.id]
            made.append(play.roll(_TIE_DIE) if made else dice[one.place.id].roll(play))
            return made[-1].value

        order: list[Subject] = []
        for tied in equals:
            first = tied[0].place.id
            order += _roll_off(tied, scores[first], roll) if first in dice else tied
        play.rank([(one, scores[one.place.id]) for one in order])
        lines = []
        for one in order:
            figures = [fresh[one.place.id].called("initiative")] if one.place.id in fresh else []
            if figures := figures + [face.called("tie") for face in rolls[one.place.id]]:
                lines.append(Line(say("plain", text=one), figures, secret=one.listing))
        play.tell(say("figure.initiative"), *lines)

    return Plan(resolve)


def _roll_off(
    tied: Sequence[Subject], initiative: float, roll: Callable[[Subject], int]
) -> list[Subject]:
    """Successes go first, the lower die before the higher. Failures and equal dice roll again."""
    if len(tied) == 1:
        return list(tied)
    places = [min(roll(one), initiative + 1) for one in tied]
    order = []
    for place in sorted(set(places)):
        level = [one for one, theirs in zip(tied, places, strict=True) if theirs == place]
        order += _roll_off(level, initiative, roll)
    return order


COMBAT = Fight(
    "combat",
    (Phase("turns", turns=True),),
    sheets=(Character,),
    setup=Circumstances,
    initiative=_initiative,
)
