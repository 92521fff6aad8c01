"""The `Game` class, which plays a rule system in memory: sheets, actions, prompts and cards."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from importlib.resources import files
from typing import Any, Self

from tabard.dice import ScriptedDice
from tabard.engine.chat_messages import Message
from tabard.engine.seats import Seat
from tabard.locales import translate
from tabard.rulebook import build_rulebook
from tabard.rules import Demo, Scalar, Stagehand, System
from tabard.rules.phrase_formatting import PLACEHOLDER
from tabard.store import snapshots
from tabard.systems import registry
from tabard.table.encounters import Encounter
from tabard.testing.harness import PICTURES, SeededDice, WorldHarness, seeded_environment
from tabard.testing.seats import ANNE, ELOI, GM
from tabard_protocol.model import LANGUAGES, Language, Plain


def preview_chance(preview: Plain) -> Fraction | None:
    """Return a preview's chance of success, or None if its reader is not shown one."""
    return Fraction(*preview["chance"]) if preview["chance"] else None


def preview_figures(preview: Plain) -> dict[str, int | None]:
    """Return a preview's figures by key, with None for a secret or a die not yet rolled."""
    return {figure["key"]: figure["value"] for figure in preview["figures"]}


class _ScriptableDice(SeededDice):
    """Dice that are seeded, except while they have a script."""

    script: ScriptedDice | None = None

    def roll(self, sides: int) -> int:
        return self.script.roll(sides) if self.script else super().roll(sides)


