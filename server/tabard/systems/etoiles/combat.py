"""Personal combat: turns by initiative, which is rolled only between PCs who tie."""

from collections.abc import Callable, Sequence
from itertools import groupby

from tabard.rules import Act, Fight, Form, Line, Number, Phase, Plan, Play, Subject, forms, say
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.figure_labels import label_for

_TIE_DIE = "1d10"


class CombatSetup(Form):
    """The form that says whether a combat begins with a surprise."""

    surprise: bool = forms.switch()


def _initiative(act: Act) -> Plan:
    """Rank the combatants.

    Those who already have an initiative keep it, and their order unless a newcomer ties.
    """
    fresh = {
        fighter.token_id: act.number(
            f"initiative {fighter.token_id}",
            fighter.number(fighter.sheet.initiative if isinstance(fighter.sheet, Character) else 0),
            label=label_for("initiative", fighter),
        )
        for fighter in act.subjects
    }
    fighters = act.world.fighters(act.encounter)
    scores = {who.token_id: who.initiative for who in fighters if who.initiative is not None}
    scores |= {id: number.value for id, number in fresh.items()}
    surprise = CombatSetup.read(act.encounter.values).surprise

    def precedence(fighter: Subject) -> tuple[float, bool]:
        return -scores[fighter.token_id], (fighter.owner is not None) == surprise

    listed = sorted((fighter for fighter in fighters if fighter.token_id in scores), key=precedence)
    equals = [list(tied) for _, tied in groupby(listed, precedence)]
    dice = {
        fighter.token_id: act.die(
            f"tie {fighter.token_id}", _TIE_DIE, label=label_for("tie", fighter)
        )
        for tied in equals
        if len(tied) > 1 and tied[0].owner and scores[tied[0].token_id] >= 1
        if any(fighter.token_id in fresh for fighter in tied)
        for fighter in tied
    }

    def resolve(play: Play) -> None:
        rolls: dict[str, list[Number]] = {id: [] for id in scores}

        def roll(fighter: Subject) -> int:
            made = rolls[fighter.token_id]
            made.append(play.roll(_TIE_DIE) if made else dice[fighter.token_id].roll(play))
            return made[-1].value

        order: list[Subject] = []
        for tied in equals:
            first = tied[0].token_id
            order += _roll_off(tied, scores[first], roll) if first in dice else tied
        play.rank([(fighter, scores[fighter.token_id]) for fighter in order])
        lines = []
        for fighter in order:
            id = fighter.token_id
            figures = [fresh[id].called("initiative")] if id in fresh else []
            figures += [face.called("tie") for face in rolls[id]]
            if figures:
                lines.append(Line(say("plain", text=fighter), figures, secret=fighter.listing))
        play.tell(say("figure.initiative"), *lines)

    return Plan(resolve)


def _roll_off(
    tied: Sequence[Subject], initiative: float, roll: Callable[[Subject], int]
) -> list[Subject]:
    """Order tied combatants by a die.

    Successes go first, the lower die before the higher; failures and equal dice roll again.
    """
    if len(tied) == 1:
        return list(tied)
    places = [min(roll(fighter), initiative + 1) for fighter in tied]
    order = []
    for place in sorted(set(places)):
        level = [fighter for fighter, theirs in zip(tied, places, strict=True) if theirs == place]
        order += _roll_off(level, initiative, roll)
    return order


COMBAT = Fight(
    "combat",
    (Phase("turns", turns=True),),
    sheets=(Character,),
    setup=CombatSetup,
    initiative=_initiative,
)
