"""Threads: the favours, debts and loose ends that later jobs come from."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Thread
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.events import ThreadClosed, ThreadOpened
from bstprep.model.spelling import fold
from bstprep.rules.draft import Draft, rule


def open_thread(draft: Draft, thread: Thread) -> None:
    """One that is open already is not listed twice."""
    threads = draft.campaign.threads
    if not any((fold(t.text), t.faction) == (fold(thread.text), thread.faction) for t in threads):
        threads.append(thread)
    if len(threads) > limits.ENCOUNTERS:
        hint = "Close some with: bstprep thread done N"
        raise Refused(f"The limit is {limits.ENCOUNTERS} threads.", hint=hint)
    draft.tell(ThreadOpened, text=thread.text, faction=thread.faction, kind=thread.kind)


def close_threads(draft: Draft, done: Sequence[Thread]) -> None:
    for thread in done:
        draft.campaign.threads.remove(thread)
        draft.tell(ThreadClosed, text=thread.text, faction=thread.faction)


def _about_boss(draft: Draft, clock: Clock) -> list[Thread]:
    threads = draft.campaign.threads
    return [each for each in threads if each.kind == "boss" and fold(each.who) == fold(clock.name)]


def note_escape(draft: Draft, encounter: Encounter, clock: Clock) -> None:
    """A boss who flees is a thread, until they are beaten."""
    if clock.kind == "boss" and not _about_boss(draft, clock):
        text = f"{clock.name} fled from {encounter.name}, and is still at large."
        open_thread(
            draft, Thread(text=text, faction=encounter.faction, kind="boss", who=clock.name)
        )


def note_defeat(draft: Draft, clock: Clock) -> None:
    if clock.kind == "boss":
        close_threads(draft, _about_boss(draft, clock))


@rule
def add_thread(draft: Draft, text: str, faction: str = "") -> None:
    open_thread(draft, Thread(text=text, faction=faction))


@rule
def finish_threads(draft: Draft, numbers: Sequence[int]) -> None:
    """Each is its place in the list, from 1."""
    threads = dict(enumerate(draft.campaign.threads, 1))
    if wrong := [number for number in numbers if number not in threads]:
        raise Refused(f"There is no thread {wrong[0]}.", hint="List them with: bstprep threads")
    close_threads(draft, [threads[number] for number in dict.fromkeys(numbers)])
