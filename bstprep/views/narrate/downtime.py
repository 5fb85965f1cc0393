"""Scores beginning, and downtime."""

from bstprep.model.events import downtime as ev
from bstprep.model.wording import counted, listed
from bstprep.views.narrate.telling import Context, tells, tells_as
from bstprep.views.phrases import dice_words, with_detail
from bstprep.views.terminal import gauge

# The activities that have an event of their own.
_DEEDS = {
    "recover": "recovering",
    "vice": "their vice",
    "project": "a project",
    "mend": "mending wounds",
    "heat": "reducing heat",
    "train": "training",
    "acquire": "acquiring an asset",
}
_COMES_OF_IT = {
    "entanglement": "draws another entanglement",
    "heat": "brags about the crew's work, for 2 heat",
    "away": "is gone for some weeks, in which their harm heals",
    "purveyor": "is cut off by their purveyor, and must find another",
}

tells_as(ev.DowntimeEnded, "Downtime ends.", players_hear="")
tells_as(ev.ScoreClocksCleared, "Gone with the score: {clocks}.")
tells_as(ev.FreeRecoveryPassed, "{who} {why}.")
tells_as(ev.FreeRecoveryUnused, "{who} did not use their free recovery.")
tells_as(
    ev.Waived, "The GM waives {amount} {what} for {reason}.", players_hear="amount what reason"
)
tells_as(ev.ExcessUnanswered, "{who} overindulged and picked no price, so that is left to you.")
tells_as(
    ev.HumoursSpent,
    "Spent humours: {crew}. A good meal, a bed and a bath, and real joy refill them: "
    "bstprep recoup all all --full",
    place="prompt",
)
tells_as(
    ev.ExcessPending,
    "{who} picks another entanglement, 2 heat, some weeks away or a lost purveyor: "
    'bstprep downtime overindulge "{who}" CHOICE',
    place="prompt",
)


@tells(players_hear="name target", tone="moment", place="first")
def score_started(event: ev.ScoreStarted) -> str:
    against = f" against {event['target']}" if event.get("target") else ""
    return with_detail(f"A new score starts{against}", event.get("name", ""))


@tells(players_hear="implied activities at_war spare", place="alone")
def downtime_started(event: ev.DowntimeStarted) -> str:
    start = "No downtime was open, so one starts" if event["implied"] else "Downtime starts"
    each = f"{counted(event['activities'], 'activity', 'activities')} each"
    each += " while the crew is at war" if event.get("at_war") else ""
    if spare := event.get("spare"):
        each += f", and {len(spare)} more for anyone ({listed(dict.fromkeys(spare))})"
    return f"{start}: {each}."


@tells(place="first")
def options(event: ev.DowntimeOptions, at: Context) -> str:
    if not at.live:
        return ""
    state = [f"{harm['name']} ({harm['level']})" for harm in event["harm"]]
    can = [f"take the free recovery (for {listed(event['free'])})"] if event["free"] else []
    can += ["recover"] if event["harm"] else []
    if event["wounds"]:
        state.append(counted(event["wounds"], "wound"))
        can.append("mend" if event["wounds_treated"] else "be treated and then mend")
    if event["stress"]:
        state.append(f"{event['stress']} stress")
        can.append("indulge their vice")
    if not state:
        return f"{event['who']} is unhurt, and free for projects."
    return f"{event['who']} has {listed(state)}. They can {listed(can, 'or')}."


@tells(players_hear="who ticks")
def card_cleared(event: ev.CardCleared) -> str:
    return f"{event['who']}'s card is wiped of {counted(event['ticks'], 'tick')}."


def _spends(event: ev.Activity) -> str:
    spends = f"{event['who']} spends activity {event['used']} of {event['allowed']}"
    if event["what"] in _DEEDS:
        return f"{spends} on {_DEEDS[event['what']]}{_free(event)}."
    return f"{spends}{_free(event)}: {event['what'].rstrip('.')}."


def _free(event: ev.Activity) -> str:
    return f", free through {event['ability']}" if event.get("ability") else ""


@tells(players_hear="who what used allowed ability", for_players=_spends)
def activity(event: ev.Activity) -> str:
    count = f"Activity {event['used']} of {event['allowed']}{_free(event)}."
    return count if event["what"] in _DEEDS else _spends(event)


@tells(players_hear="what amount left reason")
def paid(event: ev.Paid) -> str:
    left = "not tracked" if event["left"] is None else f"{event['left']} left"
    return f"The crew pays {event['amount']} {event['what']} for {event['reason']} ({left})."


def _dice(event: ev.Effortful | ev.Recovery | ev.Mend) -> str:
    sources = ", ".join(f"{t['value']:+}d from {t['name']}" for t in event.get("bonus_dice", []))
    return dice_words(event["roll"]) + (f" ({sources})" if sources else "") if event["roll"] else ""


