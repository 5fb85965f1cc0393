"""The night's sheet, the pack that it leads, the crew's page and the recap."""

import re
from itertools import combinations
from pathlib import Path

import pytest

from bstprep.views.paper import weasy
from tests.views.printouts import printed, texts, with_clocks, words_on
from tests.views.test_renderers import needs_a_browser

MORE_PEOPLE = ("Wilhelmina Ashgrove", "Tam")


def add_thread(gm, text):
    gm.write(f'{gm.text}\n[[threads]]\ntext = "{text}"\n')


def keep_a_whole_record(gm):
    gm("crew set type=Smugglers 'lair=A chapel' claims=Docks upgrades=Boat")
    gm("crew cohort Thugs quality=1 harm=weakened")
    for who in gm.json()["characters"]:
        record = "coin=3 stash=12 load=5 items=Lantern,Rope friend=Marlane rival=Chael"
        gm(["pc", "set", who["name"], *record.split()])


def busy_table(gm, people):
    """A campaign that uses all that the back of the sheet has room for."""
    gm("crew set heat=3 tier=1")
    for name in MORE_PEOPLE[: max(0, people - 4)]:
        gm(["pc", "add", name, "playbook=Hound", "approaches=1,2,3", "armor=armor,heavy,special"])
        gm(["harm", name, "1", "Bruised knuckles"], ["harm", name, "2", "Stabbed in the thigh"])
    if people < 4:
        gm("pc remove Oskar")
    for name, status in (
        ("Eel Wives", -2),
        ("Harbour Watch", -1),
        ("Tallow Boys", 2),
        ("Guild", 1),
    ):
        clock = f"The {name} take the ferry stairs:8"
        gm(["faction", "add", name, "tier=2", f"status={status}", "--clock", clock])
    for who in ("Oake", "the cook"):
        add_thread(gm, f"The crew owes {who} a favour for the key")
    keep_a_whole_record(gm)


def overlap(a, b):
    across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 2 and down > 3


def squashed(text):
    return re.sub(r"[\s:]", "", text)


def texts_of(score):
    yield from (score["hook"], score["twist"], score["place_text"], score["payoff"])
    for each in (*score["obstacles"], score["danger"]):
        yield from (each["name"], each["text"], each["on_fill"], *each["ways"])
    for clock in (clock for fight in score["encounters"] for clock in fight["clocks"]):
        yield from (clock[key] for key in ("name", "text", "on_fill", "move", "reaction"))
        yield from (trigger["text"] for trigger in clock["triggers"])


def check_sheet(gm, score, paper):
    """Two pages, with every word of the score, none on top of another and none too small."""
    front, back = printed(gm, f"print night --paper {paper}")
    letters = squashed("".join(char["text"] for char in front.chars))
    assert [text for text in texts_of(score) if squashed(text) not in letters] == []
    for page in (front, back):
        words = page.extract_words(use_text_flow=True)
        assert [(a["text"], b["text"]) for a, b in combinations(words, 2) if overlap(a, b)] == []
        assert max(word["x1"] for word in words) < page.width - 21
        assert min(char["size"] for char in page.chars) >= 8


@pytest.mark.parametrize(
    ("tier", "people", "paper", "renderer"),
    [
        (0, 3, "a4", "weasy"),
        (1, 6, "letter", "weasy"),
        (4, 6, "a4", "weasy"),
        pytest.param(4, 6, "letter", "browser", marks=needs_a_browser),
    ],
)
def test_a_drawn_score_is_two_pages_with_nothing_cut(
    demo, monkeypatch, tier, people, paper, renderer
):
    monkeypatch.setattr(weasy, "has_pango", lambda: renderer == "weasy")
    busy_table(demo, people)
    check_sheet(demo, demo.json(f"prep --tier {tier} --seed 3 --save"), paper)


@pytest.mark.parametrize("renderer", ["weasy", pytest.param("browser", marks=needs_a_browser)])
def test_a_front_that_runs_over_is_set_tighter_before_it_takes_a_third_page(
    demo, monkeypatch, renderer
):
    monkeypatch.setattr(weasy, "has_pango", lambda: renderer == "weasy")
    text = "The fog is thick tonight, and nobody can see the far bank. " * 12
    with_clocks(demo, (f'name = "C{n}"\nsize = 6\ntext = "{text}"' for n in range(4)))
    front, back = texts(demo, "print night")
    assert front.count("tonight") == 48 and "The ledger" in back


def test_a_back_that_runs_over_keeps_its_ledger_whole_on_two_pages(demo):
    busy_table(demo, 6)
    demo("pc add Seventh", "pc add Eighth")
    _, back = texts(demo, "print night")
    assert all(said in back for said in ("Eighth", "Demonic Notice", "The Knife beaten fled"))


