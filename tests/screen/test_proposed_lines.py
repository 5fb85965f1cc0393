"""The line that the GM is shown for a proposal does just what accepting it does."""

from random import Random

import pytest

from bstprep import Game, enter
from bstprep.app.table import Table
from bstprep.errors import UserError
from bstprep.screen.proposals.queue import Proposals

SCENES = {
    "a fight": ("roll", ["fight start knife"]),
    "a score": ("roll", ["score start", "clock add 'The 2 doors' 6 --score"]),
    "harm": ("harm", [f"clock tick {who} 4" for who in ("del", "ash", "mir", "osk", "lady")]),
    "downtime": ("downtime", ["crew set heat=4", "wound Delvin", "treat all", "downtime start"]),
}
AWKWARD = [
    "pc set Ash 'name=Ash \"Two\" O’Hare' abilities=Savage",
    "pc add 'Lady Blank'",
    "harm 'Lady Blank' 2 Gashed",
    "clock add 'Map, the 2nd' 8 --project",
]
WRITTEN = ["", "Cut lip", "a 6 inch gash", "--all", 'the "big" one', "-3 boats"]


def pick_at_random(proposals, name, occasion, luck):
    """One field at a time, as a player would, because each can change those below it."""
    done = set()
    while True:
        turns = proposals.on_the_phone(name)["turns"]
        turn = next(each for each in turns if each["occasion"] == occasion)
        if not (field := next((f for f in turn["fields"] if f["key"] not in done), None)):
            return turn
        done.add(field["key"])
        values = [option["value"] for option in field["options"]] or WRITTEN
        value = luck.choice([*values, "", ""] if field["style"] == "switch" else values)
        picks = turn["picks"] | {field["key"]: value}
        proposals.hear(name, "draft", occasion, turn["token"], picks, [])


@pytest.mark.parametrize("scene", SCENES)
def test_entering_the_line_is_the_same_as_accepting(demo, scene):
    occasion, lines = SCENES[scene]
    demo(*AWKWARD, *lines)
    table = Table(Game())
    proposals = Proposals(table.game)
    proposals.is_attended = True
    luck = proposals.luck = Random(1)
    compared = set()
    for _ in range(40):
        name = luck.choice(table.load().active).name
        turn = pick_at_random(proposals, name, occasion, luck)
        try:
            proposals.hear(name, "throw", occasion, turn["token"], turn["picks"], [])
        except UserError:
            proposals.hear(name, "close", occasion, turn["token"], {}, [])
            continue
        if occasion == "roll":
            proposals.cycle(proposals.waiting[0].id, luck.choice(["position", "effect"]))
        (waiting,) = proposals.waiting
        accepted = table.run(proposals.acceptance(waiting)).events, demo.text
        table.game.undo()
        assert (enter(table.game, waiting.line).events, demo.text) == accepted, waiting.line
        table.game.undo()
        compared.add(waiting.line)
    assert len(compared) > 15
