"""Lines about a duel that do not begin with a command, and lines that only look like them."""

import pytest

from bstprep.app.duels.entering import with_stand_ins
from bstprep.app.game import Game
from bstprep.errors import UserError
from bstprep.lines.duels import as_command
from tests.cli.test_duel_lines import reading

SITUATIONS = {
    "idle": [],
    "fight": ["fight start"],
    "duel": ["fight start", "duel call-out ash knife"],
    "turn": ["fight start", "duel reveal ash 5t delvin 3b knife 3s"],
}
MEANINGS = {
    "idle": {
        "Ash; Bravo": [
            "duel ash bravo",
            "ash duels bravo",
            "ash vs bravo",
            "ash fights bravo",
            "start a duel between ash and bravo",
            "duel start ash bravo",
            "ash challenges bravo to a duel",
        ],
        "Ash; Delvin; Bravo; confined": ["ash and delvin duel bravo on confined ground"],
        "Delvin; Ash; Mirèle; Bravo": ["duel crew foes", "the crew against bravo"],
        "Ash 3b; Bravo 4s": [
            "ash 3b bravo 4s",
            "ash bids 3 blood, bravo bids 4 sweat",
            "initiative ash 3b bravo 4s",
            "reveal ash 3b bravo 4s",
            "duel 3b ash 4s bravo",
        ],
        "Ash power 3b; Bravo technique 4s": ["ash power 3b vs bravo technique 4s"],
        "wound Bravo --by=Ash": ["ash wounds bravo"],
        "duel task Ash power:3b --against=8": [
            "ash task power 3b against 8",
            "duel task ash power 3b 8",
        ],
        None: [
            "ash 3 blood",
            "ash flashback 1 hid in room 3b",
            "ash flashback 1 challenged bravo",
            "ash harm 1 lost a duel",
            "add Rook duellist",
            "clock Cell 4b 6",
            "oskar power 1 technique 2 cunning 3 blood 8",
            "fight t2 boss",
            "ash out",
            "confined",
        ],
    },
    "fight": {
        "Ash; The Knife": [
            "ash calls out the knife",
            "ash calls the knife out",
            "ash challenges the boss",
            "duel call out ash knife",
        ],
        "The Knife; Ash": ["the knife challenges ash"],
        "Ash 3b; The Knife 4s": ["ash 3b knife 4s"],
        "duel call-out Ash": ["ash calls out", "duel ash"],
        "duel call-out Ash 4": ["ash calls out 4", "ash calls out @4"],
        "duel call-out Ash tactics": ["ash calls out tactics"],
        None: ["ash vs knife", "knife +2", "ash out"],
    },
    "duel": {
        "Ash 3b": [
            "3b",
            "everyone 3b",
            "ash 3 b",
            "ash 3 blood",
            "ash bids three blood",
            "ash b3",
            "3b ash",
        ],
        "Ash 2b1s; Delvin 4t": ["ash 2 blood 1 sweat, delvin 4 tears"],
        "Ash out": ["ash passes", "ash sits out"],
        "Ash; veiled": ["veiled", "the ground is veiled", "duel ground veiled"],
        "Delvin": ["delvin joins the duel"],
        "wound The Knife --by=Ash": ["ash wounds the knife"],
        None: [
            "ash spends 3 sweat",
            "ash loses 2 blood",
            "ash blood 5",
            "ash blood +2",
            "ash -2 blood",
            "ash recoups 3 blood",
            "ash power 2",
            "end duel",
            "duel over",
            "knife flees",
        ],
    },
    "turn": {
        "Ash power 3b": ["ash power 3 blood", "contest ash power 3b", "ash power blood 3"],
        "Ash power 3b; Delvin helps 2s": [
            "ash power 3b +delvin 2s",
            "ash power 3b delvin +2s",
            "ash power 3 blood, delvin helps 2 sweat",
        ],
        "Ash power 0; Delvin out": ["ash power 0 delvin out"],
        "Ash; Delvin out; The Knife out": ["ash unopposed", "nobody opposes"],
        "Ash (wound The Knife)": ["ash wounds knife"],
        "Ash (throws him off the roof)": ["duel ash throws him off the roof"],
    },
}


def meaning(line):
    campaign = Game().load()
    words = as_command(campaign, line.split())
    if words and words[:2] == ["duel", "reveal"]:
        return reading(with_stand_ins(campaign), " ".join(words[2:]))
    return words and " ".join(words)


@pytest.mark.parametrize("situation", SITUATIONS)
def test_what_a_line_stands_for(demo, situation):
    for line in SITUATIONS[situation]:
        demo(line)
    meant = {line: each for each, lines in MEANINGS[situation].items() for line in lines}
    assert {line: meaning(line) for line in meant} == meant


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("ash out", "ash passes, or ash leaves"),
        ("knife yields", "end duel"),
        ("ash power 3, delvin out", "not a bid"),
        ("ash 3b dlevin 4t", "Did you mean Delvin"),
    ],
)
def test_a_doubtful_line_is_refused(demo, line, says):
    demo(*SITUATIONS["turn"])
    with pytest.raises(UserError, match=says):
        meaning(line)