def test_a_gms_long_text_runs_on_and_is_never_cut(demo):
    hook, twist = ([f"{letter}{n}x" for n in range(900)] for letter in "ht")
    demo("prep --seed 1 --save")
    score = demo.json()["prepared_scores"][0]
    demo.edit(score["hook"], " ".join(hook))
    demo.edit(score["twist"], " ".join(twist))
    found = " ".join(texts(demo, "print night")).split()
    assert {*hook, *twist, "ledger"} <= set(found)


def test_a_clocks_moments_run_in_the_order_of_play(gm):
    moments = ['"fuse", round = 10', '"fuse", round = 3', '"each_round"', '"full"', '"half"']
    triggers = ", ".join(f"{{ when = {when}, ticks = 1 }}" for when in [*moments, '"attacked"'])
    with_clocks(gm, [f'name = "C"\nsize = 6\nweak_to = ["sway"]\ntriggers = [{triggers}]'])
    page = words_on(gm, "print night")
    order = ["each round", "round 3", "round 10", "Attacked", "At half", "When full", "+1 effect"]
    assert sorted(order, key=page.index) == order


def test_a_badge_is_grey_if_it_binds_those_who_attack_other_clocks(gm):
    keys = 'position = -1\nforbids = ["set-up"]\ntaxes = ["push"]\nweak_to = ["sway"]\nguards = "D"'
    with_clocks(gm, [f'name = "C"\nsize = 6\n{keys}', 'name = "D"\nsize = 4'])
    assert "a grey one binds everyone" in words_on(gm, "print night")
    grey = re.findall(r'class="rule for-all">([^<]*)', Path("out.html").read_text(encoding="utf-8"))
    assert grey == ["−1 position", "no set-up", "push +1 stress"]


def test_the_heat_that_a_success_clears_comes_off_before_the_jobs_is_added(demo):
    demo("crew set heat=7")
    cleared = demo.json("prep --seed 1 --save")["clears_heat"]
    assert f"judge it: a success first clears {cleared}. Then add" in words_on(demo, "print night")


def test_the_back_follows_the_house_rules_and_leaves_out_what_is_not_used(crew):
    crew("rules set take_ticks_on=1-5 free_recovery=off push_stress=3 downtime_ticks=1,2,4,6")
    page = words_on(crew, "print night")
    assert all(said in page for said in ("Risky 2 2 0 0", "Push: 3 stress", "1, 2, 4 or 6 ticks"))
    assert not re.search("Free recovery|Heat|Entanglement|Blood|XP|Payoff", page)
    crew("crew set heat=0", "pc set Ash approaches=3,2,1", "rules set free_recovery=roll")
    page = words_on(crew, "print night")
    assert all(said in page for said in ("roll 2d for ticks", "Demonic Notice", "Wounds", "XP"))


def test_the_payoff_is_worked_out_for_this_crew_and_target(demo):
    demo(
        "crew set tier=1 heat=0", "faction add Eels tier=3 theme=docks", "prep Eels --seed 1 --save"
    )
    assert "Payoff: 4 rep" in words_on(demo, "print night")
    demo("crew set hold=weak at_war=true")
    page = words_on(demo, "print night")
    assert all(said in page for said in ("Payoff: 5 rep", "1 for the war", "1 activity each"))


def test_the_ledger_has_what_everyone_starts_with(demo):
    add_thread(demo, "Oake is owed a boat")
    front, _, ledger = words_on(demo, "print night").partition("The ledger")
    assert "Delvin Ins 1 · Pro 3 · Res 1 2/9 3/4 1/4 armor Cracked ribs (2, treated) cold" in ledger
    assert all(said in ledger for said in ("7/10", "2/12", "finds the lair"))
    assert "Oake is owed a boat" in front


def test_every_key_of_the_record_is_on_the_sheet_once_it_is_used(demo):
    assert not re.search("Stash|Load|Turf|Cohort|lair:|friend:", words_on(demo, "print night"))
    keep_a_whole_record(demo)
    demo("faction add Eels tier=2 status=-1 hold=weak")
    page = words_on(demo, "print night")
    said = [
        "(type: Smugglers; lair: A chapel; claims: Docks; upgrades: Boat)",
        "Ash (items: Lantern, Rope; friend: Marlane; rival: Chael)",
        "Coin Stash Load",
        "3 12/40 5",
        "Thugs quality 1 weakened",
        "Eels tier 2, weak −1",
    ]
    assert sorted(said, key=page.index) == said


def test_a_crewmate_heals_only_with_physicker_once_any_sheet_has_an_ability(demo):
    assert "a crewmate rolls Tinker" in words_on(demo, "print night")
    demo("pc set Ash abilities=Battleborn")
    page = words_on(demo, "print night")
    assert not re.search("rolls Tinker|healing yourself", page) and "works only as that" in page
    demo("pc set Oskar abilities=Physicker")
    page = words_on(demo, "print night")
    assert all(said in page for said in ("Oskar rolls Tinker", "+1d for Physicker", "yourself, 2"))


