"""Lines as a GM might guess them, each against the long command that it should stand for.

A guess must do that at once, or else as its first offer.
"""

import shutil
from pathlib import Path

import pytest

import bstprep
from tests.lines.situations import SITUATIONS, set_up


def guesses():
    """`[situation]` heads a part. Each row is `long command <= guess | guess | ...`."""
    found = {situation: [] for situation in SITUATIONS}
    for row in (Path(__file__).parent / "guesses.txt").read_text("utf-8").splitlines():
        if row.startswith("["):
            rows = found[row.strip("[]")]
        elif row and not row.startswith("#"):
            meant, _, lines = row.partition(" <= ")
            rows.append((meant, lines.split(" | ")))
    return found


GUESSES = guesses()


def outcome(lines):
    """What the last line said, and the campaign after it. An unsure line takes its first offer."""
    shutil.copytree("start", "campaigns", dirs_exist_ok=True)
    game = bstprep.Game()
    for line in lines:
        try:
            said = bstprep.enter(game, line, seed=1).text
        except bstprep.UserError as refusal:
            if not refusal.offers:
                return f"refused: {refusal}", None
            said = bstprep.enter(game, refusal.offers[0], seed=1).text
    return said, game.load().model_dump()


def changes_nothing(line):
    shutil.copytree("start", "campaigns", dirs_exist_ok=True)
    try:
        return not bstprep.enter(bstprep.Game(), line, seed=1).events
    except bstprep.UserError:
        return True


def is_as_meant(meant, line, known):
    """A line after ! must change nothing. After ~ come words of an answer that has chance in it."""
    if meant == "!":
        return changes_nothing(line)
    said, after = outcome([line])
    if meant[0] == "~":
        return after and all(words in said for words in meant[2:].split(" & "))
    if meant not in known:
        known[meant] = outcome(meant.split(" && "))
    is_in_words = meant.startswith(("show", "xp all"))
    return after and (said == known[meant][0] if is_in_words else after == known[meant][1])


@pytest.mark.parametrize("situation", SITUATIONS)
def test_each_guess_does_what_was_meant(gm, situation):
    set_up(gm, situation)
    shutil.copytree("campaigns", "start")
    known = {}
    missed = [
        f"{line} -> {outcome([line])[0][:230]}"
        for meant, lines in GUESSES[situation]
        for line in lines
        if not is_as_meant(meant, line, known)
    ]
    assert not missed, "\n".join(missed)


def test_there_are_some_hundreds():
    assert sum(len(lines) for rows in GUESSES.values() for _, lines in rows) > 500
