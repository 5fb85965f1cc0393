"""A table that bids with tokens types each reveal as one line."""

import pytest

from bstprep.app.dry_run import Unforeseeable, rehearse
from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.errors import UserError
from bstprep.lines import entering
from bstprep.lines.in_full import typed_as
from bstprep.lines.words import split
from bstprep.model.campaign import Campaign
from tests.cli.typist import Typist
from tests.lines.meaning import best_call

PEOPLE = {
    "name": "Game",
    "characters": [
        {"name": "Ash"},
        {"name": "Vey"},
        {"name": "Cato"},
        {"name": "Lady Séraphine Dalmore", "alias": "Moth"},
    ],
    "npcs": [{"name": "Bravo"}, {"name": "The Knife"}, {"name": "Thug 2"}],
}
BETWEEN_TURNS = Campaign.model_validate(PEOPLE)
CAST = ["Ash", "Vey", "Cato", "Bravo"]
IN_A_TURN = Campaign.model_validate(
    PEOPLE | {"duel": {"cast": CAST, "bought_in": CAST, "holder": "Ash"}}
)


def reading(campaign, line):
    """Such as "Ash power 3b (wound Bravo); Vey out"."""
    named = best_call(campaign, f"duel {line}")[0].named
    parts = []
    for each in named["shown"]:
        words = [each.who, each.approach, each.temperament, each.out and "out"]
        words += [each.helps is not None and f"helps {each.helps}".strip()]
        words += [each.bid is not None and str(each.bid), each.first and "first"]
        parts.append(" ".join(filter(None, [*words, each.goal and f"({each.goal})"])))
    return "; ".join([*parts, *filter(None, [named["environment"]])])


BUY_INS = {
    "Ash 3b; Vey 4t; Bravo": [
        "ash 3b vey 4t bravo",
        "ASH 3B, Vey 4T, Bravo.",
        "a 3b v 4t br",
        "3b ash 4t vey bravo",
        "ash, 3b, vey, 4t, bravo",
        "3b, ash, 4t, vey, bravo",
        "ash 3b, 4t vey, bravo",
        "ash=3b vey=4t bravo",
        "ash: 3 blood; vey: 4 tears; bravo",
        "ash bids three blood and vey bids four tears against bravo",
        "ash blood 3 vey tears 4 vs bravo",
        "ash b3 / vey t4 / bravo",
        "ash buys in with 3 b, vey 4 t, bravo",
    ],
    "Ash 2b1s; Bravo 3s": [
        "ash 2b1s bravo 3s",
        "ash 2b 1s bravo 3s",
        "ash 1s+2b bravo 3s",
        "ash 2b + 1s bravo 3s",
        "ash 2 blood and 1 sweat, bravo 3 sweat",
        "ash 2 blood, 1 sweat, bravo 3 sweat",
        "ash blood 2 sweat 1 bravo sweat 3",
    ],
    "Lady Séraphine Dalmore 3t; The Knife": [
        "lady seraphine dalmore 3t the knife",
        "moth 3t knife",
        "Séraphine 3t vs the Knife",
        "lady dalmore 3t kni",
        "3t lady séraphine, knife",
        '"Lady Séraphine Dalmore" 3t "The Knife"',
    ],
    "Ash 3b; Thug 2 3s": ["ash 3b thug 2 3s", "ash 3b thug 3s", "ash 3b thug 2 3 sweat"],
    "Ash 3b; Cato 4t": ["a 3b c 4t"],
    "Ash 3b; Vey out; Bravo": ["ash 3b vey out bravo", "ash 3b vey stays out, bravo"],
    "Ash 3b; Vey 0; Bravo": ["ash 3b vey 0 bravo", "ash 3b vey nothing bravo"],
    "Ash 3b; Bravo; confined": ["ash 3b bravo confined", "on confined ground, ash 3b bravo"],
    "Ash 3b (open the gate); Bravo; open": ["ash 3b to open the gate, bravo, open ground"],
    "Ash 3b (wound Bravo); Vey 4t": [
        "ash 3b wound bravo vey 4t",
        "ash 3b (wound bravo) vey 4t",
        "ash wounds bravo with 3b, v 4t",
    ],
    "Ash 3b; Bravo reckless": ["ash 3b bravo reckless"],
    "Ash 3b first; Vey 3t": ["ash 3b first vey 3t", "ash 3b vey 3t, ash first"],
}
CONTESTS = {
    "Ash power 3b1s (wound Bravo); Vey technique 2s": [
        "ash power 3b1s wound bravo vey technique 2s",
        "ash 3b1s power wound bravo, vey 2s tech",
        "a p 3b1s wound b v t 2s",
        "ash p3b1s wound bravo vey t2s",
        "ash=power:3b1s wound bravo vey=technique:2s",
        "ash wound bravo power 3b 1s vey technique 2 sweat",
        "power 3b1s ash wound bravo, technique 2s vey",
        "Ash uses Power with 3 Blood and 1 Sweat to wound Bravo, and Vey uses Technique with 2s",
    ],
    "Ash power 3b; Vey helps Ash 2s": [
        "ash power 3b vey helps ash 2s",
        "ash power 3b, vey 2s for ash",
        "ash power 3b vey assists ash with 2 sweat",
        "ash power 3b vey 2s help ash",
        "ash power 3b, vey 2s to ash",
    ],
    "Ash power 3b; Vey helps 2s": [
        "ash power 3b vey helps 2s",
        "ash power 3b with 2s from vey",
        "ash power 3b and 2 sweat from vey",
        "ash attacks with power 3b, vey supports with 2s",
        "ash power 3b | vey helps him 2s",
        "ash power 3b +vey 2s",
    ],
    "Ash power 3b; Bravo out": [
        "ash power 3b, bravo doesn't oppose",
        "ash power 3b bravo yields",
        "ash power 3b bravo stands aside",
    ],
    "Ash power 3b; Bravo cunning 3t (escape)": [
        "ash power 3b, bravo counters with cunning 3t to escape"
    ],
    "Ash power 3b (attack the guards)": ["ash power 3b attack the guards"],
    "Ash power 3b (leap from the roof)": ["ash power 3b leap from the roof"],
    "Ash power 3b; Cato technique 2s": ["a p 3b c t 2s", "a 3b p c 2s t"],
    "Ash cunning 3t": ["a c 3t", "ash 3t c", "ash cun 3t"],
    "Ash power 3b (disarm bravo); Vey out": [
        "ash power 3b disarm bravo vey out",
        "ash disarm bravo power 3b, vey passes",
        "ash power 3b to disarm bravo, vey sits out",
    ],
    "Ash power 3b (pass the key to Vey)": ["ash power 3b pass the key to Vey"],
    "Ash power 3b (steady the boat)": ["ash power 3b steady the boat"],
    "Ash power 3b (cut the rope); Bravo technique 5s": [
        "ash power 3b cut the rope bravo technique 5s",
        "ash power 3b goal: cut the rope and bravo technique 5s",
    ],
    "Ash power 3b (wound The Knife in the leg)": ["ash power 3b wound the knife in the leg"],
    "Ash power 0 (wound)": ["ash power 0 wound"],
    "Ash power 2b (flee); veiled": ["ash power 2b flee on veiled ground"],
}


