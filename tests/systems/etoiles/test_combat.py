"""Tests initiative and its ties in the personal combat of Étoiles Lointaines."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR


def order(table):
    rows = sorted(table.view(GM)["combatants"].values(), key=lambda combatant: combatant["place"])
    return [table.token_record(row["token"]).name for row in rows]


def test_initiative_is_agi_plus_per_plus_each_fitting_skill(table):
    skills = [("skill", name, {"use": "initiative"}) for name in ("Reflexes", "Quick draw")]
    lia, orc = table.character("Lia", ANNE, items=skills), table.character("Orc", agility=3)
    table.fight("combat", [orc, lia])
    table.next(faces=[])
    assert table.read(ANNE) == ["Initiative", "Lia | Initiative 6", "Orc | Initiative ?"]


@pytest.mark.parametrize(("surprise", "first"), [(False, "Lia"), (True, "Orc")])
def test_a_pc_wins_a_tie_with_an_npc_who_has_no_surprise(table, surprise, first):
    table.fight("combat", [table.character("Orc"), table.character("Lia", ANNE)], surprise=surprise)
    table.next(faces=[])
    assert order(table)[0] == first


@pytest.mark.parametrize(
    ("faces", "first"),
    [([5, 4], "Bo"), ([2, 3], "Lia"), ([3, 3, 9, 1], "Bo"), ([5, 9, 6, 10, 9, 4], "Bo")],
)
def test_tied_pcs_roll_a_d10_until_one_succeeds_lower(table, faces, first):
    table.fight("combat", [table.character("Lia", ANNE), table.character("Bo", ELOI)])
    table.next(faces=faces)
    assert order(table)[0] == first


def test_among_three_only_those_still_tied_roll_again(table):
    table.fight("combat", [table.character(name, ANNE) for name in "ABC"])
    table.next(faces=[9, 2, 7, 8, 1])
    assert order(table) == ["B", "C", "A"]


def test_a_newcomer_takes_their_place_in_a_tie(table):
    fight = table.fight("combat", [table.character("Orc"), table.character("Elf", agility=3)])
    table.next()
    table.do(GM, "encounter.join", [], id=fight, tokens=[table.character("Lia", ANNE)])
    table.do(GM, "encounter.join", [9, 1], id=fight, tokens=[table.character("Bo", ELOI)])
    assert order(table) == ["Elf", "Bo", "Lia", "Orc"]


def test_overriding_a_hidden_npcs_initiative_does_not_name_it(table):
    lurker = table.character("Lurker")
    table.do(GM, "token.update", id=lurker, hidden=True)
    table.fight("combat", [table.character("Lia", ANNE), lurker])
    table.next(overrides={f"initiative {lurker}": 9})
    assert order(table) == ["Lurker", "Lia"]
    assert "Lurker" not in str(table.view(SPECTATOR))


def test_initiative_survives_a_deleted_sheet(table):
    orc = table.character("Orc")
    table.fight("combat", [orc, table.character("Lia", ANNE)])
    table.do(GM, "actor.delete", id=table.actor_of(orc))
    table.next(faces=[])
    assert order(table) == ["Lia", "Orc"]
