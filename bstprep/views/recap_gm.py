"""The GM's screenful before play. Unlike the players' recap, it keeps no secrets."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.wording import listed
from bstprep.rules.entanglements import ENTANGLEMENTS
from bstprep.rules.prep.leads import bosses_at_large, is_nearly_full
from bstprep.rules.prep.plan import next_fight
from bstprep.views.overview import thread_words
from bstprep.views.phrases import hurts, joined, sentence
from bstprep.views.recap import memorable
from bstprep.views.story import Moment, night_title
from bstprep.views.terminal import Block, Para

# No night is longer, so a huge history is never read to its start.
_MOST_MOMENTS = 1500
_MOST_LISTED = 5
_MOST_SENTENCES = 10
_LONGEST_NOTE = 200
# A command with one of these was play, and not preparation or bookkeeping.
_PLAY = {
    *("roll", "fortune", "engagement", "contest", "task", "harm_taken", "fight_ended", "tallied"),
    *("score_ended", "recovery", "vice", "progress", "downtime_ended", "session_ended"),
}


def is_play(moment: Moment) -> bool:
    return any(event["type"] in _PLAY for event in moment.events)


def open_entanglement(newest_first: Iterable[Moment]) -> list[str]:
    """What the last roll for one offered, unless it was picked or another score has ended."""
    for moment in islice(newest_first, _MOST_MOMENTS):
        for event in reversed(moment.events):
            if event["type"] == "entanglement":
                return list(event["options"])
            if event["type"] == "score_ended" or event.get("kind") == "entanglement":
                return []
    return []


def last_target(newest_first: Iterable[Moment]) -> str:
    events = (event for moment in islice(newest_first, _MOST_MOMENTS) for event in moment.events)
    return next((event["faction"] for event in events if event["type"] == "score_ended"), "")


def _last_time(newest_first: Sequence[Moment]) -> tuple[Moment | None, list[Moment]]:
    """The last moment of play, and all that has happened since its night began."""
    last = None
    found = list[Moment]()
    for moment in newest_first:
        if last and (moment.night or moment.day) != (last.night or last.day):
            break
        last = last or (moment if is_play(moment) else None)
        found.append(moment)
    return last, found[::-1]


def _happening(event: Event, campaign: Campaign) -> str:
    """What the players' recap leaves out, or has as a heading."""
    match event["type"]:
        case "score_started" if event.get("name"):
            return f"The crew began {event.get('name')}."
        case "score_ended":
            against = f" against {event['faction']}" if event["faction"] else ""
            return f"The crew finished {event.get('name') or 'a score'}{against}."
        case "clock_filled" if any(clock.name == event["clock"] for clock in campaign.long_clocks):
            return f'The clock "{event["clock"]}" filled.'
        case "downtime_ended":
            return "They had their downtime."
    return ""


def _unfinished_fights(campaign: Campaign) -> list[str]:
    current = campaign.fight.encounter if campaign.fight else ""
    return [
        f"{each.name} ({'under way, ' if each.name == current else ''}"
        f"{listed((clock.name for clock in each.open_clocks), most=3)} still open)"
        for each in reversed(campaign.encounters)
        if each.open_clocks and not each.won and (each.was_fought or each.name == current)
    ]


def _scores(campaign: Campaign) -> list[str]:
    found = []
    if (score := campaign.score) and (score.name or score.target):
        against = f" against {score.target}" if score.target else ""
        ahead = f", with {fight.name} to come" if (fight := next_fight(campaign)) else ""
        state = "has not been settled" if campaign.downtime else "is under way"
        found.append(f"{score.name or 'A score'}{against} {state}{ahead}")
    return [*found, *(f"{each.name} is prepared" for each in reversed(campaign.prepared_scores))]


def briefing(campaign: Campaign, newest_first: Iterable[Moment]) -> dict[str, Any]:
    moments = list(islice(newest_first, _MOST_MOMENTS))
    last, since = _last_time(moments)
    events = [(event, moment.events) for moment in since for event in moment.events]
    story = (joined([_happening(e, campaign), memorable(e, command)]) for e, command in events)
    ailing = {who.name: hurts(who) for who in campaign.active}
    for who in campaign.active:
        if 3 * who.stress >= 2 * (boxes := campaign.stress_boxes(who)):
            ailing[who.name].append(f"{who.stress}/{boxes} stress")
    bosses = ((boss.name, boss.faction or boss.encounter) for boss in bosses_at_large(campaign))
    clocks = filter(is_nearly_full, campaign.long_clocks)
    return {
        "night": last.night if last else 0,
        "day": last.day if last else "",
        "story": list(filter(None, story)),
        "notes": [event["text"] for event, _ in events if event["type"] == "note"],
        "entanglement": open_entanglement(moments),
        "hurt": [f"{name} has {listed(ills)}" for name, ills in ailing.items() if ills],
        "bosses": [f"{name} ({whose})" if whose else name for name, whose in bosses][::-1],
        "fights": _unfinished_fights(campaign),
        "clocks": [f"{clock.with_owner} {clock.filled}/{clock.size}" for clock in clocks],
        "scores": _scores(campaign),
        "threads": [thread_words(thread) for thread in campaign.threads],
    }


def _some(entries: Sequence[str], most: int = _MOST_LISTED) -> str:
    more = [f"and {len(entries) - most} more"] if entries[most:] else []
    return sentence("; ".join([*entries[:most], *more]))


def _latest(entries: Sequence[str], command: str) -> str:
    """Each on a line of its own. The command shows them all."""
    lines = [" ".join(entry.split()) for entry in entries[-_MOST_LISTED:]]
    lines = [line if len(line) <= _LONGEST_NOTE else f"{line[:_LONGEST_NOTE]}..." for line in lines]
    earlier = len(entries) - len(lines)
    return "\n  ".join([*lines, *([f"{earlier} more in: bstprep {command}"] if earlier else [])])


def briefing_view(told: dict[str, Any]) -> list[Block]:
    when = f"{night_title(told['night'])}, {told['day']}" if told["night"] else told["day"]
    story = told["story"][-_MOST_SENTENCES:] or ["The dice were rolled, and nothing was settled."]
    threads = [f"{number}. {text}" for number, text in enumerate(told["threads"], 1)]
    meanings = (f"{name}: {ENTANGLEMENTS.get(name, '')}".strip() for name in told["entanglement"])
    lines = {
        f"Last time ({when})": joined(story) if told["day"] else "",
        "Your notes": _latest(told["notes"], "log"),
        "Threads": _latest(threads, "threads"),
        "Entanglement": " Or ".join(meanings),
        "Hurt": _some(told["hurt"], 8),
        "At large": _some(told["bosses"]),
        "Unfinished": _some(told["fights"], 3),
        "Nearly full": _some(told["clocks"]),
        "Scores": _some(told["scores"], 3),
    }
    blocks: list[Block] = [Para(text, f"{label}: ") for label, text in lines.items() if text]
    return blocks or [Para("Nothing has happened yet. Draw a first score with: bstprep prep")]
