"""Threads: the favours, debts and loose ends that later jobs come from."""

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Thread
from bstprep.model.events import ThreadClosed, ThreadOpened
from bstprep.model.spelling import fold
from bstprep.rules.draft import Draft


def open_thread(draft: Draft, text: str, faction: str = "") -> None:
    """Add a thread, unless the same one is open already."""
    threads = draft.campaign.threads
    if any(fold(thread.text) == fold(text) for thread in threads):
        return
    if len(threads) >= limits.ENCOUNTERS:
        raise Refused(
            f"The limit is {limits.ENCOUNTERS} threads.",
            hint="Close one with: bstprep thread done 1",
        )
    threads.append(Thread(text=text, faction=faction))
    draft.tell(ThreadOpened(type="thread_opened", text=text, faction=faction))


def close_thread(draft: Draft, thread: Thread) -> None:
    draft.campaign.threads.remove(thread)
    draft.tell(ThreadClosed(type="thread_closed", text=thread.text, faction=thread.faction))