def _cases(campaign, readings):
    return [
        pytest.param(campaign, line, meant, id=line)
        for meant, lines in readings.items()
        for line in lines
    ]


@pytest.mark.parametrize(
    ("campaign", "line", "meant"), _cases(BETWEEN_TURNS, BUY_INS) + _cases(IN_A_TURN, CONTESTS)
)
def test_a_line_is_read_however_it_is_put(campaign, line, meant):
    assert reading(campaign, line) == meant


@pytest.mark.parametrize(
    "line",
    [
        "ash 3b vye 4t",
        "ash 3b barvo",
        "ash pwoer 3b",
        "ash power 3b wuond bravo",
        "ash 3b zork 4t",
        "ash 3b 4b",
        "ash 3b vey 3t ash 4s",
        "ash 3",
        "ash 3x",
        "ash power cunning 3b",
        "ash 3b open, veiled",
        "ash power 3b get out, then run, vey c 1t",
    ],
)
def test_a_slip_is_never_sure(line):
    assert not best_call(IN_A_TURN, f"duel {line}")[1]


def enter(line, seed=0, console=None):
    table = Table(Game(), console)
    return entering.enter(table, typed_as(split(f"duel {line} --seed {seed}")), table.run)


def event(reply, kind):
    (found,) = (each for each in reply.events if each["type"] == kind)
    return found


def test_two_lines_play_the_turn_that_the_flags_do(demo):
    demo(
        "duel turn --bid Ash=4t --bid Delvin=3b --bid Bravo=3t --line Ash=power:3b1s "
        "--line Bravo=technique:5s --ally Delvin=Ash:1s --goal 'Ash=wound Bravo'"
    )
    by_flags = demo.json()
    demo("undo")
    enter("ash 4t delvin 3b bravo 3t")
    reply = enter("ash power 3b1s, delvin helps ash 1s, bravo technique 5s")
    assert [side["score"] for side in event(reply, "contest")["sides"]] == [17, 13]
    assert demo.json() == by_flags


