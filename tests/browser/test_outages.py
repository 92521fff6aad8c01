"""Tests what people see while nothing can be stored, and afterwards."""

from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from tests.support.servers.full_disk import PLAIN_WORDS, no_file_may_grow
from tests.support.servers.processes import ServerProcess

IN_FRENCH = "Le serveur n’a pas pu enregistrer. Rien n’est perdu ; réessayez."
ORC = ("Orc", 5.5, 5.5)


@pytest.fixture
def served(chromium, tmp_path, database_url):
    """Unlike the others, it may log faults."""
    with ServerProcess(tmp_path / "data", database=database_url) as served:
        yield served


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@pytest.mark.both_stores
async def test_a_full_disk_or_a_stopped_database_is_told_plainly_and_play_resumes(
    store, served, visit, gm_bot, request
):
    gm, anne = await visit(gm_bot.link["url"]), await visit(gm_bot.anne["url"], locale="fr")
    for screen in (gm, anne):
        await screen.shows(("Hero", 2.5, 2.5), ORC)
    shared = store == "postgres"
    with stopped(request.getfixturevalue("postgres")) if shared else no_file_may_grow(served):
        await anne.drag((2.5, 2.5), (3.5, 3.5))
        await expect(anne.page.get_by_role("alert")).to_contain_text(IN_FRENCH)
        await anne.shows(("Hero", 2.5, 2.5), ORC)
        await gm.say("A long speech")
        await expect(gm.page.get_by_role("alert")).to_contain_text(PLAIN_WORDS)
        await expect(gm.field("Message")).to_have_value("A long speech")

    await gm.field("Message").press("Enter")
    await anne.drag((2.5, 2.5), (4.5, 3.5))
    for screen in (gm, anne):
        await screen.shows(("Hero", 4.5, 3.5), ORC)
        await expect(screen.log.get_by_text("A long speech")).to_have_count(1)
