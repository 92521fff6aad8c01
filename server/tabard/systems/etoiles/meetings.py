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

_MOST_PLAYERS = 25


class Opponent(NamedTuple):
    """Named by the words `opponent.<key>` and `opponent.<key>.weapon`."""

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


class Meeting(NamedTuple):
    key: str
    opponent: Opponent | None = None
    number: str | None = None
    """A formula, if there are several."""
    side_quest: bool = False


MEETINGS = {
    1: Meeting("thieves", THIEF, "{players}d4"),
    2: Meeting("drunk_technomage", DRUNKARD),
    3: Meeting("relative", side_quest=True),
    4: Meeting("past", side_quest=True),
    5: Meeting("animals", ANIMAL, "1d4 + 1"),
    6: Meeting("pet"),
    7: Meeting("adventurer", side_quest=True),
    8: Meeting("ghouls", GHOUL, "1d4 + 5"),
    9: Meeting("sly_technomage", TECHNOMAGE),
}


class Drawn(Model):
    face: int


@action("meeting", glyph="skull", gm_only=True, at_once=True)
def draw(act: Act) -> Plan:
    die = act.die("roll", f"1d{len(MEETINGS)}")

    def resolve(play: Play) -> None:
        face = die.roll(play)
        meeting = MEETINGS[face.value]
        name = say(f"meeting.{meeting.key}")
        quest = say("meeting.side_quest") if meeting.side_quest else None
        with play.during(mode="blind"):
            play.tell(say("action.meeting"), Line(name, [face]), quest)
            if meeting.opponent:
                play.ask("opponents", None, name, memo=Drawn(face=face.value))

    return Plan(resolve)


class Placing(Form):
    placing: Literal["yes", "no"] = forms.choice("no")
    language: Literal["en", "fr"] = forms.language()


@prompt("opponents")
def place_opponents(act: Act, form: Placing, memo: Drawn) -> Plan:
    meeting, scene = MEETINGS[memo.face], act.world.scene()
    if form.placing == "no" or (opponent := meeting.opponent) is None:
        return Plan()
    if scene is None:
        raise Refusal("scene_not_found")
    die = act.die("number", _formula(act, meeting.number)) if meeting.number else None

    def resolve(play: Play) -> None:
        rolled = [die.roll(play)] if die else []
        model = _sheet(play, opponent, form.language == "fr")
        names = numbered(model.name, {token.name for token in play.tokens(scene.id)})
        cells = play.free_cells(scene, (scene.width / 2, scene.height / 2), model.actor.size)
        for _ in range(rolled[0].value if rolled else 1):
            play.put(model, scene.id, next(cells), name=next(names), linked=False, hidden=True)
        play.tell(say(f"meeting.{meeting.key}"), Line(say("meeting.placed"), rolled))

    return Plan(resolve)


def _formula(act: Act, number: str) -> str:
    if "{players}" not in number:
        return number
    owners = {one.owner for one in act.world.actors(Character) if one.owner}
    players = act.number("players", max(len(owners), 1))
    return number.format(players=min(max(players.value, 1), _MOST_PLAYERS))


def _sheet(play: Play, opponent: Opponent, french: bool) -> Subject:
    """The one left by an earlier encounter, with the GM's changes, or else a new one."""
    name, weapon = (
        play.system.words[f"opponent.{opponent.key}{part}"][french] for part in ("", ".weapon")
    )
    for known in play.actors(Character):
        if known.actor.name == name and not known.actor.token and not known.actor.owner:
            return play.offstage(known.actor)
    made = play.create(name, opponent.sheet)
    play.give(made, weapon, opponent.weapon)
    return play.fresh(made)


MEETINGS_TABLE = TableView(
    key="meetings",
    origin="house",
    header=(f"1d{len(MEETINGS)}", word("action.meeting"), ""),
    rows=tuple(
        (
            str(face),
            word(f"meeting.{one.key}"),
            word("meeting.side_quest") if one.side_quest else "",
        )
        for face, one in MEETINGS.items()
    ),
)
