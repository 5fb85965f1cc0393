"""Lines that once did something else. Each is now read as meant, or only offered."""

import pytest

import bstprep

SCORE = ["prep --start --seed 1"]
FIGHT = ["fight start"]
ALARM = ["clock Alarm 6"]
DOWNTIME = ["downtime start"]
COIN = ["crew set coin=5 rep=1"]
EELS = ["add faction Eels tier 2 status -1"]


def after(demo, lines):
    """The campaign after those lines, which are then taken back."""
    before = demo.files()
    game = bstprep.Game()
    rolls = [
        e for line in lines for e in bstprep.enter(game, line, 1).events if e["type"] == "roll"
    ]
    state = game.load().model_dump()
    for path in demo.files().keys() - before.keys():
        path.unlink()
    for path, raw in before.items():
        path.write_bytes(raw)
    return state, [(e["who"], e["roll"]["result"], e["effect"], e["dealt"]) for e in rolls]


@pytest.mark.parametrize(
    ("scene", "line", "first"),
    [
        (SCORE, "ash buys time 5", "roll ash --rolled 5"),
        (SCORE, "ash drinks", None),
        (SCORE, "ash heals delvin", None),
        (FIGHT, "ash 6 no push", "roll ash --rolled 6"),
        (FIGHT, "ash 6 no bargain", "roll ash --rolled 6"),
        (FIGHT, "ash 6 no great", "roll ash --rolled 6"),
        (FIGHT, "ash 6 without pushing", "roll ash --rolled 6"),
        ([], "ash rolled a 5 to open the great door", "roll ash --rolled 5"),
        (
            [],
            "everyone takes 1 stress, except Ash",
            "stress delvin 1; stress mir 1; stress oskar 1",
        ),
        ([], "ash stress 1, same for delvin", "stress ash 1; stress delvin 1"),
        ([], "ash helps delvin 5", "roll delvin --rolled 5 --assist ash"),
        ([], "ash harms delvin 2", "harm delvin 2"),
        (FIGHT, "ash takes 2", "clock tick ash 2 --card"),
        ([], "ash leads prowl 6 2 3 4", "roll ash 6 prowl delvin 2 mir 3 oskar 4"),
        (FIGHT, "ash resits rolled 6", "resist ash --rolled 6"),
        (FIGHT, "ash resits rolled 6 badly", "resist ash --rolled 6"),
        ([], "ash resist 6 fell 2 floors", "resist ash --rolled 6"),
        ([], "ash !2", None),
        ([], "ash no trauma", None),
        (["clock tick ash 4"], "take armor", "armor ash"),
        (DOWNTIME, "vice ash rolld 4", "downtime vice ash --rolled 4"),
        (["stress ash 5", *DOWNTIME], "ash goes gambling and clears 3 stress", "stress ash -3"),
        (DOWNTIME, "ash acquire a tier 2 boat", 'downtime acquire ash "a tier 2 boat"'),
        ([], "clock Getaway 2/6 vs Hounds 3/6", None),
        (["clock tick ash 2"], "ash card 0", "pc set ash ticks=0"),
        (["crew set heat=3"], "heat 0", "crew set heat=0"),
        (EELS, "eels status -2", "faction set eels status=-2"),
        (FIGHT, "fight ends when the knife dies", None),
        ([], "engagement 6", "engagement --rolled 6"),
        ([], "ash prowl -1", None),
        ([], "ash stress 2 if he fails", "stress ash 2"),
        (EELS, "they pay one coin to the eels", "crew set coin-=1"),
        ([], "Red Sashes -2", 'faction add "Red Sashes" status=-2'),
        # Small words that say who does what to whom.
        (FIGHT, "knife hits ash 2", None),
        (FIGHT, "knife misses ash", None),
        (FIGHT, "knife 2 on ash", None),
        (FIGHT, "knife deals 2", None),
        (FIGHT, "the knife attacks ash", None),
        (FIGHT, "ash is hit by the knife 2", None),
        (FIGHT, "ash 2 from knife", None),
        (FIGHT, "ash 6 with his knife", "roll ash --rolled 6 --on knife"),
        (FIGHT, "ash deals 2 damage", None),
        (FIGHT, "ash does 2 to tactics", "clock tick tactics 2"),
        ([], "ash gets help", None),
        ([], "ash sways delvin 5", None),
        ([], "ash 5 vs delvin 4", None),
        ([], "ash 6, delvin 4", "roll ash --rolled 6 --group delvin=4"),
        ([], "ash has armor", "armor ash"),
        (COIN, "take 2 coin from the crew", "crew set coin=3"),
        (COIN, "crew gives 2 coin", "crew set coin=3"),
        (COIN, "pay the crew 2 coin", "crew set coin=7"),
        (COIN, "1 rep for 1 coin", None),
        ([], "ash has 2 more stress", "stress ash 2"),
        ([], "everyone but ash takes 1 stress", "stress delvin 1; stress mir 1; stress oskar 1"),
        # Words with another everyday meaning.
        ([], "ash is gone", "pc remove ash"),
        ([], "forget ash", "pc remove ash"),
        (FIGHT, "drop the knife", "clock remove knife"),
        (FIGHT, "remove ash", "fight leave ash"),
        ([*ALARM, "alarm +2"], "alarm off", None),
        ([*ALARM, "alarm +2"], "mark off alarm", "clock tick alarm 1"),
        (["crew set heat=3"], "take the heat off", None),
        (ALARM, "back to 2", None),
        # Numbers that count something else.
        (ALARM, "alarm 4 segments", None),
        (ALARM, "alarm has 2 to go", None),
        (["stress ash 4"], "ash stress from 4 to 6", "stress ash 2"),
        ([], "delvin harm to 1", None),
        ([], "ash resists harm 2", None),
        ([], "ash flashback 2 days ago", None),
        ([], "ash study 4/2", "roll ash --rolled 4,2 --action study"),
        (FIGHT, "ash 5 twice", None),
        (FIGHT, "boss +3", "clock tick knife 3"),
        (DOWNTIME, "ash buys 2 boats", None),
        (DOWNTIME, "ash buys delvin a drink", None),
        (DOWNTIME, "mir treats ash and delvin 5", None),
        ([], "prep 2 fights", None),
        ([], "/r 2d6 # Ash prowl", "roll ash --dice 2 --action prowl"),
        (FIGHT, "ash attacks 2 of them", None),
        (DOWNTIME, "ash acquire a 4 horse coach", None),
        (["crew set heat=1"], "heat 4 now", None),
        # A name that would swallow a word, or lose one.
        ([], "ash harm 2 Mauled but resists", None),
        ([], "ash harm 2 Gutshot uses armour", None),
        ([], "ash harm 2 Stabbed oops", None),
        ([], "ash stabbed 2", None),
        (["clock tick ash 4"], "ash takes cover", None),
        (["clock tick ash 4"], "ash picks up a sword", None),
        (["prep --save --seed 1"], "danger +2", None),
        (["prep --save --seed 1"], "obstacle 2 done", None),
        (["duel initiative --bid ash=6t --bid bravo=3t"], "ash power 3b oops", None),
        ([], "ash flashback 1 took a stress tonic", None),
        (DOWNTIME, "ash project abandoned", None),
        ([], "clock add Open the vault 8", 'clock add "Open the vault" size=8 --score'),
        (EELS, "eels clock Reach tier 3", None),
        (["stress delvin 2"], "remove delvin's cracked ribs and 2 stress", None),
    ],
)
def test_a_doubtful_line_is_only_offered(demo, scene, line, first):
    demo("show", *scene)
    assert "nothing" in demo.refused([line], 2) or "may have meant" in demo.err or not first
    with pytest.raises(bstprep.Malformed) as refusal:
        bstprep.enter(bstprep.Game(), line)
    if first:
        assert after(demo, refusal.value.offers[:1]) == after(demo, first.split("; "))


