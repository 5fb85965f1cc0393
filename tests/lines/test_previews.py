"""Whatever the line, its preview is what Enter does, and a refusal changes nothing."""

import random
from collections import Counter

import pytest

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.errors import UserError
from bstprep.play.line_runner import LineRunner, Said
from tests.lines.meaning import is_previewed
from tests.lines.situations import set_up
from tests.lines.test_guesses import GUESSES

LINES = [line for rows in GUESSES.values() for _, lines in rows for line in lines]
# A draw is slow, and the others would use up the campaign or turn to another.
LINES = [line for line in LINES if not {"tier", "t2", "boss", "new", "eels"} & set(line.split())]
WORDS = sorted({word for line in LINES for word in line.split()} - {"new"})
NOISE = ["", "=", "+", "-", "99999", "0", "<b>", "é", "@", "'", ",", "1/0", "+=", "\x1b[31m", "３"]


def any_line(luck):
    words = luck.choice(LINES).split()
    for _ in range(luck.choice([0, 0, 1, 1, 2])):
        place = luck.randrange(len(words))
        words[place : place + luck.choice([0, 1])] = [luck.choice(luck.choice([WORDS, NOISE]))]
    if luck.random() < 0.15:
        luck.shuffle(words)
    return " ".join(words)


@pytest.mark.parametrize("situation", ["score", "hurt", "downtime"])
def test_the_preview_is_what_enter_does(gm, situation):
    set_up(gm, situation)
    start = gm.text
    luck, kinds = random.Random(situation), Counter()
    runner = LineRunner(Table(Game()), random.Random(1))
    for number in range(350):
        if number % 10 == 0:
            gm.write(start)
            runner.refresh()
        line, before = any_line(luck), gm.text
        seen, said = runner.preview(line), Said(line)
        assert gm.text == before, line
        try:
            runner.enter(said)
        except UserError as error:
            assert gm.text == before and seen.events is None, line
            assert not seen.refusal or is_previewed(seen, error), line
            kinds["refused" if seen.refusal else "refused later"] += 1
            continue
        assert not seen.refusal, line
        assert seen.events in (None, said.events), line
        kinds["foreseen" if seen.events else "other"] += 1
    assert kinds["foreseen"] > 80 and kinds["refused"] > 40, kinds
    assert kinds["refused later"] < 20, kinds


def test_a_preview_throws_no_dice(gm):
    set_up(gm, "downtime")
    seen = LineRunner(Table(Game()), random.Random(1)).preview("moth recover")
    assert seen.events is None and seen.advice == "bstprep rolls 2 dice."
