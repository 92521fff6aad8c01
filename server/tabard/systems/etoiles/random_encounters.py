"""Random encounters (rencontres aléatoires), and putting their opponents on the map."""

from typing import Literal, NamedTuple

from tabard.rules import (
    Act,
    Form,
    Line,
    Model,
    Plan,
    Play,
    Refusal,
    Subject,
    TableView,
    action,
    forms,
    numbered,
    prompt,
    say,
    word,
)
from tabard.systems.etoiles.characters import Character
from tabard.systems.etoiles.items import Weapon

_MAX_PLAYERS = 25


class Opponent(NamedTuple):
    """An opponent's sheet and weapon, named by the words under `opponent.<key>`."""

    key: str
    sheet: Character
    weapon: Weapon


THIEF = Opponent("thief", Character(agility=3, education=1, minor=True), Weapon(damage="1d4"))
ANIMAL = Opponent(
    "animal", Character(force=3, perception=3, education=1, minor=True), Weapon(bulk=0)
)
GHOUL = Opponent(
    "ghoul", Character(force=3, education=1, appearance=1, minor=True), Weapon(damage="1d4", bulk=0)
)
DRUNKARD = Opponent(
    "drunkard", Character(agility=1, power=4, level=5, calling="other"), Weapon(damage="1d4")
)
TECHNOMAGE = Opponent(
    "technomage", Character(education=4, power=4, level=8, calling="other"), Weapon(range="ranged")
)


class RandomEncounter(NamedTuple):
    """A row of the table of random encounters."""

    key: str
    opponent: Opponent | None = None
    number: str | None = None
    """The formula for the number of opponents, if there are several."""
    side_quest: bool = False


RANDOM_ENCOUNTERS = {
    1: RandomEncounter("thieves", THIEF, "{players}d4"),
    2: RandomEncounter("drunk_technomage", DRUNKARD),
    3: RandomEncounter("relative", side_quest=True),
    4: RandomEncounter("past", side_quest=True),
    5: RandomEncounter("animals", ANIMAL, "1d4 + 1"),
    6: RandomEncounter("pet"),
    7: RandomEncounter("adventurer", side_quest=True),
    8: RandomEncounter("ghouls", GHOUL, "1d4 + 5"),
    9: RandomEncounter("sly_technomage", TECHNOMAGE),
}


class DrawnEncounter(Model):
    """The die of a random encounter, kept while the GM is asked whether to place it."""

    face: int


@action("meeting", glyph="skull", gm_only=True, at_once=True)
def draw(act: Act) -> Plan:
    die = act.die("roll", f"1d{len(RANDOM_ENCOUNTERS)}")

    def resolve(play: Play) -> None:
        face = die.roll(play)
        row = RANDOM_ENCOUNTERS[face.value]
        name = say(f"meeting.{row.key}")
        quest = say("meeting.side_quest") if row.side_quest else None
        with play.during(mode="blind"):
            play.tell(say("action.meeting"), Line(name, [face]), quest)
            if row.opponent:
                play.ask("opponents", None, name, memo=DrawnEncounter(face=face.value))

    return Plan(resolve)


class PlacementChoice(Form):
    """The form with which the GM puts the opponents on the map, or declines to."""

    placing: Literal["yes", "no"] = forms.choice("no")
    language: Literal["en", "fr"] = forms.language()


@prompt("opponents")
def place_opponents(act: Act, form: PlacementChoice, memo: DrawnEncounter) -> Plan:
    row, scene = RANDOM_ENCOUNTERS[memo.face], act.world.scene()
    if form.placing == "no" or (opponent := row.opponent) is None:
        return Plan()
    if scene is None:
        raise Refusal("scene_not_found")
    die = act.die("number", _formula(act, row.number)) if row.number else None

    def resolve(play: Play) -> None:
        rolled = [die.roll(play)] if die else []
        model = _opponent_actor(play, opponent, form.language == "fr")
        names = numbered(model.name, {token.name for token in play.tokens(scene.id)})
        cells = play.free_cells(scene, (scene.width / 2, scene.height / 2), model.actor_size)
        for _ in range(rolled[0].value if rolled else 1):
            play.put(model, scene.id, next(cells), name=next(names), linked=False, hidden=True)
        play.tell(say(f"meeting.{row.key}"), Line(say("meeting.placed"), rolled))

    return Plan(resolve)


def _formula(act: Act, number: str) -> str:
    if "{players}" not in number:
        return number
    owners = {character.owner for character in act.world.actors(Character) if character.owner}
    players = act.number("players", max(len(owners), 1))
    return number.format(players=min(max(players.value, 1), _MAX_PLAYERS))


def _opponent_actor(play: Play, opponent: Opponent, french: bool) -> Subject:
    """Return the actor left by an earlier encounter, with the GM's changes, or else a new actor."""
    name, weapon = (
        play.system.words[f"opponent.{opponent.key}{part}"][french] for part in ("", ".weapon")
    )
    for known in play.actors(Character):
        if known.actor_name == name and not known.is_copy and not known.sheet.is_pc:
            return play.without_token(known)
    made = play.create(name, opponent.sheet)
    play.give(made, weapon, opponent.weapon)
    return play.fresh(made)


RANDOM_ENCOUNTERS_TABLE = TableView(
    key="meetings",
    origin="house",
    header=(f"1d{len(RANDOM_ENCOUNTERS)}", word("action.meeting"), ""),
    rows=tuple(
        (
            str(face),
            word(f"meeting.{row.key}"),
            word("meeting.side_quest") if row.side_quest else "",
        )
        for face, row in RANDOM_ENCOUNTERS.items()
    ),
)
