import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.commands import long_form
from bstprep.model.clock_faults import clock_faults
from bstprep.model.encounter import Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.notes.fight_notes import read_notes
from tests.cli.typist import Typist

PAGES = Path(__file__).parent / "fights"
REFERENCE = "tier 0/6, tier 0/6, special 0/4, boss 0/6, final 0/4"


def read(text):
    reading = read_notes(text, Ruleset(), "Untitled")
    assert reading.problems == []
    return reading


def page(name):
    return (PAGES / name).read_text(encoding="utf-8")


def shape(encounter):
    return ", ".join(f"{clock.kind} {clock.filled}/{clock.size}" for clock in encounter.clocks)


def names(text):
    return [clock.name for clock in read(text).encounter.clocks if clock.name != "Final"]


def without_pipes(separator):
    rows = [row.strip("|").split("|") for row in page("table.md").splitlines() if "---" not in row]
    return [separator.join(cell.strip() for cell in row) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        page("table.md"),
        page("post.txt"),
        "Tier 2 with a special and a boss, 26 segments:\n\n" + page("table.md"),
        "\n".join(without_pipes("\t")),
        "\n".join(without_pipes("\t")[1:]),
        "6 Supernatural resistance: -1 effect on attacks\n"
        "6 Tactics: -1 position. When it fills, two enemies die.\n"
        "4 Whisper: a warped ghost field makes it hard to move\n"
        "6 The Knife: teleports whenever an attack on him rolls 1-5\n"
        "4 Final: the fight is over",
        "- Supernatural resistance (6): -1 effect\n- Tactics (6): -1 position\n- Whisper (4)\n"
        "- The Knife, the gang's boss (6): teleports when an attack rolls 1-5\n- Final (4)",
    ],
)
def test_the_house_rules_own_example_is_tier_2_with_a_special_and_a_boss(text):
    encounter = read(text).encounter
    resistance, tactics, _, knife, _ = encounter.clocks
    assert (encounter.tier, shape(encounter)) == (2, REFERENCE)
    assert (resistance.effect, tactics.position, knife.name) == (-1, -1, "The Knife")
    assert [(each.when, each.on) for each in knife.triggers] == [("attacked", "1-5")]


@pytest.mark.parametrize(
    ("file", "title", "tier", "clocks"),
    [
        (
            "vault.md",
            "Trouble at the tannery",
            3,
            "Tomas boss 0/8, Thugs of the Harbour Watch tier 2/6, 2 lookouts special 1/4, "
            "Fumes hazard 0/4, Roof sniper special 0/4, Final final 0/4",
        ),
        (
            "headings.md",
            "Ambush on the stairs",
            2,
            "Foreman boss 2/8, Iron hound special 1/4, Boiler tier 2/6, Last stand final 0/4",
        ),
        (
            "sheet.txt",
            "Untitled",
            1,
            "Mob tier 2/6, Old Nan boss 0/8, Trapdoor hazard 0/4, Final final 0/4",
        ),
        (
            "plugin.md",
            "The bridge",
            2,
            "Tollmen tier 1/6, Swaying planks special 0/4, Alarm special 0/4, "
            "Reinforcements tier 1/6, Gate special 4/4, Drummer boy special 1/4, Final final 0/4",
        ),
    ],
)
def test_whole_pages(file, title, tier, clocks):
    built = read(page(file)).encounter
    found = ", ".join(f"{c.name} {c.kind} {c.filled}/{c.size}" for c in built.clocks)
    assert (built.name, built.tier, found) == (title, tier, clocks)


def test_what_is_passed_over_is_named_or_counted():
    said = "\n".join(read(page("vault.md")).remarks + read(page("plugin.md")).remarks)
    for words in ('"4 coin"', '"Silver hides (6)"', "3 lines of prose", "2 private comments"):
        assert words in said
    assert '"Dogs (2/4)" is crossed out' in said
    assert '"Sergeant Pike" has no size' in said
    assert "line 31 seems to hold a clock" in said
    assert "ghost" not in said


