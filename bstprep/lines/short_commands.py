"""The short forms of commands, such as `fight 2 boss`, and rolls in short words."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from bstprep.app.table import Call
from bstprep.commands import encounters
from bstprep.errors import Malformed, UserError
from bstprep.lines.roll_words import read_roll
from bstprep.model.campaign import Campaign
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold

ON_DRAWN = ("start", "redraw", "print")
_ENEMIES = ("boss", "special", "hazard")


def unplanned_fight(campaign: Campaign, words: list[str]) -> list[str]:
    """`fight 2 boss docks` as the command it stands for."""
    line = ["encounter", "--start"]
    factions = [faction.name for faction in campaign.faction_sheets]
    flags_at = next((n for n, word in enumerate(words) if word.startswith("-")), len(words))
    for word in words[:flags_at]:
        if word.isdigit():
            line += ["--tier", word]
        elif len(kinds := candidates(word, _ENEMIES)) == 1:
            line += [f"--{_ENEMIES[kinds[0]]}", ""]
        else:
            line += ["--faction" if candidates(word, factions) else "--theme", word]
    return line + words[flags_at:]


def is_unplanned(campaign: Campaign, rest: list[str], under_fight: Sequence[str]) -> bool:
    if not rest or fold(rest[0]) in under_fight:
        return False
    factions = [faction.name for faction in campaign.faction_sheets]
    return rest[0].isdigit() or bool(candidates(rest[0], factions))


def has_options(words: Sequence[str]) -> bool:
    """A word such as -1d is no option."""
    return any(re.match("-[^0-9]", word) for word in words)


def as_roll(campaign: Campaign | None, words: list[str]) -> str:
    """The character who rolls, if the first word is their whole name and the rest is a roll."""
    if not campaign or not words[1:]:
        return ""
    try:
        attempt = read_roll(campaign, words, Random(0))
    except UserError:
        return ""
    spellings = map(fold, campaign.spellings_of(campaign.who(attempt.who)))
    return attempt.who if fold(words[0]) in spellings else ""


def on_drawn(word: str, rest: Sequence[str]) -> Call:
    if rest[word == "print" :]:
        raise Malformed(f"{word} takes nothing more, and print only the name of a file.")
    if word == "print":
        call = Call.of("encounter", encounters.print_drawn, Path(rest[0]) if rest else None)
        return call._replace(said="Prints the encounter just drawn.")
    if word == "start":
        call = Call.of("encounter", encounters.start_drawn)
        return call._replace(said="Saves the encounter just drawn, and starts the fight.")
    call = Call.of("encounter", encounters.redraw)
    return call._replace(said="Draws another encounter of the same kind.")
