import pytest


def test_three_marked_and_three_taken_leave_two_and_one_pending(brawl):
    brawl("pc set Ash ticks=3", "roll Ash -p desperate --rolled 2")
    assert (brawl.who("Ash")["ticks"], brawl.who("Ash")["pending_harm"]) == (2, 1)
    assert "harm pending on Ash" in brawl.refused("fight end")
    brawl("take Ash", "fight end", "downtime start", "fight start")
    assert (brawl.who("Ash")["ticks"], brawl.harm("Ash")) == (2, [(1, "Battered")])


def test_harm_moves_up_to_a_catastrophe_and_kills_nobody(crew):
    crew("harm Ash 1 A", "harm Ash 1 B", "harm Ash 3 C", "harm Ash 1 D")
    assert "catastrophe" in crew("harm Ash 3 E")
    assert crew.harm("Ash") == [(1, "A"), (1, "B"), (2, "D"), (3, "C"), (4, "E")]
    assert not crew.who("Ash")["retired"]


def test_new_harm_empties_the_healing_clock(crew):
    crew("pc set Ash healing=3", "harm Ash 1 Cut")
    assert crew.who("Ash")["healing"] == 0


@pytest.mark.parametrize(
    ("options", "stress"),
    [
        ("--rolled 1", 8),
        ("--rolled 4,2", 5),
        ("--rolled 6", 3),
        ("--rolled 6,6", 2),
        ("--rolled 6,2 --attribute insight", 7),
    ],
)
def test_resisting_costs_six_less_the_result(crew, options, stress):
    crew("pc set Ash stress=3 pending_harm=1", f"resist Ash {options}")
    ash = crew.who("Ash")
    assert (ash["stress"], ash["pending_harm"], ash["harm"]) == (stress, 0, [])


def test_an_attribute_counts_the_actions_with_a_dot(crew):
    crew("pc set Ash hunt=3 study=1 prowl=1 attune=1 sway=2 command=1 pending_harm=3 max_stress=30")
    for attribute, pool in (("insight", 2), ("prowess", 1), ("resolve", 3)):
        assert crew.event(f"resist Ash -a {attribute}", "resisted")["roll"]["pool"] == pool


def test_other_harm_drops_a_level_or_is_avoided(crew):
    crew("harm Ash 4 Shot --resist --rolled 6", "harm Ash 2 Cut --armor --avoid", "harm Ash 2 Burn")
    crew("resist Ash --harm burn --rolled 5")
    assert (crew.harm("Ash"), crew.who("Ash")["stress"]) == ([(1, "Burn"), (3, "Shot")], 1)


def test_armor_boxes_and_when_they_come_back(crew):
    crew("pc set Ash armor=armor,heavy,special pending_harm=4", *["armor Ash"] * 3)
    assert "no armor left" in crew.refused("armor Ash")
    crew("take Ash", "score start")
    assert crew.who("Ash")["armor_used"] == ["special"]
    crew("armor Ash heavy --other", "downtime start")
    assert crew.who("Ash")["armor_used"] == ["heavy"]
    assert "no heavy box" in crew.refused("armor Bravo heavy --other")


def test_nothing_pending_is_nothing_to_take(crew):
    assert "no harm pending" in crew.refused("take Ash")


def test_the_last_stress_box_is_a_trauma(crew):
    crew("pc set Bravo max_stress=10", "stress all 8", "stress Cato -9", "stress all 1")
    assert [(w["stress"], w["trauma"]) for w in crew.json()["characters"]] == [
        (0, ["unnamed"]),
        (9, []),
        (1, []),
    ]
    crew("name Ash trauma afraid of bells")
    assert crew.who("Ash")["trauma"] == ["afraid of bells"]


def test_a_typo_is_not_taken_for_a_negative_number(crew):
    assert "--jsno" in crew.refused("stress Ash -1 --jsno", 2)


def test_harm_is_renamed_treated_and_removed(crew):
    crew("harm Ash 2 Cut", "harm Ash 2 Burn", "pc harm Ash cut name='Deep cut'", "treat Ash deep")
    assert [(h["name"], h["treated"]) for h in crew.who("Ash")["harm"]] == [
        ("Deep cut", True),
        ("Burn", False),
    ]
    crew("pc harm Ash burn --remove")
    assert crew.harm("Ash") == [(2, "Deep cut")]


@pytest.mark.parametrize("line", ["resist Quill", "harm Quill 2 Cut --resist"])
def test_the_lower_die_counts_when_the_sheet_gives_no_dice(crew, line):
    crew("pc add Quill sway=2 pending_harm=1")
    assert "the lower counts" in crew(f"{line} --rolled 6,2")
    assert crew.who("Quill")["stress"] == 4


@pytest.mark.parametrize(
    "lines",
    [
        ["harm Ash 3 Gutted --resist --rolled 6"],
        ["harm Ash 3 Gutted", "resist Ash --harm gut --rolled 6"],
    ],
)
def test_one_harm_is_resisted_once_and_may_still_be_armored(crew, lines):
    crew(*lines)
    assert "resisted once" in crew.refused("resist Ash --harm gut --rolled 6")
    crew("armor Ash --harm gut")
    assert crew.harm("Ash") == [(1, "Gutted")]


def test_two_harms_of_one_name_are_each_resisted(crew):
    crew("harm Ash 2 Cut", "harm Ash 2 Cut", *["resist Ash --harm cut --rolled 6"] * 2)
    assert crew.harm("Ash") == [(1, "Cut"), (1, "Cut")]


def test_special_armor_is_not_spent_in_silence(crew):
    crew("pc set Ash armor=armor,special pending_harm=2")
    assert "only for" not in crew("armor Ash")
    assert "only for the trouble that its ability names" in crew("armor Ash")


def test_a_trauma_takes_someone_out_of_the_whole_score(brawl):
    brawl("stress Ash 9", "fight end")
    assert "taken Ash out of this score" in brawl("fight start")
    assert brawl.json()["fight"]["crew"] == ["Bravo", "Cato"]
    brawl("stress Bravo 9", "stress Cato 9", "fight end")
    assert "Ash, Bravo and Cato out of this score" in brawl.refused("fight start")
    brawl("fight start --with Ash", "fight end", "fight start")
    assert brawl.json()["fight"]["crew"] == ["Ash"]
    brawl("fight end", "downtime start", "stress Ash 9", "fight start")
    assert brawl.json()["fight"]["crew"] == ["Ash", "Bravo", "Cato"]


def test_an_answer_needs_no_flags(crew):
    crew("pc set Ash pending_harm=2", "resist Ash 2 4", "take Ash Split lip")
    assert (crew.who("Ash")["stress"], crew.harm("Ash")) == (2, [(1, "Split lip")])
