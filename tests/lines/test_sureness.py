"""What holds for every line: its offers are sure, and nothing in it is passed over."""

import random

import pytest

from bstprep.app.dry_run import Unforeseeable, try_out, words_of
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.errors import UserError
from bstprep.lines.entering import read
from bstprep.lines.in_full import typed_as
from bstprep.lines.judging import Unsure
from bstprep.lines.words import split
from tests.lines.situations import set_up
from tests.lines.test_guesses import GUESSES
from tests.lines.test_previews import any_line

SITUATIONS = ["score", "fight", "hurt", "downtime"]


def tried(table, line, luck=None):
    """The line's call, and what that does to a copy. Raises if the line is not sure."""

    def run(call):
        try:
            return call, try_out(table, call, table.game.snapshot(), luck)
        except Unforeseeable:
            return call, None

    return read(table, typed_as(split(line)), run)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_offer_is_sure_and_does_what_it_showed(gm, situation):
    set_up(gm, situation)
    table = Table(Game())
    luck = random.Random(situation)
    offers = []
    for _ in range(150):
        try:
            tried(table, any_line(luck))
        except UserError as error:
            offers += error.choices if isinstance(error, Unsure) else []
    assert len(offers) > 40
    for offer in offers:
        call, result = tried(table, offer.line)
        assert call.line == offer.call.line
        if result:
            assert words_of(result.reply, 1) == offer.does, offer.line


@pytest.mark.parametrize("situation", SITUATIONS)
def test_no_added_word_is_passed_over(gm, situation):
    """The line may be sure still, if the word is kept as text or gives another result."""
    set_up(gm, situation)
    table = Table(Game())
    luck = random.Random(situation)
    lines = [line for _, lines in GUESSES[situation] for line in lines]
    passed_over = []
    checked = 0
    for line in luck.sample(lines, min(len(lines), 120)):
        try:
            _, before = tried(table, line, random.Random(0))
        except UserError:
            continue
        for extra in ("zorble", "17", "not") if before and not set("#/") & set(line) else ():
            words = line.split()
            words.insert(luck.randint(0, len(words)), extra)
            checked += 1
            try:
                _, after = tried(table, " ".join(words), random.Random(0))
            except UserError:
                continue
            if after and (after.campaign, after.reply.events) == (
                before.campaign,
                before.reply.events,
            ):
                passed_over.append(" ".join(words))
    assert checked > 30
    assert not passed_over
