"""Tests sight on real maps, over real sockets."""

import random
from collections import deque
from itertools import pairwise

import msgpack
import numpy as np
import pytest

from tabard.formats.maps import read_map
from tabard.geometry.barriers import Barriers
from tabard.geometry.regions import Region
from tabard.geometry.segments import Segment, crossing_fraction
from tabard.testing import ANNE, GM
from tests.support.servers.in_process import create_scene_with_token, run_server
from tests.support.verification.line_of_sight import (
    barriers_of,
    compare_with_oracle,
    line_of_sight,
    wall_rows,
)
from tests.support.worlds.in_memory import InMemoryWorld

MAPS = [
    "sampleMap.dd2vtt",
    "red-tower-cropped.dd2vtt",
    "headmasters-quarters-0.2.dd2vtt",
    "v9-tomb-level1.json",
    "v12-citadel.json",
    "v14-citadel.json",
]


@pytest.mark.parametrize("name", MAPS)
def test_a_players_outline_agrees_with_brute_force_on_a_real_map(samples, name):
    plan = read_map((samples / name).read_bytes(), name)
    play, rng, totals = InMemoryWorld(), random.Random(0), np.zeros(2)
    made = plan.scene(name).plain() | {"picture": None, "vision": True, "darkness": 0}
    scene = play.do(GM, "scene.import", **made)["id"]
    play.do(GM, "scene.activate", id=scene)
    hero, size = play.token(scene, owner=ANNE.id), np.array([plan.width, plan.height])
    rows = wall_rows(play.view(GM)["walls"].values())
    for turn in range(24):
        # Every other time it stands on a wall's end.
        eye = rng.choice(rows)[:2] if turn % 2 else size * (rng.random(), rng.random())
        x, y = np.clip(eye, 0, size).tolist()
        play.do(GM, "token.move", id=hero, x=x, y=y)
        area = Region.from_shape(play.view(ANNE)["sight"][scene]["area"])
        points = [np.clip([rng.gauss(x, 4), rng.gauss(y, 4)], 0, size) for _ in range(60)]
        *agreed, wrong = compare_with_oracle(
            area, rows, Barriers.from_rows(rows).point_off_walls(x, y), points
        )
        assert wrong == []
        totals += agreed
    assert totals.min() > 100


@pytest.mark.rule(10, 30, 31)
async def test_a_walk_across_the_citadel_sends_nothing_that_was_not_seen(server, samples):
    token = server.seat("player")
    gm, anne = await server.client(server.gm), await server.wire(token)
    content = (samples / "v12-citadel.json").read_bytes()
    imported = await server.call(server.gm, "POST", "/api/maps?filename=c.json", content=content)
    scene = imported.json()["scene"]
    await gm.command("scene.update", {"id": scene, "vision": True, "darkness": 0})
    # Some are revealed, so that only walls keep them secret, and each gets a name of its own.
    monsters = sorted(gm.view["tokens"].values(), key=lambda placed: (placed["x"], placed["y"]))
    updates = [
        {"id": monster["id"], "name": f"Monster {n:02}", "hidden": n % 5 == 0, "size": 1}
        for n, monster in enumerate(monsters)
    ]
    await gm.command("tokens.update", {"updates": updates})
    await gm.command("scene.activate", {"id": scene})
    ids = [monster["id"] for monster in monsters]
    fight = await gm.command("encounter.create", {"scene": scene, "kind": "combat", "tokens": ids})
    await gm.command("encounter.next", {**fight.result, "turn": fight.seq})
    route = shortest(gm.view["walls"].values(), (20.5, 12.5), (63.5, 39.5))
    hero = {"name": "Hero", "x": 20.5, "y": 12.5, "owner": anne.snapshot["seat"]}
    hero = (await gm.command("token.create", {"scene": scene, **hero})).result["id"]
    await anne.next("delta", where=lambda delta: delta["seq"] == gm.seq)

    walk = Walk(gm, anne, hero)
    await walk.follow(route)
    for seq in range(0, gm.seq, 40):
        await anne.send(t="replay", seq=seq)
        await anne.next("replay")
    for query, args in [("history.entries", {}), ("history.steps", {"after": 0})]:
        await anne.send(t="query", id="q", name=query, args=args)
        await anne.next("ack")

    heard = b"".join([*anne.frames, *(await server.wire(token)).frames])
    tokens, walls = gm.view["tokens"].values(), gm.view["walls"].values()
    unseen = [placed for placed in tokens if placed["id"] not in walk.glimpsed | {hero}]
    secrets = [text for placed in unseen for text in (placed["id"], placed["name"])]
    secrets += [wall["id"] for wall in walls if wall["secret"] or wall["id"] not in walk.glimpsed]
    secrets += gm.view["lights"]
    assert [secret for secret in secrets if secret.encode() in heard] == []
    assert msgpack.packb("secret") not in heard
    assert len(walk.met) >= 5
    assert len([placed for placed in unseen if not placed["hidden"]]) >= 5
    assert min(walk.opened.values()) >= 1


