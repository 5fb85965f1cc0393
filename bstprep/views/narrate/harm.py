"""Cards, harm, armor and stress."""

from bstprep.model import events as ev
from bstprep.model.wording import counted, listed
from bstprep.model.words import CATASTROPHE, HARM_PENALTY, UNNAMED
from bstprep.rules.resisting import PUSH
from bstprep.views.narrate.telling import Context, tells, tells_as
from bstprep.views.phrases import bonus_words, dice_words, for_reason, joined
from bstprep.views.terminal import gauge

_ANSWERS = ("resist", "armor", "take")

tells_as(ev.Retired, "That is one trauma too many: {who} retires.", players_hear="who", tone="harm")


def how_to_name(who: str, what: str, name: str, live: bool) -> str:
    return f' Name it with: bstprep name "{who}" {what} WORD.' if live and name == UNNAMED else ""


def _take_ticks(event: ev.CardTicked, ending: str = "") -> str:
    verb = "take" if event["ticks"] >= 0 else "clear"
    return f"{verb}{ending} {counted(abs(event['ticks']), 'tick')}"


@tells(
    players_hear="who ticks before after size filled",
    for_players=lambda event: f"{event['who']} {_take_ticks(event, 's')}.",
    for_several=_take_ticks,
)
def card_ticked(event: ev.CardTicked, at: Context) -> str:
    now = gauge(event["after"], event["size"])
    filled = event["filled"]
    if filled > 0:
        more = counted(event["ticks"], "tick")
        was = "" if at.in_a_blow else f" (from {event['before']}, {more} more)"
        return f"{event['who']}'s card fills {counted(filled, 'clock')}{was}; the next is {now}."
    change = "" if at.in_a_blow else f" (from {event['before']} to {event['after']})"
    reopened = f", with {-filled} less harm pending" if filled else ""
    return f"{event['who']}'s card {now}{change}{reopened}."


@tells(place="prompt")
def pending(event: ev.HarmPending, at: Context) -> str:
    """The first speaks for all, and those who have the same answers share a sentence."""
    everyone = [each for each in at.events if each["type"] == "harm_pending"]
    by_offer: dict[str, list[str]] = {}
    for each in everyone if event is everyone[0] else ():
        offer = listed((word for word in each.get("answers", _ANSWERS) if word in _ANSWERS), "or")
        owing = by_offer.setdefault(offer, [])
        owing.append(f"{each['who']} has {each['pending']}{'' if owing else ' harm pending'}")
    return joined(f"{listed(owing)}: {offer}." for offer, owing in by_offer.items())


def _mark_stress(event: ev.Stress) -> str:
    """Those who clear stress are told of one by one."""
    amount = event["amount"]
    return f"mark {amount} stress{for_reason(event['reason'])}" if amount > 0 else ""


@tells(
    players_hear="who amount before after size reason changes boxes_from", for_several=_mark_stress
)
def stress(event: ev.Stress) -> str:
    boxes = f" with {event['boxes_from']}" if "boxes_from" in event else ""
    track = f"({event['after']}/{event['size']}{boxes})"
    if event["amount"] < 0:
        return f"{event['who']} clears {event['before'] - event['after']} stress {track}."
    why = for_reason(event["reason"])
    changes = "".join(f", {each['name']} {each['value']:+}" for each in event.get("changes", []))
    return f"{event['who']} marks {event['amount'] or 'no'} stress{why}{changes} {track}."


@tells(players_hear="who name count", tone="harm")
def trauma(event: ev.Trauma, at: Context) -> str:
    name = "" if event["name"] == UNNAMED else f": {event['name']}"
    hint = how_to_name(event["who"], "trauma", event["name"], at.live)
    return f"{event['who']} suffers a trauma{name}, and stress returns to 0.{hint}"


def _penalty(level: int, milder_by: str = "") -> str:
    penalty = HARM_PENALTY.get(level, "no penalty")
    return f"{penalty}, with {milder_by}" if milder_by else penalty


@tells(players_hear="who name level aimed_at healing_lost milder_by felt_as", tone="harm")
def harm_taken(event: ev.HarmTaken) -> str:
    level = event["level"]
    penalty = _penalty(event.get("felt_as", level), event.get("milder_by", ""))
    text = f"{event['who']} takes level {level} harm: {event['name']} ({penalty})."
    if level > event["aimed_at"]:
        text += f" It moved up from level {event['aimed_at']}, which had no room."
    if level == CATASTROPHE:
        text += " A catastrophe: death or a permanent loss, as the GM chooses."
    return f"{text} The healing clock empties." if event["healing_lost"] else text


@tells()
def harm_felt(event: ev.HarmFelt) -> str:
    return f"{event['name']}: {_penalty(event['felt_as'], event['milder_by'])}."


@tells(players_hear="who name before after")
def harm_eased(event: ev.HarmEased) -> str:
    fate = f"drops to level {event['after']}" if event["after"] else "is gone"
    return f"{event['who']}'s {event['name']} {fate}."


@tells(players_hear="who name level why")
def harm_stayed(event: ev.HarmStayed) -> str:
    untreated = event["why"] == "untreated"
    why = "no healer has treated it" if untreated else "there is no free slot below it"
    return f"{event['name']} stays at level {event['level']}: {why}."


@tells(players_hear="who against attribute roll bonus_dice")
def resisted(event: ev.Resisted) -> str:
    using = f" with {event['attribute'].title()}" if event["attribute"] else ""
    bonus = f" ({bonus_words(event['bonus_dice'])})" if event.get("bonus_dice") else ""
    what = event["against"] or "the harm"
    stopped = "" if event["against"] else " It is stopped."
    return f"{event['who']} resists {what}{using}{bonus}: {dice_words(event['roll'])}.{stopped}"


@tells(players_hear="who box against")
def armor_used(event: ev.ArmorUsed, at: Context) -> str:
    box = "armor" if event["box"] == "armor" else f"{event['box']} armor"
    what = f"against {event['against']}" if event["against"] else "and the harm is stopped"
    marked = f"{event['who']} marks {box} {what}."
    if "meant_for" not in event:
        return marked
    kind = "push" if event["against"] == PUSH else "trouble"
    meant = listed(f"{use} ({ability})" for ability, use in event["meant_for"].items())
    check = "; undo if this is not that" if at.live else ""
    return f"{marked} It is only for {meant or f'the {kind} that its ability names'}{check}."


@tells(players_hear="crew special")
def armor_restored(event: ev.ArmorRestored) -> str:
    box = "Special armor" if event["special"] else "Armor"
    return f"{box} comes back for {listed(event['crew'])}."


@tells(players_hear="who harm wounds")
def treated(event: ev.Treated) -> str:
    wounds = [counted(event["wounds"], "wound")] if event["wounds"] else []
    return f"{event['who']} is treated for {listed([*event['harm'], *wounds])}."


@tells(players_hear="who what name")
def named(event: ev.NameGiven) -> str:
    what = event["what"].replace("standing", "lost standing")
    return f"{event['who']}'s {what} is now called {event['name']}."


@tells(place="prompt")
def reminder(event: ev.HarmReminder) -> str:
    harm = [f"{h['name']} ({_penalty(h['level'], h.get('milder_by', ''))})" for h in event["harm"]]
    said = [f"{listed(harm)} may apply: --harm."] if harm else []
    if wounds := event.get("wounds"):
        said.append(f"{event['who']} has {counted(wounds, 'wound')}, which may matter.")
    return joined(said)
