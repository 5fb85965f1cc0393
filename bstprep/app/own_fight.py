"""Taking a GM's own fight from a file, or as it is typed."""

from pathlib import Path

from bstprep.app.doubts import Doubts
from bstprep.app.encounters import Drawn, Request, faction_of
from bstprep.app.table import Table
from bstprep.errors import Problem, Refused
from bstprep.model.campaign import Campaign
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import clean
from bstprep.notes.fight_notes import read_notes
from bstprep.store.decoding import decode, read_bytes, state_guess

_MOST_BYTES = 500_000
_TYPED = "What you typed"
_UNTITLED = "Your own fight"
_LONGEST_NAME = 60


def read_own_fight(
    table: Table, campaign: Campaign | None, file: Path, request: Request
) -> tuple[Drawn, str, list[Problem]]:
    """What could be read, what to call the notes in a message, and the lines that could not."""
    if str(file) == "-":
        raw = table.console.typed_text(_MOST_BYTES + 1, "one clock a line, as in: 6 Lamp oil")
        if len(raw) > _MOST_BYTES:
            raise Refused("That is too long to be one fight. Give only the lines of its clocks.")
        source = _TYPED
        name = _UNTITLED
    else:
        raw = read_bytes(file, _MOST_BYTES)
        source = str(file)
        stem = clean(file.stem.replace("_", " ").replace("-", " "))[:_LONGEST_NAME]
        name = stem[:1].upper() + stem[1:] or _UNTITLED
    text, style = decode(raw, source)
    if style.is_guessed:
        table.warn(state_guess(text, style, source))
    rules = campaign.rules if campaign else Ruleset()
    built, remarks, problems = read_notes(text, rules, name, Doubts(table).settle_in(source))
    faction = faction_of(campaign, request.faction)
    if theme := request.theme or (faction.theme if faction else ""):
        built.theme = table.library(campaign, request.content).theme_name(theme)
    built.faction = faction.name if faction else ""
    built.tier = built.tier if request.tier is None else request.tier
    if problems:
        # The refusal lists only what cannot be read, and the rest must not go unsaid.
        for remark in remarks:
            table.warn(remark)
    return Drawn(built, request, None, tuple(remarks)), source, problems
