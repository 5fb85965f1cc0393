import shutil
from pathlib import Path

import pytest

from bstprep.commands import notes
from bstprep.notes.faction_page import Page
from bstprep.notes.vault import read_vault

EELS = Path("vault/Factions/The Eel Wives.md")
IN_THE_VAULT = {
    "Lamp Guild": (4, 0, ["Relight the old quarter 3/8", "Buy a councillor 1/4"]),
    "The Eel Wives": (
        2,
        -1,
        [
            "Bribe the Harbour Watch 2/8",
            "Hire guns, buy a barge 1/4",
            "Rise in tier 0/6",
            "Wake the thing in the silt 3/12",
            "Sink the ferry 1/6",
        ],
    ),
    "The Tallow Boys": (1, 2, ["Rise in tier (The Tallow Boys) 3/6", "Burn the Eels' barges 0/8"]),
    "Harbour Watch": (3, -2, ["Find the lair 5/6", "Clean house 1/8", "Press-gang the docks 0/4"]),
    "Ash Street Runners": (1, -3, ["Take the corner 0/4"]),
    "Mudlarks": (0, 1, ["Dredge the wreck 2/6"]),
    "Bell Ringers": (0, 1, ["Steal the great bell 1/6"]),
}


@pytest.fixture
def vault(crew):
    shutil.copytree(Path(__file__).parent / "vault", "vault")
    return crew


def factions(gm):
    shown = gm.json()
    clocks = [(c["owner"], f"{c['name']} {c['filled']}/{c['size']}") for c in shown["factions"]]
    return {
        f["name"]: (f["tier"], f["status"], [said for who, said in clocks if who == f["name"]])
        for f in shown["faction_sheets"]
    }


