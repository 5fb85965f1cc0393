"""Events as sentences, for the terminal, the log and the recap."""

from collections.abc import Sequence

from bstprep.model.events import Event
from bstprep.views.narrate import bookkeeping, downtime, duels, encounters, fights, files, harm
from bstprep.views.phrases import joined
from bstprep.views.terminal import Block, Para

# What to do next. It ends a live telling, and is left out of the log.
_PROMPTS = ("harm_pending", "harm_reminder", "round_ended", "standing", "recouped_again")
_NOT_STORY = (*_PROMPTS, "downtime_options")
_OPENS_A_LINE = (
    *("fight_started", "score_started", "downtime_started", "downtime_options", "session_started"),
    *("recovery", "vice", "progress", "mend", "imported", "corrected", "unopposed"),
)
_CLOSES_A_LINE = ("roll", "downtime_started", "turn_lapsed")


def tell(event: Event, live: bool) -> str | list[Block]:
    """An event from a later release, which nothing here knows, is passed over in silence."""
    return (
        fights.tell(event)
        or harm.tell(event, live)
        or downtime.tell(event)
        or duels.tell(event, live)
        or encounters.tell(event)
        or files.tell(event)
        or bookkeeping.tell(event)
    )


def _runs_on(earlier: Event | None, event: Event) -> bool:
    """Whether one payment or recoup of several humours is being told."""
    return earlier is not None and all(
        earlier.get(key) == event.get(key) for key in ("type", "who", "reason")
    )


def narrate(events: Sequence[Event], live: bool = True) -> list[Block]:
    """A roll makes three lines at most: the roll, what came of it, and what now stands."""
    blocks: list[Block] = []
    line: list[str] = []
    prompts: list[str] = []
    roll = next((event for event in events if event["type"] == "roll"), None)
    subject = None

    def close() -> None:
        if text := joined(line):
            blocks.append(Para(text))
        line.clear()

    for earlier, event in zip([None, *events], events, strict=False):
        kind, who = event["type"], event.get("who")
        told = tell(event, live) if live or kind not in _NOT_STORY else ""
        if event["type"] == "undone" or event["type"] == "redone":
            blocks.append(Para(f"{event['command']}:", "Undid " if kind == "undone" else "Redid "))
            then = narrate(event["events"], live=False)
            blocks += [block._replace(indent=block.indent + 2) for block in then]
        elif isinstance(told, list):
            close()
            blocks += told
        elif event["type"] == "standing" and roll and live:
            prompts.append(fights.standing(event, roll["shifts"]))
        elif kind in _PROMPTS:
            prompts.append(told)
        elif event["type"] == "humour" and line and _runs_on(earlier, event):
            line[-1] = f"{line[-1].removesuffix('.')}, {duels.amount(event)}."
        elif event["type"] == "clock_filled" and earlier and earlier["type"] == "clock_ticked":
            line[-1] = fights.filled(event, earlier)
        elif told:
            paid_for = earlier and earlier["type"] == "paid"
            turns_to_another = who and subject and who != subject and not roll
            if (kind in _OPENS_A_LINE and not paid_for) or turns_to_another:
                close()
            line.append(told)
            subject = who or subject
            if kind in _CLOSES_A_LINE:
                close()
    close()
    urgent = any(event["type"] == "harm_pending" for event in events)
    return blocks + ([Para(joined(prompts), tone="warn" if urgent else "")] if any(prompts) else [])
