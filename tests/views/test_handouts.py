"""The pack, the recap and the sheets: what the players are given, and what they never are."""

import re
from pathlib import Path

import pytest

from tests.views.printouts import SHEETS, texts, words_on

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


@pytest.mark.parametrize("paper", SHEETS)
def test_a_first_pack_is_six_pages_at_most_with_the_gms_part_last(demo, paper):
    demo("pc set Ash abilities=Battleborn,Bodyguard,Survivor", "crew set heat=1")
    pages = texts(demo, f"print pack --paper {paper}")
    players, gm = " ".join(pages[:4]), " ".join(pages[4:])
    assert len(pages) == 6 and "Last time" not in players
    assert all(said in players for said in ("Oskar", "Skirmish", "Tactics", "Ticks dealt"))
    assert "teleports" in gm and "Opponent" in gm and not re.search("teleports|Opponent", players)


def test_a_later_pack_has_the_recap_and_note_cards_in_place_of_sheets(demo):
    demo("session start", "harm Ash 2 Limp", "session end")
    pages = texts(demo, "print pack")
    assert len(pages) == 6 and "Limp" in pages[0] and "Limp" in pages[1]
    assert "Skirmish" not in " ".join(pages) and "--all" in demo.out
    assert "Skirmish" in words_on(demo, "print pack --all")
    assert "--gm" in demo.refused("print pack --players --gm", 2)


def marked_armor(gm, line):
    gm(f"{line} -o out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    return re.findall(r'<span class="box on"></span><span class="named">(\w+)', page)


@pytest.mark.parametrize("line", ["print cards", "print sheet", "print pack --players"])
def test_armor_is_fresh_for_the_next_score(demo, line):
    demo("pc set Ash armor_used=heavy", "pc set Mir armor_used=special")
    assert marked_armor(demo, line) == [] and "fresh for the next score on Ash and Mir" in demo.out
    assert marked_armor(demo, f"{line} --as-is") == ["heavy", "special"]
    demo("fight start")
    assert marked_armor(demo, line) == ["heavy", "special"]
    demo("fight end", "downtime start", "pc set Mir armor_used=special")
    assert marked_armor(demo, line) == ["special"]


def test_a_sheet_has_abilities_the_tables_action_names_and_xp_only_if_tracked(demo):
    demo.edit("[crew]", '[action_names]\nattune = "hack"\n\n[crew]')
    demo("pc set Ash abilities=Survivor,Juggler", "crew set track_xp=off")
    sheet = words_on(demo, "print sheet Ash")
    assert "Survivor. Has one more stress box." in sheet and "Juggler" in sheet
    assert "Hack" in sheet and "Attune" not in sheet and "XP" not in sheet
    assert Path("out.html").read_text(encoding="utf-8").count('class="pencil"') <= 3
    demo("crew set track_xp=on")
    assert words_on(demo, "print sheet Ash").count("XP") == 4


def test_the_recap_tells_the_fight_the_harm_and_the_payoff(demo):
    demo("crew set heat=0", "faction add Eels tier=1", "session start Heist", "fight start")
    demo("clock tick 1 6", "clock tick 2 6", "clock flee whisper", "clock tick 4 5")
    demo("harm Oskar 2 Stabbed", "harm Ash 1 Graze", "resist Ash --harm Graze --rolled 6")
    demo("roll Delvin --rolled 6", "stress Mir 5", "name Mir trauma haunted")
    demo("roll Ash --rolled 6,6", "fight end")
    demo("score end --target Eels --coin 6 --heat 4 --rolled 5", "session end")
    recap = words_on(demo, "print recap")
    story = [
        "Heist",
        "The Knife's ambush",
        "Two enemies die.",
        "Whisper gets away.",
        "Delvin brings down The Knife.",
        "Ash strikes the last blow with a critical.",
        "the crew has won.",
        "Oskar comes away with Stabbed (level 2 harm); Mirèle with haunted (a trauma).",
        "The score against Eels brings in 3 rep and 6 coin, and draws 4 heat.",
        "Still hurt",
    ]
    assert sorted(story, key=recap.index) == story and "Graze" not in recap


def test_the_recap_is_the_last_night_with_a_story(demo):
    demo("session start Old", "harm Ash 1 Graze", "session start Heist", "harm Ash 2 Limp")
    demo("session start Later", "pc add Nessa", "note Preparing")
    story = words_on(demo, "print recap").partition("Still hurt")[0]
    assert "Heist" in story and "Limp" in story and not re.search("Graze|Nessa", story)
