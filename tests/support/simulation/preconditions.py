"""Sets up the world for commands and actions that random play would seldom get accepted."""

from itertools import product

_MAX_ATTEMPTS, _MAX_CANDIDATES = 6, 40
_PREREQUISITES = {
    "combatant": ("encounter.create", "encounter.next"),
    "door": ("walls.create",),
    "encounter": ("encounter.create",),
    "encounter.join": ("encounter.create", "combatants.remove"),
    "history": ("team.create", "history.undo", "history.withhold"),
    "history.redo": ("team.create", "history.undo"),
    "hotbar": ("hotbar.set",),
    "item": ("actor.create", "item.add"),
    "sound": ("sound.create", "sound.play"),
}
"""The commands that give a command or its family something to work on; by default, its `create`."""


class PreconditionBuilder:
    """Tries a command or an action, and builds what it needs, until it has been accepted.

    `run` sends what it is given, and its `view` is then up to date.
    """

    def __init__(self, run, rng, system_commands, system):
        self._run, self._rng, self._system_commands, self._system = (
            run,
            rng,
            system_commands,
            system,
        )
        self._has_expired_prompt = False

    async def command(self, name):
        run, family = self._run, name.partition(".")[0].removesuffix("s")
        for _ in range(_MAX_ATTEMPTS):
            if run.stats.accepted[name] or await run.do(name):
                return
            if family == "prompt":
                await self._refer_roll_to_gm()
            elif family in ("encounter", "combatant"):
                for id in sorted(run.view["encounters"]):
                    await run.do("encounter.delete", {"id": id})
            for before in (
                _PREREQUISITES.get(name) or _PREREQUISITES.get(family) or [f"{family}.create"]
            ):
                if before in run.commands:
                    await run.do(before)

    async def action(self, key):
        run, action = self._run, self._system.action(key)
        for attempt in range(_MAX_ATTEMPTS):
            if run.stats.actions[key]:
                return
            if attempt == _MAX_ATTEMPTS // 2:
                await run.rewind()
            situation = await self._set_up_action(action, attempt)
            if not await self._take(situation, key):
                # Any other may leave the wound or the grip that this one needs.
                alone = {"tokens": [situation["target"]]} if "target" in situation else situation
                await self._take(self._rng.choice([situation, alone]), again=True)
            for id in situation.get("tokens", ()):
                await self._follow_up(id, situation.get("target"))

    async def _follow_up(self, subject, target):
        """Take the actions that a grip or a disguise has opened to either of the two."""
        await self._take({"tokens": [subject]})
        target = target or self._system_commands.record(self._run.view, "tokens")["id"]
        for mover, other in (subject, target), (target, subject):
            await self._give_turn(mover)
            await self._take({"tokens": [mover], "target": other})

    async def _take(self, situation, key=None, *, again=False):
        """Take that action if it is offered, or else one that has yet to be taken."""
        run = self._run
        offers = [offer for offer in await run.offers(situation) if not offer["objection"]]
        fresh = [offer for offer in offers if again or not run.stats.actions[offer["action"]]]
        if not (offers := [offer for offer in fresh if offer["action"] == key] or fresh):
            return False
        taken = await run.do("action.take", self._system_commands.take(run.view, situation, offers))
        if (
            any(prompt["deadline"] for prompt in run.view["prompts"].values())
            and not self._has_expired_prompt
        ):
            self._has_expired_prompt = True
            await run.expire_prompts()
        elif taken and run.view["prompts"]:
            await run.do(self._rng.choice(["prompt.answer", "prompts.default"]))
        return taken

    async def _refer_roll_to_gm(self):
        """Leave a player's roll awaiting the GM, which is a prompt in any system."""
        run = self._run
        await run.do("settings.update", {"values": {"gm_rolls": True}})
        situation = {"actor": self._system_commands.record(run.view, "actors")["id"]}
        player = await self._give_to_player(situation["actor"])
        offers = await run.offers(situation)
        rolls = [offer for offer in offers if offer["preview"] and offer["preview"]["dice"]]
        await run.do("action.take", self._system_commands.take(run.view, situation, rolls), player)

    async def _give_to_player(self, actor):
        player = self._rng.choice(self._run.players)
        await self._run.do("actor.update", {"id": actor, "owner": player.seat.id})
        return player

    async def _set_up_action(self, action, attempt):
        """Return a situation with its tokens side by side, in the right phase and turn."""
        run, system_commands = self._run, self._system_commands
        fight = system_commands.record(run.view, "encounters", kind=action.encounter, ended=False)
        scene = fight.get("scene") or system_commands.record(run.view, "tokens").get("scene")
        situation, chosen = {}, []
        if action.sheets:
            chosen = await self._choose_tokens(action, scene, afresh=attempt == _MAX_ATTEMPTS - 1)
            situation["tokens"] = [chosen[0]["id"]]
            beside = {"x": chosen[0].get("x", 0) + 1, "y": chosen[0].get("y", 0)}
            if action.target == "point":
                situation["at"] = beside
            elif action.target:
                situation["target"] = chosen[1]["id"]
                await run.do("token.move", {"id": chosen[1]["id"], **beside})
        # Only a player's question has a deadline.
        for token in [] if self._has_expired_prompt else chosen:
            await self._give_to_player(token.get("actor", "gone"))
        if action.encounter and not action.outside:
            id = await self._reach_encounter_phase(
                fight, action, scene, sorted({token["id"] for token in chosen})
            )
            situation |= {} if chosen else {"encounter": id}
        if action.on_turn:
            await self._give_turn(chosen[0]["id"])
        return situation

    async def _choose_tokens(self, action, scene, afresh):
        """Choose who acts, and on whom: if possible, those to whom it is already offered."""
        roles = [await self._eligible_tokens(scene, action.sheets, action.item, afresh)]
        if action.target == "token":
            roles.append(await self._eligible_tokens(scene, action.targets, None, afresh=False))
        pairings = [chosen for chosen in product(*roles) if chosen[1:] != chosen[:1]] or [
            roles[0] * 2
        ]
        self._rng.shuffle(pairings)
        for chosen in pairings[:_MAX_CANDIDATES] if action.target != "point" else ():
            aim = {"target": chosen[1]["id"]} if action.target else {}
            offers = await self._run.offers({"tokens": [chosen[0]["id"]], **aim})
            if any(offer["action"] == action.key for offer in offers):
                return chosen
        return pairings[0]

    async def _eligible_tokens(self, scene, sheets, item, afresh):
        """Return the tokens of those kinds, with such an item. One is made if there is none."""
        run, kinds = self._run, [sheet.key for sheet in sheets]

        def fits(token):
            actor = run.view["actors"].get(token["actor"])
            if not actor or token["scene"] != scene:
                return False
            equipped = not item or any(line["kind"] == item.key for line in actor["items"])
            return equipped and (actor["kind"] in kinds or not kinds)

        fit = [token for _, token in sorted(run.view["tokens"].items()) if fits(token)]
        if fit and not afresh:
            return fit
        items = [{"kind": item.key, "name": "Item"}] if item else []
        kind = self._rng.choice(kinds or [sheet.key for sheet in self._system.sheets])
        made = await run.do("actor.create", {"kind": kind, "name": "Extra", "items": items})
        id = made["result"]["id"] if made else "gone"
        placed = await run.do("actor.place", {"id": id, "scene": scene or "gone", "x": 3, "y": 3})
        return [run.view["tokens"][placed["result"]["ids"][0]] if placed else {"id": "gone"}]

    async def _reach_encounter_phase(self, fight, action, scene, tokens):
        run, id = self._run, fight["id"]
        if id == "gone":
            new = {"kind": action.encounter, "scene": scene or "gone", "tokens": tokens}
            if made := await run.do("encounter.create", new):
                id = made["result"]["id"]
        listed = {
            combatant["token"]
            for combatant in run.view["combatants"].values()
            if combatant["encounter"] == id
        }
        if absent := [token for token in tokens if token not in listed]:
            await run.do("encounter.join", {"id": id, "tokens": absent})
        for _ in range(2 * _MAX_ATTEMPTS):
            fight = run.view["encounters"].get(id)
            if not fight or fight["ended"]:
                break
            if fight["round"] and (fight["phase"] in action.phases or not action.phases):
                break
            if waiting := [
                id for id, prompt in run.view["prompts"].items() if not prompt["answered"]
            ]:
                await run.do("prompts.default", {"ids": sorted(waiting)})
            else:
                step = {"turn": fight["turn"] or 0, "whole_phase": bool(fight["round"])}
                await run.do("encounter.next", {"id": id, **step})
        return id

    async def _give_turn(self, token):
        listed = self._system_commands.record(
            self._run.view, "combatants", token=token, current=False
        )
        if listed["id"] != "gone":
            await self._run.do("combatant.call", {"id": listed["id"]})
