"""Two campaigns that differ only in their secrets look the same to the players, all night long."""

import re
from pathlib import Path
from random import Random

import pytest

# In <this|that>, one campaign has this and its twin has that.
START = """
name = "Game"
crew = { heat = 0, rep = 0, coin = 4 }
characters = [{ name = "Ash", actions = { prowl = 2 } }, { name = "Bravo" }, { name = "Cato" }]
npcs = [
  { name = "<Spy|Assassin>" },
  { name = "<Sal|Tom> Marrow", alias = "<Traitor|Twin>", approaches = { power = 2 } },
  { name = "The <Sniper|Ghost>", approaches = { cunning = 2 } },
]
threads = [{ text = "<A debt|A feud>" }]
faction_sheets = [
  { name = "Eels", tier = 1, notes = "<Broke|Rich>" },
  { name = "Owls", tier = <1|3> },
]
projects = [{ name = "Tunnel", size = 8, owner = "ash" }, { name = "Mole", size = 8 }]
factions = [
  { name = "Take the docks", size = 24, owner = "Owls", on_fill = "<Fire|Flood>" },
  { name = "<Poison|Arson>", size = <20|24>, owner = "Eels", hidden = true },
  { name = "<Kraken|Leviathan>", size = 6, shown_as = "Something below", repeats = true },
]

[[prepared_scores]]
name = "Heist"
target = "Eels"
twist = "<The client lies|The vault is empty>"
encounters = ["Brawl"]
sets_back = "<Poison|Arson>"
danger = { name = "Alarm", size = 6, text = "<Bells|Dogs>" }
obstacles = [
  { name = "Gate", size = 4, ways = ["<Climb|Bribe>"] },
  { name = "Yard", size = 6 },
  { name = "<False wall|Trapdoor>", size = <4|8>, text = "<Plaster|Oak>" },
  <|{ name = "Cellar", size = 4 },>
]

[[encounters]]
name = "Brawl"

[[encounters.clocks]]
name = "Mob"
size = 24
text = "<Drunk|Paid>"
triggers = [<|{ when = "fuse", round = 99, ticks = 1 }>]

[[encounters.clocks]]
name = "<Traitor|Twin>"
shown_as = "Mask"
kind = "boss"
size = 4
effect = -1
taxes = ["push"]
triggers = [{ when = "each_round", stress = 1 }]

[[encounters.clocks]]
name = "<Sniper|Ghost>"
hidden = true
size = <20|24>
tell = "<Glint|Chill>"
position = -1
forbids = ["assist"]
taxes = ["push"]
reaction = "<Shoots|Wails>"
triggers = [{ when = "each_round", ticks = 1, heat = 1, text = "<Bang|Boo>" }]

[[encounters.clocks]]
name = "Guard"
size = 4
on_fill = "The door gives."

<|[[encounters.clocks]]
name = "Lurker"
hidden = true
size = 4
guards = "End">

[[encounters.clocks]]
name = "End"
kind = "final"
size = 4

[[encounters]]
name = "Later"
faction = "Eels"
clocks = [
  { name = "Thugs", size = 6 },
  { name = "<Sam|Judas>", kind = "boss", size = 8, hidden = true },
]
"""
NOTES = """# Rats
Tier 2
- Run the market (1/8)
- <Kill the judge|Burn the lair> (<2/4|1/6>) (hidden)
"""
ANY_TIME = [
    *("undo", "undo", "redo", "fix {who} {die}", "take {who} --all", "hide all"),
    *("reveal Tunnel", "note '<He lies|She lies>'", "import notes rats.md"),
    "clock tick <Poison|Arson> <1|2>",
    "clock tick <Kraken|Leviathan> {die}",
    "clock set <Kraken|Leviathan> name=<Squid|Whale>",
    "clock remove <Kraken|Leviathan>",
    "clock tick Mole 1",
    "hide Mole; clock set Mole name=<Informer|Turncoat>",
    "clock add <Curse|Plague> size=<4|6> hidden=true --faction",
    "clock reroll 2 --in Later --seed <1|2>",
    "clock set Thugs 'text=<Knives|Clubs>' --in Later",
    "downtime faction 'Take the docks' --rolled <{die}|{die},1,1>",
    "downtime faction <Poison|Arson> --rolled <1|5>",
]
SNEAKING = [
    *("roll {who} --rolled {die} --on Gate", "roll {who} --rolled {die} --on Yard --push"),
    *("clock tick Alarm 2", "clock tick Gate 1", "reveal Yard", "engagement --rolled {die},6"),
    "roll {who} --rolled {die} --on <Poison|Arson>",
]
FIGHTING = [
    *("roll {who} --rolled {die} --on Mob --push", "roll {who} --rolled {die} --on Guard"),
    *("reveal Mob Guard", "clock tick Mob 1"),
    "roll {who} --rolled {die} --on <Traitor|Twin>",
    "roll {who} --rolled {die} --on <Traitor|Twin> --push",
    "roll Ash --rolled {die} --on <Sniper|Ghost> --assist Bravo",
    "clock add <Dogs|Hawks> size=<4|6> text=<Bite|Peck> hidden=true",
    "npc set <Sniper|Ghost> alias=<Archer|Wraith>; clock set <Sniper|Ghost> name=<Archer|Wraith>",
    "clock flee <Traitor|Twin>",
    "hide Guard; clock set Guard name=<Keeper|Porter> 'on_fill=<He falls|He runs>'",
]
# Each has a sheet under the name of a clock that is hidden or shown as something else.
DUELLING = [
    "duel call-out {who} <Traitor|Twin>",
    "duel initiative --bid {who}=4t --bid <Sniper|Ghost>=3s --goal 'wound <Sni|Gho>'",
    "duel turn --bid {who}=4b --bid Marrow=3t --line {who}=power:{die}b --line Marrow=power:0 "
    "--goal '{who}=unmask <Sal|Tom> the <Traitor|Twin>' --seed 1",
    "duel contest --bid {who}=power:0 --bid <Sniper|Ghost>=cunning:{die}t --goal 'wound him'",
    "duel contest --unopposed --goal 'trip the <sniper|ghost>'",
    "duel task <Spy|Assassin> power:1b --against 1",
    *("wound <Traitor|Twin>", "wound <Sniper|Ghost>", "duel end"),
]
RESTING = [
    "downtime project {who} Tunnel --rolled {die}",
    "downtime project {who} <Poison|Arson> --rolled {die} --coin 1",
    "downtime vice {who} --rolled {die}",
]
# Each scene has the lines that open it, and those that may come in it.
NIGHT = [
    ("encounter --faction Eels --boss --seed 3 --save Next; prep start --score Heist", SNEAKING),
    ("fight start Brawl", FIGHTING),
    ("duel initiative --bid Ash=3s --bid Marrow=4b --bid <Sniper|Ghost>=3t", DUELLING),
    ("take Ash --all; take Bravo --all; take Cato --all; fight end", SNEAKING),
    ("score end --coin 2 --heat 1; forget Brawl; prep --save --seed <1|2>", RESTING),
]
HANDOUTS = ("pack --players --all", "recap", "encounter Later --players")


