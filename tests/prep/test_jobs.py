"""The three jobs that are put to the players."""

import re

import pytest

from bstprep.app.game import Game
from bstprep.app.prep.offers import cards_on_offer
from bstprep.app.table import Table
from bstprep.store.library import Library

SHARED = {job.name: job for job in Library().shared_prep.jobs}
OURS = {job.name: job for t in Library().theme_names() for job in Library().prep(t).jobs} | SHARED


def offered(gm, line="jobs"):
    return gm.json(line)["jobs"]


def test_three_different_jobs_need_no_campaign_and_one_is_drawn_in_full(gm):
    jobs = offered(gm, "jobs --seed 4")
    assert [list(job) for job in jobs] == [["name", "target", "tier", "hook", "coin", "why"]] * 3
    assert len({job["name"] for job in jobs}) == 3
    assert offered(gm, "jobs --seed 4") == jobs
    score = gm.json("jobs 2")
    assert {key: score[key] for key in jobs[1]} == jobs[1]
    assert score["obstacles"] and score["encounters"]
    assert gm.json("prep show")["name"] == score["name"]


@pytest.mark.parametrize(
    ("line", "code"), [("jobs 2", 1), ("jobs 4", 2), ("jobs 0", 2), ("jobs --start", 2)]
)
def test_a_job_that_is_not_on_offer_is_refused(demo, line, code):
    demo.refused(line, code)


@pytest.mark.parametrize("crew", ["Assassins", "Bravos", "cult", "Hawkers", "shadows", "smuggler"])
def test_jobs_suit_the_crews_type(city, crew):
    city(f"crew set type={crew}")
    for job in [job for _ in range(3) for job in offered(city)]:
        assert OURS[job["name"]].crews[0].startswith(crew.lower())


def test_a_war_gives_a_war_job_every_time(city):
    city("faction set Eels status=-3")
    for _ in range(10):
        (war,) = (job for job in offered(city) if "at war" in job["why"])
        assert war["target"] == "Eels" and SHARED[war["name"]].after == "war"


def test_the_gms_factions_are_all_used_before_one_is_invented(city):
    city("faction add Hush theme=assassins", "faction add Pals theme=gang status=2")
    targets = [job["target"] for job in offered(city)]
    assert set(targets[:2]) == {"Eels", "Hush"} and targets[2] not in ("Eels", "Hush", "Pals")


@pytest.mark.parametrize(
    "text", ["the cook knows their faces", "Who burned it?", 'Ash owes "Nan" {target} 4 coin.']
)
def test_a_threads_job_quotes_it_to_the_gm_and_not_to_the_players(city, text):
    city(["thread", text])
    assert text in offered(city)[0]["hook"]
    table = Table(Game())
    assert text not in str(cards_on_offer(table, table.load()))
    city("jobs 1 --start", "score end --heat 0 --rolled 4,4")
    assert text not in [thread["text"] for thread in city.json("threads")["threads"]]


def test_a_thread_that_mentions_a_faction_is_against_it(city):
    city("faction add Hush theme=assassins", "thread The Hush know where Ash sleeps")
    assert {offered(city)[0]["target"] for _ in range(4)} == {"Hush"}


def test_the_cards_do_not_name_a_factions_leader(city):
    city("faction set Eels leader='Traitor Sam'")
    assert any("Traitor Sam" in str(offered(city)) for _ in range(8))
    table = Table(Game())
    assert "Traitor Sam" not in str(cards_on_offer(table, table.load()))


@pytest.mark.parametrize("crew", ["", "smugglers", "assassins"])
def test_over_ten_nights_each_follows_from_the_last_and_no_job_comes_twice(demo, crew):
    demo(["crew", "set", f"type={crew}", "heat=0"])
    seen = []
    hit = set()
    for night in range(10):
        jobs = offered(demo, f"jobs --seed {night}")
        seen += [job["name"] for job in jobs]
        if night:
            threads = [thread["text"] for thread in demo.json("threads")["threads"]]
            quoted = [job for job in jobs if any(text in job["hook"] for text in threads)]
            feuds = [j for j in jobs if j["target"] in hit and re.search("blood|war", j["why"])]
            assert quoted if threads else feuds
        hit.add(demo.json(f"jobs {night % 3 + 1} --start")["target"])
        demo("score end --heat 2", "downtime end")
    assert len(set(seen)) == 30
