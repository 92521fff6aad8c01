"""The world as the rules read it. Every list is in a stable order, so that play can be repeated."""

from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from tabard.dice import Formula, prepare
from tabard.engine.seats import Audience
from tabard.engine.state import State
from tabard.geometry.grids import SQUARE_GRID, GridLayout
from tabard.rules.forms import fields
from tabard.rules.prompts import Prompt
from tabard.rules.redactor import Redactor
from tabard.rules.secrets import Secret
from tabard.rules.sheets import F, Sheet
from tabard.rules.subjects import Subject
from tabard.table.actors import Actor
from tabard.table.encounters import Combatant, Encounter
from tabard.table.game_clock import elapsed_minutes
from tabard.table.scenes import Scene, active_scene, scene_of
from tabard.table.settings import stored_settings
from tabard.table.teams import all_teams, permissions_of, team_of
from tabard.table.token_placement import free_places
from tabard.table.tokens import Token
from tabard.table.vision.sight import is_sight_limited, sight
from tabard_protocol.phrases import Phrase, Text
from tabard_protocol.refusals import Refusal

if TYPE_CHECKING:
    from tabard.rules.system import System

_METRES_PER_UNIT = {"m": 1, "ft": 0.3048}


class World:
    def __init__(self, system: "System", state: State, asker: Audience | None = None) -> None:
        """The subjects that it gives have the names by which `asker` knows them."""
        self.system = system
        self._asker = asker
        self._state = state

    @property
    def state(self) -> State:
        return self._state

    @property
    def now(self) -> int:
        """By the game's clock: the minutes since midnight on the first day."""
        return elapsed_minutes(self.state)

    def settings(self, form: type[F]) -> F:
        return form.read(stored_settings(self.state))

    def sheet(self, actor: Actor) -> Sheet:
        return self.system.sheet_kind(actor.kind).of(actor, stored_settings(self.state))

    def piece(self, id: str | None, encounter: Encounter | None = None) -> Subject | None:
        """A token, with its place in `encounter` if it has one."""
        token = self.state.get(Token, id or "")
        if token is None:
            return None
        listed = self.state.all(Combatant) if encounter else ()
        mine = (c for c in listed if c.token == id and encounter and c.encounter == encounter.id)
        return self._token_subject(token, next(mine, None))

    def actor(self, id: str | None) -> Subject | None:
        """With its token, if it has exactly one on the scene where its player is."""
        actor = self.state.get(Actor, id or "")
        if actor is None:
            return None
        scene = scene_of(self.state, actor.owner)
        worn = [
            t for t in self.state.all(Token) if t.actor == id and (actor.token or t.scene == scene)
        ]
        return self._token_subject(worn[0], None) if len(worn) == 1 else self.offstage(actor)

    def aboard(self, carrier: Subject, id: str | None) -> Subject | None:
        """An actor who is seen and placed as another is: a ship's pilot, a unit's leader."""
        actor = self.state.get(Actor, id or "")
        if actor is None:
            return None
        return replace(self.offstage(actor), token=carrier.token, layout=carrier.layout)

    def fresh(self, subject: Subject) -> Subject:
        actor = self.state.get(Actor, subject.actor.id) or subject.actor
        return replace(
            subject,
            actor=actor,
            sheet=self.sheet(actor),
            token=subject.token and self.state.get(Token, subject.token.id),
            combatant=subject.combatant and self.state.get(Combatant, subject.combatant.id),
        )

    def actors(self, kind: type[Sheet]) -> list[Subject]:
        found = (actor for actor in self.state.all(Actor) if actor.kind == kind.key)
        ordered = sorted(found, key=lambda actor: (actor.name, actor.id))
        return [subject for actor in ordered if (subject := self.actor(actor.id))]

    def encounter(self, id: str | None) -> Encounter | None:
        return self.state.get(Encounter, id or "")

    def fighters(self, encounter: Encounter) -> list[Subject]:
        """In turn order, those who are out included."""
        listed = sorted(
            (one for one in self.state.all(Combatant) if one.encounter == encounter.id),
            key=lambda one: (one.initiative is None, -(one.initiative or 0), one.order, one.id),
        )
        tokens = ((self.state.get(Token, one.token), one) for one in listed)
        return [self._token_subject(token, one) for token, one in tokens if token]

    def prompts(self, encounter: Encounter | None = None) -> list[Prompt]:
        found = (p for p in self.state.all(Prompt) if not encounter or p.encounter == encounter.id)
        return sorted(found, key=lambda prompt: (prompt.order, prompt.id))

    def awaits(self, step: str, subject: Subject) -> bool:
        """Whether that question has been put to it, and is still open."""
        asked = (one.subject for one in self.state.all(Prompt) if one.step == step)
        return any(named and named.actor == subject.actor.id for named in asked)

    def scene(self, id: str | None = None) -> Scene | None:
        """The active one, unless another is named."""
        return self.state.get(Scene, id or active_scene(self.state) or "")

    def tokens(self, scene: str) -> list[Token]:
        return sorted((t for t in self.state.all(Token) if t.scene == scene), key=lambda t: t.id)

    def free_cells(
        self,
        scene: Scene,
        near: tuple[float, float],
        size: float,
        origin: tuple[float, float] | None = None,
    ) -> Iterator[tuple[float, float]]:
        """Places for new tokens of this size, nearest first. It never runs out.

        All are on the same side of the walls as `origin`, which is `near` unless given.
        """
        return free_places(self.state, scene, near, size, origin)

    def sees(self, seat: str | None, subject: Subject) -> bool:
        """Whether that player does. With no seat it is the GM, who sees all."""
        if seat is None:
            return True
        in_sight = sight(self.state, Audience("player", seat)).shows(subject.place)
        return in_sight and not subject.is_hidden

    def knows(self, seat: str | None, secret: Secret) -> bool:
        """Whether that player may. A refusal that depends on what they may not would tell them."""
        return seat is None or Redactor(self.state, Audience("player", seat)).knows(secret)

    def in_plain_view(self, subject: Subject) -> bool:
        """Whether all who are on its scene see it, wherever they stand."""
        return not subject.is_hidden and not is_sight_limited(self.state, subject.place.scene)

    def team_of(self, seat: str) -> str:
        return team_of(self.state, seat, None)

    def team_name(self, id: str) -> Text:
        team = all_teams(self.state).get(id)
        return team.title if team else Phrase(key="someone", values={})

    def cells(self, one: Subject, other: Subject) -> float:
        """From centre to centre, as the scene's ruler reads it."""
        layout = _layout(self.scene(one.place.scene))
        return layout.measure((one.place.x, one.place.y), (other.place.x, other.place.y))

    def metres(self, one: Subject, other: Subject) -> float:
        scene = self.scene(one.place.scene)
        scale = scene.distance * _METRES_PER_UNIT[scene.unit] if scene else 1
        # Rounded, so that 4 cells of 1.5 m are never a hair over 6 m.
        return round(self.cells(one, other) * scale, 6)

    def references(self, subject: Subject) -> dict[str, float]:
        """What `@key` reads: numbers by their key or their label, and items by their name."""
        sheet = subject.sheet
        labels = {field.key: field.label for field in fields(type(sheet))}
        found = {bar.label: bar.value for bar in subject.token.bars} if subject.token else {}
        for item in sheet.all_items():
            if item.worth is not None:
                found[_reference_key(item.name)] = item.worth
        for key, value in (vars(sheet) | sheet.derived()).items():
            if isinstance(value, int | float):
                names = self.system.all_words.get(labels.get(key, f"field.{key}"), ())
                found |= dict.fromkeys([*map(_reference_key, names), key], value)
        return found

    def formula(self, text: str, subject: Subject | None = None) -> Formula:
        """Refuses a formula that cannot be rolled."""
        try:
            return prepare(text, self.references(subject) if subject and "@" in text else {})
        except Refusal as refusal:
            if subject is None or refusal.code != "dice_unknown_key":
                raise
            raise Refusal(
                "sheet_key_unknown", name=subject.name, key=refusal.values["name"]
            ) from None

    def offstage(self, actor: Actor) -> Subject:
        """Without any token."""
        team = team_of(self.state, actor.owner, actor.team)
        return Subject(actor.name, actor, self.sheet(actor), team)

    def _token_subject(self, token: Token, combatant: Combatant | None) -> Subject:
        actor = self.state.get(Actor, token.actor or "") or Actor(
            id="", kind="", name=token.name, owner=token.owner, values={}
        )
        layout, subject = _layout(self.scene(token.scene)), self.offstage(actor)
        name = (
            token.name_for(permissions_of(self.state, self._asker)) if self._asker else token.name
        )
        return replace(
            subject,
            name=name,
            true_name=token.name,
            token=token,
            combatant=combatant,
            layout=layout,
        )


def _layout(scene: Scene | None) -> GridLayout:
    return scene.layout if scene else SQUARE_GRID


def numbered(name: str, taken: Container[str], first: int = 1) -> Iterator[str]:
    """Thief 1, Thief 2 and so on, without those that are taken."""
    names = (f"{name[:195]} {number}" for number in count(first))
    return (one for one in names if one not in taken)


def _reference_key(name: str) -> str:
    return "_".join("".join(c if c.isalnum() else " " for c in name).split())
