"""The pack, the recap and the sheets: what the players are given, and what they never are."""

import re
from pathlib import Path

import pytest

from tests.views.printouts import texts, words_on

SECRETS = """
name = "Game"
notes = "SECRET"
rules = { notes = "SECRET", recoup_bonus = { notes = "SECRET" } }
printing = { notes = "SECRET" }
crew = { coin = 2, notes = "SECRET" }
session = { notes = "SECRET" }
faction_sheets = [{ name = "Eels", leader = "SECRET", notes = "SECRET" }]
factions = [
  { name = "Seen plot", size = 8, on_fill = "SECRET", notes = "SECRET" },
  { name = "SECRET plot", size = 8, hidden = true },
]
projects = [
  { name = "Seen map", size = 8, owner = "Ash", on_fill = "SECRET", notes = "SECRET" },
  { name = "SECRET map", size = 8, owner = "Ash", hidden = true },
]

[[npcs]]
name = "Bravo"
notes = "SECRET"
humours = { blood = 87 }
max_humours = { blood = 87 }

[[characters]]
name = "Ash"
notes = "SECRET"
harm = [{ level = 1, name = "Cut", notes = "SECRET" }]
actions = { skirmish = 2, notes = "SECRET" }
approaches = { power = 3, notes = "SECRET" }

[[encounters]]
name = "Raid"
notes = "SECRET"

[[encounters.clocks]]
name = "Boss"
kind = "boss"
size = 12
effect = -1
guards = "SECRET twist"
text = "SECRET"
move = "SECRET"
reaction = "SECRET"
on_fill = "SECRET"
notes = "SECRET"
drawn_as = "SECRET"
triggers = [{ when = "fuse", round = 9, ticks = 1, text = "SECRET", notes = "SECRET" }]

[[encounters.clocks]]
name = "SECRET twist"
size = 4
hidden = true
on_fill = "SECRET"
"""
HANDOUTS = ("encounter --players", "cards", "sheet", "recap", "pack --players", "reference")
# A template of the GM's own that prints everything it is given.
TELL_ALL = "{{ page }}"


@pytest.fixture
def secrets(gm):
    gm.write(SECRETS)
    gm("session start", "note SECRET", "fight start", "roll Ash --rolled 6", "harm Ash 2 Limp")
    gm("clock tick twist 4", "clock tick 'SECRET plot' 8")
    gm("duel contest --bid Ash=power:1b --bid Bravo=power:5b")
    return gm


@pytest.mark.parametrize("look", ["ours", "tell all"])
def test_no_secret_is_in_any_handout(secrets, look):
    own = {
        "tell all": {"sheet.html": TELL_ALL, "recap.html": TELL_ALL, "card.html": "{{ card }}"},
    }
    if look in own:
        Path("campaigns/mine").mkdir()
        for name, text in own[look].items():
            Path("campaigns/mine", name).write_text(text, encoding="utf-8")
        secrets("print set templates=mine")
    for line in (*HANDOUTS, "pack --players --all"):
        shown = words_on(secrets, f"print {line}")
        body = Path("out.html").read_text(encoding="utf-8").partition("</style>")[2]
        assert "secret" not in body.lower().replace("in secret", ""), line
        assert not re.search(r"\b8[27]\b", shown), line
    assert "1 effect" in words_on(secrets, "print encounter --players")
    assert "Seen plot" in words_on(secrets, "print recap")


def test_no_secret_is_in_the_players_pdf_or_an_export(secrets):
    pack = " ".join(texts(secrets, "print pack --players --all"))
    assert "SECRET" not in pack and all(said in pack for said in ("−1 effect", "Seen map", "Limp"))
    files = [*secrets.json("export svg")["files"], *secrets.json("export svg --long-term")["files"]]
    assert len(files) == 3
    assert all("secret" not in (f + Path(f).read_text(encoding="utf-8")).lower() for f in files)
    assert "SECRET twist" in words_on(secrets, "print pack --gm")


def test_a_sheet_has_abilities_the_tables_action_names_and_xp_only_if_tracked(demo):
    demo.edit("[crew]", '[action_names]\nattune = "hack"\n\n[crew]')
    demo("pc set Ash abilities=Survivor,Juggler", "crew set track_xp=off")
    sheet = words_on(demo, "print sheet Ash")
    assert "Survivor. Has one more stress box." in sheet and "Juggler" in sheet
    assert "Hack" in sheet and "Attune" not in sheet and "XP" not in sheet
    assert Path("out.html").read_text(encoding="utf-8").count('class="pencil"') <= 3
    demo("crew set track_xp=on")
    assert words_on(demo, "print sheet Ash").count("XP") == 4


def test_the_recap_is_the_last_night_with_a_story(demo):
    demo("session start Old", "harm Ash 1 Graze", "session start Heist", "harm Ash 2 Limp")
    demo("session start Later", "pc add Nessa", "note Preparing")
    story = words_on(demo, "print recap").partition("Still hurt")[0]
    assert "Heist" in story and "Limp" in story and not re.search("Graze|Nessa", story)
