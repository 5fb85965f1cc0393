"""The rules that surround a score. Every expected value is worked from the rules by hand."""

import pytest

from bstprep.app.game import Game
from bstprep.app.recording import Move, played
from bstprep.app.skipped_vices import with_vices_settled
from bstprep.rules.phases import start_score
from tests.cli.typist import typed

JOB = """
[[prepared_scores]]
name = "Job"
target = "The Eels"
tier = 2
theme = "docks"
job = "cargo"
coin = 6
{keys}
[[prepared_scores.obstacles]]
name = "Gate"
size = 4
[[prepared_scores.obstacles]]
name = "Vault"
size = 6
"""


def begin_job(crew, keys=""):
    crew.write(crew.text + JOB.format(keys=keys))
    crew("crew set coin=0 rep=0 heat=0", "score start Job")
    return crew


def position(crew, line):
    return crew.event(f"roll {line} --rolled 6", "roll")["position"]


class TestHarmJustGiven:
    @pytest.mark.parametrize(("answer", "stress"), [("resist Ash --rolled 4", 2), ("armor Ash", 0)])
    @pytest.mark.parametrize(("level", "left"), [(1, []), (2, [(1, "Cut")]), (4, [(3, "Cut")])])
    def test_it_drops_one_level(self, crew, answer, stress, level, left):
        crew(f"harm Ash {level} Cut", answer)
        assert (crew.harm("Ash"), crew.who("Ash")["stress"]) == (left, stress)

    @pytest.mark.parametrize("level", [1, 2, 3])
    @pytest.mark.parametrize("old", [[], [1, 1], [3]])
    def test_answering_afterwards_is_the_same_as_at_once(self, crew, level, old):
        for who in ("Ash", "Bravo"):
            earlier = [f"harm {who} {each} Old" for each in old]
            crew(*earlier, f"roll {who} --rolled 6", f"pc set {who} healing=2")
        crew(f"harm Ash {level} Cut --armor", f"harm Bravo {level} Cut")
        if (level, old) == (2, [1, 1]):
            assert "no free slot" in crew.refused("armor Bravo")
            return
        crew("armor Bravo")
        assert crew.harm("Ash") == crew.harm("Bravo")
        healing = 2 if level == 1 else 0
        assert crew.who("Ash")["healing"] == crew.who("Bravo")["healing"] == healing

    def test_armor_adds_to_the_one_resistance(self, crew):
        crew("harm Ash 3 Cut", "resist Ash --rolled 6", "resist Ash --rolled 6")
        assert crew.harm("Ash") == [(2, "Cut")]
        crew("armor Ash")
        assert crew.harm("Ash") == [(1, "Cut")]

    @pytest.mark.parametrize(
        ("between", "level"),
        [
            ("roll Bravo --rolled 5", 1),
            ("roll Ash --rolled 5", 2),
            ("roll Bravo --rolled 5 --group Ash=4", 2),
            ("downtime vice Ash --rolled 1", 2),
            ("score start", 2),
        ],
    )
    def test_only_their_own_roll_comes_between(self, crew, between, level):
        crew("harm Ash 2 Cut", between, "resist Ash --rolled 6")
        assert crew.harm("Ash") == [(level, "Cut")]

    def test_it_is_answered_before_older_pending_harm(self, brawl):
        brawl("clock tick Ash 4", "harm Ash 2 Cut", "armor Ash")
        assert (brawl.harm("Ash"), brawl.who("Ash")["pending_harm"]) == ([(1, "Cut")], 1)
        brawl("resist Ash --rolled 6")
        assert (brawl.harm("Ash"), brawl.who("Ash")["pending_harm"]) == ([(1, "Cut")], 0)

    @pytest.mark.parametrize(
        ("lines", "left"),
        [
            (["harm Ash 2 Cut", "clock tick Ash 4", "resist Ash --rolled 6"], [(1, "Cut")]),
            (["harm Ash 3 Cut", "clock tick Ash 4", "take Ash"], [(1, "Battered"), (2, "Cut")]),
            (["clock tick Ash 4", "harm Ash 2 Cut", "armor Ash", "resist Ash --rolled 6"], []),
        ],
    )
    def test_a_full_card_does_not_take_away_the_chance_to_resist_it(self, brawl, lines, left):
        brawl(*lines, "resist Ash --rolled 6")
        assert (sorted(brawl.harm("Ash")), brawl.who("Ash")["pending_harm"]) == (left, 0)

    def test_with_none_the_answer_pays_for_some_other_consequence(self, crew):
        crew("resist Ash --rolled 2", "armor Ash")
        assert (crew.who("Ash")["stress"], crew.who("Ash")["armor_used"]) == (4, ["armor"])