@pytest.mark.parametrize("temperament", ["sly", "master", "perfect"])
def test_the_gms_bids_do_not_depend_on_what_was_typed(demo, temperament):
    demo(f"npc set Bravo temperament={temperament}", "wound delvin")

    def bravos(line, seed, kind, key):
        found = event(enter(line, seed), kind)[key]
        demo("undo")
        (own,) = (each for each in found if each["who"] == "Bravo")
        return own.get("approach"), own["bid"]

    for seed in range(3):
        lines = ["ash 4b delvin 3t bravo", "bravo, delvin 9t ash 8s"]
        first, second = (bravos(line, seed, "initiative", "bids") for line in lines)
        assert first == second
    enter("ash 9t delvin 3t bravo 3t")
    for seed in range(3):
        lines = ["ash power 9b delvin technique 1s", "delvin out ash cunning 0"]
        first, second = (bravos(line, seed, "contest", "sides") for line in lines)
        assert first == second


def test_only_a_line_that_leaves_nothing_to_chance_is_previewed(demo):
    table = Table(Game())
    secret, known = (
        best_call(table.load(), f"duel {line}")[0] for line in ("ash 4t bravo", "ash 4t bravo 3s")
    )
    with pytest.raises(Unforeseeable, match="bstprep bids for Bravo"):
        rehearse(table, secret)
    preview = rehearse(table, known)
    assert demo.text == demo.example
    assert preview.events == table.run(known).events


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("ash 3b delvin 3t", "needs an approach"),
        ("delvin technique 2s", "Ash holds the turn"),
        ("ash power", "no bid"),
        ("ash power 11b", "only 10 Blood"),
        ("ash power 1b mir cunning 1t", "no part in this bid"),
        ("ash power 1b bravo technique", "no bid"),
        ("ash helps delvin 1b, delvin technique 1s", "holds the turn"),
    ],
)
def test_a_bad_contest_changes_nothing(demo, line, says):
    enter("ash 4t delvin 3b bravo 3t")
    before = demo.text
    with pytest.raises(UserError, match=says):
        enter(line)
    assert demo.text == before


def test_someone_left_out_of_the_line_is_named(demo):
    enter("ash 4t delvin 3b bravo 3t")
    assert "nothing for Delvin" in enter("ash power 1b").warnings[0]


def test_a_dead_heat_is_the_gms_to_settle(demo):
    with pytest.raises(UserError, match="Ash first"):
        enter("ash 3t delvin 3t bravo out")
    won = enter("ash 3t delvin 3t bravo out, delvin first")
    assert event(won, "initiative")["winner"] == "Delvin"


def test_a_turn_that_no_player_buys_into_takes_one_line(demo):
    enter("ash out bravo")
    assert demo.who("Ash")["wounds"] == 1


def test_the_same_lines_answer_the_prompts_of_a_turn(demo):
    for seed, opening in enumerate(["ash 9t delvin 3b", "duel ash 3t, delvin 3t, bravo 9t"]):
        gm = Typist(opening, "ash power 9b, delvin helps ash 2s", "")
        enter("turn ash delvin bravo", seed, gm)
        assert (len(gm.prompts), demo.who("Bravo")["wounds"]) == (3, 1)
        assert demo.pools("Delvin")[1] == 5
        demo("undo", "undo")


def test_duelling_a_boss_calls_them_out(demo):
    demo("fight start")
    assert event(enter("ash 4t knife 3t"), "called_out")["made"]
    enter("ash power 9b, knife cunning 0")
    assert demo.filled() == [0, 0, 0, 2, 0]
    assert demo.json()["fight"]["acted"] == ["Ash"]
    demo("undo", "undo")
    assert [who["name"] for who in demo.json()["npcs"]] == ["Bravo"]


class TestNoApproaches:
    @pytest.fixture(autouse=True)
    def _with_vex(self, demo):
        demo("pc add Vex sway=2 prowl=1", "fight start")

    @pytest.mark.parametrize(
        ("answer", "ratings"), [("", [1, 2, 3]), ("3 1 2", [3, 1, 2]), ("no", [0, 0, 0])]
    )
    def test_a_terminal_offers_them_from_the_dots(self, demo, answer, ratings):
        gm = Typist(answer)
        enter("vex knife", console=gm)
        assert "Power 1, Technique 2, Cunning 3" in gm.prompts[0]
        assert list(demo.who("Vex")["approaches"].values()) == ratings
        assert demo.json()["duel"]["clock"] == "The Knife"

    @pytest.mark.parametrize(
        "line",
        [
            "duel initiative --bid Vex=3b --bid Bravo=3s",
            "duel contest --bid Vex=power:3b --bid Bravo=power:3s",
            "duel turn --bid Vex=4b --bid Bravo=3s --line Vex=power:1b --line Bravo=Out",
            "duel task vex power:1b --against 1",
        ],
    )
    def test_a_script_is_warned(self, demo, line):
        demo(line)
        assert "Vex has no approaches" in demo.err and "approaches=1,2,3" in demo.err


