"""Several phones' turns, interleaved at random with the GM's lines, undo and restarts."""

import shlex
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from bstprep.app.game import Game
from bstprep.app.screen_keys import Keys
from bstprep.app.table import Table
from bstprep.commands.long_form import parse
from bstprep.errors import Refused, UserError
from bstprep.screen.proposals.queue import Proposals

CREW = ("Ash", "Bravo", "Cato")
# None of these can make a waiting turn unplayable, though some are its own player's.
HARMLESS = ("note {who} waits", "roll {who} --rolled 6 --no-attack", "downtime other {who} --waive")
UPSETTING = (
    *("undo", "undo", "redo", "clock tick Guard 4", "clock tick {who} 4", "harm {who} 1 Cut"),
    *("take {who} --all", "fight end", "downtime start", "downtime end", "fight start Brawl"),
)
WORDS = {
    "accepted": "The GM accepted your",
    "replaced": "The GM replaced your",
    "withdrawn": "You took your",
    "sent back": "The GM sent your",
    "unplayable": "was sent back, and nothing was spent.",
    "left": "The GM left play before answering",
}


@dataclass
class Sent:
    """What the test itself knows of a turn, from the acts that it has made."""

    request: tuple
    state: str = "waiting"
    entry: str = ""


class Night:
    def __init__(self, seed):
        self.luck = Random(seed)
        self.turns = {}
        self.last = {}
        self.open_play()

    def open_play(self):
        self.table = Table(Game())
        self.table.luck = Random(self.luck.random())
        self.proposals = Proposals(self.table.game)
        self.proposals.is_attended = True
        self.proposals.luck = self.luck

    def entries(self):
        return [entry["id"] for entry in self.table.game.history()]

    def waiting(self):
        return [token for token, turn in self.turns.items() if turn.state == "waiting"]

    def ended(self, token, state, entry=""):
        assert self.turns[token].state == "waiting"
        self.turns[token].state = state
        self.turns[token].entry = entry

    def send(self):
        who = self.luck.choice(CREW)
        if not (unsent := [t for t in self.proposals.on_the_phone(who)["turns"] if not t["sent"]]):
            return
        turn = self.luck.choice(unsent)
        picks = turn["picks"]
        if fields := [f for f in turn["fields"] if f["options"]]:
            field = self.luck.choice(fields)
            picks = {field["key"]: self.luck.choice(field["options"])["value"]}
        act = self.luck.choice(["send", "throw"])
        request = (who, act, turn["occasion"], turn["token"], picks, [4, 2][: turn["pool"] or 2])
        self.last.pop((who, turn["occasion"]), None)
        with suppress(Refused):
            self.proposals.hear(*request)
            assert turn["token"] not in self.turns
            self.turns[turn["token"]] = self.last[who, turn["occasion"]] = Sent(request)

    def repeat_an_old_request(self):
        for turn in self.luck.sample(list(self.turns.values()), min(1, len(self.turns))):
            with pytest.raises(Refused):
                self.proposals.hear(*turn.request)

    def withdraw(self, turn):
        who, _, occasion, *_ = self.turns[turn.id].request
        with suppress(Refused):
            self.proposals.hear(who, "withdraw", occasion, turn.id, {}, [])
            self.ended(turn.id, "withdrawn")

    def send_back(self, turn):
        self.proposals.send_back(turn.id)
        self.ended(turn.id, "sent back")

    def accept(self, turn):
        before = self.entries()
        call = self.proposals.acceptance(turn)
        self.table.run(call)
        with pytest.raises(Refused, match="no longer waiting"):
            self.table.run(call)
        entry, *rest = self.entries()
        assert rest == before
        self.ended(turn.id, "accepted", entry)

    def edit(self, turn):
        self.proposals.edit(turn.id)
        if is_entered := self.luck.random() < 0.7:
            self.table.run(parse(shlex.split(turn.line)))
            # The screen looks at the file before `play` has heard how the line went.
            self.proposals.refresh()
            self.ended(turn.id, "replaced", self.entries()[0])
        self.proposals.stop_editing(is_entered)

    def restart(self):
        if self.luck.random() < 0.5:
            assert len(self.proposals.leave()) == len(self.waiting())
        for token in self.waiting():
            self.ended(token, "left")
        self.open_play()

    def type_a_line(self, lines):
        line = self.luck.choice(lines).format(who=self.luck.choice(CREW))
        campaign = self.table.load()
        # Out of its own phase, a roll or an activity would move play on.
        if ("roll" in line and not campaign.fight) or ("other" in line and not campaign.downtime):
            return
        with suppress(UserError):
            self.table.run(parse(line.split()))

    def step(self):
        """Whether what it did may have made a waiting turn unplayable."""
        acts = ["send"] * 8 + ["harmless"] * 2 + ["upsetting"] * 5 + ["repeat", "restart"]
        if waiting := self.proposals.waiting:
            acts += ["accept", "accept", "accept", "edit", "withdraw", "send_back"]
        match act := self.luck.choice(acts):
            case "harmless" | "upsetting":
                self.type_a_line(HARMLESS if act == "harmless" else UPSETTING)
            case "accept" | "edit":
                getattr(self, act)(self.luck.choice(waiting))
            case _:
                before = self.entries()
                if act in ("withdraw", "send_back"):
                    getattr(self, act)(self.luck.choice(waiting))
                else:
                    {"send": self.send, "restart": self.restart}.get(
                        act, self.repeat_an_old_request
                    )()
                assert self.entries() == before
        return act in ("upsetting", "accept", "edit")

    def check(self, may_upset):
        self.proposals.refresh()
        held = [turn.id for turn in self.proposals.waiting]
        gone = [token for token in self.waiting() if token not in held]
        assert may_upset or not gone
        assert len(self.proposals.take_notices()) == len(gone)
        for token in gone:
            self.ended(token, "unplayable")
        assert held == self.waiting()
        standing = [entry["id"] for entry in self.table.game.file.story()]
        for (who, occasion), turn in self.last.items():
            phone = self.proposals.on_the_phone(who)
            note = phone["notes"].get(occasion, "")
            is_with_the_gm = any(t["sent"] for t in phone["turns"] if t["occasion"] == occasion)
            assert is_with_the_gm == (turn.state == "waiting")
            if turn.state == "waiting":
                assert note == ""
            elif note or turn.entry in ("", *self.entries()[:3]):
                assert WORDS[turn.state] in note and not note.endswith("spent.")
                assert ("it was undone" in note) == (turn.entry not in ("", *standing))


@pytest.mark.parametrize("seed", range(4))
def test_no_turn_is_lost_played_twice_or_lied_about(crew, seed):
    crew("pc set Ash skirmish=2", "crew set heat=4 coin=4", "clock add Map 8 --project")
    crew("downtime start" if seed % 2 else "fight start Brawl")
    Keys()
    night = Night(seed)
    for _ in range(150):
        night.check(night.step())
    seen = Counter(turn.state for turn in night.turns.values())
    assert seen["accepted"] > 3 and len(seen) >= 5, seen
