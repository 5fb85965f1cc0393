"""The playtest as a page, with plots."""

from bstprep.model.words import Paper
from bstprep.odds.duels.playtest import Playtest
from bstprep.views import playtest as words
from bstprep.views.paper.card_sheets import Page
from bstprep.views.paper.sizes import CARDS

_MOST_BARS = 10


def _openings(shares: dict[int, float]) -> list[tuple[str, float]]:
    """Percentages by first bid, with neighbours put together if there are too many to label."""
    most = max(shares, default=-1)
    step = max(0, most) // _MOST_BARS + 1
    return [
        (str(low), 100 * sum(shares.get(points, 0) for points in range(low, low + step)))
        for low in range(0, most + 1, step)
    ]


def playtest_page(test: Playtest, paper: Paper) -> Page:
    finding = test.findings[0]
    style = finding.styles[0]
    gains = finding.answer.gains
    whose = "" if test.mirrored else f": {words.sides_shown(test)[0][1]}"
    by_turn = [(str(turn), bid) for turn, bid in enumerate(style.bid_by_turn, 1)]
    by_round = [(str(number), max(0.0, 100 * gain)) for number, gain in enumerate(gains, 1)]
    context = {
        "title": words.title(test),
        "findings": words.findings(test),
        "plots": [
            (f"First bid{whose}", _openings(style.openings), "% of duels, by points bid"),
            (f"Average bid{whose}", by_turn, "points, by turn"),
            ("The best counter's gain", by_round, "points, by round of the search"),
        ],
        "sides": [
            (name + words.style_words(finding.styles[side]), words.mix_rows(finding, side))
            for side, name in words.sides_shown(test)
        ],
        "counter": words.counter_words(test),
        "against": words.against_words(test),
        "comparison": words.comparison_rows(test) if test.findings[1:] else [],
        "approaches": [each.styles[0].approaches for each in test.findings],
        "narrow": paper in CARDS,
        "notes": words.comparison_notes(test),
        "assumptions": words.ASSUMPTIONS,
    }
    return Page("playtest.html", context)