def _lifted(event: ev.Effortful | ev.Recovery) -> str:
    return f", lifted by {event['coin']} coin" if event["coin"] else ""


def _effort(event: ev.Recovery | ev.Progress) -> str:
    return f"{_dice(event)}{_lifted(event)}, for {counted(event['ticks'], 'tick')}"


def _recovers(event: ev.Recovery) -> str:
    who = event["who"]
    healer = event["healer"]
    if event["free"] or not healer:
        return f"{who} {'takes their free recovery' if event['free'] else 'toughs it out'}"
    how = "heals themselves" if healer == who else f"recovers with {healer}"
    return f"{who} {how}" + (f" ({event['ability']})" if event.get("ability") else "")


def _heals(event: ev.Recovery) -> str:
    if not event["roll"]:
        return f"{_recovers(event)}."
    dice = dice_words(event["roll"]) + _lifted(event)
    fills = event["before"] + event["ticks"] >= event["size"]
    ticks = f"takes {counted(event['ticks'], 'tick')}{' and fills' if fills else ''}"
    clock = f"their healing clock {ticks} ({event['after']}/{event['size']})"
    return f"{_recovers(event)}. The roll is {dice}, so {clock}."


@tells(
    players_hear="who free healer roll coin ticks before after size "
    "bonus_dice shortened_by ability",
    for_players=_heals,
    tone="cause",
    place="first",
)
def recovery(event: ev.Recovery) -> str:
    if not event["roll"]:
        return f"{_recovers(event)}."
    fills = (event["before"] + event["ticks"]) // event["size"]
    times = {1: "", 2: " twice"}.get(fills, f" {fills} times")
    clock = f"The healing clock fills{times}, and is now" if fills else "Healing clock"
    shorter = listed(event.get("shortened_by", []))
    now = gauge(event["after"], event["size"]) + (f" (shortened by {shorter})" if shorter else "")
    return f"{_recovers(event)}: {_effort(event)}. {clock} {now}."


@tells(players_hear="who roll before after bonus_dice", place="first")
def mend(event: ev.Mend) -> str:
    roll = f"The healer rolls {_dice(event)}. " if event["roll"] else ""
    if event["after"] == event["before"]:
        return f"{roll}{event['who']}'s wounds do not mend: that needs a 4 or more."
    return f"{roll}{event['who']} mends a wound, and has {event['after'] or 'none'} left."


@tells(players_hear="who roll overindulged bonus_dice new_purveyor", place="first")
def vice(event: ev.Vice) -> str:
    where = " with a new purveyor" if event.get("new_purveyor") else ""
    over = " That is overindulgence." if event["overindulged"] else ""
    return f"{event['who']} indulges their vice{where}: {_dice(event)}.{over}"


@tells(players_hear="who choice", tone="moment")
def overindulged(event: ev.Overindulged) -> str:
    return f"{event['who']} {_COMES_OF_IT[event['choice']]}."


@tells(players_hear="who stress charged")
def vice_skipped(event: ev.ViceSkipped) -> str:
    waived = f" ({event['stress']} stress not charged)" if event["stress"] else ""
    return f"{event['who']} skipped their vice{'' if event['charged'] else waived}."


def _own_progress(event: ev.Progress) -> str:
    """Of a faction's roll, the players hear only the ticks that follow it."""
    return progress(event) if event["who"] else ""


@tells(
    players_hear="who clock roll coin ticks bonus_dice faction",
    for_players=_own_progress,
    tone="cause",
    place="first",
)
def progress(event: ev.Progress) -> str:
    start = f"{event['who']} works on" if event["who"] else "Fortune turns for"
    owner = f" ({event['faction']})" if event.get("faction") else ""
    return f"{start} {event['clock']}{owner}: {_effort(event)}."


def _bettered(event: ev.Effortful) -> str:
    steps = event.get("steps", [])
    better = "".join(f", {counted(s['value'], 'result')} better for {s['name']}" for s in steps)
    return f"{_dice(event)}{better}{_lifted(event)}"


@tells(players_hear="who roll bonus_dice steps coin cleared", tone="cause", place="first")
def laid_low(event: ev.LaidLow) -> str:
    return f"{event['who']} reduces heat: {_bettered(event)}, which clears {event['cleared']}."


@tells(players_hear="who track", place="first")
def trained(event: ev.Trained) -> str:
    return f"{event['who']} trains {event['track'].title()}."


@tells(players_hear="who what tier roll bonus_dice steps coin quality", place="first")
def acquired(event: ev.Acquired) -> str:
    quality = f"quality {event['quality']} (the crew's tier is {event['tier']})"
    return f"{event['who']} acquires {event['what']}: {_bettered(event)}, for {quality}."
