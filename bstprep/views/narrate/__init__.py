"""Events as sentences. The files of this folder declare them, with `tells` or `tells_as`."""

from collections.abc import Sequence

from bstprep.model.events import Event
from bstprep.views.narrate.telling import Context, telling_of, words_of
from bstprep.views.phrases import joined
from bstprep.views.terminal import Block, Para, Tone


def narrate(events: Sequence[Event], live: bool = True) -> list[Block]:
    """A roll makes three lines: the roll, what came of it, and what now stands. Each trigger that
    fires adds one of its own.
    """
    blocks: list[Block] = []
    line: list[str] = []
    pending: list[str] = []
    prompts: list[str] = []
    subject = None

    def close(tone: Tone = "") -> None:
        if text := joined(line):
            blocks.append(Para(text, tone=tone))
        line.clear()

    for number, event in enumerate(events):
        at = Context(events, number, live)
        told = words_of(at)
        place = telling_of(event).get("place")
        who = event.get("who")
        if isinstance(told, list) or (told and place == "alone"):
            close()
            blocks += told if isinstance(told, list) else [Para(told)]
        elif place == "prompt":
            (pending if event["type"] == "harm_pending" else prompts).append(told)
        elif told:
            paid_for = at.earlier and at.earlier["type"] == "paid"
            turns_to_another = who and subject and who != subject and not at.in_a_blow
            if (place == "first" and not paid_for) or turns_to_another:
                close()
            line.append(told)
            subject = who or subject
            if place == "last":
                close()
    close()
    tone: Tone = "warn" if pending else ""
    for prompt in [*pending, *prompts] if live else []:
        line.append(prompt)
        # A command to copy must not run on into the next sentence.
        if "bstprep " in prompt:
            close(tone)
    close(tone)
    return blocks
