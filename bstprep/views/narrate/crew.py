"""The crew's fortunes: heat, rep, status and XP."""

from bstprep.model.campaign import HEAT_BOXES
from bstprep.model.events import Event, Wanted, XpMarked
from bstprep.model.wording import counted


def _for(reason: str) -> str:
    return f" for {reason}" if reason else ""


def _wanted(event: Wanted) -> str:
    level = "stays at its highest," if event["after"] == event["before"] else "rises to"
    return f"The wanted level {level} {event['after']}, and {event['heat']} heat carries over."


def _xp(event: XpMarked) -> str:
    who, after, size = event["who"], event["after"], event["size"]
    moved = after - event["before"]
    verb = "loses" if event["amount"] < 0 else "marks"
    told = f"{who} {verb} {abs(moved)} {event['track'].title()} XP{_for(event['reason'])}"
    if after < size or moved <= 0:
        return f"{told} ({after}/{size})."
    return (
        f"{told} ({after}/{size}). The track is full: {counted(after // size, 'advance')} to spend."
    )


def tell(event: Event) -> str:
    match event["type"]:
        case "heat":
            moved = f"{event['after'] - event['before']:+}"
            return f"Heat {moved}{_for(event['reason'])} ({event['after']}/{HEAT_BOXES})."
        case "wanted":
            return _wanted(event)
        case "xp":
            return "" if event["quiet"] else _xp(event)
    return ""
