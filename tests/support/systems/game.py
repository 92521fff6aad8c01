"""A world in memory with a rule system: sheets, actions, prompts, encounters and cards."""

import re
from fractions import Fraction
from importlib.resources import files

from tabard import rulebook
from tabard.dice import ScriptedDice
from tabard.engine import views
from tabard.engine.chat_messages import Message
from tabard.locales import translate
from tabard.referee.system_manifest import build_manifest, system_info
from tabard.rules.forms import fields
from tabard.store import snapshots
from tabard.systems import registry
from tabard_protocol import apply
from tests.support.worlds.in_memory import (
    ANNE,
    ELOI,
    GM,
    PICTURES,
    SEATS,
    InMemoryWorld,
    SeededDice,
)

_PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}")


def preview_chance(preview):
    return preview["chance"] and Fraction(*preview["chance"])


def preview_figures(preview):
    return {figure["key"]: figure["value"] for figure in preview["figures"]}


class ScriptableDice(SeededDice):
    """Seeded, except while it is given a script."""

    script = None

    def roll(self, sides):
        return self.script.roll(sides) if self.script else super().roll(sides)


class Game(InMemoryWorld):
    """`system` is an installed one's id, or a `System`. Ids of actors and tokens are strings."""

    def __init__(self, system, *, seed=0, scene=True):
        self.dice = ScriptableDice(seed)
        super().__init__(seed=seed, dice=self.dice)
        self.system = registry.find(system) if isinstance(system, str) else system
        self.rules = rulebook.build_rulebook("test", self.system)
        self.map = self.scene(width=60, height=40) if scene else None

    def do(self, seat, command, /, faces=None, **args):
        """With `faces`, the command must roll exactly those dice, in that order."""
        self.dice.script = None if faces is None else ScriptedDice(faces)
        result = super().do(seat, command, **args)
        if self.dice.script:
            self.dice.script.finish()
        return result

    def settings(self, **values):
        self.do(GM, "settings.update", values=values)

    def actor(self, kind, name, /, owner=None, items=(), traits=None, **values):
        """Each item is `(kind, name, values)`."""
        items = [{"kind": kind, "name": name, "values": values} for kind, name, values in items]
        owned = {"owner": owner.id} if owner else {}
        args = {"kind": kind, "name": name, "values": values, "items": items} | owned
        return self.do(GM, "actor.create", **args | (traits or {}))["id"]

    def place(self, actor, x=1.5, y=1.5, **args):
        """A token, linked unless told otherwise."""
        name = args.pop("name", None) or self.view(GM)["actors"][actor]["name"]
        return self.token(self.map, name, x, y, actor=actor, **args)

    def sheet(self, id, seat=GM):
        """An actor's or a token's fields and derived values."""
        actor = self._actor(id, seat)
        return actor["values"] | actor["derived"]

    def item(self, id, name):
        return next(item for item in self._actor(id)["items"] if item["name"] == name)

    def edit(self, id, seat=GM, /, **values):
        self.do(seat, "actor.update", id=self._actor(id)["id"], values=values)

    def edit_item(self, who, name, /, **values):
        item = self.item(who, name)["id"]
        self.do(GM, "item.update", actor=self._actor(who)["id"], id=item, values=values)

    def conditions(self, token):
        return list(self.view(GM)["tokens"][token]["conditions"])

    def wait(self, minutes):
        self.do(GM, "clock.advance", [], minutes=minutes)

    def take(self, seat, action, who=None, /, faces=None, **args):
        """`who` is an actor, a token or a list of tokens."""
        return self.do(seat, "action.take", faces, action=action, **self._who(who), **args)

    def preview(self, seat, action, who=None, /, **args):
        return self.query(seat, "action.preview", action=action, **self._who(who), **args)

    def offers(self, seat, who=None, /, **args):
        return self.query(seat, "action.offers", **self._who(who), **args)["offers"]

    def prompts(self, seat=GM):
        """Those that the seat can answer now."""
        mine = (one for one in self.view(seat)["prompts"].values() if one["mine"])
        return sorted(mine, key=lambda prompt: prompt["order"])

    def preview_prompt(self, seat, /, **values):
        return self.query(seat, "prompt.preview", id=self.prompts(seat)[0]["id"], values=values)

    def answer(self, seat, /, faces=None, overrides=None, **values):
        """The seat's first prompt."""
        id = self.prompts(seat)[0]["id"]
        self.do(seat, "prompt.answer", faces, id=id, values=values, overrides=overrides or {})

    def fight(self, kind, tokens, /, **values):
        """Set up, not begun."""
        args = {"scene": self.map, "kind": kind, "tokens": list(tokens), "values": values}
        return self.do(GM, "encounter.create", **args)["id"]

    def encounter(self, seat=GM):
        """The latest."""
        return max(self.view(seat)["encounters"].values(), key=lambda one: one["order"])

    def next(self, seat=GM, /, faces=None, **args):
        now = self.state.records("encounters")[self.encounter()["id"]]
        self.do(seat, "encounter.next", faces, id=now.id, turn=now.turn, **args)

    def cards(self, seat=GM):
        return [m["card"] for m in self.view(seat)["messages"].values() if m["card"]]

    def read(self, seat=GM, index=-1, language="en"):
        """A card as its reader would say it aloud: the title, then each line with its figures."""
        card = self.cards(seat)[index]

        def figure(one):
            value = "?" if one["value"] is None else one["value"]
            return f"{self.word(one['label'], language)} {value}"

        lines = (
            " | ".join([self.word(line["text"], language), *map(figure, line["figures"])])
            for line in card["lines"]
        )
        return [self.word(card["title"], language), *lines]

    def word(self, text, language="en"):
        """Fails on a key or a value that is missing."""
        if isinstance(text, list):
            return ", ".join(self.word(one, language) for one in text)
        if not isinstance(text, dict):
            return "?" if text is None else str(text)

        def fill(found):
            value = text["values"][found[1]]
            if found[2] is None:
                return self.word(value, language)
            return found[2] if value == 1 else found[3]

        return _PLACEHOLDER.sub(fill, self.system.all_words[text["key"]][language == "fr"])

    def format_all_phrases(self, value):
        """Word every phrase found anywhere in `value`, in both languages."""
        if isinstance(value, dict) and value.keys() == {"key", "values"}:
            self.word(value, "en"), self.word(value, "fr")
        elif isinstance(value, dict | list | tuple):
            for inner in value.values() if isinstance(value, dict) else value:
                self.format_all_phrases(inner)

    def reload(self):
        """Start again from the stored form of the state, as a restarted server does."""
        packed = snapshots.pack(self.state)
        self.state = snapshots.unpack(self.rules, self.state.seq, packed, self._stored)

    def _stored(self, seqs):
        sent = (message for seq in seqs for message in self.log[seq - 1].messages)
        return [Message.model_validate(message.plain()) for message in sent]

    def build(self, demo, language="en"):
        """Anne and Éloi get its first two players' seats."""
        demo.build(_Stagehand(self, demo, language))
        self.map = self.view(GM)["stage"]["stage"]["scene"]
        return self

    def _actor(self, id, seat=GM):
        view = self.view(seat)
        return view["actors"][view["tokens"][id]["actor"] if id in view["tokens"] else id]

    def _who(self, who):
        if isinstance(who, str):
            return {"tokens": [who]} if who in self.state.records("tokens") else {"actor": who}
        return {"tokens": list(who or ())}


