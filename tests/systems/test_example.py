"""Tests the manual's small system, installed as a package of its own and played."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, DeltaChecker, Game, missing_words
from tabard_protocol import Client, Refusal
from tests.support.servers.processes import ENVIRONMENT, ServerProcess, needs_install_tests, run_uv

PAGE = (Path(__file__).parents[2] / "docs/systems/writing.md").read_text(encoding="utf-8")
PYPROJECT, SOURCE, TESTS = re.findall(r"```(?:toml|python)\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_is_short_and_has_every_word_and_keeps_its_secrets():
    assert len(SOURCE.splitlines()) < 100
    module = {"__name__": "brawl"}
    exec(SOURCE, module)
    assert missing_words(module["SYSTEM"]) == []
    game = Game(module["SYSTEM"])
    ada = game.place(game.actor("brawler", "Ada", owner=ANNE, brawn=2), 1.5)
    ogre = game.place(game.actor("brawler", "Ogre", brawn=3), 2.5)
    checker = DeltaChecker(game)
    # 2d6 + 2 against 10: fifteen ways to make 8 or more.
    assert game.preview(GM, "punch", ada, target=ogre)["chance"] == [5, 12]
    assert game.preview(ANNE, "punch", ada, target=ogre)["chance"] is None
    game.take(ANNE, "punch", ada, [4, 3], target=ogre)
    assert game.read(ANNE) == ["Ada punches Ogre", "Missed | Roll 7 | Brawn 2 | Needed ?"]
    game.take(ANNE, "punch", ada, [4, 4], target=ogre)
    game.answer(GM)
    assert game.read(GM) == ["Ogre has 2 grit left"]
    assert game.read(SPECTATOR, language="fr") == ["Il reste ? de cran à Ogre"]
    checker.check()


def test_the_examples_own_tests_pass(tmp_path):
    (tmp_path / "brawl.py").write_text(SOURCE, encoding="utf-8")
    (tmp_path / "test_brawl.py").write_text(TESTS, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "2 passed" in run.stdout, run.stdout + run.stderr
    assert run.returncode == 0


def test_the_testing_tools_need_no_test_runner():
    program = "import sys, tabard.testing; sys.exit('pytest' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.fixture
def installed_example(tmp_path):
    (source := tmp_path / "brawl").mkdir()
    (source / "pyproject.toml").write_text(PYPROJECT, encoding="utf-8")
    (source / "brawl.py").write_text(SOURCE, encoding="utf-8")
    run_uv("pip", "install", "--target", tmp_path / "site", source)
    return tmp_path / "site"


@needs_install_tests
async def test_the_example_installs_beside_tabard_and_is_played_to_a_knock_out(
    tmp_path, installed_example
):
    with ServerProcess(
        tmp_path / "data", env=ENVIRONMENT | {"PYTHONPATH": str(installed_example)}
    ) as served:
        link = served.new_world(system="brawl")
        seat = served.invite(link, "player", "Anne")
        async with Client(link["url"]) as gm, Client(seat["url"]) as anne:

            async def do(command, /, **args):
                return (await gm.command(command, args)).result

            scene = (await do("scene.create", name="Tavern", width=9, height=9))["id"]
            await do("scene.activate", id=scene)
            tokens = []
            for name, x, brawn, owner in ("Ada", 1.5, 1, seat["seat"]), ("Ogre", 4.5, 4, None):
                sheet = {"kind": "brawler", "values": {"brawn": brawn}}
                actor = (await do("actor.create", name=name, owner=owner, **sheet))["id"]
                tokens += (await do("actor.place", id=actor, scene=scene, x=x, y=1.5))["ids"]
            ada, ogre = tokens
            fight = await do("encounter.create", scene=scene, kind="brawl", tokens=tokens)
            await do("encounter.next", **fight, turn=gm.seq)
            assert [c["token"] for c in gm.view["combatants"].values() if c["current"]] == [ogre]

            blow = {"action": "punch", "tokens": [ogre], "target": ada, "overrides": {"roll": 4}}
            with pytest.raises(Refusal, match="Ada is out of reach"):
                await do("action.take", **blow)
            await do("token.move", id=ogre, x=2.5, y=1.5)
            for grit in 2, 1, 0:
                await do("action.take", **blow)
                await anne.until(lambda: anne.view["prompts"])
                (asked,) = anne.view["prompts"]
                await anne.command("prompt.answer", {"id": asked})
                assert anne.view["tokens"][ada]["bars"][0]["value"] == grit
            assert [c["token"] for c in anne.view["combatants"].values() if c["out"]] == [ada]
