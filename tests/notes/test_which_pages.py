"""A page is a faction when it says so. Any other is asked about, or named and left out."""

from pathlib import Path

import pytest

from bstprep.notes.faction_page import DOUBTFUL, NO_HEADER, NOT_A_FACTION, THE_CREW
from tests.cli.typist import typed
from tests.notes.test_import_notes import factions, read, reading, remarks


def write(pages):
    for name, text in pages.items():
        Path("notes", name).parent.mkdir(parents=True, exist_ok=True)
        Path("notes", name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("place", "text", "name"),
    [
        ("Factions/Harbour Guard", "#faction\nTODO", "Harbour Guard"),
        ("Factions/Harbour Guard", "# TODO", "Harbour Guard"),
        ("Factions/Harbour Guard", "", "Harbour Guard"),
        ("_factions/lamp-guild", "They light the lamps.", "Lamp Guild"),
        ("Minor factions/Miller_s Row", "Bakers.", "Miller's Row"),
        ("x/lamps", "---\ntitle: Lamp Guild\nlayout: faction\n---", "Lamp Guild"),
        ("x/Lamp Guild", '---\n{"tags": ["faction"]}\n---', "Lamp Guild"),
        ("x/Lamp Guild", "---\ntags: #city #faction\n---", "Lamp Guild"),
        ("x/factions.yml", "- name: Lamp Guild\n  description: They light lamps.", "Lamp Guild"),
    ],
)
def test_a_page_that_says_so_needs_no_tier(place, text, name):
    assert read(text, place) == [(name, None, None)]


@pytest.mark.parametrize(
    ("place", "text", "why"),
    [
        ("x/Starting", "You start at **Tier 0**, with **strong hold**", NOT_A_FACTION),
        (
            "x/Scale",
            "## Size by tier\n- Tier V. Huge\n- Tier II. Big\n- Tier 0. Few",
            NOT_A_FACTION,
        ),
        ("x/Adding", "# Adding factions\n```\n- name: Some Gang\n  tier: 2\n```", NOT_A_FACTION),
        ("x/Adding", "Like this:\n```yaml\n- name: Some Gang\n  tier: 2\n```", NOT_A_FACTION),
        ("x/Adding", "Like this:\n\n    - name: Some Gang\n      tier: 2", DOUBTFUL),
        ("x/Usage", "```\n#faction\n## Rats\nTier: 1\n## Mice\nTier: 2\n```", DOUBTFUL),
        ("x/Loot", "- Fine Sword (Tier II)\n- Spirit Mask (Tier I)", NOT_A_FACTION),
        ("x/People", "| Name | Faction | Status |\n|-|-|-|\n| Pim | Eels | alive |", NOT_A_FACTION),
        ("x/cast.yml", "- name: Pim\n  faction: Eels\n  tier: 2", NOT_A_FACTION),
        ("Factions/_index", "---\ntitle: Underworld\n---", NOT_A_FACTION),
        ("Factions/Herons", "# PC Crew\nTier: 1", THE_CREW),
        ("Factions/Herons", "#faction\n## Our crew\nTier: 1", THE_CREW),
        ("Factions/Herons", "Tier: 1\nHeat: 3\nWanted: 1", DOUBTFUL),
        ("x/Eels", "The Eels are a tier II gang.", DOUBTFUL),
        ("x/factions.csv", "Eels,2,-1\nRats,1,0", NO_HEADER),
        ("Factions/all.csv", "Eels,2,-1\nRats,1,0", NO_HEADER),
    ],
)
def test_what_is_left_out_and_why(place, text, why):
    found = reading(text, place)
    assert (found.factions, found.passed_over) == ([], {"page": why})


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "city.yml",
            "- name: Eels\n  tier: 2\n  status: -1\n  clocks:\n    - name: Raid\n      size: 4\n"
            "      filled: 1\n  allies:\n    - {name: Mice, tier: 4}\n#- name: Old\n"
            "- name: Rats\n  tier: I",
        ),
        (
            "city.yaml",
            "title: Underworld\nfactions:\n- {name: Eels, tier: 2, crew_status: -1, "
            "clock: Raid 1/4}\n- {name: Rats, tier: 1}",
        ),
        ("city.yml", "eels:\n  tier: 2\n  status: -1\n  clocks: {Raid: [1, 4]}\nrats:\n  tier: 1"),
        (
            "city.yml",
            "name: Eels\ntier: 2\nstatus: -1\nclocks: [Raid 1/4]\n---\nname: Rats\ntier: 1",
        ),
        (
            "city.json",
            '[{"name": "Eels", "tier": 2, "crewStatus": -1,\n\t"clocks": [{"label": "Raid", '
            '"value": 1, "max": 4}]}, {"name": "Rats", "tier": 1}]',
        ),
        ("city.md", "|Underworld|Tier|Status|Clock|\n|-|-|-|-|\n|Eels|II|-1|Raid 1/4|\n|Rats|I|||"),
        ("city.csv", "```csv\nFaction,Tier,Status,Clock\nEels,2,-1,Raid 1/4\nRats,1,,\n```"),
        (
            "city.csv",
            "Hidden,Clock,Status,Tier,Notes,Faction\nfalse,Raid 1/4,-1,2,they own the third barge,"
            "Eels\nfalse,,,1,,Rats",
        ),
        ("city.csv", "Faction,Tier,Status,Clock,Faction,Tier\nEels,2,-1,Raid 1/4,Rats,1"),
    ],
)
def test_lists_of_data(file, text):
    assert read(text, f"x/{file}") == [("Eels", 2, -1, "Raid 1/4"), ("Rats", 1, None)]


