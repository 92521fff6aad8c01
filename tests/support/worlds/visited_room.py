"""A world with a room that a player has seen and left, where scenery changes out of sight."""

from tabard.engine import views
from tabard.engine.seats import COMMON_AUDIENCE, SPECTATOR_AUDIENCE, Audience
from tabard.testing import ANNE, GM
from tabard.testing.harness import PICTURES
from tests.support.worlds.two_rooms import TwoRoomWorld

KINDS = "props", "drawings", "pins"
PARTY = Audience("spectator", team="party")
OTHERS = ANNE.audience, SPECTATOR_AUDIENCE, PARTY, COMMON_AUDIENCE


class VisitedRoomWorld(TwoRoomWorld):
    """A world in which Anne has seen the eastern room, and is back in the western one."""

    def __init__(self):
        super().__init__()
        self.visit()

    def visit(self):
        self.move_hero(15, 5)
        self.move_hero(5, 5)

    def add(self, kind, x, seat=GM, **more):
        at = {"x": x, "y": 2}
        args = {
            "props": {**at, "picture": PICTURES[0], "width": 1, "height": 1},
            "drawings": {"figure": "line", "points": [at, {"x": x, "y": 3}]},
            "pins": {**at, "name": "Well"},
        }[kind]
        return self.do(seat, f"{kind[:-1]}.create", scene=self.hall, **args | more)["id"]

    def change(self, kind, id, **fields):
        self.do(GM, f"{kind[:-1]}.update", id=id, **fields)

    def remove(self, kind, id):
        if kind == "drawings":
            self.do(GM, "drawings.delete", ids=[id])
        else:
            self.do(GM, f"{kind[:-1]}.delete", id=id)

    def places(self, kind, audience=ANNE.audience):
        shown = views.build_view(self.rules, self.state, audience)[kind]
        return sorted(record["x"] for record in shown.values())

    def told(self, audience):
        before = self.past.state(self.state.seq - 1)
        return views.delta(self.rules, before, self.state, self.log[-1].touched, audience)
