"""Turns taken from phones, as the server hears them and the GM answers them."""

from random import Random

import pytest

from bstprep.errors import Refused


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
    screen.proposals.refresh()
    return [each.line for each in screen.proposals.waiting]


def skirmish(dice, on="Mob"):
    return f"roll Ash --rolled {dice} --action skirmish --on {on}"


def note(screen, who, occasion="roll"):
    return screen.own(who)["notes"].get(occasion, "")


def test_nothing_changes_until_the_gm_accepts(crew, screen):
    before = crew.files()
    assert screen.propose("Ash", dice=[6, 2], on="@Guard", push="yes", assist="Bravo").is_success
    assert lines(screen) == [
        "roll Ash --rolled 6,2 --action skirmish --on Guard --push die --assist Bravo"
    ]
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
    for (result, words), face in zip(turn["results"], ("2", "4", "6", "66"), strict=True):
        rolled = crew.event(f"roll Ash --rolled {face} --action skirmish --push", "roll")
        crew("undo")
        assert result == rolled["roll"]["result"]
        assert words.startswith(f"Deals {rolled['dealt']} tick")
        assert words.endswith(f"you take at least {rolled['taken']}") == bool(rolled["taken"])
    assert "3 stress" in turn["costs"][0]


def test_the_gm_changes_position_and_effect_first(crew, screen):
    screen.propose("Ash", dice=[6])
    proposals = screen.proposals
    assert lines(screen) == [skirmish("6")]
    proposals.cycle(proposals.waiting[0].id, "position")
    proposals.cycle(proposals.waiting[0].id, "effect")
    assert lines(screen) == [
        "roll Ash --rolled 6 --position desperate --effect great --action skirmish --on Mob"
    ]
    assert screen.turn("Ash")["terms"] == "Desperate position, great effect"
    screen.accept()
    assert crew.filled() == [3, 0, 0]
    assert screen.turn("Ash")["terms"] == "Risky position, standard effect"


def test_the_server_rolls_once(crew, screen):
    proposals = screen.proposals
    proposals.luck = Loaded(1, 2, 5, *[3] * 17, *[6] * 60)
    assert screen.propose("Ash", "throw").is_success
    assert lines(screen) == [skirmish("1,2")]
    with screen.follow() as line:
        (shown,) = screen.view_when(line, lambda view: view["proposals"])["proposals"]
    assert (shown["dice"], shown["kept"], shown["thrown"]) == ([1, 2], 2, True)
    for act in ("withdraw", "throw", "send", "draft"):
        assert screen.propose("Ash", act, dice=[6]).status_code == 409

    proposals.send_back(proposals.waiting[0].id)
    assert note(screen, "Ash") == "The GM sent your roll back."
    assert [field["key"] for field in screen.turn("Ash")["fields"]] == ["on"]
    screen.propose("Ash", "throw", dice=[6, 6], push="yes", action="command", on="@Guard")
    assert lines(screen) == [skirmish("1,2", "Guard")]
    screen.accept()
    screen.propose("Ash", "throw", on="@Mob")
    assert lines(screen) == [skirmish("6,6")]
    assert proposals.waiting[0].remark == "Ash has already acted this round."


def test_a_refused_throw_shows_no_dice(screen):
    assert "does not stack" in screen.propose("Ash", "throw", push="yes", bargain="yes").text
    assert (screen.turn("Ash")["dice"], screen.turn("Ash")["thrown"]) == ([], False)


def test_no_dots_throw_two_dice_and_keep_the_lower(crew, screen):
    screen.proposals.luck = Loaded(6, 2)
    screen.propose("Ash", "throw", action="sway")
    assert screen.turn("Ash")["kept"] == 2
    screen.accept()
    assert crew.filled() == [0, 0, 0]


