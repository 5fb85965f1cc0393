import pytest


def names(gm):
    return [clock["name"] for clock in gm.json("show --players")["fight"]["clocks"]]


def story(gm):
    return " ".join(told["words"] for told in gm.json("show --players")["recent"])


def test_a_fight_shows_names_fills_standing_rules_and_who_is_to_act(brawl):
    brawl("clock set Mob effect=-1 forbids=assist", "clock set Guard guards=Mob")
    brawl("roll Bravo --rolled 6 --on Guard -e great")
    fight = brawl.json("show --players")["fight"]
    assert [
        (c["name"], c["filled"], c["size"], c["state"], c["badges"]) for c in fight["clocks"]
    ] == [
        ("Mob", 0, 12, "locked", ["-1 effect", "no assist"]),
        ("Guard", 2, 4, "open", ["guards Mob"]),
        ("End", 0, 4, "locked", []),
    ]
    assert (fight["round"], fight["waiting"]) == (1, ["Ash", "Cato"])
    assert "Mob (locked) [-1 effect] [no assist]" in brawl("show --players")


def test_an_encounter_is_secret_until_it_starts(crew):
    crew("clock tick Mob 3")
    assert "Mob" not in crew("show --players --json")
    crew("fight start Brawl")
    assert names(crew) == ["Mob", "Guard", "End"]


def test_a_prepared_clock_does_not_pass_for_its_namesake_in_the_fight(crew):
    crew("encounter --tier 0 --save Later", "fight start Brawl")
    crew("clock set 1 name=End 'on_fill=The duke dies.' --in Later", "clock tick End 4 --in Later")
    assert story(crew) == "Brawl begins, with Ash, Bravo and Cato."


def test_a_text_is_told_once_it_has_fired(brawl):
    brawl("clock set Guard 'on_fill=The door gives.' 'move=A low sweep.'")
    assert "door" not in story(brawl) and "sweep" not in story(brawl)
    brawl("roll Ash --rolled 6 --on Guard")
    assert "door" not in story(brawl) and "A low sweep." in story(brawl)
    brawl("roll Bravo --rolled 6 --on Guard")
    assert "The door gives." in story(brawl)


def test_hide_and_reveal_take_any_clocks_and_undo(brawl):
    brawl("clock add Tunnel --project", "hide gu tunnel")
    assert names(brawl) == ["Mob", "End"]
    assert "Tunnel" not in brawl("show --players --json")
    brawl("reveal 2")
    assert names(brawl) == ["Mob", "Guard", "End"]
    assert "Revealed: Guard." in story(brawl)
    brawl("undo", "hide all")
    assert names(brawl) == []
    brawl("reveal all")
    assert names(brawl) == ["Mob", "End"]
    brawl("reveal all")
    assert names(brawl) == ["Mob", "Guard", "End"]
    assert "Mob is not hidden" in brawl.refused("reveal mob")
    assert "Tunnel is already hidden" in brawl.refused("hide tunnel")
    assert brawl.attempt("hide mob nonesuch") and "no clock called" in brawl.err
    assert "Mob" in names(brawl)


def test_a_hidden_clock_still_works_but_is_never_named(brawl):
    brawl("clock set Guard position=-1", "hide Guard", "roll Ash --rolled 2 --on Guard")
    told = {event["type"]: event for event in brawl.json("show --players")["recent"][-1]["events"]}
    roll, card = told["roll"], told["card_ticked"]
    assert "Guard" not in brawl.out
    assert (roll["position"], roll["shifts"], roll["target"]) == (
        "desperate",
        [],
        None,
    )
    assert card["after"] == 3


def long_clocks(gm):
    return [clock["name"] for clock in gm.json("show --players")["clocks"]]


@pytest.fixture
def heist(crew):
    """A score just begun, as a release with no hidden obstacles saved it."""
    crew.write(
        f"""{crew.text}
[[prepared_scores]]
name = "Heist"
encounters = ["Brawl"]
danger = {{ name = "Alarm", size = 6 }}
obstacles = [{{ name = "Gate", size = 4 }}, {{ name = "False wall", size = 4 }}]
"""
    )
    crew("prep start --score Heist")
    return crew


@pytest.mark.parametrize(
    "line",
    [
        *("clock tick Gate 1", "roll Ash --rolled 1 --on Gate", "reveal 1"),
        *("clock set Gate filled=2", "engagement --rolled 6,6"),
    ],
)
def test_an_obstacle_appears_when_the_crew_meets_it(heist, line):
    assert long_clocks(heist) == ["Alarm"]
    heist(line)
    assert long_clocks(heist) == ["Gate", "Alarm"]
    assert "Gate" in story(heist) and "False wall" not in heist.out
    heist("undo")
    assert "Gate" not in heist("show --players --json")


def test_a_tick_does_not_reveal_what_the_gm_chose_to_hide(heist):
    heist("clock tick Gate 1", "hide Gate Alarm", "clock tick Gate 1", "clock tick Alarm 1")
    assert long_clocks(heist) == []


def test_a_clock_keeps_its_shown_name_after_it_is_gone(brawl):
    brawl("clock set Guard 'shown_as=Something below' position=-1", "clock set Mob guards=Guard")
    assert brawl.json("show --players")["fight"]["clocks"][0]["badges"] == [
        "guards Something below"
    ]
    brawl("clock tick Mob 12", "roll Ash --rolled 6 --on Guard", "fight end", "forget Brawl")
    assert "2 ticks land on Something below" in story(brawl)
    assert "Guard" not in brawl.out


def test_a_boss_duels_under_the_shown_name(brawl):
    brawl("clock set Guard shown_as=Stranger", "duel call-out Ash Guard")
    assert "Ash calls out Stranger." in story(brawl)
    assert "Guard" not in brawl.out


def test_a_hidden_guard_locks_nothing_in_sight(brawl):
    brawl("hide Guard", "clock set Guard guards=Mob")
    assert brawl.json("show --players")["fight"]["clocks"][0]["state"] == "open"
    brawl("clock tick Guard 4")
    assert story(brawl) == "Brawl begins, with Ash, Bravo and Cato."


def test_a_factions_roll_shows_only_its_ticks(crew):
    crew("faction add Eels tier=3 --clock Docks:8", "downtime faction Docks --rolled 4,2,1")
    latest = crew.json("show --players")["recent"][-1]
    assert latest["words"].endswith("2 ticks land on Docks (2/8).")
    assert not any(event.get("roll") for event in latest["events"])


def test_an_owner_is_spelt_as_on_their_sheet(crew):
    crew("clock add Tunnel owner=bra --project")
    assert crew.json("show --players")["clocks"][0]["owner"] == "Bravo"


def test_a_hidden_boss_is_still_hidden_in_a_new_fight(crew):
    crew("faction add Eels tier=1", "encounter --faction Eels --boss 'Traitor Sam' --save Later")
    crew("hide Traitor --in Later", "encounter --faction Eels --boss --start")
    assert "Traitor Sam" in crew.out
    assert "Traitor" not in crew("show --players --json")
