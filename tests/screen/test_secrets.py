"""Every text key is secret unless it is named here, so a new key is tested from the start."""

import json
import re
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pdfplumber
import pytest

from bstprep.errors import UserError
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event, type_of
from bstprep.model.fields import Role, Several, Table, Text
from bstprep.model.words import ACTIONS
from bstprep.store.toml.parsing import read_campaign
from bstprep.store.toml.writing import block
from bstprep.views.narrate import narrate
from bstprep.views.narrate.telling import telling_of
from bstprep.views.players import players_character, players_story
from tests.screen.conftest import WEB
from tests.screen.patience import PATIENCE

MARKER = "xyzzy"
PUBLIC = {
    "Campaign": "name",
    "Character": "name alias playbook vice trauma abilities scars gear talents side "
    "lost_reputation items friend rival away",
    "ActionNames": " ".join(ACTIONS),
    "Crew": "name abilities",
    "Harm": "name",
    "Encounter": "name",
    "Clock": "name shown_as guards tell",
    "Score": "name",
    "LongClock": "name shown_as owner",
    "Duel": "goal",
}
# Each must name something real, so none can hold a marker.
POINTERS = {
    "Campaign": "content",
    "Fight": "encounter",
    "Duel": "clock",
    "Printing": "templates stylesheet",
}
START = f"""
name = "Game"
crew = {{ heat = 0, cohorts = [{{ name = "{MARKER} thugs" }}] }}
threads = [{{ text = "{MARKER} debt" }}]
fight = {{ encounter = "Brawl", crew = ["Ash", "Bravo"] }}
duel = {{ cast = ["Ash", "Grull"], clock = "Mob", opponent = "Grull" }}
downtime = {{ done = [{{ who = "Ash", what = "other" }}] }}
characters = [
  {{ name = "Ash", harm = [{{ level = 1 }}], approaches = {{ power = 3 }} }},
  {{ name = "Bravo" }},
]
npcs = [
  {{ name = "Grull", humours = {{ blood = 87 }}, max_humours = {{ blood = 93 }} }},
  {{ name = "{MARKER} spy" }},
]
projects = [{{ name = "Tunnel", size = 8 }}, {{ name = "{MARKER} plan", size = 4, hidden = true }}]
factions = [{{ name = "{MARKER} plot", size = 4, hidden = true, owner = "{MARKER} cabal" }}]
score_clocks = [{{ name = "{MARKER} alarm", size = 4, hidden = true }}]
faction_sheets = [{{ name = "{MARKER} cabal", bosses = [{{ name = "{MARKER} boss", size = 6 }}] }}]
prepared_scores = [{{ name = "{MARKER} heist", danger = {{ name = "{MARKER} dogs", size = 4 }} }}]
score = {{ name = "The job", obstacles = [{{ name = "{MARKER} vault", size = 4 }}] }}

[[encounters]]
name = "{MARKER} next week"
clocks = [{{ name = "{MARKER} traitor", size = 2 }}]

[[encounters]]
name = "Brawl"

[[encounters.clocks]]
name = "Mob"
size = 12
guards = "{MARKER} lurker"
reacts_on = "critical"
triggers = [{{ when = "fuse", round = 99, ticks = 1 }}, {{ when = "full", stress = 1 }}]

[[encounters.clocks]]
name = "{MARKER} sniper"
size = 4
hidden = true
position = -1
forbids = ["assist"]
taxes = ["push"]
triggers = [{{ when = "each_round", stress = 1, heat = 1 }}, {{ when = "half", ticks = 1 }}]

[[encounters.clocks]]
name = "{MARKER} lurker"
kind = "final"
size = 4
hidden = true
"""
PLAY = [
    f"note '{MARKER} is the traitor'",
    f"clock set Mob 'text={MARKER} new text'",
    "roll Ash --rolled 6 --on Mob --push --assist Bravo",
    "roll Bravo --rolled 6 --on 2",
    "roll Ash --rolled 6 --on 2",
    f"clock tick 1 2 --in '{MARKER} next'",
    f"clock add '{MARKER} extra' size=4 text=Soon --in '{MARKER} next'",
    f"clock add '{MARKER} late' size=4 hidden=true",
    f"clock tick '{MARKER} plot' 4",
    f"npc add '{MARKER} assassin'",
    f"wound '{MARKER} spy'",
    "spend Grull blood 2",
    "duel task Ash power:1b --against 71",
    # Nothing in the file now says that it was hidden.
    f"clock remove '{MARKER} sniper'",
    f"clock set '{MARKER} lurker' 'name={MARKER} shade'",
    "fight end",
]


