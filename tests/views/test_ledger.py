"""The rows that the night's sheet prints and `tally` walks."""

from bstprep import Game
from bstprep.app.printing.tonight import tonight
from bstprep.views.ledger import Cell, ledger


def rows(gm):
    campaign = Game(gm.file).load()
    return {row.name: row.cells for row in ledger(campaign, *tonight(campaign))}


def test_the_ledger_has_only_what_the_table_keeps(demo):
    found = rows(demo)
    people = ["Delvin", "Ash", "Mirèle", "Oskar"]
    assert list(found) == [*people, "Crew", "The Knife finds the lair", "The Knife"]
    assert found["Crew"] == [Cell("coin", 4), Cell("rep", 2, 12)]
    assert Cell("sweat", 7, 10) in found["Delvin"] and Cell("heavy", False) in found["Ash"]
    keys = ["stress", "card", "healing", "armor", "harm", "trauma"]
    assert [cell.key for cell in found["Oskar"]] == keys


def test_coin_load_turf_and_cohorts_have_cells_once_they_are_used(demo):
    demo("pc set Ash stash=12", "crew cohort Thugs harm=impaired", "crew cohort Gone harm=dead")
    found = rows(demo)
    assert found["Ash"][-2:] == [Cell("coin", 0), Cell("stash", 12, 40)]
    assert found["Oskar"][-2:] == [Cell("coin", 0), Cell("stash", 0, 40)]
    assert list(found)[4:7] == ["Crew", "Thugs", "The Knife finds the lair"]
    assert found["Thugs"] == [Cell("harm", ("impaired",))]
    demo("pc set Ash load=heavy", "crew set claims=Docks")
    found = rows(demo)
    assert (found["Ash"][-1], found["Crew"][-1]) == (Cell("load", 6), Cell("turf", 0, 6))


def test_the_target_leads_the_factions_and_idle_ones_are_left_out(demo):
    demo("faction add Idle", "faction add Foes status=-2", "faction add Eels theme=docks")
    demo("prep Eels --seed 1 --save")
    found = rows(demo)
    assert [name for name in found if name in ("Idle", "Foes", "Eels")] == ["Eels", "Foes"]
    assert found["Foes"] == [Cell("status", -2, 3, -3)]
    assert Cell("xp playbook", 0, 8) in found["Ash"] and list(found)[-1] == "Score"