class TestEngagement:
    @pytest.mark.parametrize(
        ("dice", "first"), [("2", "desperate"), ("5", "risky"), ("6", "controlled")]
    )
    def test_it_is_the_position_of_each_first_roll(self, crew, dice, first):
        crew(f"engagement --rolled {dice}")
        assert [position(crew, who) for who in ("Ash", "Ash", "Bravo")] == [first, "risky", first]

    def test_it_holds_until_someone_states_another(self, crew):
        crew("engagement --rolled 2", "fight start")
        rolls = ("Ash -p desperate", "Bravo -p risky", "Cato")
        assert [position(crew, each) for each in rolls] == ["desperate", "risky", "risky"]

    def test_it_goes_with_the_score(self, crew):
        crew("engagement --rolled 2", "score end", "score start")
        assert position(crew, "Ash") == "risky"

    @pytest.mark.parametrize("before", [[], ["downtime start"]])
    @pytest.mark.parametrize(("rolls", "first"), [([], "desperate"), (["Bravo"], "risky")])
    def test_it_may_be_rolled_just_before_the_score_is_started(self, crew, before, rolls, first):
        crew(*before, "engagement --rolled 2", *(f"roll {who} --rolled 6" for who in rolls))
        assert position(begin_job(crew), "Ash") == first

    def test_a_critical_leaves_a_full_obstacle_alone(self, crew):
        begin_job(crew)("clock tick Gate 4")
        assert "Gate" not in crew("engagement --rolled 6,6")

    @pytest.mark.parametrize(("dice", "filled"), [("6,6", [4, 0]), ("6,5", [0, 0])])
    def test_a_critical_fills_the_first_obstacle(self, crew, dice, filled):
        begin_job(crew)(f"engagement --rolled {dice}")
        assert [clock["filled"] for clock in crew.json()["score_clocks"]] == filled


class TestTheEndOfAScore:
    def earned(self, crew):
        return tuple(crew.json()["crew"][key] for key in ("rep", "coin", "heat", "wanted"))

    @pytest.mark.parametrize("how", ["failed", "--failed"])
    def test_a_failure_earns_only_trouble(self, crew, how):
        begin_job(crew, 'favour = "Hester owes them."\nclears_heat = 2')("crew set heat=2")
        assert crew.event(f"score end {how} --heat loud --rolled 1,1", "entanglement")
        assert (self.earned(crew), crew.json()["threads"]) == ((0, 0, 6, 0), [])

    def test_a_success_clears_its_heat_before_the_wanted_level_can_rise(self, crew):
        begin_job(crew, "clears_heat = 2")("crew set heat=6", "score end --heat loud --rolled 1,1")
        assert self.earned(crew) == (4, 6, 8, 0)

    def test_a_success_sets_a_clock_back_and_makes_peace(self, crew):
        crew("faction add Eels status=-3 --clock Revenge:8", "clock tick Revenge 6")
        begin_job(crew, 'sets_back = "Revenge"\neases = 1')("score end --rolled 1,1")
        (eels,) = crew.json()["faction_sheets"]
        assert (eels["status"], crew.json()["factions"][0]["filled"]) == (-2, 4)

    def test_its_target_becomes_a_faction(self, crew):
        begin_job(crew)("score end --rolled 1,1")
        eels = crew.who("eels")
        assert (eels["tier"], eels["status"], eels["theme"]) == (2, -1, "docks")

    def test_a_target_named_only_at_the_end_needs_its_tier(self, crew):
        crew("faction add Eels")
        assert "Did you mean Eels" in crew.refused("score end --target Eals")
        crew("score end --target Moths --tier 3")
        assert (crew.who("moths")["tier"], crew.who("moths")["status"]) == (3, -1)

    @pytest.mark.parametrize(("status", "warns"), [(-2, True), (-1, False), (-3, False)])
    def test_the_question_warns_of_war(self, crew, status, warns):
        crew(f"faction add Eels status={status}", "crew set coin=0")
        asked = typed("score end --target eels", "", "").prompts
        assert ("means war" in asked[-1]) == warns


