"""What a campaign remembers from one encounter to the next."""

import pytest

RULES = ("name", "size", "text", "move", "position", "effect", "forbids", "taxes", "triggers")


@pytest.fixture
def feud(crew):
    crew("faction add 'The Tallow Boys' tier=2 theme=gang 'leader=Old Nan'")
    return crew


def boss(gm, options=""):
    clocks = gm.json(f"encounter --faction tallow --boss {options}")["clocks"]
    return next({key: clock[key] for key in RULES} for clock in clocks if clock["kind"] == "boss")


def names(built):
    return [clock["name"] for clock in built["clocks"]]


def test_a_faction_gives_the_tier_the_theme_and_the_boss(feud):
    built = feud.json("encounter --faction tallow --boss --save First")
    assert (built["tier"], built["theme"], names(built)[2]) == (2, "gang", "Old Nan")
    assert feud.json("show first")["faction"] == "The Tallow Boys"
    other = feud.json("encounter 1 --faction tallow --theme law")
    assert (other["tier"], other["theme"], len(other["clocks"])) == (1, "law", 2)


@pytest.mark.parametrize("escape", ["clock flee nan", "clock tick nan 3"])
@pytest.mark.parametrize("then", ["show", "forget first", "encounter 0 --save First --replace"])
def test_a_boss_who_survives_comes_back_the_same(feud, escape, then):
    met = boss(feud, "--save First --start --seed 1")
    feud(escape, "fight end", then)
    assert boss(feud, "--seed 2 --save Second") == met
    again = feud.json("show second")["clocks"][2]
    assert (again["filled"], again["fled"], again["halved"]) == (0, False, False)
    assert "is back" in feud("encounter --faction tallow --boss")


@pytest.mark.parametrize("then", ["show", "forget first", "encounter 0 --save First --replace"])
def test_a_boss_who_was_beaten_is_remembered(feud, then):
    met = boss(feud, "--save First --seed 1")
    feud("clock tick nan 6", then)
    heir = boss(feud, "--seed 2 --save Second")
    assert heir["name"] != "Old Nan"
    assert heir["move"] != met["move"]
    assert "Old Nan was beaten in First" in feud("encounter --faction tallow --boss")
    assert boss(feud, "--seed 3") == heir
    assert boss(feud, "'old nan'") == met


def test_forgetting_is_undone_with_what_it_remembered(feud):
    feud("encounter --faction tallow --boss --save First", "clock tick nan 6")
    before = feud.text
    feud("forget first", "undo")
    assert feud.text == before


def test_a_faction_with_no_theme_is_always_the_same_kind_of_enemy(crew):
    crew("faction add Moths")
    assert len({crew.json(f"encounter --faction moths --seed {n}")["theme"] for n in range(4)}) == 1


def test_a_faction_must_exist(gm):
    assert "campaign" in gm.refused("encounter --faction moths")
    gm.write('name = "Game"')
    assert "faction" in gm.refused("encounter --faction moths")


def test_a_season_repeats_no_boss_or_final_even_when_fights_are_forgotten(crew):
    seen = []
    for seed in range(10):
        built = crew.json(f"encounter 1 --boss --theme law --seed {seed} --save Night{seed}")
        seen += names(built)
        if seed % 2:
            crew("clock tick 1", f"forget Night{seed}")
    assert len(set(seen)) == 30


def test_a_seed_repeats_its_clocks_after_they_are_saved(crew):
    line = "encounter 2 --boss --special --theme cult --seed 5"
    first = crew.json(f"{line} --save A")["clocks"]
    crew("encounter 2 --boss --theme cult --seed 6 --save B")
    assert crew.json(line)["clocks"] == first
    assert crew.json(f"{line} --save A --replace")["clocks"] == first


def test_rerolling_avoids_what_other_fights_used(crew):
    crew("encounter 0 --boss Brickjaw --save Old", "encounter 0 --boss --theme gang --save New")
    for seed in range(12):
        crew(f"clock reroll 1 --seed {seed}")
        assert crew.json("show New")["clocks"][0]["name"] != "Brickjaw"


def test_the_mark_is_not_always_the_first_character(crew):
    line = "encounter 0 --special 'The hunter' --seed"
    marks = {crew.json(f"{line} {seed}")["clocks"][0]["mark"] for seed in range(12)}
    assert marks == {"Ash", "Bravo", "Cato"}


def test_a_guessed_theme_is_said_to_be_a_guess(crew):
    crew("faction add Constables tier=3", "faction add Moths")
    built = crew.json("encounter --faction constables")
    assert built["theme"] == "law"
    assert "its name suggests law" in built["remarks"][0]
    assert "only a guess" in crew.json("encounter --faction moths")["remarks"][0]
    assert crew.json("encounter --faction moths --theme cult")["remarks"] == []
    crew('faction set "Constables" theme=law')
    assert crew.json("encounter --faction constables")["remarks"] == []


@pytest.mark.parametrize("options", ["", "--minutes 10"])
def test_a_fight_that_was_never_fought_leaves_no_history(feud, options):
    first = boss(feud, f"--save First --seed 1 {options}")
    assert "at large" not in feud("show tallow")
    (remark,) = feud.json("encounter --faction tallow --boss")["remarks"]
    assert "also waits in First" in remark
    line = "encounter --faction tallow --boss --save First --replace --seed"
    again = [feud.json(f"{line} {seed}") for seed in (2, 3, 4)]
    assert [built["remarks"] for built in again] == [[], [], []]
    assert {built["clocks"][2]["move"] for built in again} != {first["move"]}


FOUGHT = ("fight start Later", "roll ash --rolled 6", "fight end")


@pytest.mark.parametrize("history", [(), FOUGHT, (*FOUGHT, "forget Later")])
def test_a_hidden_boss_stays_hidden_in_the_next_fight(crew, history):
    crew("faction add Moles --tier 1", "encounter --faction moles --boss 'Sly Sam' --save Later")
    crew("clock set sly hidden=true shown_as=Stranger", *history)
    for options in ("--boss", "--boss 'Sly Sam' --save Later --replace"):
        _, boss, _ = crew.json(f"encounter --faction moles {options}")["clocks"]
        assert (boss["name"], boss["hidden"], boss["shown_as"]) == ("Sly Sam", True, "Stranger")


def test_a_signature_moves_ban_holds_from_half_until_the_boss_is_full(crew):
    crew("encounter 0 --boss 'Ironside Pike' --start")

    def in_force():
        rules = crew.event("roll ash --rolled 6", "standing")["restrictions"]
        return [move for rule in rules for move in rule["forbids"]]

    assert [in_force(), in_force(), in_force()] == [[], ["group"], []]


def test_a_rerolled_boss_brings_their_own_ending(crew):
    crew("encounter 1 --theme gang --boss Brickjaw --save Brick")
    assert crew.json("show Brick")["clocks"][-1]["name"] == "The count"
    crew("clock reroll brickjaw --seed 1")
    *_, boss, final = crew.json("show Brick")["clocks"]
    gang = next(theme for theme in crew.json("themes")["themes"] if theme["name"] == "gang")
    assert {e["name"]: e["follows"] for e in gang["effects"]}[final["name"]] == boss["name"]
