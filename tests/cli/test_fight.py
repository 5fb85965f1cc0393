import pytest

ROLLS = {"1-3": "3,1", "4-5": "5,4", "6": "6,2", "critical": "6,6"}
DEALT = {"great": (1, 3, 3, 5), "standard": (0, 2, 2, 4), "reduced": (0, 1, 1, 3)}
TAKEN = {
    "1-3": {"desperate": (3, 1, 1, 1), "risky": (2, 0, 0, 0), "controlled": (1, 0, 0, 0)},
    "1-5": {"desperate": (3, 3, 1, 1), "risky": (2, 2, 0, 0), "controlled": (1, 1, 0, 0)},
}


def outcome(gm, options):
    gm(f"roll Ash {options}")
    result = gm.filled()[0], gm.who("Ash")["ticks"]
    gm("undo")
    return result


@pytest.mark.parametrize("reading", TAKEN)
@pytest.mark.parametrize("effect", DEALT)
def test_every_cell_of_both_tables(brawl, reading, effect):
    brawl(f"rules set take_ticks_on {reading}")
    for position, taken in TAKEN[reading].items():
        found = [outcome(brawl, f"-p {position} -e {effect} --rolled {d}") for d in ROLLS.values()]
        assert found == list(zip(DEALT[effect], taken, strict=True))


@pytest.mark.parametrize(
    ("reading", "rows"),
    [("1-3", [(1, 2), (3, 0), (3, 0), (5, 0)]), ("1-5", [(1, 2), (3, 2), (3, 0), (5, 0)])],
)
def test_the_delvin_rows(brawl, reading, rows):
    brawl(f"rules set take_ticks_on {reading}")
    assert [outcome(brawl, f"-p risky -e great --rolled {d}") for d in ROLLS.values()] == rows


def test_the_tables_are_house_rules(brawl):
    brawl("rules set dealt_reduced=2,7,9 taken_risky=3,1")
    assert outcome(brawl, "-e limited --rolled 4") == (7, 1)
    brawl("rules unset dealt_reduced taken_risky")
    assert outcome(brawl, "-e limited --rolled 4") == (1, 0)
    assert "dealt_reduced" not in brawl.text


def test_the_reference_encounter_played_out_and_undone(demo):
    script = [
        ("fight start knife", "Tactics -1 position", [0, 0, 0, 0, 0]),
        ("roll Ash --rolled 6,6", "desperate/reduced", [3, 0, 0, 0, 0]),
        ("roll Delvin --rolled 6,6", "1 harm pending", [6, 0, 0, 0, 0]),
        ("take Delvin --name Winded", "level 1 harm: Winded", [6, 0, 0, 0, 0]),
        ("roll Mirele --rolled 6,6", "desperate/standard", [6, 4, 0, 0, 0]),
        ("roll Oskar --rolled 6,6", "Two enemies die", [6, 6, 0, 0, 0]),
        ("roll Ash --rolled 5 --on knife", "He teleports", [6, 6, 0, 2, 0]),
        ("roll Delvin --rolled 6,6", "Whisper is full", [6, 6, 4, 2, 0]),
        ("roll Oskar --rolled 6,6", "unlocked", [6, 6, 4, 6, 0]),
        ("roll Mirele --rolled 6,6", "The fight is won", [6, 6, 4, 6, 4]),
        ("fight end", "after 2 rounds", [6, 6, 4, 6, 4]),
    ]
    for line, said, filled in script:
        code, out, _ = demo.process(line)
        assert (code, said in out, demo.filled()) == (0, True, filled), out
        assert len(out.splitlines()) <= 3
    ended = demo.text
    assert all(line in ended for line in demo.example.splitlines() if line.startswith("#"))
    assert "ticks = 0 # on the note card's open clock" in ended
    demo(*["undo"] * len(script))
    assert demo.text == demo.example
    assert "nothing to undo" in demo.refused("undo")
    demo(f"redo {len(script)}")
    assert demo.text == ended


