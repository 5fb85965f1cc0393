"""Any line is a roll, a command or a clear refusal, and its preview is what Enter does."""

import random
from collections import Counter

import pytest

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.errors import UserError
from bstprep.play.line_runner import LineRunner, Said
from tests.lines.meaning import is_previewed

NAMES = ["a", "d", "m", "o", "Ash", "mirele", "b", "delv"]
DICE = ["1", "2", "3", "4", "5", "6", "66", "6 4", "1,2", "2d", "0d", "crit", "prowl"]
WORDS = [
    *"drclsg",
    *("desperate", "great", "kni", "tac", "whi", "fin", "@1", "@4", "@9", "push", "push-effect"),
    *("bargain", "+o", "+a", "^m", "set-up", "harm", "no-attack", "d 2", "m 66", "o 2d", "+1d"),
]
NOISE = [
    "",
    "7",
    "99d",
    "@",
    "+",
    "^",
    '"',
    "'",
    ",",
    "é",
    "龍",
    "\x1b[2J",
    "--",
    "-1",
    "t",
    "w",
    "=",
    "²",
]
ANSWERS = [
    "clock tick d 4",
    "stress m -1",
    "show",
    "armor",
    "resist 5",
    "resist",
    "take Cut",
    "take",
    "protect o",
    "undo",
    "fight reset",
]


def any_line(luck):
    if luck.random() < 0.3:
        return " ".join([luck.choice(ANSWERS), *luck.sample(NOISE, luck.choice([0, 0, 0, 1]))])
    words = [luck.choice(NAMES), luck.choice(DICE), *luck.sample(WORDS, luck.randint(0, 2))]
    if luck.random() < 0.15:
        words.insert(luck.randrange(len(words) + 1), luck.choice(NOISE))
    if luck.random() < 0.1:
        luck.shuffle(words)
    return " ".join([*luck.choice([[]] * 8 + [["fix"], ["roll"]]), *words])


@pytest.mark.parametrize("seed", range(3))
def test_the_preview_is_what_enter_does(ambush, seed):
    ambush("clock set tactics forbids=assist taxes=push", "rules set push_stress=0 assist_stress=0")
    luck, kinds = random.Random(seed), Counter()
    runner = LineRunner(Table(Game()), random.Random(seed))
    for _ in range(250):
        if not runner.campaign.encounter().open_clocks:
            runner.enter(Said("fight reset"))
        line, before = any_line(luck), ambush.text
        seen, said = runner.preview(line), Said(line)
        is_command = not seen.refusal and not seen.stakes
        assert ambush.text == before, line
        try:
            runner.enter(said)
        except UserError as error:
            assert is_command or is_previewed(seen, error), line
            assert ambush.text == before, line
            kinds["refused"] += 1
            continue
        assert not seen.refusal, line
        # A name alone previews the stakes of a roll, and Enter then shows the sheet.
        if not seen.stakes or seen.advice.endswith("Enter shows the sheet."):
            kinds["command"] += 1
            continue
        kinds["roll"] += 1
        assert seen.events in (None, said.events), line
        rolled = next(event for event in said.events if event["type"] == "roll")
        (stake,) = (each for each in seen.stakes if each.result == rolled["roll"]["result"])
        assert (stake.dealt or 0, stake.taken) == (rolled["dealt"], rolled["taken"]), line
        assert f"on {rolled['target'] or 'no clock'} at {rolled['position']}" in seen.reading, line
    assert min(kinds[each] for each in ("roll", "command", "refused")) > 10, kinds
