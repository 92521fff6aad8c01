"""A session played on from any demo, which leaves something of every kind that can be stored."""

import random
from contextlib import suppress

from tabard.systems import registry
from tabard_protocol import Refusal
from tests.support.random_commands.rule_systems import SystemCommandGenerator
from tests.support.samples.pictures_and_maps import picture, points
from tests.support.samples.sounds import tone

_FIGHT_COMMANDS = 40
_MAX_ATTEMPTS = 200


class SampleSession:
    """Plays the sample session through connected clients. `token` is that of the GM's link."""

    def __init__(self, server, system, token, gm, anne, bob):
        self._server, self._system, self._token = server, system, token
        self._gm, self._anne, self._bob = gm, anne, bob
        self._system_commands = SystemCommandGenerator(
            random.Random(0), system, registry.find(system)
        )

    async def play(self):
        """Play each part in turn, and yield the seq at which it ends."""
        self._scene = self._any("stage")["scene"]
        parts = (
            self._fight,
            self._talk,
            self._write,
            self._explore,
            self._undo_and_rewind,
            self._leave_roll_pending,
        )
        for part in parts:
            await part()
            yield self._gm.seq

    async def fill_library(self):
        async def add(path, **body):
            return (await self._post(self._server.host, f"/api/library/{path}", json=body))["id"]

        outer = await add("folders", name="Campagne")
        inner = await add("folders", name="Héros", folder=outer)
        sheet = (await self._gm.query("actor.export", {"id": self._any("actors")["id"]})).result
        await add("entries", content=sheet, folder=inner)
        for item in sheet["sheet"]["items"][:1]:
            await add("entries", content={"system": self._system, "item": item}, folder=outer)
        await add("entries", content={"name": "Blason", "picture": await self._picture("#aa3355")})

    async def _fight(self):
        gm = self._gm
        if not gm.view["actors"]:
            lines = [{"kind": kind, "name": "Épée"} for kind in ("attribute", "resource", "roll")]
            hero = await self._do("actor.create", kind="character", name="Aude", items=lines)
            await self._do("actor.place", id=hero, scene=self._scene, x=9.5, y=8.5)
            here = [id for id, token in gm.view["tokens"].items() if token["scene"] == self._scene]
            fight = await self._do(
                "encounter.create", scene=self._scene, kind="combat", tokens=here
            )
            await self._do("encounter.roll", id=fight)
        for turn in range(_FIGHT_COMMANDS):
            with suppress(Refusal):
                fight = self._any("encounters", ended=False)
                if (prompt := self._any("prompts", answered=False))["id"] in gm.view["prompts"]:
                    await self._do("prompts.default", ids=[prompt["id"]])
                elif turn % 3 == 0:
                    await self._do("encounter.next", id=fight["id"], turn=fight.get("turn") or 0)
                else:
                    await self._act(gm, self._system_commands.situation(gm.view))

    async def _talk(self):
        await self._do("chapter.start", name="La veillée")
        for who, text in [
            (self._anne, "Où est passée la clef ? 🗝️ <b>Vite</b>"),
            (self._anne, "/r 4d6kh3 + 2[Force] # Enfoncer la porte"),
            (self._anne, "/w gm Je la garde sur moi [[1d4]]"),
            (self._anne, "/t Par ici"),
            (self._bob, "/br 2d6x"),
            (self._bob, "/sr 1d100"),
            (self._bob, "/me shrugs"),
            (self._gm, "/gmr 1d20"),
        ]:
            await self._do("chat.send", who, text=text)
        slip = await self._do("chat.send", self._bob, text="Wrong window")
        await self._post(self._token, "/api/erasures", json={"message": slip})
        await self._do("hotbar.set", self._anne, place=1, label="Dé", text="/r 1d20")
        await self._do("bookmark.create", name="La clef", shared=True)
        await self._do("bookmark.create", self._anne, name="Mon secret")
        await self._do("clock.advance", minutes=95)

    async def _write(self):
        here = {"scene": self._scene, "x": 4, "y": 5}
        text = "# L’auberge\n\nChaude [gm]et maudite[/gm].\n\n- cervoise"
        note = await self._do("note.create", name="L’auberge", text=text, everyone=True)
        await self._do("note.create", name="The traitor", text="It is the cook.")
        await self._do("note.create", self._anne, name="Journal", text="Ne rien dire.")
        await self._do("note.show", id=note)
        await self._do("pin.create", **here, name="Auberge", note=note)
        rows = [{"text": "[[1d4]] rats", "range": "1-3"}, {"text": "Un hibou", "range": "4"}]
        await self._do("table.roll", id=await self._do("table.create", name="Nuit", rows=rows))
        path = {"scene": self._scene, "points": points((2, 2), (3, 4), (5, 3), (6, 6))}
        await self._do("drawing.create", self._anne, figure="freehand", **path)
        await self._do("drawing.create", figure="freehand", hidden=True, **path)
        await self._do("template.create", self._bob, **here, shape="cone", length=3)
        rug = await self._picture("#557744")
        await self._do("prop.create", **here, picture=rug, width=2, height=1)
        sound = (await self._post(self._token, "/api/sounds", content=tone()))["sound"]
        dirge = await self._do("sound.create", title="Glas", sound=sound, duration=30, loop=True)
        await self._do("sound.play", id=dirge)

    async def _explore(self):
        """Have Anne explore a dark cellar, with a door at x = 6."""
        cellar = await self._do(
            "scene.create", name="Cave", width=12, height=8, vision=True, darkness=1
        )
        for y1, y2 in (0, 3), (5, 8), (3, 5):
            ends = {"x1": 6, "y1": y1, "x2": 6, "y2": y2}
            door = await self._do("wall.create", scene=cellar, **ends, door=y1 == 3)
        await self._do("light.create", scene=cellar, x=10, y=2)
        torch = {"owner": self._anne.seat, "light_bright": 2, "light_dim": 4}
        hero = await self._do("token.create", scene=cellar, name="Aude", x=1.5, y=4.5, **torch)
        await self._do("token.create", scene=cellar, name="Rat", x=9.5, y=3.5)
        await self._do("token.create", scene=cellar, name="Ghoul", x=8.5, y=4.5, hidden=True)
        await self._do("fog.paint", scene=cellar, hide=True, points=points((9, 7)), radius=1)
        await self._do("scene.send", seats=[self._anne.seat], scene=cellar)
        await self._do("token.move", self._anne, id=hero, x=5.5, y=4.5)
        await self._do("door.set", self._anne, id=door, state="open")
        await self._do(
            "team.join", seat=self._bob.seat, team=await self._do("team.create", name="Rouges")
        )

    async def _undo_and_rewind(self):
        await self._do("token.delete", id=self._any("tokens", scene=self._scene)["id"])
        for name in "history.undo", "history.redo", "history.undo":
            await self._do(name)
        before = self._gm.seq
        await self._do("chat.send", text="/r 3d6 # Never rolled")
        await self._do("scene.delete", id=self._scene)
        await self._do("history.rewind", seq=before)
        await self._do("history.withhold", first=before + 1, last=before + 2)

    async def _leave_roll_pending(self):
        """Leave a player's roll waiting for the GM."""
        await self._do("settings.update", values={"gm_rolls": True})
        for _ in range(_MAX_ATTEMPTS):
            actor = self._any("actors")["id"]
            if self._gm.view["actors"][actor]["owner"] != self._bob.seat:
                await self._do("actor.update", id=actor, owner=self._bob.seat)
            with suppress(Refusal):
                await self._act(self._bob, {"actor": actor})
            if any(prompt["referred"] for prompt in self._gm.view["prompts"].values()):
                return
        raise AssertionError("No roll could be left to the GM.")

    async def _act(self, who, situation):
        offers = (await who.query("action.offers", situation)).result["offers"]
        await self._do(
            "action.take", who, **self._system_commands.take(self._gm.view, situation, offers)
        )

    async def _do(self, command, who=None, /, **args):
        """Send a command, and return the id of what it made, if anything."""
        ack = await (who or self._gm).command(command, args)
        # Its answer comes after the GM's delta, if there is one.
        await self._gm.query("action.offers")
        return (ack.result or {}).get("id")

    def _any(self, collection, **where):
        return self._system_commands.record(self._gm.view, collection, **where)

    async def _picture(self, colour):
        data = picture(colour=colour)
        return (await self._post(self._token, "/api/pictures", content=data))["picture"]

    async def _post(self, token, path, **options):
        return (await self._server.call(token, "POST", path, **options)).raise_for_status().json()