class _Stagehand:
    def __init__(self, game, demo, language):
        self.game, self.demo, self.language, self.seats = game, demo, language, [ANNE, ELOI]

    def words(self, *texts):
        return translate(texts, self.language)

    def player(self, name):
        return self.seats.pop(0).id

    def picture(self, name):
        assert (files(self.demo.package) / "art" / f"{name}.webp").is_file()
        return PICTURES[1]

    def do(self, command, /, **args):
        return self.game.do(GM, command, **args)


class DeltaChecker:
    """Holds every seat's view through deltas. Each `check` compares it with a fresh one."""

    def __init__(self, game, seats=SEATS):
        self.game, self.state = game, game.state
        self.views = {seat: game.view(seat) for seat in seats}

    def check(self):
        """Also words all that each was sent. Returns those operations, by seat."""
        game, sent = self.game, {}
        touched = frozenset().union(*(entry.touched for entry in game.log[self.state.seq :]))
        for seat, view in self.views.items():
            sent[seat] = views.delta(game.rules, self.state, game.state, touched, seat.audience)
            game.format_all_phrases(sent[seat])
            apply(view, sent[seat])
            assert view == game.view(seat)
        self.state = game.state
        return sent


def missing_words(system):
    """The keys that the client would look up for what a system declares, and not find."""
    described, keys = build_manifest("test", system), set()
    system_info("test", system)

    def add(fields):
        keys.update(field.label for field in fields)
        keys.update(option.label.key for field in fields for option in field.options or ())

    for sheet in described.sheets:
        own = {field.key for field in sheet.fields}
        keys.update([f"sheet.{sheet.key}", *(f"group.{box.key}" for box in sheet.layout)])
        keys.update(f"field.{k}" for box in sheet.layout for k in box.values if k not in own)
        keys.update(f"action.{key}" for box in sheet.layout for key in box.actions)
        add(sheet.fields)
        for item in sheet.items:
            keys.update([f"item.{item.key}", f"item.{item.key}.add"])
            keys.update(
                [*(f"field.{k}" for k in item.derived), *(f"preset.{k}" for k in item.presets)]
            )
            add(item.fields)
    for action in described.actions:
        keys.add(f"action.{action.key}")
        add(action.fields)
    for step in system.prompts:
        keys.add(f"prompt.{step.key}")
        add(fields(step.form))
    for fight in described.encounters:
        keys.update([f"encounter.{fight.key}", *(f"phase.{key}" for key in fight.phases)])
        add(fight.fields)
    add(described.settings)
    keys.update(f"condition.{one.key}" for one in described.conditions)
    keys.update(f"table.{one.key}" for one in described.tables)
    return sorted(keys - system.all_words.keys())
