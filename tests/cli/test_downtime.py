import pytest

from tests.cli.typist import typed


@pytest.fixture
def hurt(crew):
    crew("harm Ash 3 Gutted", "harm Ash 1 Bruised")
    return crew


def deeds(gm):
    return [each["what"] for each in gm.json()["downtime"]["done"]]


def test_a_six_lifted_by_a_coin(hurt):
    out = hurt("crew set coin=2", "downtime recover Ash --healer Doc --rolled 6 --coin 1")
    assert "No downtime was open" in out
    assert (hurt.harm("Ash"), hurt.who("Ash")["healing"]) == ([(2, "Gutted")], 1)
    assert (hurt.who("Ash")["harm"][0]["treated"], hurt.json()["crew"]["coin"]) == (True, 1)


@pytest.mark.parametrize(("rolled", "ticks"), [("3", 1), ("5", 2), ("6", 3), ("6,6", 5)])
def test_ticks_for_healing_projects_and_factions(hurt, rolled, ticks):
    hurt("pc set Ash healing_size=8", f"downtime recover Ash --healer Doc --rolled {rolled}")
    hurt(f"downtime project Bravo Map --size 8 --rolled {rolled}")
    hurt(f"downtime faction War --size 6 --rolled {rolled}")
    now = hurt.json()
    assert now["characters"][0]["healing"] == ticks
    assert now["projects"][0]["filled"] == now["factions"][0]["filled"] == ticks
    assert deeds(hurt) == ["recover", "project"]


def test_the_healing_clock_can_fill_twice(hurt):
    hurt("pc set Ash healing=3", "downtime recover Ash --healer Doc --rolled 6,6")
    assert (hurt.harm("Ash"), hurt.who("Ash")["healing"]) == ([(1, "Gutted")], 0)


@pytest.mark.parametrize(
    ("options", "pool", "stress", "treated"),
    [
        ("", 0, 1, False),
        ("--friend", 1, 1, False),
        ("--healer Ash", 1, 2, True),
        ("--healer bra", 3, 0, True),
        ("--healer Doc --dice 2 --friend", 3, 0, True),
    ],
)
def test_who_heals(hurt, options, pool, stress, treated):
    hurt("pc set Ash tinker=1", "pc set Bravo tinker=3")
    roll = hurt.event(f"downtime recover Ash {options}", "recovery")["roll"]
    ash = hurt.who("Ash")
    assert (roll["pool"], ash["stress"], ash["harm"][0]["treated"]) == (pool, stress, treated)


def test_a_short_healing_clock_and_a_standing_die(hurt):
    hurt("pc set Ash healing_size=3 healing_bonus=1", "downtime recover Ash --rolled 6,1")
    assert hurt.harm("Ash") == [(2, "Gutted")]


class TestFreeRecovery:
    def test_it_helps_only_level_one_and_treated_harm(self, hurt):
        out = hurt("downtime recover Ash --free --rolled 6,6")
        assert "Gutted stays at level 3: no healer has treated it" in out
        ash = hurt.who("Ash")
        assert (hurt.harm("Ash"), ash["healing"], ash["stress"]) == ([(3, "Gutted")], 1, 0)

    def test_it_is_two_dice_once_a_downtime_and_no_activity(self, hurt):
        assert hurt.event("downtime recover Ash --free --rolled 1", "recovery")["roll"]["pool"] == 2
        assert "already had" in hurt.refused("downtime recover Ash --free")
        assert "activity 1 of 2" in hurt("downtime other Ash trains")
        hurt("downtime end", "downtime recover Ash --free")

    def test_with_nothing_eligible_it_is_not_used_up(self, crew):
        crew("harm Ash 2 Limp", "downtime start")
        assert "untreated Limp" in crew.refused("downtime recover Ash --free")
        crew("treat Ash", "downtime recover Ash --free --rolled 6,6")
        assert crew.harm("Ash") == [(1, "Limp")]

    def test_harm_with_no_slot_below_stays(self, crew):
        crew("harm Ash 3 Gutted", "treat Ash", "harm Ash 2 Limp", "harm Ash 2 Burn")
        assert "no free slot" in crew("downtime recover Ash --free --rolled 6,6")
        assert crew.harm("Ash") == [(2, "Burn"), (2, "Limp"), (3, "Gutted")]

    def test_automatic_drops_the_lowest_first_with_no_roll(self, crew):
        crew(*(f"harm Ash {level} H{n}" for n, level in enumerate((3, 2, 2, 1, 1))), "treat Ash")
        crew("rules set free_recovery auto", "pc set Ash healing=2", "downtime recover Ash --free")
        assert crew.harm("Ash") == [(1, "H1"), (1, "H2"), (2, "H0")]
        assert crew.who("Ash")["healing"] == 2

    def test_off(self, hurt):
        hurt("rules set free_recovery off")
        assert "is off" in hurt.refused("downtime recover Ash --free")
        assert "free recovery" not in hurt("downtime start") + hurt("downtime end")

    def test_the_whole_crew_at_once(self, hurt):
        hurt("harm Bravo 1 Cut", "harm Cato 2 Limp", "rules set free_recovery automatic")
        assert "Cato needs a healer" in hurt("downtime recover all --free")
        assert [len(who["harm"]) for who in hurt.json()["characters"]] == [1, 0, 1]

    def test_the_start_lists_it_and_the_end_warns_of_it(self, hurt):
        assert "free recovery (for Bruised)" in hurt("downtime start")
        assert "Ash did not use their free recovery" in hurt("downtime end")


