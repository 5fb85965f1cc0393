"""The factions of the city: their sheets, their clocks and the crew's status with them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Thread
from bstprep.model.encounter import Encounter, LongClock
from bstprep.model.events.crew import FactionAdded, FactionRemoved, FactionRenamed, Status, War
from bstprep.model.faction import ALLIED, WAR, Faction
from bstprep.model.matching import called, unused
from bstprep.model.spelling import fold
from bstprep.rules.corrections import Setting, amend, correct
from bstprep.rules.dice import Dice
from bstprep.rules.downtime import roll_for_faction
from bstprep.rules.draft import Draft, move, require_free_name, rule
from bstprep.rules.fights.clock_edits import start_long_clock

_USUAL_SIZE = 8
_DICE_WITH_NO_SHEET = 1


class Scheme(NamedTuple):
    """A clock for a faction to own: a new one, or one that the campaign has by this name."""

    name: str
    size: int | None = None
    filled: int | None = None
    hidden: bool = False
    on_fill: str = ""
    notes: str = ""
    repeats: bool = False


def name_for(faction: Faction, name: str, taken: Iterable[str]) -> str:
    """Clocks' names are unique, so a second "Take the docks" carries its faction's name."""
    return unused(f"{name[: limits.NAME // 2]} ({faction.name[: limits.NAME // 3]})", taken)


def new_clock(faction: Faction, scheme: Scheme) -> LongClock:
    said = scheme._replace(size=scheme.size or _USUAL_SIZE, filled=scheme.filled or 0)
    return LongClock(owner=faction.name, **said._asdict())


def tell_of_war(draft: Draft, faction: Faction, was: int) -> None:
    if (was == WAR) != (faction.status == WAR):
        draft.tell(War, faction=faction.name, begun=faction.status == WAR)


def shift_status(draft: Draft, faction: Faction, change: int, reason: str) -> None:
    moved = move(faction, "status", change, ALLIED, WAR)
    draft.tell(Status, faction=faction.name, reason=reason, **moved)
    tell_of_war(draft, faction, moved["before"])


def _give_clocks(draft: Draft, faction: Faction, schemes: Sequence[Scheme]) -> None:
    """A clock of that name with no faction becomes theirs. A rival's stays the rival's."""
    campaign = draft.campaign
    for scheme in schemes:
        clock = called(scheme.name, campaign.factions)
        if clock and campaign.owner_of(clock) not in (None, faction):
            scheme = scheme._replace(name=name_for(faction, scheme.name, ()))
        elif clock and not scheme.size:
            amend(draft, clock, "owner", faction.name)
            clock.hidden = clock.hidden or scheme.hidden
            continue
        start_long_clock(draft, new_clock(faction, scheme), faction=True)


def _transfer_holdings(draft: Draft, was: str, name: str) -> None:
    """Whatever belonged to the faction `was` now belongs to `name`."""
    for clock in draft.campaign.factions:
        if fold(clock.owner) == fold(was):
            clock.owner = name
    theirs: list[Encounter | Thread] = [*draft.campaign.encounters, *draft.campaign.threads]
    for each in theirs:
        if fold(each.faction) == fold(was):
            each.faction = name
    for score in (draft.campaign.score, *draft.campaign.prepared_scores):
        if score and fold(score.target) == fold(was):
            score.target = name


def found_faction(draft: Draft, faction: Faction) -> Faction:
    factions = draft.campaign.faction_sheets
    if len(factions) >= limits.ENCOUNTERS:
        raise Refused(f"The limit is {limits.ENCOUNTERS} factions. Remove one first.")
    require_free_name(faction, draft.campaign.faction_sheets, "a faction")
    factions.append(faction)
    draft.tell(FactionAdded, faction=faction.name, tier=faction.tier)
    return faction


@rule
def add_faction(
    draft: Draft, name: str, settings: Sequence[Setting] = (), schemes: Sequence[Scheme] = ()
) -> None:
    correct(draft, "", faction := Faction(name=name), settings)
    found_faction(draft, faction)
    tell_of_war(draft, faction, 0)
    _give_clocks(draft, faction, schemes)


@rule
def set_faction(
    draft: Draft, name: str, settings: Sequence[Setting], schemes: Sequence[Scheme] = ()
) -> None:
    faction = draft.campaign.faction(name)
    was = faction.name
    status = faction.status
    correct(draft, was, faction, settings)
    if faction.name != was:
        require_free_name(faction, draft.campaign.faction_sheets, "a faction")
        _transfer_holdings(draft, was, faction.name)
        draft.tell(FactionRenamed, faction=faction.name, was=was)
    tell_of_war(draft, faction, status)
    _give_clocks(draft, faction, schemes)


@rule
def remove_faction(draft: Draft, name: str) -> None:
    """Its clocks go with it. Its encounters stay, and belong to nobody."""
    campaign = draft.campaign
    faction = campaign.faction(name)
    clocks = [clock.name for clock in campaign.clocks_of(faction)]
    campaign.factions = [clock for clock in campaign.factions if clock.name not in clocks]
    campaign.faction_sheets.remove(faction)
    _transfer_holdings(draft, faction.name, "")
    draft.tell(FactionRemoved, faction=faction.name, clocks=clocks)


@rule
def roll_factions(draft: Draft, names: Sequence[str], dice: Sequence[Dice]) -> None:
    """A fortune roll for each clock of these factions, or of all. `dice` has one for each clock."""
    campaign = draft.campaign
    owners = {fold(campaign.faction(name).name) for name in names}
    due = [
        (clock, own)
        for clock, own in zip(campaign.factions, dice, strict=True)
        if clock.filled < clock.size and (not owners or fold(clock.owner) in owners)
    ]
    if not due:
        raise Refused(
            "There is no faction's clock left to fill.",
            hint='Start one with: bstprep faction set FACTION --clock "Take the bridge:6"',
        )
    if due[1:] and any(own.rolled for _, own in due):
        raise Refused(
            f"One roll cannot stand for {len(due)} clocks.",
            hint="Enter each with: bstprep downtime faction CLOCK --rolled 6,4",
        )
    for clock, own in due:
        sheetless = not campaign.owner_of(clock) and not own.stated
        roll_for_faction(draft, clock, own._replace(pool=_DICE_WITH_NO_SHEET) if sheetless else own)