def test_a_clock_reacts_only_to_its_results_and_only_when_attacked(demo):
    demo("fight start knife")
    for options, reacts in (("2 --on 4", True), ("6 --on 4", False), ("2 --on 1", False)):
        assert ("teleports" in demo(f"roll Ash --rolled {options}")) == reacts


def test_the_clamp_is_reported(demo):
    demo("fight start knife")
    assert "position and effect can go no further" in demo("roll Ash -p des -e red --rolled 4")
    assert "no further" not in demo("roll Ash --rolled 4")


def test_the_final_clock_locks_and_locks_again(brawl):
    assert "locked" in brawl.refused("roll Ash --rolled 6 --on End")
    brawl("clock tick Mob 12", "clock tick Guard 4", "roll Ash --rolled 6")
    assert "locked again" in brawl("clock add Reinforcements size=2 text=More")
    assert brawl.filled() == [12, 4, 0, 2]
    assert "locked" in brawl.refused("roll Ash --rolled 6 --on End")
    assert "already full" in brawl.refused("roll Ash --rolled 6 --on Mob")


@pytest.mark.parametrize(("spill", "filled"), [("false", [12, 0, 0]), ("true", [12, 3, 0])])
def test_extra_ticks(brawl, spill, filled):
    brawl(f"rules set spill_ticks {spill}", "clock tick Mob 11", "roll Ash --rolled 6,6")
    assert brawl.filled() == filled
    brawl("roll Ash -e great --rolled 6,6")
    assert brawl.filled() == [12, 4, 0]


def test_the_gm_has_the_last_word(demo):
    demo("fight start knife")
    assert outcome(demo, "--rolled 4 --no-modifiers") == (2, 0)
    assert outcome(demo, "--rolled 2 --no-attack") == (0, 3)
    assert outcome(demo, "--rolled 2 --dealt 5 --taken 1") == (5, 1)
    demo("clock tick Ash 6", "clock tick Ash -3")
    assert (demo.who("Ash")["ticks"], demo.who("Ash")["pending_harm"]) == (3, 0)


def test_rounds_joining_and_leaving(crew):
    crew("fight start --with Ash --with Bravo", "roll Ash --rolled 4", "roll Ash --rolled 4")
    assert crew.json()["fight"]["round"] == 1
    assert "fight join" in crew.refused("roll Cato --rolled 4")
    crew("fight join Cato", "roll Bravo --rolled 4")
    assert "Yet to act: Cato." in crew("show")
    assert "Round 2" in crew("fight leave Cato")


def test_fleeing_and_running_it_again(brawl):
    brawl("roll Ash --rolled 6")
    assert "Left open: Mob, Guard and End" in brawl("fight end --fled")
    brawl("fight start Brawl")
    assert brawl.filled() == [2, 0, 0]
    brawl("fight reset")
    assert brawl.filled() == [0, 0, 0]


def test_seeded_dice_repeat_and_the_sheet_gives_the_pool(demo):
    demo("fight start knife")
    first = demo.event("roll Delvin --action prowl --seed 9", "roll")["roll"]
    assert first == demo.event("roll Ash --dice 2 --seed 9", "roll")["roll"]
    assert len(first["dice"]) == 2
    assert demo.event("roll Delvin --action wreck --rolled 6,2", "roll")["roll"]["kept"] == 2


def test_a_roll_needs_some_dice(brawl):
    assert "--rolled" in brawl.refused("roll Ash")


