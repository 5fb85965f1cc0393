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
    assert "Guard is revealed." in story(brawl)
    brawl("undo", "hide all")
    assert names(brawl) == []
    brawl("reveal all")
    assert names(brawl) == ["Mob", "Guard", "End"]
    assert "Mob is not hidden" in brawl.refused("reveal mob")
    assert "Tunnel is already hidden" in brawl.refused("hide tunnel")
    assert "no clock called" in brawl.refused("hide mob nonesuch")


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
