"""The interface through which a rule system changes the world."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tabard.dice import Formula
from tabard.engine.drafts import Draft
from tabard.engine.state import State
from tabard.geometry.segments import Segment
from tabard.rules import gauges
from tabard.rules.card_messages import CardScope, card_message
from tabard.rules.forms import Form
from tabard.rules.prompts import Prompt
from tabard.rules.redactor import UnredactedCard
from tabard.rules.sayings import Chart, Line, Mark, Saying
from tabard.rules.secrets import Number, Secret
from tabard.rules.settings import Settings
from tabard.rules.sheets import Item, Sheet
from tabard.rules.subjects import Subject, require_token_record
from tabard.rules.world import World
from tabard.table.active_scene import play_time
from tabard.table.actors import Actor, StoredItem
from tabard.table.encounters import Encounter
from tabard.table.game_clock import INITIAL_CLOCK
from tabard.table.scenes import Scene
from tabard.table.settings import stored_settings
from tabard.table.tokens import TimerStart, Token
from tabard.table.wall_geometry import wall_geometry
from tabard_protocol.model import Model
from tabard_protocol.phrases import Scalar, Text
from tabard_protocol.records import RollMode
from tabard_protocol.systems import Option

if TYPE_CHECKING:
    from tabard.rules.system import System


class Play(World):
    """A `World` that can be changed, which a plan's `resolve` and an encounter's functions get.

    Nothing here refuses, because every refusal must come before the dice are rolled.
    """

    def __init__(self, system: "System", draft: Draft) -> None:
        super().__init__(system, draft.state, draft.context.sender.audience)
        self._draft = draft
        self._scope = CardScope(draft.context.sender.id)
        self._footnotes: Sequence[Line] = ()
        """The next card ends with the first of these that its reader may see."""

    def during(self, *, mode: RollMode) -> AbstractContextManager[None]:
        """Send the cards of a `with` block in this roll mode, such as `"blind"` or `"gm"`."""
        return self._scoped(mode=mode)

    @contextmanager
    def _scoped(self, **scope: Any) -> Iterator[None]:
        former, self._scope = self._scope, replace(self._scope, **scope)
        try:
            yield
        finally:
            self._scope = former

    @property
    def _state(self) -> State:
        return self._draft.state

    def happened(self, event: str) -> None:
        """Name the event of the next changes, in the past tense: `battle.round_resolved`."""
        self._draft.begin_event(event)

    def roll(self, formula: str, key: str = "roll", secret: Secret = ()) -> Number:
        """Roll a formula that no GM can override, and round its total down.

        `act.die` makes a roll that they can override. The label is the word `figure.<key>`.
        """
        return self._roll(self._formula(formula), key, secret)

    def _roll(self, formula: Formula, key: str = "roll", secret: Secret = ()) -> Number:
        roll = formula.roll(self._draft.context.dice)
        return Number(value=int(roll.total // 1), secret=secret, roll=roll).called(key)

    def tell(
        self,
        title: Saying,
        *lines: Line | Saying | None,
        chart: Chart | None = None,
        marks: Iterable[Mark] = (),
    ) -> None:
        """Send a card to the chat.

        If its title names people, it goes only to those who see one of them.
        """
        told = [line if isinstance(line, Line) else Line(line) for line in lines if line]
        card = UnredactedCard(title, told, chart, tuple(marks), self._footnotes)
        self._footnotes = ()
        if sent := card_message(self._draft.context, self._state, card, self._scope):
            self._draft.messages.append(sent)

    def ask(
        self,
        step: str,
        subject: Subject | None,
        text: Saying | None = None,
        *,
        memo: Model | None = None,
        default: Form | None = None,
        choices: Mapping[str, Mapping[str, Text] | Mapping[int, Text]] | None = None,
        bounds: Mapping[str, tuple[int, int]] | None = None,
        encounter: Encounter | None = None,
        together: str | None = None,
    ) -> None:
        """Put a question to whoever plays `subject`, or to the GM if that is None.

        `step` is the key of the `prompt` that takes the answer, and `encounter` waits for it.
        `default` is what an NPC, or a player out of time, answers. `choices` and `bounds` narrow
        the step's fields; a token's label in `choices` is ignored. Questions that share `together`
        keep their answers secret until the last is in.
        """
        context, seconds = self._draft.context, self.settings(Settings).prompt_seconds
        timed = seconds and subject and subject.owner
        prompt = Prompt(
            id=context.new_id(),
            order=self._next_prompt_order(),
            step=self.system.step(step).key,
            subject=subject and subject.named,
            encounter=encounter and encounter.id,
            text=text,
            memo=memo.plain() if memo else {},
            default=default.plain() if default else {},
            choices={
                key: tuple(Option(value=value, label=label) for value, label in options.items())
                for key, options in (choices or {}).items()
            },
            bounds=dict(bounds or {}),
            deadline=play_time(context.state, context.time) + 1000 * seconds if timed else None,
            together=together,
            # A player who is asked something is told how it ends, however it began.
            mode="public" if subject and subject.owner else self._scope.mode,
            sender=self._scope.sender,
        )
        self._draft.create(prompt)

    def _next_prompt_order(self) -> int:
        return max((prompt.order for prompt in self._state.all(Prompt)), default=0) + 1

    def edit(self, subject: Subject, item: Item | None = None, /, **values: Scalar) -> Subject:
        """Set fields of a subject's sheet or of one of its items, and return the fresh subject."""
        before, edited = self.fresh(subject), item.id if item else None
        self._store(before._actor, edited, values)
        after = self.fresh(subject)
        given = {(edited, field) for field in values}
        bars, shortfalls = gauges.adjust_after_edit(
            before.sheet, after.sheet, given, after._actor.shortfalls
        )
        if after.actor_id and shortfalls != after._actor.shortfalls:
            self._draft.update(after._actor, shortfalls=shortfalls)
        return self._set_gauges(after, bars)

    def give(self, subject: Subject, name: str, item: Item) -> str:
        """Add an item to a subject's sheet, and return the item's id."""
        id, actor = self._draft.context.new_id(), self.fresh(subject)._actor
        stored = StoredItem(id=id, kind=item.key, name=name, values=item.plain())
        self._draft.update(actor, items=(*actor.items, stored))
        return id

    def discard(self, subject: Subject, item: Item) -> Subject:
        """Remove an item from a subject's sheet, and return the fresh subject."""
        actor = self.fresh(subject)._actor
        kept = tuple(stored for stored in actor.items if stored.id != item.id)
        self._draft.update(actor, items=kept)
        return self.fresh(subject)

    def pass_time(self, minutes: int) -> None:
        """Move the game's clock on, and call the system's `time_passes`."""
        self._draft.upsert(INITIAL_CLOCK, minutes=self.now + minutes)
        if self.system.time_passes:
            self.system.time_passes(self, minutes)

    def create(self, name: str, sheet: Sheet, **traits: object) -> Subject:
        """Create an actor, whose gauges are full unless `sheet` was given their values.

        `traits` may set its `owner`, `team`, `size`, `colour` and `picture`.
        """
        given = sheet.model_dump(include=sheet.model_fields_set)
        values = {**sheet.plain(), **sheet.starting(stored_settings(self._state)), **given}
        basics = {"id": self._draft.context.new_id(), "kind": sheet.key, "name": name}
        actor = self._draft.create(Actor.model_validate(basics | traits | {"values": values}))
        subject = self._actor_subject(actor)
        chosen = {(None, field) for field in sheet.model_fields_set}
        return self._set_gauges(subject, gauges.initial_values(subject.sheet, chosen))

    def put(
        self,
        subject: Subject,
        scene: str,
        at: tuple[float, float],
        *,
        name: str | None = None,
        linked: bool = True,
        hidden: bool = False,
        name_hidden: bool = False,
        facing: float = 0,
    ) -> str:
        """Create a token for a subject's actor, and return the token's id.

        A token that is not linked gets its own copy of the sheet when the command ends.
        """
        actor = subject._actor
        token = Token(
            id=self._draft.context.new_id(),
            scene=scene,
            name=name or actor.name,
            x=at[0],
            y=at[1],
            size=actor.size,
            facing=facing,
            picture=actor.picture,
            colour=actor.colour,
            owner=actor.owner,
            hidden=hidden,
            name_hidden=name_hidden,
            bars=(),
            bars_shown=False,
            conditions=(),
            actor=actor.id,
            linked=linked,
        )
        return self._draft.create(token).id

    def move(self, subject: Subject, x: float, y: float, facing: float | None = None) -> Subject:
        """Move a subject's token, ignoring walls, and return the fresh subject."""
        turned = {} if facing is None else {"facing": facing % 360}
        self._draft.update(require_token_record(subject), x=x, y=y, **turned)
        return self.fresh(subject)

    def reachable(self, subject: Subject, x: float, y: float) -> tuple[float, float]:
        """Return that point, or the point just before the first wall on the way there."""
        token = require_token_record(subject)
        scene = self._state.get(Scene, token.scene)
        if scene is None:
            return x, y
        path = Segment(token.x, token.y, x, y)
        return wall_geometry(self._state, scene).movement_barriers.stopping_point(path)

    def show_bars(self, subject: Subject) -> None:
        """Show the bars of a subject's token to everyone who sees it."""
        self._draft.update(require_token_record(subject), bars_shown=True)

    def add_condition(self, subject: Subject, condition: str, rounds: int | None = None) -> None:
        """Give a subject's token a condition.

        With `rounds`, the condition lasts for this round and that many more.
        """
        if token := self.fresh(subject)._token:
            timers, starts = _without_timer(token, condition)
            timers |= {} if rounds is None else {condition: rounds}
            names = tuple(dict.fromkeys((*token.conditions, condition)))
            self._draft.update(token, conditions=names, timers=timers, timer_starts=starts)

    def remove_condition(self, subject: Subject, condition: str) -> None:
        """Take a condition off a subject's token."""
        if token := self.fresh(subject)._token:
            timers, starts = _without_timer(token, condition)
            names = tuple(name for name in token.conditions if name != condition)
            self._draft.update(token, conditions=names, timers=timers, timer_starts=starts)

    def remember(self, about: Encounter | Subject, memory: Model) -> None:
        """Store a model with an encounter or one of its fighters, for their `recall` to return."""
        if record := about._combatant if isinstance(about, Subject) else about:
            self._draft.update(record, memory=memory.plain())

    def rank(self, fighters: Sequence[tuple[Subject, float]]) -> None:
        """Give fighters their initiatives; those with equal ones go in the order listed."""
        orders = sorted(fighter._combatant.order for fighter, _ in fighters if fighter._combatant)
        for (fighter, initiative), order in zip(fighters, orders, strict=True):
            if fighter._combatant:
                self._draft.update(fighter._combatant, initiative=initiative, order=order)

    def set_captain(self, fighter: Subject, captain: Subject | None) -> Subject:
        """Let whoever plays `captain` also act for this fighter, and return the updated fighter."""
        if fighter._combatant:
            combatant = self._draft.update(fighter._combatant, captain=captain and captain.actor_id)
            return replace(fighter, _combatant=combatant)
        return fighter

    def proceed(self, encounter: Encounter) -> None:
        """Let the present phase end without its button, when it has nothing to do."""
        self._draft.update(encounter, waiting=False)

    def withdraw(self, encounter: Encounter) -> None:
        """Cancel an encounter's open prompts, unanswered."""
        for prompt in self._prompts(encounter):
            self._draft.delete(prompt)

    def finish(self, encounter: Encounter, outcome: Saying) -> None:
        """End an encounter with this outcome, and cancel its open prompts."""
        self.happened("encounter.ended")
        self.withdraw(encounter)
        self._draft.update(
            encounter, ended=True, current=None, still=False, outcome=outcome.plain()
        )

    def _set_gauges(self, subject: Subject, values: Mapping[gauges.GaugeKey, float]) -> Subject:
        for (item, field), value in values.items():
            self._store(self.fresh(subject)._actor, item, {field: value})
        return self.fresh(subject)

    def _store(self, actor: Actor, item: str | None, values: Mapping[str, Scalar]) -> None:
        if not actor.id:
            return
        if item is None:
            self._draft.update(actor, values={**actor.values, **values})
            return
        items = tuple(
            stored.model_copy(update={"values": {**stored.values, **values}})
            if stored.id == item
            else stored
            for stored in actor.items
        )
        self._draft.update(actor, items=items)


def _without_timer(token: Token, condition: str) -> tuple[dict[str, int], dict[str, TimerStart]]:
    timers = {name: left for name, left in token.timers.items() if name != condition}
    return timers, {name: start for name, start in token.timer_starts.items() if name in timers}
