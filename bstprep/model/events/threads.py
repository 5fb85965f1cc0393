"""The campaign's open business."""

from typing import Literal, TypedDict


class ThreadOpened(TypedDict):
    type: Literal["thread_opened"]
    text: str
    faction: str
    kind: str


class ThreadClosed(TypedDict):
    type: Literal["thread_closed"]
    text: str
    faction: str


ThreadEvent = ThreadOpened | ThreadClosed
