"""A Star Wars world in memory, with short ways to people it and to play a round."""

from tabard.testing import GM, Game

CHARACTERISTICS = ("body", "dexterity", "perception", "mind", "charisma", "power")


def skill(name, mastery, **values):
    return ("skill", name, {"mastery": mastery, **values})


def gun(name="Laser", **values):
    return ("gun", name, {"damage": "1d20", "range": 10, **values})


class StarWarsGame(Game):
    """A game of Star Wars in memory."""

    def __init__(self, **options):
        super().__init__("starwars", **options)

    def character(self, name, owner=None, items=(), traits=None, **values):
        """Create a character: by default the worked examples' Body 7, Dexterity 8, Perception 4."""
        rolls = dict(zip(CHARACTERISTICS, (7, 8, 4, 5, 5, 5), strict=True))
        rolled = {f"{key}_roll": values.pop(key, roll) for key, roll in rolls.items()}
        return self.actor("character", name, owner, items, traits, **rolled, **values)

    def ship(self, name, x, y, facing, owner=None, guns=None, traits=None, **values):
        """Place a ship: by default a crew of 12, no shields, 20 structure and one laser."""
        values = {"crew": 12, "shields_max": 0, "structure_max": 20} | values
        guns = [gun()] if guns is None else guns
        actor = self.actor("ship", name, owner, guns, traits, **values)
        return self.place(actor, x, y, facing=facing)

    def attack(self, seat, who, weapon, target, /, faces=None, **args):
        item = self.item(who, weapon)["id"]
        self.take(seat, "attack", who, faces, item=item, target=target, **args)

    def pose(self, token):
        found = self.state.records("tokens")[token]
        return found.x, found.y, found.facing

    def asked(self, seat=GM):
        """List the step and the name of each prompt that the seat can answer."""
        return [(p["title"]["key"].removeprefix("prompt."), p["name"]) for p in self.prompts(seat)]

    def form(self, seat):
        """Return the fields of the seat's first prompt, by key."""
        return {field["key"]: field for field in self.prompts(seat)[0]["fields"]}

    def defaults(self, seat):
        return {key: field["default"] for key, field in self.form(seat).items()}

    def declare(self, *declarations):
        """Answer the open declarations in order. A ship keeps still unless told otherwise."""
        for values in declarations:
            still = {"turn": 0, "distance": 0} if "turn" in self.form(GM) else {}
            self.answer(GM, [], **still | values)

    def note(self, token, seat=GM):
        listed = next(c for c in self.view(seat)["combatants"].values() if c["token"] == token)
        return listed["note"] and self.word(listed["note"])

    def play_by_default(self):
        """Send one command: the first open prompt's default, or else the next button."""
        records = self.state.records
        waiting = [prompt for prompt in records("prompts").values() if prompt.answer is None]
        if waiting:
            self.do(GM, "prompts.default", ids=[min(waiting, key=lambda prompt: prompt.order).id])
        else:
            self.do(GM, "encounter.next", id=self.record.id, turn=self.record.turn)

    @property
    def record(self):
        """The latest encounter as it is stored, which is far cheaper than a view."""
        return max(self.state.records("encounters").values(), key=lambda encounter: encounter.order)
