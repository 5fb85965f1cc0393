"""Starting, restoring and importing files."""

from bstprep.model.events import Event


def tell(event: Event) -> str:
    match event["type"]:
        case "campaign_created":
            return f"Started {event['name']} in {event['file']}."
        case "campaign_chosen":
            return f"Now using {event['name']} ({event['file']})."
        case "restored":
            kept = f" What it replaced is kept as {event['kept_as']}." if event["kept_as"] else ""
            return f"Restored {event['file']} from its last good save.{kept}"
        case "imported":
            left = f" Left out: {'; '.join(event['left_out'])}." if event["left_out"] else ""
            return f"{'Imported' if event['new'] else 'Updated'} {event['who']}.{left}"
    return ""