def test_a_big_fight_fits_one_screen(demo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    demo("encounter -t 6 --boss --boss --special --special --save Big", "fight start Big")
    assert len(demo("show").splitlines()) <= 24


class TestPushesAndTeamwork:
    def stress(self, gm):
        return [who["stress"] for who in gm.json()["characters"]]

    @pytest.mark.parametrize(
        ("options", "pool", "effect", "stress"),
        [
            ("--push", 2, "standard", [2, 0, 0]),
            ("--push effect", 1, "great", [2, 0, 0]),
            ("--push both", 2, "great", [4, 0, 0]),
            ("--bargain --push effect", 2, "great", [2, 0, 0]),
            ("--assist Bravo --bargain", 3, "standard", [0, 1, 0]),
        ],
    )
    def test_bonuses(self, brawl, options, pool, effect, stress):
        roll = brawl.event(f"roll Ash --dice 1 {options}", "roll")
        assert (len(roll["roll"]["dice"]), roll["effect"]) == (pool, effect)
        assert self.stress(brawl) == stress

    def test_a_bargain_does_not_stack_with_a_push_for_a_die(self, brawl):
        assert "does not stack" in brawl.refused("roll Ash --dice 1 --push --bargain")

    def test_special_armor_pays_for_a_push(self, brawl):
        brawl("pc set Ash armor=special", "roll Ash --dice 1 --armor-push")
        assert (self.stress(brawl)[0], brawl.who("Ash")["armor_used"]) == (0, ["special"])

    def test_a_group_deals_once_and_all_take_the_best_result(self, brawl):
        brawl("roll Ash -p desperate --rolled 2 --group Bravo=3,1 --group Cato=5")
        assert (brawl.filled()[0], self.stress(brawl)) == (2, [2, 0, 0])
        assert [who["ticks"] for who in brawl.json()["characters"]] == [1, 1, 1]
        assert brawl.json()["fight"]["round"] == 2

    def test_two_lone_sixes_in_a_group_are_no_critical(self, brawl):
        brawl("roll Ash --rolled 6 --group Bravo=6")
        assert brawl.filled()[0] == 2

    def test_protecting_from_ticks_and_from_pending_harm(self, brawl):
        brawl("roll Ash --rolled 1 --protect Bravo", "clock tick Cato 4", "protect Cato --by Ash")
        cards = [(w["ticks"], w["pending_harm"]) for w in brawl.json()["characters"]]
        assert cards == [(0, 1), (2, 0), (0, 0)]

    def test_a_set_up_deals_nothing_and_helps_each_follower_once(self, brawl):
        brawl("roll Ash --rolled 4 --set-up")
        assert brawl.filled()[0] == 0
        effects = [brawl.event(f"roll {w} --rolled 1", "roll")["effect"] for w in "BBA"]
        assert effects == ["great", "standard", "standard"]

    def test_a_set_up_for_position_needs_a_success(self, brawl):
        brawl("roll Ash --rolled 3 --set-up position")
        assert brawl.event("roll Bravo --rolled 6", "roll")["position"] == "risky"
        brawl("roll Ash --rolled 5 --set-up position")
        assert brawl.event("roll Bravo --rolled 6", "roll")["position"] == "controlled"

    def test_a_push_into_trauma_still_lands_then_leaves_the_fight(self, brawl):
        brawl("pc set Ash stress=7 trauma=a,b,c")
        assert "retires" in brawl("roll Ash --rolled 6 --push --trauma 'moon struck'")
        assert (brawl.who("Ash")["stress"], brawl.who("Ash")["trauma"][-1]) == (0, "moon struck")
        assert (brawl.filled()[0], brawl.json()["fight"]["crew"]) == (2, ["Bravo", "Cato"])
        assert "retired" in brawl.refused("fight join Ash")

    def test_harm_is_recalled_and_applied_on_request(self, brawl):
        brawl("harm Ash 1 Bruised", "harm Ash 2 Limp")
        assert "Limp (-1d)" in brawl("roll Ash --dice 2")
        both = brawl.event("roll Ash --dice 2 --harm", "roll")
        one = brawl.event("roll Ash --dice 2 --harm bru", "roll")
        assert [(r["roll"]["pool"], r["effect"]) for r in (both, one)] == [
            (1, "reduced"),
            (2, "reduced"),
        ]
        brawl("harm Ash 3 Gutted")
        assert "needs help or a push" in brawl.refused("roll Ash --dice 2 --harm gutted")
        brawl("roll Ash --dice 2 --harm gutted --assist Cato")
