import pytest

from tests.cli.typist import typed

TYPED = [
    ("'Burn the ledgers (2/6)'", "Burn the ledgers", 2, 6),
    ("'2/6 Burn the ledgers'", "Burn the ledgers", 2, 6),
    ("'Burn [[The Ledgers|the ledgers]] ●●○○○○'", "Burn the ledgers", 2, 6),
    ("'Burn the ledgers 6'", "Burn the ledgers", 0, 6),
    ("'Burn the ledgers: 5'", "Burn the ledgers", 0, 5),
    ("'Hire guns, buy a barge [1/4]'", "Hire guns, buy a barge", 1, 4),
    ("'Operation: Nightfall (1/4)'", "Operation: Nightfall", 1, 4),
    ("'2 lookouts (1/6)'", "2 lookouts", 1, 6),
    ("'Take Pier 4'", "Take Pier 4", 0, 8),
    ("'2 lookouts'", "2 lookouts", 0, 8),
    ("'Mr. Grey, of the bank'", "Mr. Grey, of the bank", 0, 8),
]


def last(gm, key="factions"):
    clock = gm.json()[key][-1]
    return clock["name"], clock["filled"], clock["size"]


@pytest.mark.parametrize("command", ["faction add Eels --clock", "clock add --faction"])
@pytest.mark.parametrize(("typed", "name", "filled", "size"), TYPED)
def test_one_reader_serves_every_command(crew, command, typed, name, filled, size):
    crew(f"{command} {typed}")
    assert last(crew) == (name, filled, size)


@pytest.mark.parametrize(
    ("typed", "name", "filled", "size"),
    [
        ("Burn the ledgers 2/6", "Burn the ledgers", 2, 6),
        ("Burn the ledgers 2 of 6", "Burn the ledgers", 2, 6),
        ("The guards arrive 5", "The guards arrive", 0, 5),
        ("6 Find a boat", "Find a boat", 0, 6),
        ("Find a boat size=6 filled=1", "Find a boat", 1, 6),
        ("Boat size 6", "Boat", 0, 6),
        ("'Revenge 8' 6", "Revenge 8", 0, 6),
        ("'<b>*Boat*</b>' 6", "<b>*Boat*</b>", 0, 6),
    ],
)
def test_a_name_needs_no_quotes(crew, typed, name, filled, size):
    crew(f"clock add {typed} --score")
    assert last(crew, "score_clocks") == (name, filled, size)


@pytest.mark.parametrize("typed", ["'Plot (hidden)'", "'Plot (1/6, secret)'", "'Plot (hidden):6'"])
def test_a_typed_clock_may_be_hidden(crew, typed):
    assert "Plot is hidden" in crew(f"faction add Eels --clock {typed}")
    assert "Plot" not in crew("show --players --json")


def test_an_enemys_kind_and_rules_are_read_and_read_back(brawl):
    told = brawl("clock add 'Old Nan (boss, 2/8): -1 effect. 2 ticks to everyone each round'")
    nan = next(c for c in brawl.json("show Brawl")["clocks"] if c["name"] == "Old Nan")
    assert (nan["kind"], nan["filled"], nan["size"], nan["effect"]) == ("boss", 2, 8, -1)
    assert [(t["when"], t["ticks"], t["who"]) for t in nan["triggers"]] == [
        ("each_round", 2, "all")
    ]
    assert "2 ticks" in told


def test_a_plain_clock_says_that_it_plays_no_rule(crew):
    crew("clock add 'Steam (4): 2 ticks to everyone each round' --score")
    assert "its rules are not played" in crew.err
    crew("clock add 'Alarm (4): when it fills, the watch comes' --score")
    assert not crew.err


def test_a_doubt_is_refused_or_stated_in_a_script(crew):
    assert "Dogs (0/4), Dogs (0/6) or Dogs (4/6)" in crew.refused(
        "faction add Eels --clock 'Dogs (4) (6)'"
    )
    assert "cannot have 7" in crew.refused("faction add Eels --clock 'Dogs (7/6)'")
    crew("faction add Eels --clock '4 horsemen'")
    assert "is taken as the name" in crew.err
    assert last(crew) == ("4 horsemen", 0, 8)


def test_with_no_fight_a_plain_clock_is_the_scores_and_an_enemy_joins_the_saved_fight(crew):
    crew("encounter 1 --save bridge --seed 1", "score start", "clock add Alarm 2/6")
    assert last(crew, "score_clocks") == ("Alarm", 2, 6)
    assert crew.json("clock add Bell 4 --kind hazard")["encounter"] == "bridge"


def test_in_a_fight_nothing_is_asked(brawl):
    typed("clock add Alarm 6")
    brawl.capsys.readouterr()
    assert "Alarm" in [clock["name"] for clock in brawl.json("show Brawl")["clocks"]]


def test_a_new_name_follows_into_the_score(crew):
    crew("faction add Eels")
    crew.write(crew.text + '[score]\ntarget = "Eels"\n')
    crew("faction set Eels name=Lampreys")
    assert crew.json()["score"]["target"] == "Lampreys"