@pytest.mark.parametrize(
    ("scene", "line", "meant"),
    [
        (ALARM, "ash 6 alarm +1 effect", "roll ash --rolled 6 --on alarm --effect great"),
        (ALARM, "ash 6 alarm push for effect", "roll ash --rolled 6 --on alarm --push effect"),
        ([], "ash resist result:2", "resist ash --rolled 2"),
        (DOWNTIME, "delvin healed cracked ribs", "pc harm delvin ribs --remove"),
        ([], "ash project Map 2/12", "clock add Map size=12 filled=2 owner=Ash --project"),
        (
            [],
            "ash project Mend the skiff 2/8",
            'clock add "Mend the skiff" size=8 filled=2 owner=Ash --project',
        ),
        ([], "clock Rat 6 private", "clock add Rat size=6 hidden=true --score"),
        ([], "clock Mole 6, hide it", "clock add Mole size=6 hidden=true --score"),
        ([], "clock hidden Spy 6", "clock add Spy size=6 hidden=true --score"),
        (EELS, "clock add Revenge 8 --faction Eels", "faction set eels --clock Revenge:8"),
        (EELS, "clock eels Revenge 8", "faction set eels --clock Revenge:8"),
        (EELS, "clock eels revenge 8", "faction set eels --clock revenge:8"),
        ([], "clock create name:Mob segments:6", "clock add Mob size=6 --score"),
        ([], "clock add Patrol 6", "clock add Patrol size=6 --score"),
        (["score start", "clock Final 4"], "final +2", "clock set final filled=2"),
        ([], "armor used ash", "armor ash"),
        (FIGHT, "fight won", "fight end --won"),
        (["crew set heat=3"], "heat 8/9", "crew set heat=8"),
        (["crew set heat=3"], "-1 heat", "crew set heat=2"),
        ([], "ash stress 5 card 1", "stress ash 5; clock tick ash 1 --card"),
        (FIGHT, "ash [2,4,6]", "roll ash --rolled 2,4,6"),
        (FIGHT, "ash 3d6kh1", "ash 3d"),
        (FIGHT, "ash 5 zero effect", "roll ash --rolled 5 --dealt 0"),
        (FIGHT, "ash prowl 1-3", "roll ash --rolled 2 --action prowl"),
        (FIGHT, "ash 5 # shoulder the gate, 2 guards", "roll ash --rolled 5"),
        (FIGHT, "ash 5 / shoulder the gate", "roll ash --rolled 5"),
        (FIGHT, "ash 5 risky / great", "roll ash --rolled 5 -e great"),
        (FIGHT, "ash 5 on 4", "roll ash --rolled 5 --on knife"),
        ([], "fight start --tier 2 --boss --seed 1", "encounter --tier 2 --boss --seed 1 --start"),
        ([], "fight", "fight start"),
        (COIN, "it costs 2 coin", "crew set coin=3"),
        (COIN, "we give up 2 coin", "crew set coin=3"),
        (COIN, "crew is paid 2 coin", "crew set coin=7"),
        (["stress ash 3"], "ash spends 2 stress", "stress ash 2"),
        (["stress ash 3"], "ash stress -= 1", "stress ash -1"),
        (["crew set heat=1"], "heat was 3", "crew set heat=3"),
        ([], "ash d6", "ash 1d"),
        ([], "ash harm 2 cracked ribs", 'harm ash 2 "cracked ribs"'),
        ([], "ash 6 then delvin 4", "ash 6; delvin 4"),
        (FIGHT, "ash 2 sixes knife", "roll ash --rolled 6,6 --on knife"),
        (FIGHT, "ash 5 -> knife +push", "roll ash --rolled 5 --on knife --push"),
        (FIGHT, "roll ash --dice 5,3", "roll ash --rolled 5,3"),
        ([], "oskar attunes 5", "roll oskar --rolled 5 --action attune"),
        ([], "crew claims +Docks", "crew set claims+=Docks"),
        ([*SCORE, "reveal all"], "hide obstacle 3", "hide 3"),
    ],
)
def test_a_line_is_read_as_meant(demo, scene, line, meant):
    demo("show", *scene)
    assert after(demo, [line]) == after(demo, meant.split("; ")) != after(demo, [])