@pytest.mark.parametrize(
    ("text", "clocks"),
    [
        ("- Hire guns, buy a barge (2/8)\n- Dogs (4)", ["Hire guns, buy a barge", "Dogs"]),
        ("Foreman: 8\nDogs: 4", ["Foreman", "Dogs"]),
        ("# Foreman (2/8)\n## Dogs (4)", ["Foreman", "Dogs"]),
        ("---\n6 Mob\n4 Dogs\n---", ["Mob", "Dogs"]),
        ("6 Mob\n4 Dogs\n===", ["Mob", "Dogs"]),
        ("6 thugs\n4 dogs", ["thugs", "dogs"]),
        ("- Thugs (6)\n- 4 dogs in the yard", ["Thugs"]),
        ("## Loot\n- 4 coin\n- 6 Silver spoons\n\n6 Mob", ["Mob"]),
        ("6 Mob\n\nRewards:\n- 8 Rubies\n- Maps (4)", ["Mob"]),
        ("6 Mob\n## Spoils of war\n- 4 Rifles", ["Mob"]),
        ("6 Mob\n## What they carry\n- 6 silver rings\n## Hazards\n4 fog", ["Mob", "fog"]),
        ('Start a 4-clock "Witness"', ["Witness"]),
        ("## Heat\n4/9\n## Mob\n2/6", ["Mob"]),
        ("## 4. The vault\n6 Mob", ["Mob"]),
        ("1. Get in\n2. Wait\n3. Listen\n4. Run\n\n6 Mob", ["Mob"]),
        ("6. Mob\n4. Dogs", ["Mob", "Dogs"]),
        ("[4]: Dogs\n\n    6 Mob", ["Dogs", "Mob"]),
        ("> [!clock] Alarm 2/4\n> It rings.", ["Alarm"]),
        ("```\n6 Mob\n```\n```js\n4 Dogs\n```", ["Mob"]),
        ("```clock\nname: Alarm\nsegments: 4\nfilled: 1\n```", ["Alarm"]),
        ('Name,Size,Text\n"Mob, the",6,wet\nDogs,4,', ["Mob, the", "Dogs"]),
        ("Name\tSize\tTicks\nMob\t6.0\t2.0\n\t\t\nDogs\t4\t0\nTotal\t10\t2", ["Mob", "Dogs"]),
        ('Name,Size\n"Angry\nmob",6\nDogs,4', ["Angry mob", "Dogs"]),
        ('Name,Size,Text\nMob,6,6" knives\nDogs,4,2" teeth', ["Mob", "Dogs"]),
        ("#\u00a0Docks\n-\u00a0Mob\u00a0(6)\n\x1b[1m4 Dogs\x1b[0m", ["Mob", "Dogs"]),
        ("```csv\nKind,Name,Size\n,Mob,6\n```", ["Mob"]),
        ("Name\tSize\tTicks\nMob\t\t2\nDogs\t4\t0", ["Dogs"]),
        ("| 6 | Mob |\n|---|---|\n| 4 | Dogs |", ["Mob", "Dogs"]),
        ("| NPC | Age |\n|---|---|\n| Pim | 12 |\n\n6 Mob", ["Mob"]),
        ("Start a 6-clock called “Guards alerted”.", ["Guards alerted"]),
    ],
)
def test_which_lines_are_clocks(text, clocks):
    assert names(text) == clocks


@pytest.mark.parametrize(
    ("start", "title", "tier"),
    [
        ("---\ntags: [a]\nsize: 4\n---\n", "Untitled", 1),
        ("\n---\ntier: III\n---\n# Docks\n", "Docks", 3),
        ("---\ntitle: Raid: the sequel\ntier: '4'\n---\n", "Raid: the sequel", 4),
        ('+++\ntitle = "Docks"\ntier = 3\n+++\n', "Docks", 3),
        ("# Docks\nCrew tier: 0\n\n", "Docks", 1),
        ("# Docks\n**Enemy:** the Eels (tier 3)\n\n", "Docks", 3),
    ],
)
def test_front_matter_and_titles_are_no_clocks(start, title, tier):
    built = read(f"{start}6 Mob").encounter
    assert (built.name, built.tier, shape(built)) == (title, tier, "tier 0/6, final 0/4")