class Game(WorldHarness):
    """A world in memory that plays by one rule system, with a GM, players and a spectator.

    Actors, tokens and encounters are given by their ids. Records come back as the plain
    dictionaries that a client gets. Wherever a method takes `faces`, the command must roll exactly
    those dice, in that order; without them, the dice follow the seed.
    """

    def __init__(
        self,
        system: System | str,
        *,
        seed: int = 0,
        scene: bool = True,
        sounds: Collection[str] = (),
    ) -> None:
        """Start a world for a system, which may be given by its installed id.

        With `scene`, it has an active scene of 60 by 40 cells. `sounds` are the names of the sounds
        that count as uploaded.
        """
        system = registry.find(system) if isinstance(system, str) else system
        self._dice = _ScriptableDice(seed)
        environment = seeded_environment(seed, self._dice, sounds)
        super().__init__(system, build_rulebook("test", system), environment)
        self.map: str | None = self.scene(width=60, height=40) if scene else None
        """The id of the scene on which `place` and `fight` work."""

    def do(
        self, seat: Seat, command: str, /, faces: Sequence[int] | None = None, **args: Any
    ) -> Any:
        """Send a command as a seat, and return its result or raise its `Refusal`."""
        script = self._dice.script = None if faces is None else ScriptedDice(faces)
        result = super().do(seat, command, **args)
        if script:
            script.finish()
        return result

    def settings(self, **values: Scalar) -> None:
        """Change the world's settings."""
        self.do(GM, "settings.update", values=values)

    def actor(
        self,
        kind: str,
        name: str,
        /,
        owner: Seat | None = None,
        items: Iterable[tuple[str, str, Mapping[str, Scalar]]] = (),
        traits: Plain | None = None,
        **values: Scalar,
    ) -> str:
        """Create an actor whose sheet has these values, and return its id.

        Each item is `(kind, name, values)`. `traits` are further arguments of `actor.create`.
        """
        lines = [dict(zip(("kind", "name", "values"), item, strict=True)) for item in items]
        args: Plain = {"kind": kind, "name": name, "values": values, "items": lines}
        args |= {"owner": owner.id} if owner else {}
        id: str = self.do(GM, "actor.create", **args | (traits or {}))["id"]
        return id

    def place(self, actor: str, x: float = 1.5, y: float = 1.5, **args: Any) -> str:
        """Create a token for an actor, linked unless `args` say otherwise, and return its id."""
        name = args.pop("name", None) or self.view(GM)["actors"][actor]["name"]
        return self.token(self.map or "", name, x, y, actor=actor, **args)

    def sheet(self, id: str, seat: Seat = GM) -> Plain:
        """Return the fields and derived values of an actor or a token, as a seat sees them."""
        actor = self._actor(id, seat)
        return {**actor["values"], **actor["derived"]}

    def item(self, id: str, name: str) -> Plain:
        """Return the item of this name on the sheet of an actor or a token."""
        items: list[Plain] = self._actor(id)["items"]
        return next(item for item in items if item["name"] == name)

    def edit(self, id: str, seat: Seat = GM, /, **values: Scalar) -> None:
        """Set fields on the sheet of an actor or a token."""
        self.do(seat, "actor.update", id=self._actor(id)["id"], values=values)

    def edit_item(self, who: str, name: str, /, **values: Scalar) -> None:
        """Set fields of the item of this name on the sheet of an actor or a token."""
        item = self.item(who, name)["id"]
        self.do(GM, "item.update", actor=self._actor(who)["id"], id=item, values=values)

    def conditions(self, token: str) -> list[str]:
        """Return the keys of a token's conditions."""
        return list(self.view(GM)["tokens"][token]["conditions"])

    def wait(self, minutes: int) -> None:
        """Move the game's clock on, which must roll no dice."""
        self.do(GM, "clock.advance", [], minutes=minutes)

    def take(
        self,
        seat: Seat,
        action: str,
        who: str | Iterable[str] | None = None,
        /,
        faces: Sequence[int] | None = None,
        **args: Any,
    ) -> Any:
        """Take an action for an actor, a token or a list of tokens, and return its result.

        `args` are those of `action.take`, such as `target`, `item`, `values` and `overrides`.
        """
        return self.do(seat, "action.take", faces, action=action, **self._who(who), **args)

    def preview(
        self, seat: Seat, action: str, who: str | Iterable[str] | None = None, /, **args: Any
    ) -> Plain:
        """Return the figures and the chance that an action's form would show a seat."""
        preview: Plain = self.query(seat, "action.preview", action=action, **self._who(who), **args)
        return preview

    def offers(
        self, seat: Seat, who: str | Iterable[str] | None = None, /, **args: Any
    ) -> list[Plain]:
        """Return the actions that a seat's menu would offer for an actor or for tokens."""
        offers: list[Plain] = self.query(seat, "action.offers", **self._who(who), **args)["offers"]
        return offers

    def prompts(self, seat: Seat = GM) -> list[Plain]:
        """Return the prompts that a seat can answer now, oldest first."""
        own = (prompt for prompt in self.view(seat)["prompts"].values() if prompt["mine"])
        return sorted(own, key=lambda prompt: prompt["order"])

    def preview_prompt(self, seat: Seat, /, **values: Scalar) -> Plain:
        """Return the preview of this answer to a seat's first prompt."""
        id = self.prompts(seat)[0]["id"]
        preview: Plain = self.query(seat, "prompt.preview", id=id, values=values)
        return preview

    def answer(
        self,
        seat: Seat,
        /,
        faces: Sequence[int] | None = None,
        overrides: Mapping[str, int] | None = None,
        **values: Scalar,
    ) -> None:
        """Answer a seat's first prompt with these values."""
        id = self.prompts(seat)[0]["id"]
        self.do(seat, "prompt.answer", faces, id=id, values=values, overrides=overrides or {})

    def fight(self, kind: str, tokens: Iterable[str], /, **values: Scalar) -> str:
        """Set up an encounter, which `next` then begins, and return its id."""
        args: Plain = {"scene": self.map, "kind": kind, "tokens": list(tokens), "values": values}
        id: str = self.do(GM, "encounter.create", **args)["id"]
        return id

    def encounter(self, seat: Seat = GM) -> Plain:
        """Return the latest encounter, as a seat sees it."""
        return max(self.view(seat)["encounters"].values(), key=lambda found: found["order"])

    def next(self, seat: Seat = GM, /, faces: Sequence[int] | None = None, **args: Any) -> None:
        """Press the latest encounter's button, which begins it or ends its turn or its phase."""
        stored = self.state.get(Encounter, self.encounter()["id"])
        assert stored is not None
        self.do(seat, "encounter.next", faces, id=stored.id, turn=stored.turn, **args)

    def cards(self, seat: Seat = GM) -> list[Plain]:
        """Return the cards in a seat's chat, oldest first."""
        messages = self.view(seat)["messages"].values()
        return [message["card"] for message in messages if message["card"]]

    def read(self, seat: Seat = GM, index: int = -1, language: Language = "en") -> list[str]:
        """Return a seat's latest card as text: its title, then each line with its figures."""
        card = self.cards(seat)[index]

        def figure_text(figure: Plain) -> str:
            return f"{self.word(figure['label'], language)} {self.word(figure['value'])}"

        lines = (
            " | ".join([self.word(line["text"], language), *map(figure_text, line["figures"])])
            for line in card["lines"]
        )
        return [self.word(card["title"], language), *lines]

    def word(self, text: object, language: Language = "en") -> str:
        """Return a phrase from a view as text, or raise `KeyError` if it lacks a word or value."""
        if isinstance(text, list):
            return ", ".join(self.word(part, language) for part in text)
        if not isinstance(text, dict):
            return "?" if text is None else str(text)

        def fill(found: re.Match[str]) -> str:
            value = text["values"][found[1]]
            if found[2] is None:
                return self.word(value, language)
            return found[2] if value == 1 else found[3]

        return PLACEHOLDER.sub(fill, translate(self.system.all_words[text["key"]], language))

    def format_all_phrases(self, value: object) -> None:
        """Call `word` in every language on each phrase in `value`, to find missing words."""
        if isinstance(value, dict) and value.keys() == {"key", "values"}:
            for language in LANGUAGES:
                self.word(value, language)
        elif isinstance(value, dict | list | tuple):
            for inner in value.values() if isinstance(value, dict) else value:
                self.format_all_phrases(inner)

    def reload(self) -> None:
        """Store the world's state and read it back, as a restarted server does."""
        packed = snapshots.pack(self.state)
        self.state = snapshots.unpack(self.rules, self.state.seq, packed, self._stored_messages)

    def build(self, demo: Demo, language: Language = "en") -> Self:
        """Build a demo in this world, with `ANNE` and `ELOI` as its two players."""
        demo.build(_GameStagehand(self, demo, language))
        self.map = self.view(GM)["stage"]["stage"]["scene"]
        return self

    def _stored_messages(self, seqs: Collection[int]) -> list[Message]:
        sent = (message for seq in seqs for message in self.log[seq - 1].messages)
        return [Message.model_validate(message.plain()) for message in sent]

    def _actor(self, id: str, seat: Seat = GM) -> Plain:
        view = self.view(seat)
        return view["actors"][view["tokens"][id]["actor"] if id in view["tokens"] else id]

    def _who(self, who: str | Iterable[str] | None) -> Plain:
        if isinstance(who, str):
            return {"tokens": [who]} if who in self.state.records("tokens") else {"actor": who}
        return {"tokens": list(who or ())}


class _GameStagehand(Stagehand):
    """The `Stagehand` with which a `Game` builds a demo."""

    def __init__(self, game: Game, demo: Demo, language: Language) -> None:
        self._game, self._demo, self._language = game, demo, language
        self._free_seats = [ANNE, ELOI]

    def words(self, en: str, fr: str, *others: str) -> str:
        return translate((en, fr, *others), self._language)

    def player(self, name: str) -> str:
        return self._free_seats.pop(0).id

    def picture(self, name: str) -> str:
        assert (files(self._demo.package) / "art" / f"{name}.webp").is_file(), f"No {name}.webp"
        return PICTURES[1]

    def do(self, command: str, /, **args: Any) -> Any:
        return self._game.do(GM, command, **args)
