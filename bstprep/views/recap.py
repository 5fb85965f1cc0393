"""A night's play as a short list for the players. It tells only what they may hear."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.wording import counted, listed
from bstprep.model.words import UNNAMED
from bstprep.views.crew_words import status_words
from bstprep.views.players import players_story
from bstprep.views.story import Moment


class Chapter(NamedTuple):
    """One job and what came of it. What happened outside any job has no title."""

    title: str
    paragraphs: list[str]


def _job(name: str, target: str) -> str:
    against = f"against {target}" if target else ""
    return ", ".join(filter(None, [name, against])) if name else f"A score {against}".strip()


def _takings(command: Sequence[Event]) -> str:
    gains = [f"{e['amount']} {e['what']}" for e in command if e["type"] == "payoff" and e["amount"]]
    gains += [f"{e['amount']} heat" for e in command if e["type"] == "heat" and e["amount"] > 0]
    return listed(gains) or "nothing"


def memorable(event: Event, command: Sequence[Event]) -> str:
    """Blank for all that is not worth remembering a week later."""
    match event["type"]:
        case "fight_ended":
            how = "broke off" if event["open_clocks"] else "won"
            how = "fled" if any(each["type"] == "crew_fled" for each in command) else how
            how = "drove off the enemy" if event["fled"] else how
            after = f" after {counted(event['rounds'], 'round')}" if event["rounds"] else ""
            return f"{event['encounter']}: the crew {how}{after}."
        case "clock_fled":
            return f"{event['clock']} got away."
        case "duel_decided":
            winners = listed(event["winners"])
            return f"{winners} won the duel." if winners else "The duel was a draw."
        case "harm_taken" if event["level"] > 1:
            name = "" if event["name"] in ("Hurt", UNNAMED) else f": {event['name']}"
            return f"{event['who']} took level {event['level']} harm{name}."
        case "harm_eased" if not event["after"] and event["name"] != UNNAMED:
            return f"{event['who']} got over {event['name']}."
        case "wounded":
            return f"{event['who']} was wounded."
        case "trauma" | "trauma_marked":
            return f"{event['who']} took a trauma."
        case "retired":
            return f"{event['who']} retired."
        case "imprisoned":
            return f"{event['who'] or 'Someone'} went to prison."
        case "tallied" if event["crew"]:
            return f"The crew was left with {listed(f'{n} {k}' for k, n in event['crew'].items())}."
        case "score_ended" if command[-1]["type"] == "tallied":
            return "The job failed." if event.get("failed") else "The job was done."
        case "score_ended":
            failed = "failed, and " if event.get("failed") else ""
            return f"The job {failed}brought {_takings(command)}."
        case "wanted" if event["after"] > event["before"]:
            return f"The wanted level rose to {event['after']}."
        case "status" if event["after"] != event["before"]:
            way = "rose" if event["after"] > event["before"] else "fell"
            return f"Status with {event['faction']} {way} to {status_words(event['after'])}."
        case "war":
            return f"War with {event['faction']} {'began' if event['begun'] else 'ended'}."
        case "crew_advanced":
            return f"The crew took a {event['hold']} hold on tier {event['tier']}."
        case "advanced":
            return f"{event['who']} advanced: {event['gained']}."
    return ""


def recap_of(campaign: Campaign, night: Sequence[Moment]) -> list[Chapter]:
    chapters = [Chapter("", [])]
    for command in players_story(campaign, [moment.events for moment in night]):
        for event in command:
            if event["type"] == "score_started":
                chapters.append(Chapter(_job(event.get("name", ""), event.get("target", "")), []))
            elif event["type"] == "score_ended" and not chapters[-1].title:
                # The job began on an earlier night, or was never started in so many words.
                job = _job(event.get("name", ""), event["faction"])
                chapters[-1] = chapters[-1]._replace(title=job)
            if (line := memorable(event, command)) and line not in chapters[-1].paragraphs:
                chapters[-1].paragraphs.append(line)
    return [chapter for chapter in chapters if chapter.paragraphs]


def last_told_night(campaign: Campaign, newest_first: Iterable[Moment]) -> list[Moment]:
    """The latest night that has a story to tell. With no nights marked, the latest such day."""
    for _, moments in groupby(newest_first, lambda moment: moment.night or moment.day):
        night = list(moments)[::-1]
        if recap_of(campaign, night):
            return night
    return []
