"""Turns taken from phones, as the server hears them and the GM answers them."""

from random import Random

import pytest

from bstprep.errors import Refused
from bstprep.screen.proposals.accepting import acceptance


class Loaded(Random):
    """Dice that come up in a known order."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = list(faces)

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6 if self.faces else 0.0


@pytest.fixture
def screen(crew, start_screen):
    crew("pc set Ash skirmish=2 command=1", "pc set Bravo hunt=1", "fight start Brawl")
    return start_screen(attended=True)


def lines(screen):
    screen.table.proposals.refresh()
    return [each.line for each in screen.table.proposals.waiting]


def note(screen, who, occasion="roll"):
    return screen.own(who)["notes"].get(occasion, "")


def test_nothing_changes_until_the_gm_accepts(crew, screen):
    before = crew.files()
    assert screen.propose("Ash", dice=[6, 2], on="@Guard", push="yes", assist="Bravo").is_success
    assert lines(screen) == ["Ash 62 skirmish @Guard push +Bravo"]
    assert crew.files() == before
    screen.accept()
    assert crew.filled() == [0, 2, 0]
    assert [crew.who(name)["stress"] for name in ("Ash", "Bravo")] == [2, 1]
    assert (lines(screen), note(screen, "Ash")) == ([], "The GM accepted your roll.")
    crew("fix ash 3")
    assert crew.filled() == [0, 0, 0]


def test_the_stakes_are_those_of_the_rules(crew, screen):
    crew("clock set Guard position=-1 taxes=push")
    screen.propose("Ash", "draft", push="yes")
    turn = screen.turn("Ash")
    assert turn["pool"] == 3
    assert turn["terms"] == "Desperate position, standard effect (Guard -1 position)"
    for stake, face in zip(turn["stakes"], ("2", "4", "6", "66"), strict=True):
        rolled = crew.event(f"roll Ash {face} skirmish push", "roll")
        crew("undo")
        assert stake["result"] == rolled["roll"]["result"]
        assert stake["words"].startswith(f"Deals {rolled['dealt']} tick")
        assert stake["words"].endswith(f"you take {rolled['taken']}")
    assert "3 stress" in turn["costs"][0]


def test_the_gm_changes_position_and_effect_first(crew, screen):
    screen.propose("Ash", dice=[6], position="controlled", effect="great")
    proposals = screen.table.proposals
    assert lines(screen) == ["Ash 6 skirmish @Mob"]
    proposals.cycle(proposals.waiting[0].id, "position")
    proposals.cycle(proposals.waiting[0].id, "effect")
    assert lines(screen) == ["Ash 6 skirmish @Mob desperate great"]
    assert screen.turn("Ash")["terms"] == "Desperate position, great effect"
    screen.accept()
    assert crew.filled() == [3, 0, 0]
    assert screen.turn("Ash")["terms"] == "Risky position, standard effect"


def test_the_server_rolls_once(crew, screen):
    proposals = screen.table.proposals
    proposals.luck = Loaded(1, 2, 5, *[3] * 17, *[6] * 60)
    assert screen.propose("Ash", "throw").is_success
    assert lines(screen) == ["Ash 12 skirmish @Mob"]
    with screen.follow() as line:
        (shown,) = screen.view_when(line, lambda view: view["proposals"])["proposals"]
    assert (shown["dice"], shown["kept"], shown["thrown"]) == ([1, 2], 2, True)
    for act in ("withdraw", "throw", "send", "draft"):
        assert screen.propose("Ash", act, dice=[6]).status_code == 409

    proposals.send_back(proposals.waiting[0].id, "Not with a sword.")
    assert note(screen, "Ash") == "The GM sent your roll back. Not with a sword."
    screen.propose("Ash", "draft", push="yes")
    assert screen.turn("Ash")["dice"] == [1, 2], "a push must not show its die before it is sent"
    screen.propose("Ash", "throw", push="yes")
    assert lines(screen) == ["Ash 125 skirmish @Mob push"]
    proposals.send_back(proposals.waiting[0].id)
    screen.propose("Ash", "send", dice=[6, 6])
    assert lines(screen) == ["Ash 12 skirmish @Mob"]
    screen.accept()
    screen.propose("Ash", "throw")
    assert lines(screen) == ["Ash 66 skirmish @Mob"]
    assert proposals.waiting[0].remark == "Ash has already acted this round."


def test_a_refused_throw_shows_no_dice(screen):
    assert "does not stack" in screen.propose("Ash", "throw", push="yes", bargain="yes").text
    assert (screen.turn("Ash")["dice"], screen.turn("Ash")["thrown"]) == ([], False)


def test_no_dots_throw_two_dice_and_keep_the_lower(crew, screen):
    screen.table.proposals.luck = Loaded(6, 2)
    screen.propose("Ash", "throw", action="sway")
    assert screen.turn("Ash")["kept"] == 2
    screen.accept()
    assert crew.filled() == [0, 0, 0]


def test_the_gm_accepts_only_what_they_saw(crew, screen):
    screen.propose("Ash", dice=[2])
    (seen,) = screen.table.proposals.waiting
    screen.propose("Ash", "withdraw")
    screen.propose("Ash", dice=[6])
    with pytest.raises(Refused, match="no longer waiting"):
        screen.table.run(acceptance(seen))
    assert crew.filled() == [0, 0, 0]


def test_a_request_that_comes_again_is_not_a_second_roll(screen):
    again = {"occasion": "roll", "token": screen.turn("Ash")["token"], "dice": [6]}
    assert screen.post("Ash", "turns/send", **again).is_success
    assert screen.post("Ash", "turns/send", **again).status_code == 409
    screen.accept()
    assert screen.post("Ash", "turns/send", **again).status_code == 409
    assert lines(screen) == []


def test_a_key_acts_only_for_its_own_character(screen):
    ashs = {"occasion": "roll", "token": screen.turn("Ash")["token"], "dice": [6]}
    assert screen.post("Watch", "turns/send", **ashs).status_code in (403, 404)
    assert screen.post("Bravo", "turns/send", **ashs).status_code == 409
    assert screen.post("Bravo", "turns/send", **ashs, who="Ash").status_code == 400
    assert lines(screen) == []


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({}, 409, "Enter your dice first."),
        ({"dice": [6, 6, 6]}, 409, "only 2 dice"),
        ({"dice": [7]}, 400, "cannot be read"),
        ({"dice": [6], "on": "@End"}, 409, "no longer on offer"),
        ({"dice": [6], "assist": "Ash"}, 409, "no longer on offer"),
        ({"dice": [6], "kind": "vice"}, 409, "no longer on offer"),
        ({"dice": [6], "on": "no-attack", "push-effect": "yes"}, 409, "would be wasted"),
    ],
)
def test_a_refusal_is_in_the_games_words(screen, request_, status, cause):
    answer = screen.propose("Ash", **request_)
    assert (answer.status_code, cause in answer.text) == (status, True)
    assert "bstprep" not in answer.text and "--" not in answer.text
    assert lines(screen) == []


def test_phones_only_watch_unless_the_gm_is_in_play(brawl, start_screen):
    screen = start_screen()
    assert screen.own("Ash")["turns"] == []
    assert screen.post("Ash", "turns/throw", occasion="roll", token="").status_code == 409


def test_a_proposal_is_judged_again_when_the_campaign_changes(crew, screen):
    screen.table.proposals.luck = Loaded(5, 4)
    screen.propose("Ash", "throw", on="@Guard")
    crew("clock set Mob effect=-1", "roll Cato 3", "fix cato 2")
    assert lines(screen) == ["Ash 54 skirmish @Guard"]
    assert "reduced effect" in screen.turn("Ash")["terms"]
    crew("clock tick Guard 4")
    assert lines(screen) == []
    assert "Guard is no longer on offer" in note(screen, "Ash")
    assert screen.table.proposals.take_notices() == [
        "Ash's roll no longer fits, so it has gone back."
    ]
    screen.propose("Ash", "throw")
    assert lines(screen) == ["Ash 54 skirmish @Mob"]


def test_a_broken_file_keeps_the_proposal_and_its_own_secrets(crew, screen):
    screen.propose("Ash", dice=[6])
    whole = crew.text
    crew.edit("size = 12", 'size = "xyzzy"')
    answer = screen.propose("Bravo", dice=[6])
    assert (answer.status_code, "xyzzy" in answer.text) == (409, False)
    with pytest.raises(Refused, match="cannot be read"):
        screen.accept()
    crew.write(whole)
    screen.accept()
    assert crew.filled() == [2, 0, 0]


def test_correcting_an_old_roll_leaves_a_new_proposal_alone(crew, screen):
    crew("roll Ash 6")
    screen.propose("Ash", dice=[4])
    crew("fix ash 5")
    assert lines(screen) == ["Ash 4 skirmish @Mob"]


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("roll Ash 5", "The GM entered your roll for you."),
        ("roll Cato 5 ash 3", "The GM entered your roll for you."),
        ("fight end", "Your roll was dropped, because play has moved on. Nothing was spent."),
        ("fight leave Ash", "Your roll was dropped, because play has moved on. Nothing was spent."),
    ],
)
def test_a_proposal_that_is_overtaken_is_dropped_with_a_word(crew, screen, line, word):
    screen.propose("Ash", "throw")
    (seen,) = screen.table.proposals.waiting
    crew(line)
    with pytest.raises(Refused):
        screen.table.run(acceptance(seen))
    assert note(screen, "Ash") == word


def test_harm_is_answered_in_each_way(crew, screen):
    assert screen.turn("Ash", "harm") is None
    crew("clock tick Ash 12")
    screen.propose("Ash", occasion="harm", dice=[4], kind="resist")
    screen.accept()
    assert crew.who("Ash")["stress"] == 2
    screen.propose("Ash", occasion="harm", kind="armor")
    screen.accept()
    assert crew.who("Ash")["armor_used"] == ["armor"]
    assert screen.propose("Ash", occasion="harm", kind="armor").status_code == 409
    screen.propose("Ash", occasion="harm", kind="take", name=" Cut\x1b\n lip ")
    screen.accept()
    assert (crew.harm("Ash"), screen.turn("Ash", "harm")) == ([(1, "Cut lip")], None)


def test_a_downtime_is_spent_from_a_phone(crew, screen):
    crew("fight end", "stress Ash 3", "crew set heat=5", "downtime start")
    assert screen.turn("Ash") is None
    screen.propose("Ash", occasion="downtime", dice=[4], kind="heat", action="command")
    screen.accept()
    screen.propose("Ash", occasion="downtime", dice=[6, 5], kind="vice")
    screen.accept()
    assert screen.propose("Ash", occasion="downtime", kind="train").status_code == 409
    screen.propose("Ash", occasion="downtime", excess="heat")
    screen.accept()
    # 5, less 2 for a 4, and 2 more for the loose talk.
    assert (crew.json()["crew"]["heat"], crew.who("Ash")["stress"]) == (5, 0)
    assert "extra activity" in " ".join(screen.turn("Ash", "downtime")["costs"])
