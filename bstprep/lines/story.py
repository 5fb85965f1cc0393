"""Passing over the story round a change, as in `heat +2 for the killing`.

Words count as story only if they hold no number, no denial and nothing that a sheet counts, so
that nothing which the GM meant to record is lost.
"""

from collections.abc import Iterator, Sequence

from bstprep.lines import vocabulary as v
from bstprep.lines.line import Line, Reading
from bstprep.lines.subjects import mentions
from bstprep.lines.vocabulary import Phrases
from bstprep.lines.words import Word, Words
from bstprep.model.faction import Faction

_ON_A_SHEET = Phrases("stress, harm, armor, trauma, heat, coin, rep, xp, wound")
_COUNTED = v.TICK | v.CLOCK | v.ACTIVITY | _ON_A_SHEET
_DOUBTING = Phrases(exact="not, no, never, if, unless, maybe, might, would, or, but, instead, each")
_BEFORE_A_REASON = Phrases(exact="for, from, on, in, at, to, because, after, since, as, when, due")
_THEREFORE = Phrases(exact="so")
# The commands whose whole meaning is a number or an ending.
_PLAIN = (
    ["stress"],
    ["xp"],
    ["clock", "tick"],
    ["crew", "set"],
    ["faction", "set"],
    *([part, "end"] for part in ("fight", "score", "downtime", "duel", "session")),
)


def _is_story(words: Sequence[Word]) -> bool:
    has_a_number = any(word.number is not None or word.key[:1].isdigit() for word in words)
    is_all_grammar = all(word.key in v.JOINING for word in words)
    return not (has_a_number or is_all_grammar or Words(words).has(_COUNTED | _DOUBTING))


def _says_which_way(words: Sequence[Word]) -> bool:
    """In `2 coin, for the bribe` only the story could say whether it is gained or spent."""
    if not any(word.number is not None for word in words):
        return Words(words).has(v.END | v.TICK)
    is_only_marked = Words(words).has(v.TICK | Phrases("stress, heat, xp"))
    return is_only_marked or any(w.is_signed for w in words) or Words(words).has(v.UP | v.DOWN)


def _before_a_reason(line: Line) -> Iterator[list[Word]]:
    words = line.words.left
    for place in range(2, len(words)):
        is_set_off = words[place - 1].text.endswith((",", ";", ":")) or words[place].key == "-"
        is_a_reason = is_set_off or words[place].key in _BEFORE_A_REASON
        # In `to the Watch`, the name may be who the change is about, unless they are paid.
        rest = Words(words[place:])
        first = next(mentions(line.campaign, rest), None)
        lead = Words(rest.left[: first[0].start]) if first else rest
        is_named = first and lead.is_spent and lead.keys[:1] not in (["for"], ["from"])
        if first and isinstance(first[0].thing, Faction) and "coin" in Words(words[:place]).keys:
            is_named = False
        if is_a_reason and not is_named and _is_story(words[place:]):
            yield words[:place]


def _after_a_story(line: Line) -> Iterator[list[Word]]:
    """With and without the name that the story starts with."""
    words = line.words.left
    first = next(mentions(line.campaign, line.words.copy()), None)
    is_led = first and all(word.key == "the" for word in words[: first[0].start])
    subject = words[first[0].start :][: first[0].length] if first and is_led else []
    for place in range(len(words) - 1, 0, -1):
        is_after = words[place - 1].key in _THEREFORE or words[place - 1].text.endswith((",", ":"))
        if is_after and _is_story(words[:place]):
            yield words[place:]
            if subject:
                is_a_level = words[place - 1].key in v.UP_TO
                yield [*subject, *words[place - is_a_level :]]


def left_out_of(line: Line) -> Iterator[Words]:
    """The line less each stretch that may be story."""
    for words in (*_before_a_reason(line), *_after_a_story(line)):
        if _says_which_way(words):
            yield Words(words)


def is_plain_without_it(reading: Reading) -> bool:
    return any(reading[: len(command)] == command for command in _PLAIN)