@pytest.mark.parametrize(("rolled", "stress", "over"), [(3, 1, False), (4, 0, False), (5, 0, True)])
def test_vice(crew, rolled, stress, over):
    crew("pc set Ash stress=4 hunt=1 study=1 prowl=2 sway=1 attune=1")
    vice = crew.event(f"downtime vice Ash --rolled {rolled}", "vice")
    assert (vice["roll"]["pool"], vice["overindulged"]) == (1, over)
    assert crew.who("Ash")["stress"] == stress


def test_a_skipped_vice_costs_traumas_unless_one_is_fresh(crew):
    crew("pc set Ash trauma=a,b", "stress Bravo 9", "pc set Cato trauma=a")
    crew("downtime vice Cato --rolled 1", "downtime end")
    assert [who["stress"] for who in crew.json()["characters"]] == [2, 0, 0]
    crew("downtime start", "downtime end")
    assert [who["stress"] for who in crew.json()["characters"]] == [4, 1, 1]


def test_a_fight_closes_downtime_and_charges_a_skipped_vice(crew):
    crew("pc set Ash trauma=a armor_used=armor", "downtime start")
    assert "Ash skipped their vice" in crew("fight start")
    ash = crew.who("Ash")
    assert (ash["stress"], ash["armor_used"], crew.json()["downtime"]) == (1, [], None)


def test_extra_activities_cost_coin_then_rep(crew):
    crew("crew set coin=1 rep=1", *["downtime other Ash trains"] * 3)
    assert (crew.json()["crew"]["coin"], crew.json()["crew"]["rep"]) == (0, 1)
    crew("downtime other Ash trains")
    assert "the crew has 0" in crew.refused("downtime other Ash trains")


def test_war_leaves_one_activity(crew):
    crew("crew set --at-war --coin 5 --rep 5", "downtime other Ash", "downtime other Ash --pay rep")
    assert (crew.json()["crew"]["coin"], crew.json()["crew"]["rep"]) == (5, 4)


def test_untracked_coin_never_blocks(hurt):
    hurt("crew set coin=0", "crew set coin=off", *["downtime other Ash"] * 4)
    hurt("downtime recover Ash --rolled 1 --coin 3")
    assert (hurt.harm("Ash"), hurt.json()["crew"]["coin"]) == ([(2, "Gutted")], None)


@pytest.mark.parametrize(("rule", "ticks"), [("false", 3), ("true", 0)])
def test_cards_through_downtime(crew, rule, ticks):
    crew("clock tick Ash 3", f"rules set downtime_clears_ticks {rule}", "downtime start")
    assert crew.who("Ash")["ticks"] == ticks


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("downtime vice Ash", "vice"),
        ("downtime recover Ash --healer Bravo", "recovery"),
        ("resist Ash --other", "resisted"),
    ],
)
def test_a_blank_sheet_rolls_no_dice_but_never_overrules_the_tables(hurt, line, kind):
    assert hurt.event(f"{line} --rolled 2,1", kind)["roll"]["kept"] == 2
    assert hurt.event(f"{line} --seed 1", kind)["roll"]["pool"] == 0


def test_the_trauma_from_a_skipped_vice_counts_as_indulging_next_time(crew):
    crew("pc set Ash stress=8 trauma=cold", "downtime start", "downtime end", "fight start")
    assert "Ash" in crew.json()["fight"]["crew"]
    crew("fight end", "downtime start", "downtime end")
    assert (crew.who("Ash")["stress"], len(crew.who("Ash")["trauma"])) == (0, 2)
    crew("downtime start", "downtime end")
    assert crew.who("Ash")["stress"] == 2


