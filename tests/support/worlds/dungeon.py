"""Two rooms side by side, with a door between them: a hero in one, an orc in the other."""

from tabard.testing import ANNE, GM
from tests.support.worlds.in_memory import InMemoryWorld


class DungeonWorld(InMemoryWorld):
    """A world in memory with rooms at x 0 to 10 and 10 to 20, and a door at y 4 to 5."""

    def __init__(self, *, door=None, faces=None, **scene):
        super().__init__(faces=faces)
        self.map = self.scene(**{"width": 20, "height": 10, "vision": True} | scene)
        self.wall(10, -2, 10, 4)
        self.door = self.wall(10, 4, 10, 5, **{"door": True} | (door or {}))
        self.wall(10, 5, 10, 12)
        self.hero = self.put("Hero", 8.5, 4.5, owner=ANNE.id)
        self.orc = self.put("Orc", 14.5, 4.5)

    def wall(self, x1, y1, x2, y2, **args):
        return self.do(GM, "wall.create", scene=self.map, x1=x1, y1=y1, x2=x2, y2=y2, **args)["id"]

    def put(self, name, x, y, **args):
        return self.token(self.map, name, x, y, **args)

    def move(self, seat, token, x, y, *via):
        self.do(seat, "token.move", id=token, x=x, y=y, via=[{"x": a, "y": b} for a, b in via])

    def open(self, seat=GM, state="open"):
        self.do(seat, "door.set", id=self.door, state=state)

    def names(self, seat):
        return {token["name"] for token in self.view(seat)["tokens"].values()}
