"""Declaring how an event is told: its sentence, its tone and what the players may hear of it."""

from collections.abc import Callable, Sequence
from importlib import import_module
from types import UnionType
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Union, Unpack, get_args, get_origin

from bstprep.model.events import Event, type_of
from bstprep.model.wording import listed
from bstprep.views.terminal import Block

# From the weightiest. A "cause" is the roll or the deed that the rest came of.
Tone = Literal["harm", "moment", "change", "cause"]
Words = str | list[Block]
Sentence = TypeVar("Sentence", bound=Callable[..., Words])


class Telling(TypedDict, total=False):
    # The keys that the players may read. Without it they never hear of the event.
    players_hear: str
    # What stands in for each secret key that the event cannot be without.
    blanks: dict[str, object]
    # Their own sentence, where the GM's is shortened to a label.
    for_players: Callable[[Any], str]
    # What follows "Ash and Mir each", when the same thing happens to several at once.
    for_several: Callable[[Any], str]
    # They hear only of those they know, unless it is kept to the crew or introduces a newcomer.
    about: Literal["crew", "anyone", "newcomer"]
    tone: Tone
    # Its place in the GM's line. A prompt says what to do next, so it is last and not in the log.
    place: Literal["first", "last", "alone", "prompt"]


class Context(NamedTuple):
    """One event among those of its command. It is `live` unless it is read from the history."""

    events: Sequence[Event]
    number: int
    live: bool

    @property
    def earlier(self) -> Event | None:
        return self.events[self.number - 1] if self.number else None

    @property
    def later(self) -> Event | None:
        return self.events[self.number + 1] if self.number + 1 < len(self.events) else None

    @property
    def in_a_blow(self) -> bool:
        """Whether a roll or a trigger has already counted out the ticks."""
        return any(e["type"] in ("roll", "clock_fired") for e in self.events[: self.number + 1])


# Those that a roll needs come first, so that it imports no others.
_FILES = ("fights", "clocks", "harm", "crew", "downtime", "duels", "bookkeeping", "files")
_DECLARED: dict[str, tuple[Callable[..., Words], Telling]] = {}


def _declare(event: Any, sentence: Callable[..., Words], how: Telling) -> None:
    for each in get_args(event) if get_origin(event) in (Union, UnionType) else [event]:
        _DECLARED[type_of(each)] = (sentence, how)


def tells(**how: Unpack[Telling]) -> Callable[[Sentence], Sentence]:
    """Declare the sentence for the type of its `event` argument. It may also take a `Context`."""

    def declare(sentence: Sentence) -> Sentence:
        _declare(sentence.__annotations__["event"], sentence, how)
        return sentence

    return declare


def tells_as(kind: object, wording: str, **how: Unpack[Telling]) -> None:
    """Declare a sentence that only fills in the event's keys. A list of names reads "A and B"."""

    def sentence(event: dict[str, Any]) -> str:
        names = {k: listed(map(str, v)) for k, v in event.items() if isinstance(v, list)}
        return wording.format_map(event | names)

    _declare(kind, sentence, how)


def _declared(kind: str) -> tuple[Callable[..., Words], Telling]:
    files = iter(_FILES)
    while kind not in _DECLARED and (file := next(files, None)):
        import_module(f"{__package__}.{file}")
    # An event from a later release, which nothing here knows, is passed over in silence.
    return _DECLARED.setdefault(kind, (lambda event: "", Telling()))


def telling_of(event: Event) -> Telling:
    return _declared(event["type"])[1]


def words_of(at: Context) -> Words:
    event = at.events[at.number]
    sentence, _ = _declared(event["type"])
    return sentence(event, at) if sentence.__code__.co_argcount > 1 else sentence(event)
