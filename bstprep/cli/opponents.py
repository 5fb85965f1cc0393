"""Commands for the GM's characters."""

from typing import Annotated

from typer import Argument

from bstprep.cli import options as o
from bstprep.cli.context import Desk
from bstprep.cli.people import NewName, pc_set
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.content import Opponent
from bstprep.model.matching import pick
from bstprep.model.spelling import fold
from bstprep.model.words import APPROACHES
from bstprep.rules import roster
from bstprep.rules.corrections import path_of
from bstprep.rules.draft import Outcome

_USUAL_OPPONENT = "veteran"


def npc_add(
    desk: Desk,
    name: NewName,
    settings: Annotated[
        list[str] | None,
        Argument(metavar="[WORD] [KEY=VALUE]...", help="A word from `bstprep gear`, or numbers."),
    ] = None,
    best: Annotated[str | None, o.choice(APPROACHES, help="Make this their best.")] = None,
) -> None:
    """Add an opponent from a word, such as mook, veteran or champion, or from numbers.

    bstprep npc add Grull champion --best cunning
    bstprep npc add Hound power=4 technique=2 blood=6 temperament=reckless
    """
    words, name = list(settings or ()), o.name_of(name)
    kind = words.pop(0) if words and "=" not in words[0] else ""
    given = o.read_settings(words, needed=False)
    strength = o.maybe(best, APPROACHES, "approach")
    rated = any(path_of(Character, setting.key)[0] == "approaches" for setting in given)

    def add(now: Campaign) -> Outcome:
        library = desk.library(now)
        ready = library.duels.opponents
        implied = next((r.name for r in ready if r.name in fold(name).split()), _USUAL_OPPONENT)
        model = Opponent(name=name) if rated and not kind else pick(kind or implied, ready, "word")
        return roster.add_character(now, name, given, library.edges(), model, strength)

    desk.change(add)


def npc_set(desk: Desk, who: o.Who, settings: o.Settings = None) -> None:
    """Correct anything about an opponent.

    bstprep npc set bravo sweat=4 temperament=sly gear+=Armour
    """
    pc_set(desk, who, settings)


def npc_remove(desk: Desk, who: o.Who) -> None:
    """Remove an opponent.

    bstprep npc remove bravo
    """
    desk.play(roster.remove_character, who, npc=True)