@pytest.mark.parametrize(
    ("text", "why"),
    [("- name: Eels\n  tier: 2: [", "line 2"), ("- " * 99_999 + "tier", "nested")],
    ids=["unsound", "deep"],
)
def test_yaml_that_cannot_be_read_says_why(text, why):
    assert why in reading(text, "x/city.yml").passed_over["page"]


@pytest.mark.parametrize(
    ("text", "leader"),
    [
        ("- [[Orla Finch]] (leader, patient)", "Orla Finch"),
        ("## Members\n- Old Tom (former leader)\n- **Orla Finch** - leader", "Orla Finch"),
        ("**NPCs:** Pim (runner). Orla Finch (leader, patient).", "Orla Finch"),
        ("Leader: Mab\n- Orla Finch (leader)", "Mab"),
        ("## Enemies\n- Mab (leader, cruel)", ""),
        ("- Mab (leader of the Rats)", ""),
        ("## Secrets\n- Mab (leader)", ""),
    ],
)
def test_a_leader_among_the_people(text, leader):
    assert reading(text, "Factions/Eels").factions[0].leader == leader


@pytest.mark.parametrize(
    "text", ["Tier: 2/W", "Tier: IIW", "Tier: II (weak)", "Tier II, weak hold", "Hold: Weak"]
)
def test_a_hold(text):
    assert reading(text, "Factions/Eels").factions[0].hold == "weak"


def test_how_a_faction_stands_with_others_makes_no_factions():
    assert read("## Faction status\n- Rats: +2\n- Mice: -3", "Factions/Eels") == [
        ("Eels", None, None)
    ]


def test_a_clock_that_repeats():
    text = (
        "Clocks:\n- Raid (4, repeating)\n- Dig (4): repeats the old mistake\n- Row (repeating) 1/6"
    )
    (faction,) = reading(text, "Factions/Eels").factions
    assert [clock.repeats for clock in faction.clocks] == [True, False, True]


def test_a_status_in_words_that_are_not_the_books_is_stated():
    assert read("Tier: 2\nStatus: Enemies") == [("Eels", 2, -2)]
    assert '"Enemies" is taken as status -2' in remarks("Tier: 2\nStatus: Enemies")


@pytest.mark.parametrize(
    "text",
    [
        "- Frighten the board into\nwaiving their fees (1/8)",
        "- Frighten the board\n  into waiving their fees (1/8)",
        "- (1/8) Frighten the board into\n  waiving their fees",
        "Frighten the board into waiving\ntheir fees (1/8)",
    ],
)
def test_a_wrapped_name_is_whole(text):
    clock = "Frighten the board into waiving their fees 1/8"
    assert read(text, "Factions/Eels") == [("Eels", None, None, clock)]


