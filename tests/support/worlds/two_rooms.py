"""Two rooms side by side, with a closed door between them and Anne's token in the western one.

0         10         20
+----------+----------+
|   Anne   D          |    the door runs from y = 4 to y = 6
+----------+----------+ 10
"""

from tabard.testing import ANNE, GM
from tests.support.worlds.in_memory import InMemoryWorld


class TwoRoomWorld(InMemoryWorld):
    """A world in memory with the two rooms drawn above, on a scene that has vision."""

    def __init__(self):
        super().__init__()
        self.hall = self.scene(vision=True, width=20, height=10)
        for y1, y2 in (-2, 4), (6, 12), (4, 6):
            wall = {"scene": self.hall, "x1": 10, "y1": y1, "x2": 10, "y2": y2, "door": y1 == 4}
            self.door = self.do(GM, "wall.create", **wall)["id"]
        self.hero = self.token(self.hall, "Hero", 5, 5, owner=ANNE.id)

    def move_hero(self, x, y):
        self.do(GM, "token.move", id=self.hero, x=x, y=y)

    def paint_fog(self, left, right):
        corners = (left, -2), (right, -2), (right, 12), (left, 12)
        points = [{"x": x, "y": y} for x, y in corners]
        self.do(GM, "fog.paint", scene=self.hall, hide=True, points=points)