@pytest.mark.parametrize(
    "table",
    [
        "Crit: 4",
        "| Crit: 4 |\n|-|",
        "| Crit | 4 |\n|-|-|",
        "| Result | Ticks |\n|-|-|\n| Crit | 4 |",
    ],
)
def test_a_row_of_a_tick_table_is_named_and_left_out(table):
    text = f"6 Mob\n\n{table}"
    assert names(text) == ["Mob"]
    assert re.search(r'"Crit:? 4"', read(text).remarks[0])


def test_a_page_past_the_limit_is_refused(gm):
    Path("f.md").write_text("6 Mob\n" * 5001, encoding="utf-8")
    assert "5,000 lines" in gm.refused("encounter --from f.md")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_size_beneath_a_boss_settles_it(gap):
    built, remarks, _ = read(f"### Vale (boss){gap}Clock: 2/8\n\n4 Final")
    assert (shape(built), remarks) == ("boss 2/8, final 0/4", [])


def test_a_row_with_no_size_is_offered_with_all_else_that_it_says():
    (remark,) = read("Name,Size,Kind,Hidden\nNan,?,boss,yes\nEnd,4,final,no").remarks
    assert remark.endswith("Nan (0/4, boss, hidden)")


def test_a_fill_may_come_before_or_after_its_size():
    text = "### Mob\nFilled: 2\nSize: 6\n### Dogs\nSize: 4\nFilled: 1\n### End\nSize: 8"
    assert shape(read(text).encounter) == "tier 2/6, special 1/4, tier 0/8, final 0/4"


def test_sub_bullets_are_separate_sentences():
    clock = read("- Mob (6): angry\n  - has torches\n  - Knows the roofs!\n  - wet").encounter
    assert clock.clocks[0].text == "angry. has torches. Knows the roofs! wet"


@pytest.mark.parametrize(
    "notes",
    [
        "6 Mob %% Zorn %%: when it fills, they run %% Zorn %%",
        "6 Mob <!-- Zorn\nZorn (4) -->",
        "%%\n\n# Zorn\n4 Zorn\n%%\n6 Mob",
        "6 Mob\n%% 4 Zorn",
        "6 Mob: when it fills, they run ||to Zorn||",
        "6 Mob: when it fills, they run (GM only: to Zorn)",
        "6 Mob: when it fills, they run (GM note - to Zorn)",
        "- Mob (6)\n  - GM note: when it fills, Zorn comes",
        "### Mob (6)\n> [!secret]\n> When it fills, Zorn comes. Tell: Zorn",
        "6 Mob\n4 Zorn (hidden): 1 tick to everyone each round",
        "6 Mob\n||4 Zorn||",
        "6 Mob: when it fills, they run // straight to Zorn",
        "6 Mob: when it fills, they run /* to Zorn */ {>> Zorn <<} ^[to Zorn]",
        '6 Mob: when it fills, they run <span class="spoiler">to Zorn</span>',
        "6 Mob\n[//]: # (Zorn (4) is here)\n// 4 Zorn",
        "6 Mob\n<details>\n<summary>GM only</summary>\n\n## Later\n- Zorn (4)\n\n</details>",
        '<section class="secret">\n4 Zorn\n</section>\n\n6 Mob',
        ":::secret\n4 Zorn\n:::\n6 Mob",
        '6 Mob\n\n!!! secret "Later"\n    Zorn (4)',
        "6 Mob\n\n> [!note|gm-only]- Later\n> Zorn (4)",
        "6 Mob\n## GM Secrets & Twists\n4 Zorn",
        "6 Mob\n## Clocks the players don't know about\n4 Zorn",
        "6 Mob\n## Behind the screen\n4 Zorn",
        "| Clock | Size | Type |\n|-|-|-|\n| Mob | 6 | |\n| Zorn | 4 | special, hidden |",
        "Name\tSize\tNotes\nMob\t6\t\nZorn\t4\tOn the roof (hidden)",
        "6 Mob\n\n## GM only\n### Later\n- Zorn (4)",
        "6 Mob\n\n> [!gm]- Later\n> **Upstairs:**\n> - Zorn (4)",
    ],
)
def test_private_notes_never_reach_the_players(crew, notes):
    Path("f.md").write_text(notes, encoding="utf-8")
    crew("encounter --from f.md --start")
    seen = crew("show --players --json")
    seen += crew("roll ash --rolled 6,6 --on mob", "clock tick mob 6", "show --players --json")
    assert "Mob" in seen
    assert "Zorn" not in seen


