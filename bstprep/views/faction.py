"""One faction on the terminal, with the crew's history with it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.faction import Faction
from bstprep.model.spelling import fold
from bstprep.rules.encounters.memory import known_bosses
from bstprep.views.character import sheet
from bstprep.views.crew_words import long_clock_words, status_words
from bstprep.views.narrate import narrate
from bstprep.views.overview import faction_tier
from bstprep.views.terminal import Block, Para

# Each command's night and events, from the newest.
Story = Iterable[tuple[int, Sequence[Event]]]

_MOST_MOMENTS = 20
_DEALINGS = ("score_ended", "status", "war")
_FIGHTS = ("fight_started", "fight_won", "fight_ended")
_FATES = {"at-large": "at large", "fled": "got away", "beaten": "beaten"}


def _concerns(event: Event, name: str, fights: set[str], clocks: set[str]) -> bool:
    """`name` and the names of its fights and clocks are folded."""
    if event["type"] == "corrected":
        return event["key"] in ("status", "tier", "leader") and fold(event["subject"]) == name
    if event["type"] == "clock_filled":
        return fold(event["clock"]) in clocks
    if event["type"] in _FIGHTS:
        return fold(str(event.get("encounter"))) in fights
    return event["type"] in _DEALINGS and fold(str(event.get("faction"))) == name


def _history(campaign: Campaign, faction: Faction, story: Story) -> Iterator[tuple[int, str]]:
    """From the newest, under whatever name they had at the time."""
    name = fold(faction.name)
    fights = {fold(each.name) for each in campaign.encounters if fold(each.faction) == name}
    fights |= {fold(boss.encounter) for boss in faction.bosses}
    clocks = {fold(clock.name) for clock in campaign.clocks_of(faction)}
    for night, events in story:
        for event in events:
            if event["type"] == "faction_renamed" and fold(event["faction"]) == name:
                name = fold(event["was"])
        if theirs := [event for event in events if _concerns(event, name, fights, clocks)]:
            told = narrate(theirs, live=False)
            yield night, " ".join(block.text for block in told if isinstance(block, Para))
        if any(e["type"] == "faction_added" and fold(e["faction"]) == name for e in events):
            return


def faction_view(campaign: Campaign, faction: Faction, story: Story) -> list[Block]:
    rows = [("Status", status_words(faction.status)), ("Leader", faction.leader)]
    rows.append(("Theme", faction.theme))
    rows += [("Clock", f"{c.name} {long_clock_words(c)}") for c in campaign.clocks_of(faction)]
    for boss in known_bosses(campaign, faction):
        where = f" ({boss.encounter})" if boss.encounter else ""
        rows.append(("Boss", f"{boss.name}, {_FATES[boss.fate]}{where}"))
    rows += [("Thread", t.text) for t in campaign.threads if fold(t.faction) == fold(faction.name)]
    theirs = (e.name for e in campaign.encounters if fold(e.faction) == fold(faction.name))
    rows += [("Encounters", ", ".join(theirs)), ("Notes", faction.notes)]
    blocks = sheet(faction.name, [faction_tier(faction)], rows)
    history = _history(campaign, faction, story)
    if moments := list(islice(history, _MOST_MOMENTS))[::-1]:
        blocks += [Para(), Para(head="History with the crew")]
        if next(history, None):
            blocks.append(Para("For what came earlier: bstprep log --all", indent=2, tone="dim"))
        blocks += [Para(text, f"Night {n}: " if n else "", indent=2) for n, text in moments]
    return blocks
