"""Each short line that the manual or the help in `play` shows runs at once."""

import pytest

import bstprep

CREW = [
    "pc add Vex playbook=Cutter prowl=1 stress=4 xp.prowess=6",
    "pc add Vey",
    "faction add Eels tier=2",
    "crew set coin=6 rep=2 heat=3",
]
SHOWN = {
    "": """vex | vex stress 2 | vex harm 2 Stabbed | vex prowl = 2 | everyone xp 1 | clock Alarm 6
        | crew | heat +2 | coin = 4 | coin -1 | crew xp 1 | eels | eels -1 | eels clock Revenge 8
        | add Rook hound | add Nessa, Cutter, skirmish 2 | add faction Wardens tier 3 | factions
        | score The mint vs eels | fight 2 boss | encounter 2 boss | crew name The Rooks
        | crew tier 1 | heat = 0 | prep eels | prep docks | prep tier 2 | prep 40 minutes
        | engagement rolled 5 | engagement 2d | engagement +1d | fortune 2d | vex armor
        | vex resist 5 | vex 5 prowl desperate | vex flashback 1 bribed him | ash ability vigorous
        | ash flashback 1 bribed the cook | vex advance prowl | ash xp 2 | ash xp prowess
        | ideas desperate vex | thread The cook knows | bravo side crew | ash loses 2 sweat
        | ash and delvin duel bravo | ash task power 3b against 8 | ash wounds bravo
        | duel odds ash,delvin bravo | vex load 5 | vex stash 4 | crew lair An old mill
        | ash goes to prison""",
    "clock Alarm 6": """alarm +2 | hide alarm | remove alarm | ash 5 great alarm
        | alarm shown as Something below""",
    "prep": """start | save | redraw | redraw twist | prep again | prep fights | prep save
        | prep obstacle Iron door 6 | prep redraw obstacle 2 | prep remove fight 1 | prep start
        | prep twist The cook is a spy""",
    "prep --start --seed 1": "obstacle 1 +2 | danger +1 | fight | score end | score end failed",
    "fight start": """ash 5 | a 64 | a crit | a 3d | a skirmish | a 5 d g | a 5 desperate great
        | a 5 kni | a 5 @4 | a 5 on 4 | a 5 push | a 5 push-effect | a 5 bargain
        | a 5 +1d | a 5 push waive | a 5 +vey | a 2 ^vey | a 5 +o | a 5 o 2 m 66 | a 5 set-up
        | a 5 set-up-position | delvin 5 harm | a 5 no-attack | ash 5 desperate great tactics
        | ash calls out knife | ash calls out the knife | knife flees | ash leaves | flee
        | fight end | fight end won | tactics +2 | reroll tactics | add hazard | hide all
        | whisper guards knife | whisper mark=delvin | tactics weak to command | hide whisper
        | mir 5 command tactics | odds knife | odds knife --armor --resist | fight reset""",
    "fight start; ash harm 3 Shot": "a 5 push-act",
    "crew set heat=off": "heat 0",
    "jobs": "jobs 2",
    "fight start; ash 5": "fix a 5 kni | fix a kni",
    "fight start; clock tick ash 4": "resist 5 | armor | take Cut lip | protect vey",
    "ash and delvin duel bravo": "ash 4t delvin 3b | ash blood -2 | ash wound | end duel",
    "ash blood -5": "ash recoups blood",
    "duel ash 5t delvin 3b bravo 3t": """ash power 3b1s | ash power 4b, delvin helps 2s
        | ash cunning 3t disarm him, delvin passes""",
    "vex harm 2 Stabbed; ash wound; treat ash; downtime start": """rest | vex vice 4
        | vex heal doc 5 | vex project Mask 8 | vex acquire a boat 6 | vex train prowess
        | vex heat 4 | vex xp 2 | factions roll | downtime end | done | ash mend
        | entanglement rivals""",
    "downtime start; vex project Mask 8": "vex project mask 5",
}


@pytest.mark.parametrize("scene", SHOWN)
def test_each_runs_at_once(demo, scene):
    demo(*CREW)
    start = demo.files()
    refused = []
    for line in SHOWN[scene].split("|"):
        for path in demo.files().keys() - start.keys():
            path.unlink()
        for path, raw in start.items():
            path.write_bytes(raw)
        game = bstprep.Game()
        try:
            for each in filter(None, [*scene.split(";"), line.strip()]):
                bstprep.enter(game, each, seed=1)
        except bstprep.UserError as error:
            refused.append((line.strip(), str(error)))
    assert not refused, "\n".join(map(str, refused))
