"""However bstprep stops, a phone never says that a turn which was saved has been sent back."""

import pytest

from bstprep.app.game import Game
from bstprep.app.table import Table
from bstprep.screen.proposals import players_knowledge
from bstprep.screen.proposals.queue import Proposals
from bstprep.store import saving

ASK = "The GM was entering this when bstprep stopped. Ask them whether it was played."


class Crash(BaseException):
    pass


def note_after_a_restart():
    return Proposals(Game()).on_the_phone("Ash")["notes"]["roll"]


@pytest.fixture
def proposals(crew):
    crew("pc set Ash skirmish=2", "fight start Brawl")
    proposals = Proposals(Game())
    proposals.is_attended = True
    (turn,) = proposals.on_the_phone("Ash")["turns"]
    proposals.hear("Ash", "send", "roll", turn["token"], turn["picks"], [6])
    return proposals


def accept(proposals):
    Table(proposals.game).run(proposals.acceptance(proposals.waiting[0]))


def test_a_crash_just_after_an_accepted_turn_is_saved(crew, proposals, monkeypatch):
    save = saving.save
    if_killed = []

    def save_and_crash(*given):
        save(*given)
        if_killed.append(note_after_a_restart())
        raise Crash

    monkeypatch.setattr(saving, "save", save_and_crash)
    with pytest.raises(Crash):
        accept(proposals)
    assert crew.filled() == [2, 0, 0]
    assert (proposals.waiting, proposals.leave()) == ((), [])
    assert [*if_killed, note_after_a_restart()] == [ASK, ASK]


def test_a_crash_before_it_is_saved_leaves_it_waiting(crew, proposals, monkeypatch):
    def crash(*given):
        raise Crash

    monkeypatch.setattr(saving, "save", crash)
    with pytest.raises(Crash):
        accept(proposals)
    assert crew.filled() == [0, 0, 0]
    assert len(proposals.waiting) == 1
    assert "sent back, and nothing was spent" in note_after_a_restart()


def test_a_crash_just_after_an_edited_turn_is_saved(crew, proposals):
    proposals.edit(proposals.waiting[0].id)
    crew("roll Ash --rolled 6 --action skirmish --on Guard")
    assert note_after_a_restart() == ASK
    assert proposals.leave() == []
    assert note_after_a_restart() == ASK


def test_a_look_that_a_save_overlaps_is_taken_again(brawl, monkeypatch):
    read = players_knowledge.happenings_of
    lines = ["clock tick Mob 5"]

    def read_and_be_overtaken(file):
        happenings = read(file)
        if lines:
            brawl(lines.pop())
        return happenings

    monkeypatch.setattr(players_knowledge, "happenings_of", read_and_be_overtaken)
    sight = players_knowledge.look_at(Game())
    assert sight.campaign.encounter().clocks[0].filled == 5
    assert sight.happenings[-1].events[0]["after"] == 5
