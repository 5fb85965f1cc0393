"""The campaign's open business."""

from typing import Literal, NotRequired, TypedDict


class ThreadOpened(TypedDict):
    type: NotRequired[Literal["thread_opened"]]
    text: str
    faction: str
    kind: str


class ThreadClosed(TypedDict):
    type: NotRequired[Literal["thread_closed"]]
    text: str
    faction: str


ThreadEvent = ThreadOpened | ThreadClosed