class TestSkippedVices:
    @pytest.mark.parametrize(
        "end", ["downtime end", "score start", "score start Job", "fight start", "engagement"]
    )
    def test_each_trauma_costs_1_however_downtime_ends(self, crew, end):
        crew.write(crew.text + JOB.format(keys=""))
        crew("pc set Ash trauma=cold,soft", "downtime start", end)
        assert [who["stress"] for who in crew.json()["characters"]] == [2, 0, 0]

    @pytest.mark.parametrize(("answer", "stress"), [("", 1), ("Y", 1), ("no", 0)])
    def test_a_terminal_asks_first(self, crew, answer, stress):
        crew("pc set Ash trauma=cold", "downtime start")
        campaign = Game().load()
        moves = with_vices_settled(campaign, [Move.of(start_score)], lambda it: it.read(answer))
        after = played(campaign, moves).campaign
        assert (after.who("Ash").stress, after.downtime, bool(after.score)) == (stress, None, True)


class TestHealers:
    def test_anyone_may_where_no_sheet_lists_an_ability(self, crew):
        crew("harm Ash 2 Cut", "downtime recover Ash --healer Bravo --rolled 4")
        assert crew.who("Ash")["healing"] == 2

    @pytest.mark.parametrize("activity", ["recover", "mend"])
    def test_otherwise_a_crewmate_needs_physicker(self, crew, activity):
        crew("pc set Cato abilities=Physicker", "harm Ash 2 Cut", "pc set Ash wounds=2")
        crew("treat Ash")
        line = f"downtime {activity} Ash --rolled 4 --healer"
        assert "without Physicker" in crew.refused(f"{line} Bravo")
        assert crew.event(f"{line} Cato", "activity")["used"] == 1


class TestPrison:
    @pytest.mark.parametrize(
        "line",
        [
            "roll Ash --rolled 5",
            "roll Bravo --rolled 5 --assist Ash",
            "downtime train Ash",
            "fight start --with Ash",
            "flashback Ash 1",
            "duel initiative --bid Ash=3b --bid Bravo=3s",
        ],
    )
    def test_they_are_away_until_brought_back(self, crew, line):
        crew("crew set wanted=1", "crew prison Ash")
        assert "crew release" in crew.refused(line)
        crew("crew release Ash", f"{line} --winner Ash" if "duel" in line else line)

    def test_they_leave_the_fight_and_owe_no_vice(self, brawl):
        brawl("pc set Ash trauma=cold", "crew prison Ash")
        assert brawl.json()["fight"]["crew"] == ["Bravo", "Cato"]
        brawl("fight end", "downtime start", "downtime end")
        assert brawl.who("Ash")["stress"] == 0 and "away" in brawl("show")


class TestAssets:
    @pytest.mark.parametrize(
        ("ability", "dice", "coin", "quality"),
        [
            ("none", "2", 0, 1),
            ("Connected", "2", 0, 2),
            ("Connected", "6", 0, 4),
            ("Connected", "6,6", 0, 4),
            ("none", "6,6", 2, 5),
            ("none", "6", 3, 5),
            ("Connected", "6", 2, 5),
        ],
    )
    def test_the_quality_for_a_tier_2_crew(self, crew, ability, dice, coin, quality):
        crew("crew set tier=2 coin=9", f"pc set Ash abilities={ability}")
        line = f"downtime acquire Ash boat --rolled {dice} --coin {coin}"
        assert crew.event(line, "asset_acquired")["quality"] == quality
        assert crew.json()["crew"]["coin"] == 9 - coin

    def test_half_a_level_is_not_paid_for(self, crew):
        crew("crew set tier=2 coin=9")
        assert "2 coin" in crew.refused("downtime acquire Ash boat --rolled 6,6 --coin 1")


