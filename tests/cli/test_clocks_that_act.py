"""Standing rules and triggers, played through the commands. Every figure is worked by hand."""

import pytest

BOILER_ROOM = """name = "Game"
characters = [{ name = "Ana" }, { name = "Bo" }, { name = "Cy" }, { name = "Di" }]

[[encounters]]
name = "Boiler room"

[[encounters.clocks]]
name = "Self-repair"
size = 6
triggers = [{ when = "each_round", clears = 1 }]

[[encounters.clocks]]
name = "Steam"
size = 4
triggers = [{ when = "each_round", round = 2, ticks = 1 }]

[[encounters.clocks]]
name = "The Foreman"
kind = "boss"
size = 6
move = "He opens the firebox."
triggers = [{ when = "attacked", ticks = 1 }, { when = "half", ticks = 2, who = "all" }]

[[encounters.clocks]]
name = "Iron hound"
size = 4
guards = "The Foreman"

[[encounters.clocks]]
name = "Final"
kind = "final"
size = 4
"""


def cards(gm):
    """All the ticks that each character has taken and not answered."""
    return [who["ticks"] + 4 * who["pending_harm"] for who in gm.json()["characters"]]


def stress(gm):
    return [who["stress"] for who in gm.json()["characters"]]


def events(gm, line, kind):
    return [event for event in gm.json(line)["events"] if event["type"] == kind]


def test_the_boiler_room_played_out_and_undone(gm):
    gm.write(BOILER_ROOM)
    script = [
        ("fight start", "Iron hound guards The Foreman", [0, 0, 0, 0, 0], [0, 0, 0, 0]),
        ("roll Ana 4", "end: Self-repair (it clears 1 tick).", [2, 0, 0, 0, 0], [0, 0, 0, 0]),
        ("roll Bo 2", "takes 2", [2, 0, 0, 0, 0], [0, 2, 0, 0]),
        ("roll Cy 5", "To act: Di.", [4, 0, 0, 0, 0], [0, 2, 0, 0]),
        ("roll Di 6 hound", "Steam (everyone takes 1 tick)", [3, 0, 0, 2, 0], [0, 2, 0, 0]),
        ("roll Ana 66", "Self-repair is full", [6, 0, 0, 2, 0], [0, 2, 0, 0]),
        ("roll Bo 4 hound", "The Foreman is unguarded", [6, 0, 0, 4, 0], [0, 2, 0, 0]),
        ("roll Cy 3 fore", "The Foreman strikes back", [6, 0, 0, 4, 0], [0, 2, 3, 0]),
        ("roll Di 66 fore", "He opens the firebox.", [6, 0, 4, 4, 0], [3, 5, 6, 3]),
        ("roll Ana 66", "Bo has 1 harm pending and Cy has 1", [6, 4, 4, 4, 0], [3, 5, 6, 3]),
        ("roll Bo 5", "Final, is unlocked", [6, 4, 6, 4, 0], [3, 5, 6, 3]),
        ("roll Cy 66", "The fight is won", [6, 4, 6, 4, 4], [3, 5, 6, 3]),
    ]
    for line, said, filled, taken in script:
        assert said in gm(line)
        assert (gm.filled(), cards(gm)) == (filled, taken), line
    gm(f"undo {len(script)}")
    assert gm.text == BOILER_ROOM


def test_each_firing_has_a_line_that_names_its_clock(brawl):
    brawl("clock set Mob attacked='any, 1 tick: A boot.' half='1 stress to all'")
    brawl("clock set Guard each_round='The bell rings.'", "clock tick Mob 4")
    lines = brawl("roll Ash 4 Bravo 4 Cato 4").splitlines()
    assert [line.split(":")[0] for line in lines[2:5]] == [
        "Mob strikes back",
        "Mob reaches half",
        "Guard acts as the round ends",
    ]
    assert (cards(brawl), stress(brawl)) == ([1, 1, 1], [1, 1, 1])