ROLLS = {
    "vice Ash": "vice",
    "recover Ash": "recovery",
    "recover Ash --healer Bravo": "recovery",
    "recover Ash --free": "recovery",
    "project Ash Map --size 8 --action study": "progress",
    "heat Ash --action consort": "heat_reduced",
    "mend Ash --healer Bravo": "mend",
}


@pytest.fixture
def unskilled(hurt):
    hurt("pc set Ash sway=2 wounds=2 wounds_treated=true", "pc set Bravo sway=1")
    hurt("rules set free_recovery_dice 0")
    return hurt


@pytest.mark.parametrize(("line", "kind"), ROLLS.items())
def test_a_known_zero_pool_keeps_the_lower_die(unskilled, line, kind):
    assert unskilled.event(f"downtime {line} --rolled 6,2", kind)["roll"]["kept"] == 2


@pytest.mark.parametrize(("line", "kind"), ROLLS.items())
def test_any_roll_takes_a_bonus_die_and_a_push(unskilled, line, kind):
    events = unskilled.json(f"downtime {line} --bonus --push")["events"]
    assert [event["roll"]["pool"] for event in events if event["type"] == kind] == [2]
    marked = sum(max(0, event["amount"]) for event in events if event["type"] == "stress")
    assert marked == (3 if line == "recover Ash" else 2)


def test_the_gm_can_waive_stress_and_the_price_of_an_extra(hurt):
    hurt("crew set coin=0 rep=0", "downtime other Ash", "downtime other Ash")
    out = hurt("downtime recover Ash --push --waive --rolled 1")
    assert "The GM waives 1 coin" in out and hurt.who("Ash")["stress"] == 0


@pytest.mark.parametrize(("rolled", "left"), [("3", 3), ("5", 2), ("6", 1), ("6,6", 0)])
def test_reducing_heat(crew, rolled, left):
    crew("crew set heat=4", f"downtime heat Ash --rolled {rolled}")
    assert (crew.json()["crew"]["heat"], deeds(crew)) == (left, ["heat"])


def test_no_heat_uses_no_activity_and_untracked_heat_never_blocks(crew):
    assert "clears 2" in crew("downtime heat Ash --rolled 4")
    crew("crew set heat=0")
    assert "no heat" in crew.refused("downtime heat Ash --rolled 4")


class TestOverindulging:
    @pytest.fixture
    def drunk(self, hurt):
        hurt("crew set heat=4 wanted=1")
        assert "downtime overindulge" in hurt("downtime vice Ash --rolled 3")
        return hurt

    def test_an_entanglement(self, drunk):
        assert "Show of Force" in drunk("downtime overindulge Ash ent --rolled 6")

    def test_heat_and_only_once(self, drunk):
        drunk("downtime overindulge Ash heat")
        assert drunk.json()["crew"]["heat"] == 6
        assert "no overindulgence" in drunk.refused("downtime overindulge Ash heat")

    def test_weeks_away(self, drunk):
        drunk("downtime overindulge Ash away")
        assert drunk.harm("Ash") == []

    def test_a_lost_purveyor(self, drunk):
        assert "new purveyor" in drunk("downtime overindulge Ash purveyor", "show Ash")
        assert "with a new purveyor" in drunk("downtime vice Ash --rolled 1")
        assert "purveyor" not in drunk("show Ash")

    @pytest.mark.parametrize(("rolled", "heat"), [(3, 0), (4, 2)])
    def test_the_flag_counts_only_if_it_happens(self, crew, rolled, heat):
        crew("crew set heat=0", "stress Ash 3")
        crew(f"downtime vice Ash --rolled {rolled} --overindulge heat")
        assert crew.json()["crew"]["heat"] == heat

    @pytest.mark.parametrize(
        ("kept", "rolled", "answers", "heat"),
        [("0", "4", ["he"], 2), ("0", "4", [""], 0), ("0", "3", [], 0), ("off", "4", [], None)],
    )
    def test_play_asks_when_it_happens_to_a_tracked_crew(self, crew, kept, rolled, answers, heat):
        crew(f"crew set heat={kept}", "stress Ash 3")
        desk = typed(f"downtime vice Ash --rolled {rolled}", *answers)
        crew.capsys.readouterr()
        assert (desk.answers, crew.json()["crew"]["heat"]) == ([], heat)