def ends(wall):
    return Segment(wall["x1"], wall["y1"], wall["x2"], wall["y2"])


def shortest(walls, start, goal):
    """From cell to cell, through any door."""
    solid = barriers_of(*(ends(wall) for wall in walls if wall["solid"] and wall["kind"] != "door"))
    routes, waiting = {start: [start]}, deque([start])
    while goal not in routes:
        x, y = here = waiting.popleft()
        for to in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if to not in routes and not solid.blocks(Segment(*here, *to)):
                routes[to] = [*routes[here], to]
                waiting.append(to)
    return routes[goal]


class Walk:
    """A player on the move, while the oracle notes what they could have seen."""

    def __init__(self, gm, anne, hero):
        self.gm, self.anne, self.hero = gm, anne, hero
        self.glimpsed, self.met, self.opened = set(), set(), {"player": 0, "gm": 0}

    async def follow(self, route):
        await self.note(*route[0])
        for here, (x, y) in pairwise(route):
            for door in list(self.gm.view["walls"].values()):
                shut = door["state"] in ("closed", "locked")
                if shut and crossing_fraction(Segment(*here, x, y), ends(door)) is not None:
                    await self.open(door["id"])
                    await self.note(*here)
            assert (await self.anne.command("token.move", {"id": self.hero, "x": x, "y": y}))[
                "t"
            ] == "ack"
            await self.note(x, y)

    async def open(self, id):
        """The GM opens those that are secret or locked."""
        answer = await self.anne.command("door.set", {"id": id, "state": "open"})
        self.opened["player" if answer["t"] == "ack" else "gm"] += 1
        seq = (await self.gm.command("door.set", {"id": id, "state": "open"})).seq
        if answer["t"] != "ack":
            await self.anne.next("delta", where=lambda delta: delta["seq"] == seq)

    async def note(self, x, y):
        walls = self.gm.view["walls"].values()
        rows = wall_rows(walls)
        eye = Barriers.from_rows(rows).point_off_walls(x, y)
        for id, token in self.gm.view["tokens"].items():
            seen = not token["hidden"] and line_of_sight(rows, eye, (token["x"], token["y"]))
            assert seen in (None, id in self.anne.view["tokens"])
            self.glimpsed |= set() if seen is False else {id}
            self.met |= {id} if seen else set()
        for door in (
            wall for wall in walls if wall["id"] in self.anne.view["doors"].keys() - self.glimpsed
        ):
            others = wall_rows(wall for wall in walls if wall is not door)
            first, last = np.reshape(ends(door), (2, 2))
            along = (first + share * (last - first) for share in np.linspace(0, 1, 41))
            if any(line_of_sight(others, eye, at, 0.02) is not False for at in along):
                self.glimpsed.add(door["id"])


async def test_explored_ground_survives_a_restart(storage):
    async with run_server(storage) as server:
        token = server.seat("player")
        gm, anne = await server.client(server.gm), await server.client(token)
        hall, hero = await create_scene_with_token(gm, owner=anne.seat, sight=3)
        await gm.command("scene.update", {"id": hall, "vision": True})
        await anne.command("token.move", {"id": hero, "x": 15, "y": 15})
        assert len(anne.view["explored"]) == 2
    async with run_server(storage) as server:
        assert await server.fresh_view(token) == anne.view
