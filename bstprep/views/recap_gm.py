"""The GM's screenful before play. Unlike the players' recap, it keeps no secrets."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.wording import listed
from bstprep.rules.encounters.memory import was_fought
from bstprep.rules.entanglements import ENTANGLEMENTS
from bstprep.rules.prep.leads import bosses_at_large, is_nearly_full
from bstprep.rules.prep.plan import next_fight
from bstprep.views.overview import thread_words
from bstprep.views.phrases import hurts, joined, sentence
from bstprep.views.story import Moment, night_title
from bstprep.views.terminal import Block, Para

# No night is longer, so a huge history is never read to its start.
_MOST_MOMENTS = 1500
_MOST_LISTED = 5
_MOST_SENTENCES = 8
_LONGEST_NOTE = 200
# A command with one of these was play, and not preparation or bookkeeping.
_PLAY = {
    *("roll", "fortune", "engagement", "contest", "task", "harm_taken", "fight_ended", "tallied"),
    *("score_ended", "recovery", "vice", "progress", "downtime_ended", "session_ended"),
}


class Briefing(NamedTuple):
    night: int
    day: str
    story: list[str]
    notes: list[str]
    entanglement: list[str]
    hurt: list[str]
    bosses: list[str]
    fights: list[str]
    clocks: list[str]
    scores: list[str]
    threads: list[str]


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


def _last_time(newest_first: Iterable[Moment]) -> tuple[Moment | None, list[Event]]:
    """The last moment of play, and all that has happened since its night began."""
    last = None
    found = list[Moment]()
    for moment in islice(newest_first, _MOST_MOMENTS):
        if last and (moment.night or moment.day) != (last.night or last.day):
            break
        last = last or (moment if is_play(moment) else None)
        found.append(moment)
    return last, [event for moment in reversed(found) for event in moment.events]


def _happening(event: Event, campaign: Campaign) -> str:
    match event["type"]:
        case "score_started" if event.get("name"):
            return f"The crew began {event.get('name')}."
        case "score_ended":
            against = f" against {event['faction']}" if event["faction"] else ""
            how = "failed at" if event.get("failed") else "finished"
            return f"The crew {how} {event.get('name') or 'a score'}{against}."
        case "fight_ended":
            how = "broke off" if event["open_clocks"] else "won"
            how = "drove off the enemy in" if event["fled"] else how
            return f"They {how} {event['encounter']}."
        case "clock_filled" if any(clock.name == event["clock"] for clock in campaign.long_clocks):
            return f'The clock "{event["clock"]}" filled.'
        case "payoff" if event["amount"] and event["what"] != "heat":
            return f"They earned {event['amount']} {event['what']}."
        case "wanted":
            return f"Their wanted level is now {event['after']}."
        case "war":
            return f"War with {event['faction']} {'began' if event['begun'] else 'ended'}."
        case "imprisoned" if event["who"]:
            return f"{event['who']} went to prison."
        case "trauma" | "trauma_marked":
            return f"{event['who']} took a trauma."
        case "tallied":
            counts = listed(f"{n} {key}" for key, n in event["crew"].items())
            return "The night was tallied" + (f", and they have {counts}." if counts else ".")
        case "duel_ended":
            return "A duel was fought."
        case "downtime_ended":
            return "They had their downtime."
    return ""


def _unfinished_fights(campaign: Campaign) -> list[str]:
    current = campaign.fight.encounter if campaign.fight else ""
    return [
        f"{each.name} ({'under way, ' if each.name == current else ''}"
        f"{listed((clock.name for clock in each.open_clocks), most=3)} still open)"
        for each in reversed(campaign.encounters)
        if each.open_clocks and (was_fought(each) or each.name == current)
    ]


def _scores(campaign: Campaign) -> list[str]:
    found = []
    if (score := campaign.score) and (score.name or score.target):
        against = f" against {score.target}" if score.target else ""
        ahead = f", with {fight.name} to come" if (fight := next_fight(campaign)) else ""
        state = "has not been settled" if campaign.downtime else "is under way"
        found.append(f"{score.name or 'A score'}{against} {state}{ahead}")
    return [*found, *(f"{each.name} is prepared" for each in reversed(campaign.prepared_scores))]


def briefing(campaign: Campaign, newest_first: Iterable[Moment]) -> Briefing:
    moments = list(islice(newest_first, _MOST_MOMENTS))
    last, events = _last_time(moments)
    ailing = {who.name: hurts(who) for who in campaign.active}
    for who in campaign.active:
        if 3 * who.stress >= 2 * (boxes := campaign.stress_boxes(who)):
            ailing[who.name].append(f"{who.stress}/{boxes} stress")
    return Briefing(
        night=last.night if last else 0,
        day=last.day if last else "",
        story=list(filter(None, (_happening(event, campaign) for event in events))),
        notes=[event["text"] for event in events if event["type"] == "note"],
        entanglement=open_entanglement(moments),
        hurt=[f"{name} has {listed(ills)}" for name, ills in ailing.items() if ills],
        bosses=[
            f"{boss.name} ({boss.faction or boss.encounter})"
            if boss.faction or boss.encounter
            else boss.name
            for boss in reversed(bosses_at_large(campaign))
        ],
        fights=_unfinished_fights(campaign),
        clocks=[
            f"{clock.with_owner} {clock.filled}/{clock.size}"
            for clock in campaign.long_clocks
            if is_nearly_full(clock)
        ],
        scores=_scores(campaign),
        threads=[thread_words(thread) for thread in campaign.threads],
    )


def _some(entries: Sequence[str], most: int = _MOST_LISTED) -> str:
    more = [f"and {len(entries) - most} more"] if entries[most:] else []
    return sentence("; ".join([*entries[:most], *more]))


def _latest(entries: Sequence[str], command: str) -> str:
    """Each on a line of its own. The command shows them all."""
    lines = [" ".join(entry.split()) for entry in entries[-_MOST_LISTED:]]
    lines = [line if len(line) <= _LONGEST_NOTE else f"{line[:_LONGEST_NOTE]}..." for line in lines]
    earlier = len(entries) - len(lines)
    return "\n  ".join([*lines, *([f"{earlier} more in: bstprep {command}"] if earlier else [])])


def briefing_view(told: Briefing) -> list[Block]:
    when = f"{night_title(told.night)}, {told.day}" if told.night else told.day
    story = (
        joined(told.story[-_MOST_SENTENCES:]) or "The dice were rolled, and nothing was settled."
    )
    meanings = (f"{name}: {ENTANGLEMENTS.get(name, '')}".strip() for name in told.entanglement)
    lines = {
        f"Last time ({when})": story if told.day else "",
        "Your notes": _latest(told.notes, "log"),
        "Threads": _latest([f"{n}. {text}" for n, text in enumerate(told.threads, 1)], "threads"),
        "Entanglement": " Or ".join(meanings),
        "Hurt": _some(told.hurt, 8),
        "At large": _some(told.bosses),
        "Unfinished": _some(told.fights, 3),
        "Nearly full": _some(told.clocks),
        "Scores": _some(told.scores, 3),
    }
    blocks: list[Block] = [Para(text, f"{label}: ") for label, text in lines.items() if text]
    return blocks or [Para("Nothing has happened yet. Draw a first score with: bstprep prep")]
