"""A campaign may hold any of the first release's templates, beside today's for the rest."""

import shutil
from pathlib import Path

import pytest

from bstprep.app import duel_odds
from tests.views.printouts import texts, words_on

FIRST = Path(__file__).parent.parent / "frozen/release-1/templates"
NAMES = sorted(path.name for path in FIRST.iterdir())
# With all the files, each alone and all but each, every pair of files meets in every pair of ages.
MIXES = {
    "all": NAMES,
    **{f"only {name}": [name] for name in NAMES},
    **{f"all but {name}": [other for other in NAMES if other != name] for name in NAMES},
}
WANTED = (
    *("Delvin", "Cracked ribs", "Skirmish", "Sweat 7 of 10", "Limp", "−1 effect", "He teleports"),
    *("Forecast", "Vain about his footwork", "Ticks dealt", "John Harper", "The Knife finds"),
)


def use(gm, names):
    Path("campaigns/mine").mkdir()
    for name in names:
        shutil.copy(FIRST / name, "campaigns/mine")
    gm("print set templates=mine", "harm Ash 2 Limp")


@pytest.mark.parametrize("mix", MIXES)
def test_any_mix_says_everything(demo, mix, monkeypatch):
    monkeypatch.setattr(duel_odds, "forecast_words", lambda *_: "Slow, and tested elsewhere.")
    use(demo, MIXES[mix])
    pack = words_on(demo, "print pack --all")
    assert [said for said in WANTED if said not in pack] == []
    assert pack.count("The Knife's ambush") == 11
    assert "Do it properly" in words_on(demo, "print bids --sets 1")
    assert len(demo.json("export svg")["files"]) == 5


@pytest.mark.parametrize("mix", ["all", "only style.css", "only card.html", "only document.html"])
def test_the_cards_still_fit(demo, mix):
    use(demo, MIXES[mix])
    demo("clock remove 1", "clock remove 2")
    *_, tactics, knife, final = texts(demo, "print encounter --paper a7")
    assert "Two enemies die" in tactics and "blade first" in knife and "Locked until" in final


def test_the_balance_report_and_a_first_pack(demo):
    use(demo, NAMES)
    demo("undo")
    assert "Downtimes to heal" in words_on(demo, "balance")
    assert all(name in " ".join(texts(demo, "print pack --players")) for name in ("Ash", "Oskar"))


def test_the_variables_that_our_own_templates_no_longer_use(demo):
    use(demo, [])
    Path("campaigns/mine/recap.html").write_text(
        "{{ page.lines[0] }} {{ page.campaign.crew.coin }} {{ layout.room | length }}"
    )
    assert "Limp (level 2 harm). 4 2" in words_on(demo, "print recap")