def tables_in(table):
    yield table
    for _, value in table:
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, Table):
                yield from tables_in(each)


def kinds_in(kind):
    yield kind
    for key in kind.model_fields:
        if inner := kind.table_in(key):
            yield from kinds_in(inner)


def plant(table):
    kind = type(table)
    spared = f"{PUBLIC.get(kind.__name__, '')} {POINTERS.get(kind.__name__, '')}".split()
    for key in kind.model_fields.keys() - {*spared, *kind.keys_with(Role.MENTIONS)}:
        marked, held = f"{MARKER} {kind.__name__} {key}", kind.kind_of(key)
        if isinstance(held, Text):
            setattr(table, key, getattr(table, key) or marked)
        elif isinstance(held, Several) and isinstance(held.each, Text):
            setattr(table, key, [marked])


def leaks(texts):
    return set(re.findall(f"{MARKER}.{{0,30}}", "\n".join(texts).lower()))


@pytest.fixture
def planted(gm):
    campaign = read_campaign(START, "start")
    tables = list(tables_in(campaign))
    assert set(map(type, tables)) == set(kinds_in(Campaign)), "START needs one of every table"
    for table in tables:
        plant(table)
    gm.write(block((), campaign))
    assert gm.text.count(MARKER) > 60
    return gm


def test_no_secret_reaches_a_response_a_stream_or_the_terminal(planted, start_screen):
    screen = start_screen(lan=True)
    with screen.follow("Ash") as line:
        seen = [line.recv(PATIENCE)]
        for command in PLAY:
            planted(command)
            seen += [planted("show --players"), planted("show --players --json")]
            now = json.loads(seen[-1])
            while (sent := json.loads(seen[0])) != now:
                seen.insert(0, line.recv(PATIENCE) or seen[0])
            assert not any(
                pool in json.dumps([sent["duel"], sent["fight"]]) for pool in ("87", "93")
            )
            events = [event for told in sent["recent"] for event in told["events"]]
            assert not any(e["type"] == "humour" and e["who"] == "Grull" for e in events)
            assert not any(event.get("number") for event in events)
        for who in ("Watch", "Ash"):
            seen += [WEB.get(screen.link(who) + path).text for path in ("", "/view", "/seat")]
    assert "Bravo rolls 6" in "".join(seen)
    assert leaks(seen) == set()


def every_choice(screen, who, occasion):
    """What a phone is told for each option of each field, drafted and then sent."""
    start = screen.turn(who, occasion)
    kinds = [f["options"] for f in start["fields"] if f["key"] == "kind"] or [[{"value": None}]]
    for kind in kinds[0]:
        base = {"kind": kind["value"]} if kind["value"] else {}
        yield ask(screen, who, "draft", occasion, base)
        for field in screen.turn(who, occasion)["fields"]:
            for option in field["options"] if field["key"] != "kind" else ():
                picks = base | {field["key"]: option["value"]}
                yield from (ask(screen, who, act, occasion, picks) for act in ("send", "withdraw"))


def ask(screen, who, act, occasion, picks):
    proposals = screen.proposals
    try:
        proposals.hear(who, act, occasion, screen.turn(who, occasion)["token"], picks, [6])
    except UserError as error:
        return error.cause
    shown = [{**each, "id": ""} for each in proposals.in_the_open]
    return json.dumps([screen.turn(who, occasion) | {"token": ""}, shown])