def test_the_gm_accepts_only_what_they_saw(crew, screen):
    screen.propose("Ash", dice=[2])
    (seen,) = screen.proposals.waiting
    screen.propose("Ash", "withdraw")
    screen.propose("Ash", dice=[6])
    with pytest.raises(Refused, match="no longer waiting"):
        screen.table.run(screen.proposals.acceptance(seen))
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
        ({"dice": [6], "position": "controlled"}, 409, "no longer on offer"),
        ({"dice": [6], "push-act": "yes"}, 409, "no longer on offer"),
        ({"dice": [6], "action": "sway"}, 409, "enter your second die"),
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
    screen.proposals.luck = Loaded(5, 4)
    screen.propose("Ash", "throw", on="@Guard")
    crew("clock set Mob effect=-1", "roll Cato 3", "fix cato 2")
    assert lines(screen) == [skirmish("5,4", "Guard")]
    assert "reduced effect" in screen.turn("Ash")["terms"]
    crew("clock tick Guard 4")
    assert lines(screen) == []
    assert "Guard is no longer on offer" in note(screen, "Ash")
    assert screen.proposals.take_notices() == [
        f"Ash's roll has gone back unplayed: {skirmish('5,4', 'Guard')}"
    ]
    assert screen.propose("Ash", "throw").status_code == 409
    screen.propose("Ash", "throw", on="@Mob")
    assert lines(screen) == [skirmish("5,4")]


def test_a_broken_file_keeps_the_proposal_and_its_own_secrets(crew, screen):
    screen.propose("Ash", dice=[6])
    whole = crew.text
    crew.edit("size = 12", 'size = "xyzzy"')
    answer = screen.propose("Bravo", dice=[6])
    assert (answer.status_code, "xyzzy" in answer.text) == (409, False)
    with pytest.raises(Refused, match="xyzzy"):
        screen.accept()
    crew.write(whole)
    screen.accept()
    assert crew.filled() == [2, 0, 0]


def test_correcting_an_old_roll_leaves_a_new_proposal_alone(crew, screen):
    crew("roll Ash 6")
    screen.propose("Ash", dice=[4])
    crew("fix ash 5")
    assert lines(screen) == [skirmish("4")]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("fight end", "Mob is no longer on offer. Choose again."),
        ("fight leave Ash", "You are not in the fight."),
        ("undo", "The GM undid the last fight start. Mob is no longer on offer. Choose again."),
    ],
)
def test_a_turn_that_cannot_be_played_goes_back_with_the_reason(crew, screen, line, why):
    screen.propose("Ash", "throw")
    (seen,) = screen.proposals.waiting
    crew(line)
    with pytest.raises(Refused, match="no longer waiting"):
        screen.table.run(screen.proposals.acceptance(seen))
    assert note(screen, "Ash") == f"Your roll was sent back, and nothing was spent. {why}"


def test_a_roll_that_the_gm_types_leaves_the_players_own_waiting(crew, screen):
    screen.propose("Ash", dice=[4])
    crew("roll Ash --rolled 5")
    assert (lines(screen), note(screen, "Ash")) == ([skirmish(4)], "")
    assert screen.proposals.waiting[0].remark == "Ash has already acted this round."


@pytest.mark.parametrize("line", ["downtime recover all --free", "downtime train Ash"])
def test_an_activity_goes_on_waiting_while_the_gm_enters_another(crew, screen, line):
    crew("fight end", "harm Ash 1 Cut", "clock add Map 8 --project", "downtime start")
    screen.propose("Ash", occasion="downtime", dice=[6], kind="project")
    crew(line)
    assert lines(screen) == ["downtime project Ash --rolled 6 Map --action skirmish"]
    screen.accept()
    assert crew.json()["projects"][0]["filled"] == 3


def test_an_answer_to_harm_that_is_undone_says_so(crew, screen):
    crew("roll Ash --rolled 1 --taken 4")
    screen.propose("Ash", occasion="harm", kind="armor")
    crew("undo")
    assert note(screen, "Ash", "harm").endswith("undid the last roll. You have no harm to answer.")


def test_the_note_on_an_accepted_turn_follows_undo_and_redo(crew, screen):
    screen.propose("Ash", dice=[6])
    screen.accept()
    crew("undo")
    assert note(screen, "Ash") == "The GM accepted your roll. Then it was undone."
    crew("redo")
    assert note(screen, "Ash") == "The GM accepted your roll."


def test_a_choice_that_has_gone_is_asked_for_again(crew, screen):
    screen.propose("Ash", "draft", on="@Guard")
    crew("clock tick Guard 4")
    turn = screen.turn("Ash")
    assert (turn["picks"]["on"], "Choose again" in turn["refusal"]) == ("@Guard", True)

    crew("fight end", "crew set heat=1", "downtime start")
    screen.propose("Ash", "draft", "downtime", kind="heat")
    crew("crew set heat=0")
    turn = screen.turn("Ash", "downtime")
    assert (turn["picks"], "Choose again" in turn["refusal"]) == ({"kind": "heat"}, True)


