"""What in a campaign could lead to the next score."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.model.campaign import HEAT_BOXES, Campaign
from bstprep.model.encounter import LongClock
from bstprep.model.faction import WAR, Faction
from bstprep.model.matching import called
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.rules.encounters.deck import luck
from bstprep.rules.encounters.memory import known_bosses
from bstprep.rules.prep.stock import words_of
from bstprep.rules.prep.targets import in_a_sentence

_HOT = 4
_VERY_HOT = 6
# The kind of enemy behind each entanglement. The rest come from the faction that the crew last hit.
_BEHIND = {
    "Gang Trouble": "gang",
    "Rivals": "gang",
    "The Usual Suspects": "law",
    "Questioning": "law",
    "Interrogation": "law",
    "Flipped": "law",
    "Arrest": "prison",
    "Unquiet Dead": "ghosts",
    "Demonic Notice": "cult",
}


class Lead(NamedTuple):
    """A reason for a score. Jobs with the same `after` are written for it, and are about `who`."""

    why: str = ""
    faction: str = ""
    theme: str = ""
    after: str = ""
    who: str = ""
    thread: str = ""
    clock: str = ""
    weight: int = 1


class AtLarge(NamedTuple):
    """A boss whom the crew has fought and not beaten."""

    name: str
    encounter: str
    faction: str
    theme: str


def sheet_called(campaign: Campaign | None, name: str) -> Faction | None:
    """By its whole name, since a target that was invented has no sheet."""
    return called(name, campaign.faction_sheets if campaign else [])


def unfriendly_clocks(campaign: Campaign) -> list[LongClock]:
    """The unfinished clocks of factions that are no friends of the crew."""
    friends = {fold(each.name) for each in campaign.faction_sheets if each.status > 0}
    return [c for c in campaign.factions if c.filled < c.size and fold(c.owner) not in friends]


def is_nearly_full(clock: LongClock) -> bool:
    return clock.filled < clock.size and 3 * clock.filled >= 2 * clock.size


def bosses_at_large(campaign: Campaign) -> list[AtLarge]:
    current = campaign.fight.encounter if campaign.fight else ""
    fought = {e.name: e for e in campaign.encounters if e.was_fought and e.name != current}
    past = campaign.model_copy(update={"encounters": list(fought.values())})
    owners = {fold(boss.name): f for f in campaign.faction_sheets for boss in f.bosses}
    found = []
    for boss in known_bosses(past):
        if boss.fate == "beaten":
            continue
        if where := fought.get(boss.encounter):
            found.append(AtLarge(boss.name, where.name, where.faction, where.theme))
        else:
            owner = owners[fold(boss.name)]
            found.append(AtLarge(boss.name, boss.encounter, owner.name, owner.theme))
    return found


def leader_of(campaign: Campaign, faction: Faction) -> str:
    """Blank once the crew has beaten them."""
    fates = {fold(boss.name): boss.fate for boss in known_bosses(campaign, faction)}
    return "" if fates.get(fold(faction.leader)) == "beaten" else faction.leader


def from_threads(campaign: Campaign) -> list[Lead]:
    """The newest first."""
    leads = []
    for thread in reversed(campaign.threads):
        theme = _BEHIND.get(thread.who, "") if thread.kind == "entanglement" else ""
        after = thread.who if thread.kind == "entanglement" else thread.who and thread.kind
        faction = "" if theme else thread.faction
        why = "It comes from an open thread."
        leads.append(Lead(why, faction, theme, after, thread.who, thread=thread.text, weight=3))
    return leads


def from_grudges(campaign: Campaign) -> Iterator[Lead]:
    for faction in campaign.faction_sheets:
        if WAR < faction.status < 0:
            why = (
                f"There is bad blood with {in_a_sentence(faction.name)} (status {faction.status})."
            )
            yield Lead(why, faction.name, weight=-faction.status)


def from_trouble(campaign: Campaign, entanglement: Sequence[str]) -> Iterator[Lead]:
    """An entanglement not yet picked, wars, nearly full clocks, bosses at large, and heat."""
    for name in entanglement:
        why = f"The last entanglement was {listed(entanglement, 'or')}. They are behind {name}."
        yield Lead(why, theme=_BEHIND.get(name, ""), after=name)
    for faction in campaign.faction_sheets:
        if faction.status == WAR:
            why = f"The crew is at war with {in_a_sentence(faction.name)}."
            yield Lead(why, faction.name, after="war", weight=5)
    for clock in filter(is_nearly_full, unfriendly_clocks(campaign)):
        whose = f" of {in_a_sentence(clock.owner)}" if clock.owner else ""
        why = f'The clock "{clock.name}"{whose} is at {clock.filled}/{clock.size}.'
        yield Lead(why, clock.owner, after="clock", clock=clock.name, weight=4)
    for boss in bosses_at_large(campaign):
        since = f" since {boss.encounter}" if boss.encounter else ""
        why = f"{boss.name} has been at large{since}."
        yield Lead(why, boss.faction, boss.theme, "boss", boss.name, weight=3)
    heat = campaign.crew.heat or 0
    if heat >= _HOT or campaign.crew.wanted:
        wanted = f" and wanted level {campaign.crew.wanted}" if campaign.crew.wanted else ""
        why = f"The crew has {heat}/{HEAT_BOXES} heat{wanted}, so the target is the law."
        yield Lead(why, theme="law", after="heat", weight=3 if heat >= _VERY_HOT else 1)


def by_urgency(leads: Sequence[Lead], seed: int) -> Lead:
    """One of them, or a blank one. The more urgent are the more likely."""
    tickets = [lead for lead in leads for _ in range(lead.weight)] or [Lead()]
    return tickets[luck(seed, "lead") % len(tickets)]


def faction_named_in(text: str, factions: Sequence[Faction]) -> Faction | None:
    said = f" {' '.join(words_of(text))} "
    names = ((" ".join(words_of(each.name)).removeprefix("the "), each) for each in factions)
    return next((each for name, each in names if f" {name} " in said), None)