@pytest.mark.parametrize(
    "tag", ["#secret/plot", "#gm", "#private", "#Spoiler", "#dm-only", "#act1/secrets", "#gm_notes"]
)
@pytest.mark.parametrize(
    "layout",
    [
        "- Raid (1/4)\n- Kill the mole (2/4) TAG #act1",
        "- Raid (1/4)\n- Kill the mole (2/4)\n  - TAG",
        "- Raid (1/4)\n## Plans TAG\n- Kill the mole (2/4)",
        "| Clock | Progress | Tags |\n|-|-|-|\n| Raid | 1/4 | |\n| Kill the mole | 2/4 | TAG |",
        "---\nclocks:\n  - Raid (1/4) #secretary\n  - Kill the mole (2/4) TAG\n---",
    ],
)
def test_a_secret_tag_hides_a_clock(layout, tag):
    (faction,) = reading(layout.replace("TAG", tag), "Factions/Eels").factions
    assert [(c.name, c.hidden) for c in faction.clocks] == [
        ("Raid", False),
        ("Kill the mole", True),
    ]


@pytest.mark.parametrize("start", ["Eels:", "- name: Eels"])
def test_a_secret_entry_of_a_yaml_list_hides_its_clocks(start):
    text = f"{start}\n  tier: 2\n  secret: true\n  clocks: [Raid 1/4]"
    (faction,) = reading(text, "x/factions.yml").factions
    assert (faction.name, faction.tier, faction.clocks[0].hidden) == ("Eels", 2, True)


def test_one_name_spelt_two_ways_is_one_faction(crew):
    write({"Miller_s Row.md": "Tier: 1", "all.csv": "Faction,Status\nMiller’s Row,2"})
    crew("import notes notes")
    assert factions(crew) == {"Miller's Row": (1, 2, [])}


def test_the_crew_is_known_by_its_name_too(crew):
    write({"Factions/Night Herons.md": "Tier: 1", "Factions/Eels.md": ""})
    told = crew("crew set name='The Night Herons'", "import notes notes")
    assert list(factions(crew)) == ["Eels"]
    assert "1 page about the players' crew" in told


def test_a_clock_on_a_characters_page_is_named(crew):
    write({"Characters/Ash.md": "## Projects\n- Map the tunnels (2/8)", "Eels.md": "Tier: 1"})
    assert '"Map the tunnels (2/8)", which belongs to no faction' in crew("import notes notes")


def test_every_file_is_accounted_for(crew):
    pages = ["Factions/Eels.md", "map.png", "Plans.docx", "Lore.md", ".DS_Store", "Templates/a.md"]
    write(dict.fromkeys([*pages, ".trash/Old.md"], "Wet."))
    told = crew.json("import notes notes --dry-run")
    assert sorted(map(Path, [*told["read"], *told["skipped"]])) == sorted(
        Path("notes", name) for name in [*pages, ".trash"]
    )
    said = crew("import notes notes")
    assert all(Path(name).name in said for name in pages[1:])


def test_doubtful_pages_are_named_or_ticked_and_then_known(crew):
    write({f"{name}.md": f"The {name} are a tier II gang." for name in ("Eels", "Mice", "Rats")})
    assert "3 pages that may be about factions" in crew.refused("import notes notes")
    typed("import notes notes", "1, 3")
    assert "Rats (new)" in crew.capsys.readouterr().out
    assert factions(crew) == {"Eels": (2, 0, []), "Rats": (2, 0, [])}
    assert list(crew.json("import notes notes")["skipped"]) == [str(Path("notes/Mice.md"))]


def test_a_page_in_a_factions_own_folder_may_be_a_members(crew):
    write({"Factions/Eels/Eels.md": "", "Factions/Eels/Pim.md": "", "Factions/Law/Watch.md": ""})
    assert list(crew.json("import notes notes")["skipped"].values()) == [DOUBTFUL]
    assert list(factions(crew)) == ["Eels", "Watch"]
