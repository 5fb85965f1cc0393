"""The parts that ship, and a GM's own."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

import bstprep
from bstprep.app.prep.stock import stock_for
from bstprep.model.score import PLANS
from bstprep.model.words import ACTIONS
from bstprep.rules.prep.leads import Lead
from bstprep.rules.prep.story import Brief, choose_job, draw_story
from bstprep.rules.prep.targets import in_a_sentence
from bstprep.store.library import Library, read_content
from tests.rules.test_effects import RULES_TALK, prose

LIBRARY = Library()
FILES = sorted((Path(bstprep.__file__).parent / "data/prep").rglob("*.toml"))
THEMES = [name for name in LIBRARY.theme_names() if name != "any"]
SETTING = re.compile(
    r"\b(doskvol|duskwall|akoros\w*|iruvia\w*|skov\w*|severos\w*|tycheros\w*|dagger isles"
    r"|brightstone|charterhall|six towers|silkshore|night ?market|coalridge|dunslough|barrowcleft"
    r"|charhollow|whitecrown|crow'?s foot|ironhook|deathlands?|void sea|ghost field|bluecoats?"
    r"|lampblacks?|red sashes|the crows|billhooks|gondoliers|dimmer sisters|wraiths|grinders"
    r"|fog hounds|silver nails|gr[ae]y cloaks|the hive|the unseen|circle of flame|rail jacks?"
    r"|spirit wardens?|sparkwrights?|ink rakes|cyphers|weeping lady|path of echoes|the reconciled"
    r"|church of (the )?ecstasy|immortal emperor|leviathans?|electroplasm\w*|deathseekers?"
    r"|scurlock|bazso|lyssa|mylera|roric|setarra|ironborn|strangford|nyryx|quellyn|petra)\b",
    re.IGNORECASE,
)


def story(theme, seed, **brief):
    stock = stock_for(LIBRARY, theme)
    return draw_story(stock, choose_job(stock, Brief(**brief), seed), Brief(**brief), seed)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_file_passes_the_checks_of_a_gms_own_and_names_nothing_from_the_book(path):
    assert [prep.theme for prep in read_content(path).prep] == [
        path.stem if path.stem in THEMES else "any"
    ]
    assert SETTING.findall(path.read_text(encoding="utf-8")) == []


def test_the_search_for_the_books_names_finds_them():
    assert SETTING.search("Two Bluecoats wait.") and SETTING.search("It came from Iruvia.")


def test_no_two_jobs_share_a_name():
    names = [job.name for path in FILES for job in read_content(path).prep[0].jobs]
    assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("theme", [*THEMES, "any"])
def test_every_job_makes_a_whole_story_at_every_tier(theme):
    stock = stock_for(LIBRARY, theme)
    for seed, job in enumerate(job for job in stock.jobs if job.after != "hook"):
        brief = Brief(Lead(who="Ada Finch"), tier=seed % 7)
        score = draw_story(stock, job, brief, seed)
        assert score.place_text and score.twist and score.payoff and score.danger.on_fill
        assert score.client in score.hook and score.villain.lower() in score.hook.lower(), job.name
        assert 3 <= len(score.obstacles) <= 5
        assert job.obstacle.name in [each.name for each in score.obstacles]
        assert not re.search(r"\{\w+\}", score.model_dump_json()), job.name
        for obstacle in score.obstacles:
            actions = {way.partition(":")[0].lower() for way in obstacle.ways}
            assert len(actions) >= 2 and actions <= set(ACTIONS), obstacle.name


@pytest.mark.parametrize("theme", THEMES)
def test_each_tier_is_harder_and_pays_more_than_the_last(theme):
    hard = {each.name for each in LIBRARY.prep(theme).obstacles if each.stage == "hard"}
    for seed in range(10):
        scores = [story(theme, seed, tier=tier) for tier in range(7)]
        for low, high in pairwise(scores):
            assert high.coin > low.coin
            assert sum(o.size for o in high.obstacles) > sum(o.size for o in low.obstacles)
        elite = [len(hard & {each.name for each in score.obstacles}) for score in scores]
        assert elite == [0, 0, 0, 1, 2, 2, 2]


@pytest.mark.parametrize("theme", THEMES)
def test_a_score_has_no_obstacle_that_its_place_or_its_tier_rules_out(theme):
    places = {place.name: place for place in LIBRARY.prep(theme).places}
    for seed in range(60):
        score = story(theme, seed, tier=seed % 7)
        place = places[score.place]
        petty = [each.name for each in place.obstacles if "stakes: low" in each.scene]
        unfit = {*place.avoid, *(petty if score.tier >= 3 else ())}
        assert unfit.isdisjoint(each.name for each in score.obstacles)


def test_one_job_is_met_with_different_obstacles():
    stock = stock_for(LIBRARY, "docks")
    scores = [draw_story(stock, stock.own.jobs[0], Brief(), seed) for seed in range(20)]
    assert len({tuple(each.name for each in score.obstacles) for score in scores}) >= 15


@pytest.mark.parametrize("plan", PLANS)
def test_each_plan_has_ways_in_of_its_own(plan):
    (own,) = (each for each in LIBRARY.shared_prep.plans if each.name == plan)
    first = story("law", 1, plan=plan).obstacles[0]
    assert first.name in [each.name for each in own.obstacles]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_places_hazard_leaves_rules_to_its_keys(path):
    for place in read_content(path).prep[0].places:
        hazard = place.hazard
        assert hazard.tell and hazard.on_fill and hazard.weak_to
        assert "attacked" not in [trigger.when for trigger in hazard.triggers]
        assert [text for text in prose(hazard) if RULES_TALK.search(text)] == []


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Eels", "the Eels"),
        ("The Hush", "the Hush"),
        ("Harbour Watch", "the Harbour Watch"),
        ("Circle of Salt", "the Circle of Salt"),
        ("Lord Fells", "Lord Fells"),
        ("Harkness and Daughters", "Harkness and Daughters"),
        ("Corbin's Irregulars", "Corbin's Irregulars"),
        ("Bess", "Bess"),
    ],
)
def test_only_a_groups_name_takes_the(name, said):
    assert in_a_sentence(name) == said


OWN = """
[[prep]]
theme = "docks"
replace = true
targets = ["the Salt Widows"]
enemy = "Their sons do the fighting."
deals = ["splinter"]
names = ["Second Helpings"]
twists = ["The pie is alive."]
payoffs = ["Pie for a year."]
dangers = [{ name = "The oven", size = 8 }]
obstacles = [{ name = "The cat", size = 4 }]
consequences = [{ text = "A plank splits.", cost = "harm", harm = "splinter" }]
bargains = [{ text = "Owe the gull." }]
harms = [{ name = "splinter", lesser = ["Splinter"], moderate = ["Spar wound"] }]
jobs = [{ name = "Eel Pie", hook = "A cook was robbed by {target}." }]

