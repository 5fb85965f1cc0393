"""Bringing the factions from a GM's notes into the campaign, as often as they like."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.encounter import LongClock
from bstprep.model.events.crew import FactionAdded
from bstprep.model.faction import Faction
from bstprep.model.spelling import fold
from bstprep.rules.corrections import record
from bstprep.rules.draft import Draft, rule
from bstprep.rules.factions import Scheme, faction_key, name_for, new_clock, tell_of_war
from bstprep.rules.fights.clock_edits import announce_added
from bstprep.rules.fights.secrecy import keep_secret


class FactionNotes(NamedTuple):
    """What the notes say of a faction. What they leave out stays as the campaign has it."""

    name: str
    tier: int | None = None
    status: int | None = None
    leader: str = ""
    clocks: Sequence[Scheme] = ()


def _update(draft: Draft, held: Faction | LongClock, values: Iterable[tuple[str, object]]) -> None:
    for key, value in values:
        if value not in (None, "") and value != getattr(held, key):
            record(draft, held.name, key, getattr(held, key), value)
            setattr(held, key, value)


def _import_clock(
    draft: Draft, faction: Faction, scheme: Scheme, clocks: dict[str, LongClock], free: set[str]
) -> None:
    """`clocks` are all the campaign's by folded name, and `free` are those with no owner."""
    names = (fold(scheme.name), fold(name_for(faction, scheme.name, [scheme.name])))
    theirs = (clocks[name] for name in names if name in clocks)
    clock = next(
        (c for c in theirs if fold(c.owner) == fold(faction.name) or fold(c.name) in free), None
    )
    if not clock:
        is_taken = names[0] in clocks
        name = name_for(faction, scheme.name, clocks) if is_taken else scheme.name
        clocks[fold(name)] = clock = new_clock(faction, scheme._replace(name=name))
        draft.campaign.factions.append(clock)
        announce_added(draft, clock)
        return
    free.discard(fold(clock.name))
    size = scheme.size or clock.size
    filled = min(clock.filled, size) if scheme.filled is None else scheme.filled
    said = {"owner": faction.name, "size": size, "filled": filled, "on_fill": scheme.on_fill}
    since = len(draft.events)
    # Notes never reveal a clock that the GM has hidden here, or overwrite its notes.
    said_once = {"hidden": scheme.hidden or None, "notes": "" if clock.notes else scheme.notes}
    _update(draft, clock, [*said.items(), *said_once.items()])
    if clock.hidden:
        keep_secret(draft.events[since:])


@rule
def import_factions(draft: Draft, notes: Sequence[FactionNotes]) -> None:
    campaign = draft.campaign
    sheets = {faction_key(faction.name): faction for faction in campaign.faction_sheets}
    clocks = {fold(clock.name): clock for clock in campaign.long_clocks}
    free = {fold(clock.name) for clock in campaign.factions if not clock.owner}
    for each in notes:
        if faction := sheets.get(faction_key(each.name)):
            was = faction.status
            said = {"tier": each.tier, "status": each.status, "leader": each.leader}
            _update(draft, faction, said.items())
        else:
            was = 0
            faction = Faction(
                name=each.name, tier=each.tier or 0, status=each.status or 0, leader=each.leader
            )
            campaign.faction_sheets.append(faction)
            sheets[faction_key(faction.name)] = faction
            draft.tell(FactionAdded(type="faction_added", faction=faction.name, tier=faction.tier))
        tell_of_war(draft, faction, was)
        for scheme in each.clocks:
            _import_clock(draft, faction, scheme, clocks, free)
        if max(len(campaign.faction_sheets), len(campaign.factions)) > limits.ENCOUNTERS:
            raise Refused(
                f"A campaign holds {limits.ENCOUNTERS} factions and {limits.ENCOUNTERS} of their "
                "clocks at most, and these notes would pass that. Import a smaller folder."
            )