def test_no_secret_reaches_a_proposal_or_its_preview(planted, start_screen):
    # Ash's roll will end the round, which sets off the hidden sniper.
    planted("roll Bravo --rolled 1 --no-attack", "clock tick Ash 4", "crew set heat=3")
    screen = start_screen(lan=True, attended=True)
    seen = [*every_choice(screen, "Ash", "roll"), *every_choice(screen, "Ash", "harm")]
    guesses = [f"@{MARKER} sniper", f"@{MARKER} alarm", f"@{MARKER} traitor", "@2", "@Nothing"]
    assert len({screen.propose("Ash", dice=[6], on=guess).text for guess in guesses}) == 1
    guesses = [f"{MARKER} spy", "Grull", "Nobody at all"]
    assert len({screen.propose("Ash", dice=[6], assist=guess).text for guess in guesses}) == 1

    screen.propose("Ash", "throw", push="yes", assist="Bravo")
    with screen.follow("Ash", "?own") as line:
        seen.append(json.dumps(screen.view_when(line, lambda view: view["proposals"])))
        screen.accept()
        seen.append(json.dumps(screen.view_when(line, lambda view: not view["proposals"])))
    planted("take Ash --all", "fight end", "downtime end")
    seen += every_choice(screen, "Bravo", "roll")
    planted("downtime start")
    seen += every_choice(screen, "Ash", "downtime")
    guesses = [f"{MARKER} plan", f"{MARKER} plot", "Nothing"]
    tries = (screen.propose("Ash", occasion="downtime", kind="project", project=g) for g in guesses)
    assert len({answer.text for answer in tries}) == 1
    assert all(word in "".join(seen) for word in ("Deals 2 ticks", "Tunnel", "Resist: 2d"))
    assert leaks(seen) == set()


def test_a_preview_is_the_same_whatever_is_hidden(planted, start_screen):
    """Not even its numbers may hint at a hidden clock's rules, or at a trigger."""
    planted("roll Bravo --rolled 1 --no-attack")
    with_secrets = list(every_choice(start_screen(attended=True), "Ash", "roll"))
    campaign = read_campaign(planted.text, "game")
    mob = campaign.encounter().clocks[0]
    mob.triggers = []
    mob.guards = ""
    campaign.encounter().clocks = [mob]
    campaign.score_clocks = []
    planted.write(block((), campaign))
    assert list(every_choice(start_screen(attended=True), "Ash", "roll")) == with_secrets


def test_no_secret_reaches_a_page(planted, start_screen, open_page):
    planted(*PLAY[:5])
    screen = start_screen(attended=True)
    screen.propose("Ash", "throw", push="yes")
    for page in (open_page(screen.link()), open_page(screen.link("Ash"), phone=True)):
        assert "Mob" in page.content()
        assert leaks([page.content()]) == set()


def test_no_secret_reaches_an_export_or_a_handout(planted):
    planted(*PLAY[:-1], "export svg Brawl -o out", "print pack --players --all -o out/pack.pdf")
    for handout in ("encounter Brawl --players", "pack --players --all", "cards", "sheet"):
        planted(f"print {handout} -o out/{handout.split()[0]}.html")
    planted(PLAY[-1], "forget Brawl", "print recap -o out/recap.html")
    with pdfplumber.open("out/pack.pdf") as pack:
        seen = {"pack.pdf": "".join(page.extract_text() for page in pack.pages)}
    for path in [*Path("out").glob("*.html"), *Path("out").glob("*.svg")]:
        seen[path.name] = re.sub(r"base64,[^)]*", "", path.read_text(encoding="utf-8"))
    assert "Mob" in seen["pack.pdf"] and "Brawl" in seen["recap.html"] and len(seen) > 6
    assert leaks([*seen, *seen.values()]) == set()


def test_a_character_for_a_handout_has_no_notes(planted):
    ash = read_campaign(planted.text, "game").characters[0]
    assert MARKER in repr(ash)
    assert MARKER not in repr(players_character(ash))
    assert players_character(ash).approaches.power == 3


def test_an_unknown_event_or_key_is_left_out():
    events = [{"type": "omen", "text": MARKER}, {"type": "left", "who": "Ash", "why": MARKER}]
    game = Campaign(name="Game", characters=[{"name": "Ash"}])
    assert players_story(game, [events]) == [[{"type": "left", "who": "Ash"}]]


def test_each_event_keeps_the_keys_that_its_sentence_needs():
    for event in get_args(Event):
        kind = type_of(event)
        telling = telling_of({"type": kind})
        if (keys := telling.get("players_hear")) is not None:
            kept = {"type", *keys.split(), *telling.get("blanks", ())}
            keys_of = get_origin(event) or event
            assert keys_of.__required_keys__ <= kept <= set(get_type_hints(keys_of)), kind


def test_every_event_has_a_sentence_but_those_that_follow_a_correction():
    kinds = {type_of(event) for event in get_args(Event)}

    def is_silent(kind):
        try:
            return not narrate([{"type": kind}])
        except KeyError:
            # Its sentence asked for one of its keys.
            return False

    assert set(filter(is_silent, kinds)) == {"renamed", "faction_renamed"}
