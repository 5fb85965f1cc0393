"""A file that stays open is parsed only where it has changed."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
import tomli

from bstprep.app.game import Game
from bstprep.app.recording import Move
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.rules.draft import rule
from bstprep.store.toml.loading import load
from bstprep.store.transaction import CampaignFile


def stressed(now):
    new = now.twin()
    new.who("Ash").stress += 1
    return new, []


@pytest.fixture
def parsed(monkeypatch):
    texts, loads = [], tomli.loads
    monkeypatch.setattr(tomli, "loads", lambda text: texts.append(text) or loads(text))
    return texts


def test_only_what_changed_is_parsed_again(demo, parsed):
    file = CampaignFile(demo.file)
    file.load()
    parsed.clear()
    assert file.load().name == "Gallows Row" and parsed == []
    file.change("stress", stressed)
    assert "stress = 1" in "".join(parsed) and "Tactics" not in "".join(parsed)
    parsed.clear()
    assert file.load().who("Ash").stress == 1 and parsed == []


def test_each_reader_gets_a_copy_of_its_own(demo):
    file = CampaignFile(demo.file)
    mine = file.load()
    mine.who("Delvin").harm[0].name, mine.who("Ash").actions.hunt = "Scribble", 4
    mine.who("Ash").trauma.append("soft")
    mine.encounters[0].clocks.clear()
    assert file.load() == Campaign.model_validate(tomllib.loads(demo.example))


def test_an_edit_of_the_same_size_shows_at_once(demo):
    file = CampaignFile(demo.file)
    file.load()
    demo.edit("coin = 4", "coin = 5")
    assert file.load().crew.coin == 5
    stamp = file.stamp()
    assert file.load() and file.stamp() == stamp
    demo("note Nothing but the history changes.")
    assert file.stamp() != stamp


def test_threads_read_while_another_saves(demo):
    file = CampaignFile(demo.file)
    with ThreadPoolExecutor(2) as pool:
        readers = [
            pool.submit(lambda: [file.load().who("Ash").stress for _ in range(60)]) for _ in "ab"
        ]
        for _ in range(8):
            file.change("stress", stressed)
    assert all(seen == sorted(seen) for seen in (reader.result() for reader in readers))
    assert file.load().who("Ash").stress == 8


@pytest.mark.parametrize(
    "text",
    [
        'notes = """\n[[characters]]\nname = "Fake"\n[crew]\n"""\n',
        '[[characters]]\nname = "A"\nnotes = """\n[[characters]]\nname = "Fake"\n"""\n',
        '[rules]\nspill_ticks = true\n[[npcs]]\nname = "A"\n[rules.recoup_bonus]\nblood = 2\n',
        '[[npcs]]\nname = "A"\n[crew]\ncoin = 1\n[[npcs.harm]]\nlevel = 1\n',
        '[[npcs]]\nname = "A"\n  [["npcs"]]\nname = "B"\n[[npcs]]\nname = "C"',
    ],
)
def test_the_pieces_mean_what_the_whole_means(text):
    text = f'name = "G"\n{text}'
    assert load(text.encode(), "").campaign == Campaign.model_validate(tomllib.loads(text))


def test_a_text_that_ends_like_a_comment_is_still_patched_in_place(gm):
    gm.write('name = "G"\n[[characters]]\nname = "A" # mine\nnotes = """\n# 1"""\n')
    gm("pc add B")
    assert (gm.who("A")["notes"], gm.err) == ("# 1", "") and '"A" # mine' in gm.text


def test_dots_under_the_tables_own_names(gm):
    gm.write(
        'name = "G"\n[action_names]\nhunt = "Track"\n'
        '[[characters]]\nname = "A"\nactions.track = 1 # mine\n'
    )
    gm("pc set A track=2")
    assert "actions.track = 2 # mine" in gm.text
    gm("rules rename hunt=Stalk")
    assert "actions.hunt = 2 # mine" in gm.text and not gm.err


def test_a_refused_rule_leaves_no_trace_of_its_scribbles(demo, monkeypatch):
    monkeypatch.setattr("bstprep.rules.draft.RULES", {})

    @rule
    def scribble(draft):
        draft.who("Oskar").stress, draft.campaign.crew.coin = 7, 0
        raise Refused("No.")

    game = Game()
    with pytest.raises(Refused):
        game.play_all("scribble", [Move(scribble)])
    game.file.change("stress", stressed)
    assert game.load().who("Oskar").stress == 0
    assert (demo.who("Oskar")["stress"], demo.json()["crew"]["coin"]) == (0, 4)