def test_a_quoted_note_does_not_keep_the_verb_before_it(demo):
    demo("""note add "the key is bent" """, "note add more guards")
    notes = [entry["events"][0]["text"] for entry in demo.json("log")["entries"]]
    assert sorted(notes) == ["add more guards", "the key is bent"]


def test_an_offer_has_no_flag_that_its_words_already_say(demo):
    demo(*FIGHT)
    with pytest.raises(bstprep.Malformed) as refusal:
        bstprep.enter(bstprep.Game(), "knife hits ash for 2")
    assert refusal.value.offers[0] == "ash card +2"


def test_both_readings_of_a_status_are_offered(demo):
    demo(*EELS)
    told = demo.refused("eels status -2", 2)
    assert "status = -2" in told and "eels -2" in told.lower().replace("status-=", "-")


def test_a_question_changes_nothing(demo):
    assert "Stress" in demo("ash stress 2?") and demo.text == demo.example


@pytest.mark.parametrize(
    "line",
    ["clock tick Kraken 1", "clock remove Kraken", "clock set Kraken 8", "clock delete kraken"],
)
def test_a_clock_that_is_not_there_is_never_made(demo, line):
    assert demo.attempt(line) and demo.text == demo.example


def test_a_line_that_would_change_nothing_says_so(demo):
    assert demo.refused("ash stress = 0", 2).startswith('"ash stress = 0" would change nothing.')