def test_what_a_full_rep_track_buys_is_told_when_tonight_could_fill_it(demo):
    demo(
        "crew set tier=2 rep=9", "faction add Eels tier=2 theme=docks", "prep Eels --seed 1 --save"
    )
    assert "Rep stops" not in words_on(demo, "print night")
    demo("crew set turf=1")
    assert "stops at 11, which with 24 coin buys tier 3" in words_on(demo, "print night")


def test_the_night_is_the_one_named_or_else_the_next(demo):
    name = demo.json("prep --seed 1 --save")["name"]
    assert f"for {name}." in demo("print night -o n.html")
    assert "for The Knife's ambush." in demo("print night knife -o n.html")
    assert demo.attempt("print night nonesuch") and "no score or encounter called" in demo.err
    demo("fight start knife")
    assert "for The Knife's ambush." in demo("print night -o n.html")


def test_with_nothing_prepared_the_back_still_runs_a_night(gm):
    gm.write('name = "G"')
    assert "Ticks dealt" in words_on(gm, "print night") and "Nothing is prepared" in gm.out


@pytest.mark.parametrize(("tier", "paper"), [(1, "letter"), (2, "a4")])
def test_a_pack_for_four_and_a_score_is_five_pages_at_most(demo, tier, paper):
    demo("pc set Ash abilities=Battleborn,Bodyguard,Survivor,Shadow,Fortitude,Focused")
    score = demo.json(f"prep --tier {tier} --seed 3 --save")
    front, back, *cards = texts(demo, f"print pack --paper {paper}")
    assert len(cards) <= 3 and score["name"] in front and "Ticks dealt" in back
    assert "Obstacle" not in " ".join(cards) and cards[-1].count("Healing") == 4
    assert "Left out: The Knife's ambush" in demo.out
    assert all(said in words_on(demo, "print pack --all") for said in ("Obstacle", "teleports"))


def test_armor_spent_in_a_score_stays_marked_between_its_fights(demo):
    def marked(line):
        demo(f"{line} -o out.html")
        return Path("out.html").read_text(encoding="utf-8").count('class="box on"')

    demo("prep --seed 1 --start", "pc set Ash armor_used=heavy")
    assert marked("print cards") == marked("print pack") == 1
    demo("score end")
    assert marked("print cards") == 0 and "fresh for the next score on Ash" in demo.out
    assert marked("print cards --as-is") == 1


def test_the_jobs_are_three_cards_with_no_twist_on_them(demo):
    jobs = demo.json("jobs --seed 1")["jobs"]
    cards = texts(demo, "print jobs --paper a7")
    for job, card in zip(jobs, cards, strict=True):
        assert job["name"] in card and f"{job['coin']} coin" in card
    assert demo.json("jobs 1")["twist"] not in cards[0]


def test_the_crews_page(demo):
    demo("crew set name=Lamplighters lair=Crypt claims=Docks heat=2 type=Smugglers")
    demo("faction add Eels tier=2 status=-2 hold=weak --clock Revenge:6", "hide revenge")
    (page,) = texts(demo, "print crew")
    said = [
        "Lamplighters",
        "Crypt",
        "Docks",
        "Tier 2, weak hold",
        "−2, hostile",
        "Revenge",
        "hidden",
    ]
    assert [text for text in said if text not in page] == []
    demo("crew set upgrades=Boat")
    assert words_on(demo, "print crew").count("Boat") == 1


@pytest.mark.parametrize(
    ("ending", "said"),
    [("flee", "fled"), ("fight end --fled", "drove off the enemy"), ("fight end", "broke off")],
)
def test_both_recaps_say_who_ran(brawl, ending, said):
    brawl(ending)
    assert f"Brawl: the crew {said}." in words_on(brawl, "print recap")
    assert brawl.json("recap")["story"] == [f"Brawl: the crew {said}."]


def test_the_recap_is_a_short_list_led_by_the_job(demo):
    demo("crew set heat=0", "faction add Eels tier=1", "session start", "score start Heist")
    demo("fight start knife", "clock flee whisper", "harm Oskar 2 Stabbed", "roll Ash --rolled 6")
    demo("fight end", "score end --target Eels --coin 6 --heat 4 --rolled 5")
    recap = words_on(demo, "print recap")
    story = [
        "Heist",
        "Whisper got away.",
        "Oskar took level 2 harm: Stabbed.",
        "The Knife's ambush: the crew broke off after 1 round.",
        "The job brought 3 rep, 6 coin and 4 heat.",
        "Status with Eels fell to -1, interfering.",
        "Still hurt",
    ]
    assert sorted(story, key=recap.index) == story
