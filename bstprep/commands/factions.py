"""Factions and their clocks."""

from collections.abc import Sequence
from typing import Annotated

from bstprep.app import typed
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, flag
from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.faction import Faction
from bstprep.rules import factions
from bstprep.rules.corrections import Setting, path_of
from bstprep.rules.dice import spare_dice
from bstprep.rules.factions import Scheme

Which = Annotated[str, argument("FACTION", "A faction.")]
Clocks = Annotated[
    Words, flag("CLOCK", 'As in "Revenge (2/6)". It has 8 unless you say.', "--clock")
]


def _scheme(table: Table, written: str | Sequence[str]) -> Scheme:
    from bstprep.app.doubts import typed_clock
    from bstprep.notes.clock_rules import as_scheme

    clock = typed_clock(table, [written] if isinstance(written, str) else written, in_fight=False)
    if clock.size > limits.SEGMENTS:
        raise Refused(f"A clock has from 1 to {limits.SEGMENTS} segments, and not {clock.size}.")
    return as_scheme(clock._replace(name=typed.name_of(clock.name)))


def _sorted(
    table: Table, given: Sequence[Setting], clocks: Sequence[str]
) -> tuple[list[Setting], list[Scheme]]:
    """Settings, with the theme spelt out, and clocks, which may be given as `clock=` too."""
    settings = []
    schemes = [_scheme(table, written) for written in clocks]
    for setting in given:
        if setting.key.lower() in ("clock", "clocks"):
            schemes.append(_scheme(table, setting.value))
        elif path_of(Faction, setting.key) == ("theme",) and setting.value.strip():
            theme = table.library(table.load()).theme_name(setting.value)
            settings.append(setting._replace(value=theme))
        else:
            settings.append(setting)
    return settings, schemes


@command(
    "faction add",
    "new faction name=title settings.tier=n? settings.status=standing? "
    "settings=fresh_faction_sheet* status?",
    "new~ faction name=title settings=fresh_faction_sheet+",
    "new name=title settings.tier=a_tier settings=fresh_faction_sheet*",
    "new~ faction~ name=title settings.status=signed",
)
def add(
    table: Table,
    name: Annotated[str, argument("NAME", "What they are called.")],
    settings: o.Settings = None,
    clocks: Clocks = None,
) -> Reply:
    """Add a faction, with any of tier, status, theme, leader and notes.

    bstprep faction add "The Eel Wives" tier=2 theme=docks leader="Mother Brine"
    bstprep faction add "The Night Watch" tier=3 status=-1 --clock "Find the lair (2/6)"
    """
    given = typed.read_settings(settings, needed=False)
    return table.play(
        factions.add_faction, typed.new_name(name), *_sorted(table, given, clocks or ())
    )


@command(
    "faction set",
    "name=a_faction settings=faction_sheet+ faction? crew? take?",
    "name=a_faction settings.status+=change faction?",
    "name=a_faction settings.status=new_value faction? crew?",
    "name=a_faction settings.status=standing status? faction? crew? set?",
)
def change(table: Table, name: Which, settings: o.Settings = None, clocks: Clocks = None) -> Reply:
    """Correct a faction, or give it a clock. Status runs from -3, which is war, to 3.

    bstprep faction set eel status-=1 --clock "Corner the eel trade"
    """
    given = typed.read_settings(settings, needed=not clocks)
    return table.play(factions.set_faction, name, *_sorted(table, given, clocks or ()))


@command(
    "faction roll",
    f"faction roll names=a_faction* {o.THROW} clock? advance?",
    f"names=a_faction roll {o.THROW} clock? fortune?",
    "advance faction clock?",
)
def roll(
    table: Table,
    throw: o.Throw,
    names: Annotated[Words, argument("[FACTION]...", "By default all of them.")] = None,
) -> Reply:
    """Roll every faction's clocks for the downtime. Each rolls its faction's tier.

    bstprep faction roll
    """
    dice = throw.dice(table)
    luck = table.random(throw.seed)
    throws = [dice._replace(spare=spare_dice(luck.random)) for _ in table.load().factions]
    return table.play(factions.roll_factions, names or [], throws)


@command("faction remove", "remove name=a_faction faction?")
def remove(table: Table, name: Which) -> Reply:
    """Remove a faction and its clocks.

    bstprep faction remove eel
    """
    return table.play(factions.remove_faction, name)
