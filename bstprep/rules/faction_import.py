"""Bringing the factions from a GM's notes into the campaign, as often as they like."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.encounter import LongClock
from bstprep.model.events.crew import FactionAdded
from bstprep.model.faction import Faction, Hold
from bstprep.model.spelling import fold
from bstprep.rules.corrections import record
from bstprep.rules.draft import Draft, rule
from bstprep.rules.factions import Scheme, name_for, new_clock, tell_of_war
from bstprep.rules.fights.clock_edits import announce_added
from bstprep.rules.fights.secrecy import keep_secret


class FactionNotes(NamedTuple):
    """What the notes say of a faction. What they leave out stays as the campaign has it."""

    name: str
    tier: int | None = None
    status: int | None = None
    leader: str = ""
    clocks: Sequence[Scheme] = ()
    hold: Hold = ""


def name_key(name: str) -> str:
    """The Millers' Row, Millers Row and millers-row are one name."""
    return re.sub(r"^the[ _-]|[\W_]", "", fold(name)) or name


def stated(said: FactionNotes | Scheme) -> dict[str, object]:
    """The values that the notes give. They never say that a clock is to be shown."""
    values = {key: value for key, value in said._asdict().items() if key not in ("name", "clocks")}
    return {key: v for key, v in values.items() if v not in (None, "") and v is not False}


def clock_called(name: str, faction: Faction, clocks: dict[str, LongClock]) -> LongClock | None:
    """One of this faction's clocks, or one of nobody's. `clocks` are by `name_key`."""
    found = (clocks.get(name_key(each)) for each in (name_for(faction, name, ()), name))
    return next((c for c in found if c and fold(c.owner) in ("", fold(faction.name))), None)


def _update(draft: Draft, held: Faction | LongClock, values: dict[str, object]) -> None:
    for key, value in values.items():
        if value != getattr(held, key):
            record(draft, held.name, key, getattr(held, key), value)
            setattr(held, key, value)


def _import_clock(
    draft: Draft, faction: Faction, said: Scheme, clocks: dict[str, LongClock]
) -> None:
    if clock := clock_called(said.name, faction, clocks):
        since = len(draft.events)
        filled = min(clock.filled if said.filled is None else said.filled, said.size or clock.size)
        _update(draft, clock, {"owner": faction.name} | stated(said) | {"filled": filled})
        keep_secret(draft.events[since:] if clock.hidden else ())
        return
    taken = [each.name for each in draft.campaign.projects + draft.campaign.score_clocks]
    if name_key(said.name) in clocks or fold(said.name) in map(fold, taken):
        taken += [each.name for each in clocks.values()]
        said = said._replace(name=name_for(faction, said.name, taken))
    clocks[name_key(said.name)] = clock = new_clock(faction, said)
    draft.campaign.factions.append(clock)
    announce_added(draft, clock)


@rule
def import_factions(
    draft: Draft, notes: Sequence[FactionNotes], read: Sequence[FactionNotes] = ()
) -> None:
    """If `notes` are only a part of what was `read`, the history keeps that for the next import."""
    campaign = draft.campaign
    sheets = {name_key(faction.name): faction for faction in campaign.faction_sheets}
    clocks = {name_key(clock.name): clock for clock in campaign.factions}
    for each in notes:
        if faction := sheets.get(name_key(each.name)):
            was = faction.status
            _update(draft, faction, stated(each))
        else:
            was = 0
            faction = Faction.model_validate({"name": each.name} | stated(each))
            campaign.faction_sheets.append(faction)
            sheets[name_key(faction.name)] = faction
            draft.tell(FactionAdded, faction=faction.name, tier=faction.tier)
        tell_of_war(draft, faction, was)
        for scheme in each.clocks:
            _import_clock(draft, faction, scheme, clocks)
        if max(len(campaign.faction_sheets), len(campaign.factions)) > limits.ENCOUNTERS:
            raise Refused(
                f"A campaign holds {limits.ENCOUNTERS} factions and {limits.ENCOUNTERS} of their "
                "clocks at most, and these notes would pass that. Import a smaller folder."
            )
