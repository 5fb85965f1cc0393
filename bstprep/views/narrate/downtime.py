"""Downtime."""

from bstprep.model.events import DowntimeOptions, Event, Mend, Recovery, Thrown, ViceSkipped
from bstprep.model.wording import counted, listed
from bstprep.views.narrate import crew
from bstprep.views.phrases import dice_words
from bstprep.views.terminal import gauge

_SHOWN_BY_THEIR_ROLL = ("recover", "vice", "project", "mend")


def _effort(roll: Thrown, coin: int, ticks: int) -> str:
    lifted = f", lifted by {coin} coin" if coin else ""
    return f"{dice_words(roll)}{lifted}, for {counted(ticks, 'tick')}"


def _recovery(event: Recovery) -> str:
    who, healer = event["who"], event["healer"]
    if event["free"]:
        how = "takes their free recovery"
    elif healer:
        how = "heals themselves" if healer == who else f"recovers with {healer}"
    else:
        how = "toughs it out"
    if not event["roll"]:
        return f"{who} {how}."
    fills = (event["before"] + event["ticks"]) // event["size"]
    times = {1: "", 2: " twice"}.get(fills, f" {fills} times")
    clock = f"The healing clock fills{times}, and is now" if fills else "Healing clock"
    effort = _effort(event["roll"], event["coin"], event["ticks"])
    return f"{who} {how}: {effort}. {clock} {gauge(event['after'], event['size'])}."


def _options(event: DowntimeOptions) -> str:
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


def _skipped(event: ViceSkipped) -> str:
    waived = f" ({event['stress']} stress not charged)" * bool(event["stress"])
    return f"{event['who']} skipped their vice{'' if event['charged'] else waived}."


def _mend(event: Mend) -> str:
    roll = f"The healer rolls {dice_words(event['roll'])}. " if event["roll"] else ""
    if event["after"] == event["before"]:
        return f"{roll}{event['who']}'s wounds do not mend: that needs a 4 or more."
    left = f"{event['after']} left" if event["after"] else "none left"
    return f"{roll}{event['who']} mends a wound, and has {left}."


def tell(event: Event) -> str:
    match event["type"]:
        case "score_started":
            return "A new score starts."
        case "downtime_started":
            start = "No downtime was open, so one starts" if event["implied"] else "Downtime starts"
            return f"{start}: {counted(event['activities'], 'activity', 'activities')} each."
        case "downtime_options":
            return _options(event)
        case "downtime_ended":
            return "Downtime ends."
        case "card_cleared":
            return f"{event['who']}'s card is wiped of {counted(event['ticks'], 'tick')}."
        case "activity":
            count = f"ctivity {event['used']} of {event['allowed']}"
            if event["what"] in _SHOWN_BY_THEIR_ROLL:
                return f"A{count}."
            return f"{event['who']} spends a{count}: {event['what'].rstrip('.')}."
        case "paid":
            left = "not tracked" if event["left"] is None else f"{event['left']} left"
            return (
                f"The crew pays {event['amount']} {event['what']} for {event['reason']} ({left})."
            )
        case "recovery":
            return _recovery(event)
        case "free_recovery_passed":
            return f"{event['who']} {event['why']}."
        case "free_recovery_unused":
            return f"{event['who']} did not use their free recovery."
        case "vice":
            over = " That is overindulgence: pick its consequence." * event["overindulged"]
            return f"{event['who']} indulges their vice: {dice_words(event['roll'])}.{over}"
        case "vice_skipped":
            return _skipped(event)
        case "progress":
            start = f"{event['who']} works on" if event["who"] else "Fortune turns for"
            effort = _effort(event["roll"], event["coin"], event["ticks"])
            return f"{start} {event['clock']}: {effort}."
        case "mend":
            return _mend(event)
    return crew.tell(event)