def rewrite(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_a_vault_is_imported_and_shown(vault):
    told = vault("import notes vault")
    assert factions(vault) == IN_THE_VAULT
    assert (
        "The Eel Wives (new): tier 2; strong hold; status -1, interfering; led by Mother Brine"
        in told
    )
    assert "Passed over 2 templates" in told
    assert "Passed over 5 pages that are not factions" in told
    assert '"The long winter (3/8)", which belongs to no faction' in told
    assert "gives The Eel Wives status -2, but -1" in told


def test_it_is_one_step_to_undo_and_a_second_run_is_none(vault):
    before = vault.text
    vault("import notes vault")
    after = vault.text
    assert "nothing was changed" in vault("import notes vault")
    assert vault.text == after
    vault("undo")
    assert vault.text == before


def test_a_second_run_updates_what_the_notes_state_and_no_more(vault):
    vault("import notes vault", "clock tick 'Rise in tier' 2", "hide bribe")
    vault("faction set eel theme=docks")
    rewrite(EELS, "(2/8)", "(5/10)")
    rewrite(EELS, "tier: II", "tier: III")
    rewrite(Path("vault/Factions/tallow-boys.md"), "●●●○○○", "●●●●○○")
    assert "4 changes" in vault("import notes vault")
    now = factions(vault)
    tier, _, (bribe, _, rise, *_) = now["The Eel Wives"]
    assert (tier, bribe, rise) == (3, "Bribe the Harbour Watch 5/10", "Rise in tier 2/6")
    assert now["The Tallow Boys"][2][0] == "Rise in tier (The Tallow Boys) 4/6"
    assert [len(each[2]) for each in now.values()] == [
        len(each[2]) for each in IN_THE_VAULT.values()
    ]
    assert vault.json("show eel")["theme"] == "docks"
    assert "Bribe" not in vault("show --players --json")


def test_a_faction_that_was_added_by_hand_is_not_doubled(vault):
    vault("faction add 'eel wives' --clock 'Rise in tier:6'", ["import", "notes", str(EELS)])
    assert factions(vault).keys() == {"eel wives"}
    assert len(factions(vault)["eel wives"][2]) == 4


def test_a_dry_run_saves_nothing(vault):
    before = vault.files()
    assert "Harbour Watch (new)" in vault("import notes vault --dry-run")
    assert len(vault.json("import notes vault --dry-run")["factions"]) == 7
    assert vault.files() == before


def test_secrets_stay_with_the_gm(vault):
    seen = vault("import notes vault", "show --players --json")
    assert "Find the lair" in seen
    assert "silt" not in seen
    assert "wedding" not in seen + vault.text


def test_a_page_that_cannot_be_read_spoils_no_other(vault):
    Path("vault/Factions/junk.md").write_bytes(b"\0\1\2")
    vault("import notes vault")
    assert "junk.md" in vault.err
    assert factions(vault) == IN_THE_VAULT


def test_refusals(vault, monkeypatch):
    assert "no file or folder" in vault.refused("import notes missing")
    assert "No faction was found" in vault.refused("import notes vault/Templates vault/NPCs")
    monkeypatch.setattr(notes, "MOST_PAGES", 5)
    assert "the limit is 5" in vault.refused("import notes vault")


def test_more_factions_than_a_campaign_holds_are_refused(crew):
    rows = "".join(f"| Gang {n} | 1 |\n" for n in range(1001))
    Path("all.md").write_text(f"| Faction | Tier |\n|-|-|\n{rows}", encoding="utf-8")
    assert "1000 factions" in crew.refused("import notes all.md")


def reading(text, place="notes/Eels"):
    """As a script reads it, with nobody to ask."""
    path = Path(place)
    page = Page("page", [*path.parent.parts, path.stem], text, path.suffix or ".md")
    return read_vault([page], "", [], lambda pages: [], lambda file: None)


def read(text, place="notes/Eels"):
    found = reading(text, place).factions
    return [
        (f.name, f.tier, f.status, *(f"{c.name} {c.filled or 0}/{c.size}" for c in f.clocks))
        for f in found
    ]


def remarks(text, place="notes/Eels"):
    return " ".join(reading(text, place).remarks.get("page", []))


@pytest.mark.parametrize(
    "facts",
    [
        "Tier: 2\nStatus: -1",
        "**Tier:** II\n\n**Status:** −1 (interfering)",
        "**Tier**: 2 | **Hold**: Strong | **Status**: -1",
        "Hold: weak, Tier: II, Status: Interfering",
        "*Tier II, weak hold, status -1*",
        "- Tier/Hold: IIS\n- Crew status: -1",
        "tier:: 2\nstatus:: -1",
        "A gang. [tier:: 2] [status:: -1]",
        '---\nTier: "II"\nstanding: -1\n---',
        "---\ntier: 2\nstatus: -1\nmotto: a: b: [\n---",
        "---\ntags: [faction, tier/2]\nfaction_status: -1\n---",
        "## Tier\nII\n## Status\n-1",
        "## At a Glance\n- Tier: 2\n- Status: -1",
        "| Tier | Hold | Status |\n|---|---|---|\n| II | Weak | -1 |",
        "| Tier | II |\n|---|---|\n| Status | -1 |",
        "> [!info] The gang\n> Tier: 2\n> Status: -1",
        "# Eels (II)\nStatus with the crew: -1",
        "# Eels - Tier 2\nStatus with the Rats: +2\nStatus: -1",
        "## Allies\n- Rats (tier 4, status +3)\n## Stats\nTier: 2\nStatus: -1",
        "Tier II. Status -1.",
        "**Tier** II **Hold** Strong **Status** -1",
        "Tier: 1 -> 2\nStatus: neutral → interfering",
        "Tier: Two\nStatus: [-1]",
        "#tier2 #status/-1",
        "---\nstats:\n  tier: 2\n  status: -1\n---",
        "+++\ntier = 2\nstatus = -1\n+++",
        "Tier: 2\nStatus: -1\n## Faction status\n- Rats: +2\n- Crows: -3",
        "Tier: 2\n## Status\n- Crew: -1\n- Rats: +2",
        "Tier: 2\n## Faction status\n| Faction | Status |\n|-|-|\n| Rats | +2 |\n| The crew | -1 |",
        "Patron: The Hive (tier 4)\nTier: Ⅱ\nStatus: Hostile (-1)",
    ],
)
def test_the_ways_to_write_a_tier_and_a_status(facts):
    text = f"{facts}\n\n## Clocks\n- Rise to Tier 3 (2/8)\n"
    assert read(text) == [("Eels", 2, -1, "Rise to Tier 3 2/8")]


@pytest.mark.parametrize(
    ("place", "text", "name"),
    [
        ("x/the-eel-wives", "Tier: 2", "The Eel Wives"),
        ("x/Eel_Wives", "Tier: 2", "Eel Wives"),
        ("x/03 Eel Wives 0123456789abcdef0123456789abcdef", "Tier: 2", "Eel Wives"),
        ("Eel Wives/index", "Tier: 2", "Eel Wives"),
        ("x/eels", "# The Eel Wives\nTier: 2", "The Eel Wives"),
        ("x/eels", "#\u00a0The Eel\u00a0Wives\nTier: 2", "The Eel Wives"),
        ("x/all", "Faction,Tier\nEels,2\nTotal,2", "Eels"),
        ("x/eels", "The Eel Wives\nTier: 2", "The Eel Wives"),
        ("x/eels", "# Faction: The Eel Wives\nTier: 2", "The Eel Wives"),
        ("x/eels", "---\nname: The Eel Wives\ntier: 2\n---\n# Who they are", "The Eel Wives"),
        ("x/Eel Wives", "# Overview\nTier: 2\n# Turf", "Eel Wives"),
        ("x/Eel Wives", "# `= this.file.name`\nTier: 2", "Eel Wives"),
        ("x/Eel Wives", "## Who They Are\nTier: 2\n## Turf", "Eel Wives"),
    ],
)
def test_a_factions_name(place, text, name):
    assert read(text, place) == [(name, 2, None)]


@pytest.mark.parametrize(
    "text",
    [
        "## Eels\nTier: 2\n- Raid (1/4)\n## Rats\nTier: 1\n### Clocks\n- Dig: 6",
        "# Underworld\n## Eels (Tier II)\nRaid 1/4\n## Rats (I)\nDig (6-clock)",
        "- **Eels** (tier 2)\n  - Raid (1/4)\n- **Rats** - tier 1\n  - Dig a hole (6)",
        "- Eels (tier 2): Raid (1/4)\n- Rats (T1): Dig (0/6)",
        "Eels\nTier 2\nRaid 1/4\n\nRats\nTier 1\nDig 0/6",
        "Faction\tTier\tClock\tProgress\nEels\t2\tRaid\t1/4\nRats\t1\tDig\t0/6",
        "| Name | Tier | Clocks |\n|-|-|-|\n| Eels | II | Raid 1/4 |\n| Rats | I | Dig (6) |",
        "# Game\n## The Crew\nTier: 0\nHeat: 3/9\n## Factions\n### Eels\nTier: 2\n- Raid (1/4)\n"
        "### Rats\nTier: 1\n- Dig (0/6)",
        "# Factions\n## Tier II\n- Eels\n  - Raid (1/4)\n## Tier I\n### Rats\n- Dig (0/6)",
        "# Factions\n### Eels II W\n- Raid (1/4)\n### Rats: tier 1\n- Dig (0/6)",
        "**Eels** — Tier 2 — Clock: Raid 1/4\n\n**Rats** (Tier I): Dig 0/6",
        "# Factions\n## Allies\n- Eels (tier 2)\n  - Raid (1/4)\n## Enemies\n- Rats (tier 1)\n"
        "  - Dig (0/6)",
    ],
)
def test_several_factions_on_one_page(text):
    found = [tuple(str(x).replace(" a hole", "") for x in each) for each in read(text, "x/city")]
    assert found == [("Eels", "2", "None", "Raid 1/4"), ("Rats", "1", "None", "Dig 0/6")]


@pytest.mark.parametrize(
    "text",
    [
        "- Eels: +1\n  - Raid (1/4)\n  - Dig (0/6)\n- Rats (-2)",
        "## Eels +1\n- Raid (1/4)\n- Dig (0/6)\n## Rats: status -2",
        "Eels +1\nRats -2\n## Clocks\n- Eels: Raid (1/4)\n- Dig (Eels) 0/6",
        "Faction,Status,Clock 1,Clock 2\nEels,1,Raid 1/4,Dig 0/6\nRats,-2,,",
        "Faction,Status,Clock,Size,Clock,Size\nEels,1,Raid,1/4,Dig,6\nRats,-2,,,,",
        "Faction,Status,Clock,Filled,Size\nEels,1,Raid,1,4\n,,Dig,0,6\nRats,-2,,,",
    ],
)
def test_a_list_may_give_only_statuses(text):
    assert read(text, "x/Factions") == [
        ("Eels", None, 1, "Raid 1/4", "Dig 0/6"),
        ("Rats", None, -2),
    ]
    assert remarks(text, "x/Factions") == ""


@pytest.mark.parametrize(
    "text", ["- Eels (II, W) +1\n- Rats, tier 1, 0", "Eels\tII\t+1\tSmugglers\nRats\tI\t0"]
)
def test_a_status_beside_a_tier_needs_no_label(text):
    assert read(text, "x/Factions") == [("Eels", 2, 1), ("Rats", 1, 0)]
    assert remarks(text, "x/Factions") == ""


@pytest.mark.parametrize(
    "text",
    [
        "---\ntier: 2\ngoal: Raid\nprogress: 1\nsegments: 4\n---",
        "---\ntier: 2\nproject: Raid\nprogress: 1/4\n---",
        "---\ntier: 2\ngoals:\n  - Raid (1/4)\ncreated: 3/4\n---",
        "Tier: 2\n```clock\nname: Raid\nfilled: 1\nsegments: 4\n```",
        "Tier: 2\n## Clocks\n### Raid\n- Ticks: 1\n- Size: 4",
        "- tier:: 2\n- TODO Raid (1/4)",
        "---\ntier: 2\nclock_name: Raid\nclock_filled: 1\nclock_size: 4\n---",
        "---\ntier: 2\nclock1: Raid\nclock1_progress: 1\nclock1_max: 4\n---",
        "---\ntier: 2\nclocks:\n  Raid: [1, 4]\n---",
        "---\ntier: 2\ngoal: Raid\nclock: 1/4\n---",
        "tier:: 2\nclock:: Raid\nclock-size:: 4\nclock-filled:: 1",
        "Tier: 2\n\n> [!clock] Raid\n> 1/4",
        "Tier: 2\n## Clocks\n### Raid\n- Status: active\n- Progress: 1/4",
        "- Tier: 2\n- **Clocks**:\n  - Raid: 1/4",
        "#faction\nThe Eels are a **Tier II** gang.\n\nRaid (1/4)",
    ],
)
def test_the_ways_to_lay_out_a_clock(text):
    assert (read(text), remarks(text)) == ([("Eels", 2, None, "Raid 1/4")], "")


@pytest.mark.parametrize(
    "line",
    [
        "Tier: 2.5",
        "Hold: firm",
        "Status: (2)",
        "Status: 2-",
        "Status: 2 with the Rats, -1 with the crew",
        "Status: war is over",
        "affinity: -2",
        "**Reputation:** 2",
        "## Relations\n- Crew: -2",
        "Status with the Herons: -1",
        "The crew is at -2 status with them.",
        "These days they count as tier 3, just.",
        "## Clocks\n### Raid the docks\nSoon.",
    ],
)
def test_what_is_not_understood_is_named(line):
    text = f"---\ntype: faction\n---\n{line}"
    assert read(text) == [("Eels", None, None)]
    assert "Passed over line" in remarks(text)


@pytest.mark.parametrize(
    ("place", "front", "hidden"),
    [
        ("vault/GM only/Factions/Eels", "", True),
        ("vault/Factions/Eels (secret)", "", True),
        ("vault/Factions/Eels", "tags: [faction, secret]", True),
        ("vault/Factions/Eels", "visibility: gm", True),
        ("vault/GM notes/Factions/Secret Police", "", False),
        ("vault/Factions/The Hidden", "", False),
    ],
)
def test_a_secret_page_hides_its_clocks(place, front, hidden):
    text = f"---\ntier: 1\n{front}\n---\n- Raid (1/4)"
    (faction,) = reading(text, place).factions
    assert [clock.hidden for clock in faction.clocks] == [hidden]


def test_a_document_that_is_not_text_is_named(vault):
    Path("vault/Gangs.docx").write_bytes(b"PK")
    vault("import notes vault")
    assert "Gangs.docx is not plain text" in vault.err


def test_a_page_of_faction_clocks_needs_no_tiers():
    found = read("## Eels\n- Raid (1/4)\n\n## Misc\n- Rats: Dig (0/6)", "x/Faction clocks")
    assert found == [("Eels", None, None, "Raid 1/4"), ("Rats", None, None, "Dig 0/6")]


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ("x/Faction Template", "Tier: 2"),
        ("_templates/Gang", "Tier: 2"),
        ("Factions/New", "# <% tp.file.title %>\nTier: 0"),
        ("Factions/Blank", "# Faction Name\nTier: 0\n- Goal (0/8)"),
        ("Factions/Blank", "---\ntier: {{tier}}\n---"),
        ("Factions/Blank", "---\ntype: faction\ntier:\nstatus:\ntags: [template]\n---"),
        ("Factions/Example faction", "Tier: 0\n- Raid (0/8)"),
        ("x/The faction game", "- Tier V. Huge gangs.\n- Tier II. Gangs.\n- Tier 0. One or two."),
        ("Factions/Ideas", "Maybe some monks."),
        ("Factions/README", "One page for each faction, with its tier."),
        ("Factions/Pim", "---\ntype: npc\ntier: 1\n---"),
        ("Factions/Pim", "---\ntags: [faction/eels]\nfaction: Eels\ntier: 1\n---"),
        ("x/Crew", "Tier: 1\nHold: strong"),
        ("x/Herons", "Tier: 1\nHold: strong\nHeat: 3"),
        ("x/Ambush at dawn", "Tier: 2\n- Thugs (6)\n- Nan (boss, 8)"),
        ("x/The mint", "Target: Eels\nTier: 2\n- Alarm (0/4)"),
        ("x/2025-03-04", "Tier: 2\nFaction clocks: Raid (1/4)"),
        ("x/Post", "---\nstatus: 1\n---"),
        ("x/Lore", "The Eels are a tier II gang, and their status is low."),
    ],
)
def test_pages_that_are_not_factions(place, text):
    assert read(text, place) == []