class TestStandingRules:
    @pytest.mark.parametrize(
        ("move", "line"),
        [
            ("assist", "roll Ash 4 +Bravo"),
            ("protect", "roll Ash 1 --protect Bravo"),
            ("protect", "protect Cato --by Ash"),
            ("group", "roll Ash 4 Bravo 4"),
            ("set-up", "roll Ash 4 --set-up"),
            ("push", "roll Ash 4 push"),
            ("armor", "armor Cato"),
            ("armor", "harm Ash 2 Cut --armor"),
            ("leave", "fight leave Ash"),
        ],
    )
    def test_a_forbidden_move_is_warned_of_while_the_clock_is_open(self, brawl, move, line):
        brawl(f"clock set Guard forbids={move}", "pc set Cato pending_harm=1")
        assert brawl.event(line, "forbidden") == {
            "type": "forbidden",
            "clock": "Guard",
            "move": move,
        }
        brawl("undo", "clock tick Guard 4")
        assert "forbids" not in brawl(line)

    def test_a_forbidden_move_is_in_force_and_never_offered(self, brawl):
        brawl("clock set Guard forbids=armor,assist", "pc set Ash ticks=3")
        said = brawl("roll Ash 1")
        assert "resist or take" in said and "Guard: no armor, no assist" in said

    @pytest.mark.parametrize(
        ("move", "words", "marked"),
        [
            ("assist", "4 +Bravo", [0, 2, 0]),
            ("protect", "1 --protect Bravo", [0, 1, 0]),
            ("protect", "6 --protect Bravo", [0, 0, 0]),
            ("group", "4 Bravo 4", [1, 0, 0]),
            ("group", "4 Bravo 1", [2, 0, 0]),
            ("push", "4 --push both", [5, 0, 0]),
            ("push", "66 guard push", [3, 0, 0]),
            ("push", "4 +Bravo", [0, 1, 0]),
        ],
    )
    def test_a_tax_is_one_more_stress(self, brawl, move, words, marked):
        brawl(f"clock set Guard taxes={move}", f"roll Ash {words}")
        assert stress(brawl) == marked

    def test_taxes_add_up_and_name_their_clocks(self, brawl):
        brawl("clock set 1 taxes=protect", "clock set 2 taxes=protect", "clock tick Ash 4")
        assert "2 stress for protecting, Mob +1, Guard +1" in brawl("protect Ash --by Bravo")

    def test_a_guarded_clock_is_passed_over_and_refused(self, brawl):
        assert "Mob is guarded" in brawl("clock set Guard guards=mo")
        assert "guarded by Guard" in brawl.refused("roll Ash 4 --on Mob")
        brawl("roll Ash 66", "roll Bravo 4")
        assert brawl.filled() == [2, 4, 0]

    def test_spilled_ticks_wrap_round_but_pass_no_guard(self, brawl):
        brawl("rules set spill_ticks true", "clock tick Guard 3", "roll Ash 66 guard")
        assert brawl.filled() == [3, 4, 0]
        brawl("undo 2", "clock set Guard guards=Mob", "clock add Dog 1 text=Grr", "roll Ash 66 dog")
        assert brawl.filled() == [0, 3, 1, 0]


class TestTriggers:
    ROUND = "roll Ash 4 Bravo 4 Cato 4 --no-attack"

    def test_a_fuse_goes_off_once_if_its_clock_is_open(self, brawl):
        brawl("clock set Guard fuse='round 2, 1 tick'")
        seen = [(brawl(self.ROUND), cards(brawl))[1] for _ in range(3)]
        assert seen == [[0, 0, 0], [1, 1, 1], [1, 1, 1]]
        brawl("fight reset", self.ROUND, self.ROUND)
        assert cards(brawl) == [2, 2, 2]
        brawl("fight reset", self.ROUND, "clock tick Guard 4", self.ROUND)
        assert cards(brawl) == [2, 2, 2]

    def test_half_fires_once_until_a_reset_and_not_on_filling(self, brawl):
        brawl("clock set Guard half='1 stress' full='2 stress'", "roll Ash 4 guard")
        brawl("clock tick Guard -2", "roll Bravo 4 guard")
        assert stress(brawl) == [1, 0, 0]
        brawl("fight reset", "roll Cato 66 guard", "fight reset", "roll Bravo 4 guard")
        assert stress(brawl) == [1, 1, 2]

    def test_attacked_fires_on_the_roll_that_fills_it_and_reopens_nothing(self, brawl):
        brawl("clock set Guard attacked='4-6, 1 tick, clears 1'", "roll Ash 4 guard")
        assert (brawl.filled()[1], cards(brawl)) == (1, [1, 0, 0])
        brawl("roll Ash 66 guard")
        assert (brawl.filled()[1], cards(brawl)) == (4, [2, 0, 0])

    def test_the_gms_own_ticks_fire_nothing(self, brawl):
        brawl("clock set Guard half='1 tick to all' full='1 tick to all' on_fill=Down.")
        assert "Down." in brawl("clock tick Guard 2", "clock tick Guard 2")
        assert cards(brawl) == [0, 0, 0]

    def test_the_mark_is_the_one_named_or_else_the_first_in_the_fight(self, brawl):
        brawl("clock set Mob attacked='any, 1 tick to the mark'", "roll Cato 4")
        brawl("clock set Mob mark=br", "roll Cato 4")
        assert cards(brawl) == [1, 1, 0]

    def test_clearing_another_takes_the_fullest_but_never_the_final(self, brawl):
        brawl("clock add Medic 4 each_round='clears 2 from another'")
        brawl("clock tick Mob 1", "clock tick Guard 2", "clock tick End 3", self.ROUND)
        assert brawl.filled() == [1, 0, 0, 3]

    def test_heat_counts_only_where_it_is_tracked(self, brawl):
        brawl("clock set Guard each_round='2 heat'", self.ROUND)
        assert brawl.json()["crew"]["heat"] is None
        brawl("crew set heat=1", self.ROUND)
        assert brawl.json()["crew"]["heat"] == 3

    @pytest.mark.parametrize(
        "line",
        [
            "fight leave Cato",
            "stress Cato 9",
            "resist Cato --other --rolled 1",
            "harm Cato 2 Cut --resist --rolled 1",
            "pc remove Cato",
            "pc set Cato retired=true",
            "wound Cato",
            "roll Bravo 4 +Cato",
        ],
    )
    def test_the_round_ends_when_the_last_to_act_drops_out(self, brawl, line):
        brawl("clock set Guard each_round='1 tick'", "pc set Cato stress=8 wounds=2")
        brawl("roll Ash 4", "roll Bravo 4")
        assert len(events(brawl, line, "clock_fired")) == 1
        fight = brawl.json()["fight"]
        assert (fight["round"], fight["crew"], fight["acted"]) == (2, ["Ash", "Bravo"], [])
        assert cards(brawl)[:2] == [1, 1] and sum(cards(brawl)) == 2

    def test_those_who_leave_together_all_miss_the_rounds_end(self, brawl):
        brawl("clock set Guard each_round='1 tick'", "roll Ash 4", "roll Bravo 4")
        brawl("fight leave Cato Bravo")
        assert cards(brawl) == [1, 0, 0]

    def test_a_trauma_from_the_rounds_end_does_not_end_another(self, brawl):
        brawl("clock set Mob each_round='1 stress'", "clock set Guard each_round='1 tick'")
        brawl("pc set Ash stress=8", self.ROUND)
        assert (stress(brawl), cards(brawl)) == ([0, 1, 1], [0, 1, 1])
        assert brawl.json()["fight"]["round"] == 2

    def test_every_event_about_a_hidden_clock_says_so(self, brawl):
        brawl("clock set Guard hidden=true forbids=push full='1 tick' reaction=Ow on_fill=Down")
        told = brawl.json("roll Ash 66 guard push")["events"]
        about = [event for event in told if event.get("clock") == "Guard"]
        assert len(about) == 4 and all(event["hidden"] for event in about)
        assert told[0]["hidden_clocks"] == ["Guard"]


