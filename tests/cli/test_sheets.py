"""Typing names, lists and renamed actions."""

import pytest


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("the 'Kiss'", ["the 'Kiss'"]),
        ("Eye [left]", ["Eye [left]"]),
        ("[left] eye, [right] ear", ["[left] eye", "[right] ear"]),
        ("'Tis but a scratch", ["'Tis but a scratch"]),
        ('"Red" and "Black"', ['"Red" and "Black"']),
        ("Hand (left, twice),Ear", ["Hand (left, twice)", "Ear"]),
        ("['Ear', \"Eye [left]\", 'Lip, split']", ["Ear", "Eye [left]", "Lip, split"]),
        ("[]", []),
    ],
)
def test_an_entry_in_a_list_is_stored_whole(crew, typed, stored):
    crew(["pc", "set", "Ash", f"scars+={typed}"])
    assert crew.who("Ash")["scars"] == stored


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Mira Dunn", "moth"),
        ("Mira Dunn", "mo"),
        ('Jo "Knuckles" Fen', "knu"),
        ("Jo (Tiny) Fen", "tiny"),
        ("Anne-Marie", "marie"),
        ("'Arry", "arry"),
        ("Łucja", "luc"),
        ("Per Østby", "ost"),
        ("Đorđe", "dorde"),
    ],
)
def test_a_street_name_or_any_word_selects_its_owner(crew, name, typed):
    crew(["pc", "add", name, "alias=Moth"], f"stress {typed} 1")
    assert (crew.who(typed)["name"], crew.who(typed)["stress"]) == (name, 1)
    crew(f"pc remove {typed}")
    assert len(crew.json()["characters"]) == 3


def test_a_street_name_serves_for_healers_and_notes_but_yields_to_a_name(crew):
    crew("pc set Bravo alias=Ashes tinker=3", "harm Cato 1 Cut", "note Ashes hums")
    assert crew.event("downtime recover Cato --healer ashes", "recovery")["roll"]["pool"] == 3
    assert "hums" in crew("log --who Bravo")
    assert crew.who("as")["name"] == "Ash"


def test_removing_a_character_clears_every_mention(brawl):
    brawl("clock set Guard mark=Ash", "roll Ash --rolled 6", "pc remove Ash")
    assert "Ash" not in brawl.text
    brawl("fight end", "downtime vice Bravo --rolled 6", "pc remove Bravo")
    assert "Bravo" not in brawl.text


class TestRenamedActions:
    @pytest.fixture
    def hack(self, crew):
        crew("rules rename skirmish=Scrap prowl=skulk")
        return crew

    def test_typing_and_the_screen_use_theirs_and_json_ours(self, hack):
        assert "Scrap is now 2" in hack("pc set Ash scr=2 actions=skulk:1 'abilities=exp (skulk)'")
        ash = hack.who("Ash")
        assert (ash["actions"]["skirmish"], ash["actions"]["prowl"]) == (2, 1)
        assert ash["abilities"] == ["Expertise (prowl)"]
        assert "skulk 1, Scrap 2" in hack("show Ash") and "Expertise (skulk)" in hack.out
        work = hack.event("downtime project Ash Map --size 8 --action scrap", "progress")
        assert work["roll"]["pool"] == 2
        assert "Scrap for skirmish" in hack("rules show")

    def test_a_hand_written_sheet_may_use_them(self, hack):
        hack.edit('"Ash"', '"Ash"\nactions = { scrap = 2 }')
        assert hack.who("Ash")["actions"]["skirmish"] == 2
        hack("pc set Ash scrap=3", "rules rename scrap=brawl", "check")
        assert hack.who("Ash")["actions"]["skirmish"] == 3

    def test_its_own_name_puts_it_back(self, hack):
        hack("rules rename scrap=skirmish skulk=")
        assert "Renamed" not in hack("rules show")

    @pytest.mark.parametrize("name", ["scrap", "study", "stress", "3d", "a=b"])
    def test_a_name_that_could_be_misread_is_refused(self, hack, name):
        assert name in hack.refused(f"rules rename hunt={name}")


def test_a_key_may_be_shortened_and_xp_has_plain_ones(crew):
    crew(
        "pc set Ash prow=2 fresh=true lost_r=Mother play=Lurk xp=3 insight_xp=1", "crew set at=true"
    )
    ash = crew.who("Ash")
    assert (ash["actions"]["prowl"], ash["fresh_trauma"], ash["playbook"]) == (2, True, "Lurk")
    assert (ash["xp"]["playbook"], ash["xp"]["insight"]) == (3, 1)
    assert ash["lost_reputation"] == ["Mother"] and crew.json()["crew"]["at_war"]