def random_night(seed):
    luck = Random(seed)
    for opening, usual in NIGHT:
        # An undo must not take back the scene itself, so each begins with a few notes.
        yield from [*opening.split("; "), "note one", "note two"]
        for line in luck.choices(usual * 3 + ANY_TIME, k=12):
            who = luck.choice(["Ash", "Bravo", "Cato"])
            yield from line.format(who=who, die=luck.randint(1, 6)).split("; ")
        yield "print"


def handouts(gm):
    for number, what in enumerate(HANDOUTS):
        if gm.attempt(f"print {what} -o out/{number}.html") != 0:
            yield what
    gm.attempt("export svg --long-term -o out")
    for path in sorted(Path("out").iterdir()):
        yield path.name, re.sub(r"base64,[^)]*", "", path.read_text(encoding="utf-8"))
        path.unlink()


def players_view(gm):
    view = gm.json("show --players")
    return view | {"recent": [told | {"id": ""} for told in view["recent"]]}


def seen_by_players(gm, twin, lines):
    def own(text):
        return re.sub(r"<([^<>|]*)\|([^<>|]*)>", lambda found: found[twin], text)

    gm.write(own(START))
    Path("rats.md").write_text(own(NOTES), encoding="utf-8")
    Path("out").mkdir()
    for line in lines:
        if line == "print":
            yield line, list(handouts(gm))
            continue
        # A line may be refused for coming at the wrong time, but it must be understood.
        assert gm.attempt(own(line)) < 2 or "no clock called" in gm.err, f"{line}: {gm.err}"
        yield line, players_view(gm)


@pytest.mark.parametrize("seed", range(4))
def test_changing_only_secrets_changes_nothing_that_the_players_see(gm, monkeypatch, seed):
    lines = list(random_night(seed))
    nights = []
    home = Path.cwd()
    for twin in (1, 2):
        (home / str(twin)).mkdir()
        monkeypatch.chdir(home / str(twin))
        nights.append(list(seen_by_players(gm, twin, lines)))
    for (line, one), (_, other) in zip(*nights, strict=True):
        assert one == other, line
    seen = ("Alarm", "Mask wins the initiative", "A stranger", "Something below", "Downtime")
    assert all(word in str(nights[0]) for word in seen)


@pytest.mark.parametrize(
    "ending",
    [
        ["clock tick Mob 4"],
        ["roll Ash --rolled 6 --on Mob", "clock flee Mob"],
        ["roll Ash --rolled 6 --on Mob", "roll Bravo --rolled 6 --on Mob"],
    ],
)
def test_a_fight_that_only_hidden_clocks_keep_going_looks_won(gm, ending):
    nights = []
    for lurker in ("", ', { name = "Lurker", size = 4, hidden = true }'):
        gm.history.unlink(missing_ok=True)
        gm.write(
            'name = "Game"\ncharacters = [{ name = "Ash" }, { name = "Bravo" }]\n'
            f'encounters = [{{ name = "Brawl", clocks = [{{ name = "Mob", size = 4 }}{lurker}] }}]'
        )
        gm("fight start", *ending)
        won = players_view(gm)
        gm("fight end")
        nights.append((won, players_view(gm)))
    assert nights[0] == nights[1]
    assert won["fight"]["won"] and "The fight is won" in won["recent"][-1]["words"]
    gm("undo", "reveal Lurker")
    assert not players_view(gm)["fight"]["won"] and "won" not in gm("show --players")