class TestFleeing:
    def test_a_fled_clock_keeps_its_number_and_does_nothing_until_a_reset(self, brawl):
        brawl("clock set Mob position=-1 guards=Guard each_round='1 tick'", "clock tick Mob 3")
        assert "Guard is unguarded" in brawl("clock flee 1")
        assert "has fled" in brawl.refused("roll Ash 4 --on 1")
        assert "at risky" in brawl("roll Ash 66 @2 Bravo 4 Cato 4")
        assert (brawl.filled(), cards(brawl)) == ([3, 4, 0], [0, 0, 0])
        assert "Mob (fled)" in brawl("show")
        assert "at desperate" in brawl("fight reset", "roll Ash 4")

    def test_the_last_enemy_to_flee_wins_the_fight(self, brawl):
        assert "is unlocked" in brawl("clock flee 1", "clock flee 2")
        assert "already fled" in brawl.refused("clock flee 1")
        assert "won" in brawl("clock flee 3")
        assert "nothing to run from" in brawl.refused("fight flee")

    def test_the_crew_flees_once_its_harm_is_answered(self, brawl):
        brawl("clock set Mob forbids=leave", "roll Ash 4", "clock tick Ash 4")
        assert "harm pending" in brawl.refused("fight flee")
        said = brawl("take Ash", "fight flee")
        assert "forbids leaving" in said and "The crew flees." in said
        assert (brawl.json()["fight"], brawl.filled()) == (None, [2, 0, 0])


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('guards = "The Foreman"', 'guards = "The Forman"', "Did you mean The Foreman?"),
        ('guards = "The Foreman"', 'guards = "Iron hound"', "cannot guard itself"),
        ('kind = "boss"', 'kind = "boss"\nguards = "iron hound"', "ring of guards"),
        ('kind = "final"', 'kind = "final"\nguards = "Steam"', "ring"),
        ('kind = "boss"', 'kind = "boss"\nmark = "Zed"', "no character called"),
        ("round = 2, ticks = 1", 'ticks = 1, who = "attacker"', "nobody is attacking"),
        ("round = 2, ticks = 1", 'ticks = 1, on = "6"', "no roll sets off"),
        ("round = 2, ticks = 1", "round = 2", "does nothing"),
        ('"each_round", clears', '"full", clears', "never reopens"),
        ('"half", ticks', '"half", round = 3, ticks', "any round"),
    ],
)
def test_check_refuses_rules_that_cannot_work(gm, old, new, complaint):
    gm.write(BOILER_ROOM)
    gm.edit(old, new)
    assert gm.attempt("check") == 1
    assert complaint in gm.out + gm.err