def test_dice_that_bstprep_rolled_go_to_no_other_activity(crew, screen):
    crew("fight end", "crew set heat=3", "downtime start")
    screen.proposals.luck = Loaded(6, 6)
    screen.propose("Ash", "throw", "downtime", kind="heat")
    screen.proposals.send_back(screen.proposals.waiting[0].id)
    screen.propose("Ash", "send", "downtime", kind="acquire", friend="yes")
    assert lines(screen) == ["downtime heat Ash --rolled 6,6 --action skirmish"]
    screen.proposals.send_back(screen.proposals.waiting[0].id)
    screen.propose("Ash", "close", "downtime")
    assert screen.proposals.take_notices() == ["Ash gave up the 6,6 that bstprep rolled for them."]
    assert screen.turn("Ash", "downtime")["dice"] == []


def test_level_3_harm_offers_a_push_to_act(crew, screen):
    crew("harm Ash 3 Impaled")
    assert "needs help or a push" in screen.propose("Ash", dice=[6], harm="yes").text
    screen.propose("Ash", dice=[6], harm="yes", **{"push-act": "yes"})
    assert screen.turn("Ash")["pool"] == 2
    screen.accept()
    assert crew.who("Ash")["stress"] == 2


def test_harm_that_the_gm_gave_can_be_resisted_once_and_armored(crew, screen):
    def offered():
        turn = screen.turn("Ash", "harm")
        return turn and [o["value"] for f in turn["fields"] for o in f["options"]][:2]

    crew("harm Ash 3 Impaled")
    assert offered() == ["resist", "armor"]
    screen.propose("Ash", occasion="harm", dice=[5], kind="resist")
    screen.accept()
    assert screen.propose("Ash", occasion="harm", dice=[5], kind="resist").status_code == 409
    screen.propose("Ash", occasion="harm", kind="armor")
    screen.accept()
    assert (crew.harm("Ash"), crew.who("Ash")["stress"]) == ([(1, "Impaled")], 1)
    crew("roll Ash --rolled 6")
    assert offered() is None


def test_an_answer_that_waits_does_not_pass_to_other_harm(crew, screen):
    crew("harm Ash 1 Cut")
    screen.propose("Ash", occasion="harm", kind="armor")
    assert screen.turn("Ash", "harm")["words"] == "Use armor: Cut, Armor"
    crew("harm Ash 2 Stabbed")
    assert (lines(screen), "was sent back" in note(screen, "Ash", "harm")) == ([], True)


def test_the_stakes_include_a_trigger_once_it_has_fired_in_the_open(crew, screen):
    crew.edit("size = 12", 'size = 12\ntriggers = [{when = "attacked", ticks = 1, stress = 2}]')
    assert screen.turn("Ash")["results"][0] == ("1-3", "Deals 0 ticks, you take at least 2")
    crew("roll Bravo --rolled 1")
    worst, partial, *_ = (words for _, words in screen.turn("Ash")["results"])
    assert worst == "Deals 0 ticks, you take at least 3, 2 stress from Mob"
    assert partial == "Deals 2 ticks"


def test_a_phone_knows_a_clock_only_by_the_name_that_it_is_shown_under(crew, screen):
    crew("clock set Mob shown_as=Shape position=-1", "clock set Guard shown_as=Shape")
    screen.propose("Ash", dice=[6], on="@Shape 2")
    assert lines(screen) == [skirmish(6, "Guard")]
    told = repr([screen.own("Ash"), screen.proposals.in_the_open])
    assert ("Shape -1 position" in told, "Mob" in told, "Guard" in told) == (True, False, False)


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
    screen.propose("Ash", occasion="downtime", choice="heat")
    screen.accept()
    # 5, less 2 for a 4, and 2 more for the loose talk.
    assert (crew.json()["crew"]["heat"], crew.who("Ash")["stress"]) == (5, 0)
    assert "extra activity" in " ".join(screen.turn("Ash", "downtime")["costs"])