[[prep.places]]
name = "The pie shop"
fights = ["Fight in the larder"]
hazard = { name = "Hot gravy", position = -1 }
"""


def test_a_content_file_supplies_every_kind_of_text(demo):
    Path("content.toml").write_text(OWN, encoding="utf-8")
    score = demo.json("prep docks --tier 2 --seed 0 --start")
    assert (score["name"], score["place"]) == ("Eel Pie", "The pie shop")
    assert score["hook"] == "A cook was robbed by the Salt Widows."
    assert (score["twist"], score["danger"]["name"]) == ("The pie is alive.", "The oven")
    assert len(score["obstacles"]) == 4 and "The cat" in [o["name"] for o in score["obstacles"]]
    (fight,) = score["encounters"]
    assert fight["name"] == "Fight in the larder"
    assert fight["notes"].endswith("Their sons do the fighting.")
    assert [c["position"] for c in fight["clocks"] if c["name"] == "Hot gravy"] == [-1]
    assert demo.json("prep redraw name --seed 0")["name"] == "Second Helpings"
    assert demo.json("prep redraw payoff --seed 0")["payoff"] == "Pie for a year."
    offered = "".join(demo("ideas") for _ in range(8))
    assert "A plank splits. [level 2 harm: Spar wound]" in offered and "Owe the gull." in offered


def test_a_job_is_added_to_ours_and_one_for_any_theme_joins_each(gm):
    job = '[[prep]]\ntheme = "any"\njobs = [{ name = "Eel Pie", hook = "Get it." }]'
    Path("content.toml").write_text(job, encoding="utf-8")
    names = {gm.json(f"prep cult --seed {seed}")["name"] for seed in range(21)}
    assert {"Eel Pie", "The Prodigal"} <= names


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('theme = "dokcs"', "is no theme"),
        ('theme = "law"\njobs = [{ name = "J", hook = "H", places = ["Moon"] }]', "not a place"),
        ('theme = "law"\njobs = [{ name = "J", hook = "H", manner = "sly" }]', "not a manner"),
        ('theme = "any"\njobs = [{ name = "J", hook = "H", themes = ["lw"] }]', "not a theme"),
        ('theme = "law"\njobs = [{ name = "J", hook = "H", after = "wra" }]', "can follow"),
        ('theme = "law"\ndeals = ["blde"]', "not a kind of harm"),
        ('theme = "law"\nbargains = [{ text = "T", harm = "blade" }]', "go together"),
        ('theme = "law"\nconsequences = [{ text = "T", cost = "clock" }]', "go together"),
    ],
)
def test_a_part_that_could_never_work_is_refused(gm, text, complaint):
    Path("content.toml").write_text(f"[[prep]]\n{text}", encoding="utf-8")
    assert complaint in gm.refused("prep")
