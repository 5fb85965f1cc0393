"""Whole encounters."""

from bstprep.model.events import Event
from bstprep.model.wording import counted


def tell(event: Event) -> str:
    match event["type"]:
        case "encounter_saved":
            return f"Saved {event['encounter']}, with {counted(event['clocks'], 'clock')}."
        case "encounter_removed":
            return f"Forgot {event['encounter']}."
    return ""