class TestAFightThatIsOver:
    WIN = ("clock tick Mob 12", "clock tick Guard 4", "clock tick End 4")

    def test_the_next_roll_is_an_ordinary_one(self, brawl):
        brawl(*self.WIN, "roll Ash --rolled 1 -p desperate")
        assert (brawl.who("Ash")["ticks"], brawl.json()["fight"]) == (0, None)

    def test_harm_that_is_pending_still_waits(self, brawl):
        brawl(*self.WIN, "clock tick Bravo 4", "roll Ash --rolled 1 -p desperate")
        assert (brawl.who("Ash")["ticks"], brawl.who("Bravo")["pending_harm"]) == (0, 1)
        assert "pending" in brawl.refused("fight end")

    @pytest.mark.parametrize("how", ["won", "--won"])
    def test_the_gm_may_call_it_won(self, brawl, how):
        assert "won" in brawl(f"fight end {how}")
        assert (brawl.filled(), brawl.json()["fight"]) == ([12, 4, 4], None)
        assert "Brawl: the crew won" in brawl("recap")


class TestDowntime:
    def test_it_offers_the_full_recoups(self, demo):
        assert "Spent humours: Delvin" in demo("downtime start") and "--full" in demo.out
        assert "Spent humours: Delvin" in demo("score start")
        assert "Spent humours" not in demo("recoup all all --full", "downtime start")

    def test_weeks_away_leave_level_4_harm(self, crew):
        crew("harm Ash 4 Maimed", "harm Ash 3 Cut")
        crew("downtime vice Ash --rolled 6 --overindulge away")
        assert crew.harm("Ash") == [(4, "Maimed")]


@pytest.mark.parametrize(("ground", "score"), [("confined", 7), ("veiled", 5)])
def test_gear_counts_only_on_its_own_ground(crew, tmp_path, ground, score):
    gear = '[[gear]]\nname = "Hook"\nbonus = 2\nenvironment = "confined"\n'
    (tmp_path / "content.toml").write_text(gear)
    crew("pc set Ash power=3 technique=2 cunning=1 gear=Hook")
    task = crew.event(f"duel task Ash power:1b --against 9 --ground {ground}", "task")
    assert task["side"]["score"] == score


def test_the_scores_clock_comes_before_that_of_a_fight_not_begun(demo):
    demo("score start", "clock add Final 4 --score", "clock tick final 2")
    assert (demo.json()["score_clocks"][0]["filled"], demo.filled()) == (2, [0] * 5)


@pytest.mark.parametrize(
    ("ticks", "after", "why"),
    [(11, 11, "segment"), (10, 11, "segment"), (12, 12, "lost")],
)
def test_ticks_that_a_trigger_cannot_deal_are_explained(brawl, ticks, after, why):
    brawl("clock set Guard 'full=deals 2'", f"clock tick Mob {ticks}")
    assert why in brawl("roll Ash --rolled 6,6 --on Guard")
    assert brawl.filled()[0] == after


class TestAMoveApartFromItsRoll:
    def test_foresight_spares_two_assists_a_score(self, crew):
        crew("pc set Ash abilities=Foresight", "roll Bravo --rolled 5 --assist Ash", "Ash assists")
        assert crew.who("Ash")["stress"] == 0
        crew("Ash assists")
        assert crew.who("Ash")["stress"] == 1

    @pytest.mark.parametrize(("move", "stress"), [("assist", 1 + 1), ("push", 2 + 1)])
    def test_a_clock_taxes_it(self, brawl, move, stress):
        brawl(f"clock set Guard taxes={move}", f"Ash {move}")
        assert brawl.who("Ash")["stress"] == stress

    @pytest.mark.parametrize("line", ["Ash assists", "Ash push", "resist Ash --rolled 4"])
    def test_a_prisoner_makes_none(self, crew, line):
        crew("crew prison Ash")
        assert "is away" in crew.refused(line)


def test_a_suggested_command_ends_its_line(crew):
    crew("crew set rep=12 hold=weak", "pc set Ash sweat=4")
    lines = crew("score end").splitlines()
    assert lines[-2].endswith("bstprep crew advance") and lines[-1].startswith("Spent humours")
