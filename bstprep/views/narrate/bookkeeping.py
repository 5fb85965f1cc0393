"""The campaign's own affairs."""

from bstprep.model.events import Event
from bstprep.views.phrases import sentence, value_words


def tell(event: Event) -> str:
    match event["type"]:
        case "campaign_created":
            return f"Started {event['name']} in {event['file']}."
        case "campaign_chosen":
            return f"Now using {event['name']} ({event['file']})."
        case "restored":
            kept = f" What it replaced is kept as {event['kept_as']}." if event["kept_as"] else ""
            return f"Restored {event['file']} from its last good save.{kept}"
        case "corrected":
            key = event["key"].removeprefix("actions.").removeprefix("approaches.")
            now, was = value_words(event["after"]), value_words(event["before"])
            change = f"is already {now}" if now == was else f"is now {now} (was {was})"
            return f"{event['subject']}: {key.removeprefix('humours.')} {change}."
        case "character_added":
            return f"{event['who']} joins the {'opposition' if event['npc'] else 'crew'}."
        case "character_removed":
            return f"{event['who']} leaves the campaign."
        case "imported":
            left = f" Left out: {'; '.join(event['left_out'])}." if event["left_out"] else ""
            return f"{'Imported' if event['new'] else 'Updated'} {event['who']}.{left}"
        case "session_started":
            title = f": {sentence(event['title'])}" if event["title"] else "."
            return f"Night {event['number']} begins{title}"
        case "session_ended":
            return f"Night {event['number']} ends."
        case "note":
            return f"Note: {event['text']}"
    return ""