def test_in_a_real_terminal_two_against_one_takes_three_lines(demo):
    from tests.terminals import Terminal

    screen = Terminal(demo, "duel turn Ash Delvin Bravo --seed 1")
    screen.answer("Ash", "ash 9t delvin 3b")
    screen.answer("Ash's goal?", "ash power 9b wound bravo, delvin helps ash 2s")
    screen.answer("Who recoups?", "")
    assert screen.finish() == 0
    assert (demo.pools("Ash"), demo.pools("Delvin")) == ((1, 10, 1), (7, 5, 10))
    assert demo.who("Bravo")["wounds"] == 1


@pytest.mark.parametrize("out", ["Out", "OUT", "out"])
def test_out_is_read_in_any_letter_case(demo, out):
    bids = f"--bid Ash=4t --bid Bravo=3t --bid Delvin={out}"
    assert "Ash is unopposed" in demo(f"duel turn {bids} --line Bravo={out} --goal flee")


def test_names_alone_begin_a_duel_and_cost_nothing(demo):
    assert event(enter("ash delvin bravo veiled"), "duel_joined")["begun"]
    assert demo.pools("Bravo") == (10, 10, 10)
    enter("mir confined")
    duel = demo.json()["duel"]
    assert (duel["cast"], duel["environment"]) == (["Ash", "Delvin", "Bravo", "Mirèle"], "confined")


@pytest.mark.parametrize("line", ["bravo", "ash"])
def test_one_name_is_no_duel(demo, line):
    with pytest.raises(UserError, match="Nobody is against"):
        enter(line)
    assert demo.text == demo.example


def test_the_gms_side_takes_no_turn_on_half_a_line(demo):
    enter("ash delvin bravo")
    for line in ("delvin out", "bravo 4s"):
        with pytest.raises(UserError, match="nothing for Ash"):
            enter(line)
    assert "nothing for Delvin" in enter("ash 4t").warnings[0]


@pytest.mark.parametrize(
    ("command", "holder"),
    [
        ("turn ash 4t bravo 3s", "Ash"),
        ("initiative ash 3t bravo 4s", "Bravo"),
        ("contest ash power 1b bravo cunning 0", ""),
    ],
)
def test_the_older_commands_take_a_reveal_too(demo, command, holder):
    demo(f"duel {command}")
    assert demo.json()["duel"]["holder"] == holder
    assert demo.who("Bravo")["wounds"] == (not holder)


def test_a_stage_that_is_named_is_kept_to(demo):
    assert "needs an approach" in demo.refused("duel contest ash 3b bravo 4s", 2)
    enter("ash 4t bravo 3s")
    assert "buy-ins are paid" in demo.refused("duel initiative ash 3b bravo 4s")


def test_a_violent_goal_that_gives_no_wound_says_so(demo):
    demo("fight start")
    enter("ash 4t knife 3t")
    assert "type: wound knife" in demo("duel reveal ash power 5b stab him, knife cunning 0")
    assert demo.filled()[3] == 0
    enter("ash 4t knife 3t")
    assert "wound knife" not in demo("duel reveal ash power 4b, knife cunning 0")


def test_whoever_leaves_the_fight_leaves_its_duel(demo):
    demo("fight start", "duel reveal ash delvin knife", "stress ash 9")
    assert "not in the fight" in demo.refused("duel reveal ash 3b delvin 3t")
    won = event(enter("delvin 3t knife 4b"), "initiative")
    assert won["goal"] == "wound Delvin"


@pytest.mark.parametrize(
    ("words", "score"), [("", 3 + 2 + 3 + 3 + 4), ("no armour", 3 + 2 + 3 + 3)]
)
def test_gear_can_be_left_out(demo, words, score):
    demo("pc set ash gear=Armour")
    enter("ash 4t bravo 3s")
    reply = enter(f"ash power 1b {words}, bravo technique 0")
    assert event(reply, "contest")["sides"][0]["score"] == score