def test_a_clock_after_a_private_callout_is_not_hidden():
    built = read("> [!secret]\n> 4 Sniper\n\n6 Mob").encounter
    assert [clock.hidden for clock in built.clocks] == [True, False, False]


def test_a_script_is_told_of_a_doubt_and_a_terminal_is_asked(gm):
    Path("f.md").write_text("- Mob (6)\n- Old Nan (boss)\n- Guards: 3\n", encoding="utf-8")
    told = gm("encounter --from f.md")
    assert re.findall(r"Passed over line (\d)", told) == ["2", "3"]
    typist = Typist("b", "")
    reply = Table(Game(), typist).run(long_form.parse(["encounter", "--from", "f.md"]))
    clocks = [(clock["name"], clock["kind"], clock["size"]) for clock in reply.data()["clocks"]]
    assert clocks == [("Mob", "tier", 6), ("Old Nan", "boss", 8), ("Final", "final", 4)]
    assert typist.answers == []


SCRAPS = [
    *'64 \t\n\n-–.,:;()[]#/|>"*`~●○',
    *[
        "    ",
        "---\n",
        "```\n",
        "%%",
        "[[",
        "]]",
        "> [!secret]",
        "| a | b |\n|-|-|\n",
        "1. ",
        "2/6",
    ],
    *[
        "Mob",
        "boss",
        "final",
        "tier",
        "size",
        "name",
        "clocks",
        "filled: 9",
        "guards Mob",
        "hidden",
    ],
    *[
        "when full",
        "-1 effect",
        "each round",
        "2 ticks",
        "at half",
        "deals 3",
        "clears 1",
        "round 0",
    ],
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join))
def test_any_markdown_gives_a_sound_fight_or_says_what_is_wrong(text):
    encounter, _, problems = read_notes(text, Ruleset(), "Untitled")
    assert encounter.clocks or problems
    assert Encounter.model_validate(encounter.model_dump()) == encounter
    assert list(clock_faults(encounter)) == []
    assert all(clock.filled <= clock.size for clock in encounter.clocks)


FIELDS = {"Name": "Nan", "Type": "boss", "Progress": "3", "Segments": "8", "Effect": "-1"}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{key}: {value}" for key, value in FIELDS.items()),
        "## Nan\n" + "\n".join(f"- **{key}:** {FIELDS[key]}" for key in [*FIELDS][1:]),
        f"{','.join(FIELDS)}\n{','.join(FIELDS.values())}",
        f"|{'|'.join(FIELDS)}|\n|-|-|-|-|-|\n|{'|'.join(FIELDS.values())}|",
        f"---\nclocks:\n- {FIELDS}\n---",
    ],
)
def test_labelled_fields_are_one_clock_however_they_are_laid_out(text):
    before = "" if text.startswith("---") else "## Mob\n- Size: 6\n" + "\n" * (text[0] != "#")
    clocks = read(before + text).encounter.clocks
    found = [(c.name, c.kind, c.filled, c.size, c.effect) for c in clocks[:-1]]
    assert found == [("Mob", "tier", 0, 6, 0)] * bool(before) + [("Nan", "boss", 3, 8, -1)]
