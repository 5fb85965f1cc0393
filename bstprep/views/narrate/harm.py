"""Cards, harm, armor and stress."""

from bstprep.model.events import CardTicked, Event, HarmTaken, Stress, Treated
from bstprep.model.wording import counted, listed
from bstprep.model.words import CATASTROPHE, HARM_PENALTY, UNNAMED
from bstprep.views.phrases import dice_words
from bstprep.views.terminal import gauge


def how_to_name(who: str, what: str, name: str, live: bool) -> str:
    return f' Name it with: bstprep name "{who}" {what} WORD.' if live and name == UNNAMED else ""


def _card(event: CardTicked) -> str:
    card, filled = gauge(event["after"], event["size"]), event["filled"]
    if filled > 0:
        return f"{event['who']}'s card fills {counted(filled, 'clock')}; the next is {card}."
    reopened = f", with {-filled} less harm pending" if filled else ""
    return f"{event['who']}'s card {card}{reopened}."


def _stress(event: Stress) -> str:
    amount, track = event["amount"], f"({event['after']}/{event['size']})"
    if amount < 0:
        return f"{event['who']} clears {event['before'] - event['after']} stress {track}."
    why = f" for {event['reason']}" if event["reason"] else ""
    return f"{event['who']} marks {amount or 'no'} stress{why} {track}."


def _taken(event: HarmTaken) -> str:
    level = event["level"]
    text = f"{event['who']} takes level {level} harm: {event['name']} ({HARM_PENALTY[level]})."
    if level > event["aimed_at"]:
        text += f" It moved up from level {event['aimed_at']}, which had no room."
    if level == CATASTROPHE:
        text += " A catastrophe: death or a permanent loss, as the GM chooses."
    return text + " The healing clock empties." * bool(event["healing_lost"])


def _treated(event: Treated) -> str:
    wounds = [counted(event["wounds"], "wound")] * bool(event["wounds"])
    return f"{event['who']} is treated for {listed([*event['harm'], *wounds])}."


def tell(event: Event, live: bool) -> str:
    match event["type"]:
        case "card_ticked":
            return _card(event)
        case "harm_pending":
            return f"{event['who']} has {event['pending']} harm pending: resist, armor or take."
        case "harm_reminder":
            harm = listed(f"{h['name']} ({HARM_PENALTY[h['level']]})" for h in event["harm"])
            return f"{harm} may apply: --harm."
        case "stress":
            return _stress(event)
        case "trauma":
            name = "" if event["name"] == UNNAMED else f": {event['name']}"
            hint = how_to_name(event["who"], "trauma", event["name"], live)
            return f"{event['who']} suffers a trauma{name}, and stress returns to 0.{hint}"
        case "retired":
            return f"That is one trauma too many: {event['who']} retires."
        case "resisted":
            using = f" with {event['attribute'].title()}" if event["attribute"] else ""
            what = event["against"] or "the harm"
            stopped = "" if event["against"] else " It is stopped."
            return f"{event['who']} resists {what}{using}: {dice_words(event['roll'])}.{stopped}"
        case "armor_used":
            box = "armor" if event["box"] == "armor" else f"{event['box']} armor"
            what = f"against {event['against']}" if event["against"] else "and the harm is stopped"
            return f"{event['who']} marks {box} {what}."
        case "armor_restored":
            box = "Special armor" if event["special"] else "Armor"
            return f"{box} comes back for {listed(event['crew'])}."
        case "harm_taken":
            return _taken(event)
        case "harm_eased":
            fate = f"drops to level {event['after']}" if event["after"] else "is gone"
            return f"{event['who']}'s {event['name']} {fate}."
        case "harm_stayed":
            untreated = event["why"] == "untreated"
            why = "no healer has treated it" if untreated else "there is no free slot below it"
            return f"{event['name']} stays at level {event['level']}: {why}."
        case "treated":
            return _treated(event)
        case "named":
            what = event["what"].replace("standing", "lost standing")
            return f"{event['who']}'s {what} is now called {event['name']}."
    return ""
