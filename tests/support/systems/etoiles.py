"""A table of Étoiles Lointaines, and a small mass battle at it."""

from tabard.testing import ANNE, GM, Game


class EtoilesGame(Game):
    """A game of Étoiles Lointaines in memory."""

    def __init__(self, **options):
        super().__init__("etoiles", **options)

    def character(self, name, owner=None, x=1.5, y=30.5, **values):
        """Create and place a character, and return its token."""
        return self.place(self.actor("character", name, owner, **values), x, y)

    def actor_of(self, token):
        return self.token_record(token).actor

    def token_record(self, token):
        return self.state.records("tokens")[token]

    def at(self, token):
        return self.token_record(token).x, self.token_record(token).y

    def choices(self, seat=GM):
        """Return the choices of the seat's first prompt."""
        return [option["value"] for option in self.prompts(seat)[0]["fields"][0]["options"]]

    def asked(self, seat=GM):
        return [self.word(prompt["title"]) for prompt in self.prompts(seat)]

    def table(self, key):
        found = next(table for table in self.system.tables if table.key == key).plain()
        return [[self.word(cell) for cell in row] for row in found["rows"]]


class MassBattleGame(EtoilesGame):
    """A mass battle, in which Anne's Ada (CT 4) commands the players, and Zed (CT 3) the foes."""

    def __init__(self, **options):
        super().__init__(**options)
        self.ada = self.actor("character", "Ada", ANNE, ct=4)
        self.zed = self.actor("character", "Zed", ct=3)
        self.units = []

    def blue(self, name, x, y, owner=None, **values):
        return self._unit(name, x, y, owner, "party", values)

    def red(self, name, x, y, owner=None, **values):
        return self._unit(name, x, y, owner, "foes", values)

    def _unit(self, name, x, y, owner, team, values):
        traits = {"team": team, "sharing": values.pop("sharing", "all")}
        token = self.place(self.actor("unit", name, owner, traits=traits, **values), x, y)
        self.units.append(token)
        return token

    def muster(self, **values):
        commanders = {"first_commander": self.ada, "second_commander": self.zed}
        self.battle = self.fight("battle", self.units, **commanders | values)

    def begin(self, **values):
        self.muster(**values)
        self.next(faces=[])

    def tactics(self):
        """Roll tactics. The players win the initiative, so the opponents order first."""
        self.next(faces=[6, 1])

    def orders(self, attacks=None, moves=None):
        """Play the tactics roll and both sides' orders. The units that are not named hold."""
        self.tactics()
        for team in ("foes", "party"):
            for unit, target in (attacks or {}).items():
                if self.token_record(unit).team == team:
                    self.take(GM, "order_attack", unit, [], target=target)
            for unit, (x, y) in (moves or {}).items():
                if self.token_record(unit).team == team:
                    self.take(GM, "order_move", unit, [], at={"x": x, "y": y})
            self.answer(GM, [], others="hold")

    def rule(self, action, /, **values):
        self.take(GM, action, faces=[], encounter=self.battle, values=values)

    @property
    def moment(self):
        now = self.state.records("encounters")[self.battle]
        return "ended" if now.ended else (now.round, now.phase)

    def strengths(self, *units):
        return [self.sheet(unit)["strength"] for unit in units]

    def card(self, title, seat=GM):
        """Return the lines of the latest card with that title."""
        titles = [self.word(card["title"]) for card in self.cards(seat)]
        return self.read(seat, len(titles) - 1 - titles[::-1].index(title))[1:]

    def marks(self, seat=GM):
        """List each mark's kind, the name of its token, and its text or whether it is dashed."""
        return [
            (
                mark["kind"],
                self.token_record(mark["at"]["token"]).name,
                self.word(mark["text"]) if mark["text"] else mark["dashed"],
            )
            for mark in self.encounter(seat)["marks"]
        ]

    def notes(self, seat=GM):
        listed = self.view(seat)["combatants"].values()
        return {
            self.token_record(combatant["token"]).name: self.word(combatant["note"])
            for combatant in listed
            if combatant["note"]
        }

    def sides(self, seat=GM):
        return [
            (side["value"], side["max"], *map(self.word, side["notes"]))
            for side in self.encounter(seat)["sides"]
        ]
