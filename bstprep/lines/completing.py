"""What may come next in a line: the words and names of each frame that the line so far could be."""

from collections.abc import Iterator

from bstprep.commands import long_form, menu
from bstprep.commands.declaring import flags_of
from bstprep.lines import names
from bstprep.lines.frames import Frame, doubt_of_moment, frames
from bstprep.lines.settings import keys_for
from bstprep.lines.slots import PARTS, find
from bstprep.lines.tagging import Line, places
from bstprep.lines.vocabulary import vocabulary


def _tags(frame: Frame) -> list[str]:
    return [tag for item in frame.items if not item.is_text for tag in item.tags]


def _accounts_for(line: Line, frame: Frame) -> bool:
    covered = 0
    for tag in (*_tags(frame), *frame.allowed):
        for match in [each for part in (tag, *PARTS.get(tag, ())) for each in find(line, part)]:
            covered |= (match.used | match.covers) * (not match.doubt)
    return not any(line.costs[place] for place in places(line.span & ~covered))


def _of_frames(line: Line) -> Iterator[str]:
    fitting = [f for f in frames() if doubt_of_moment(line, f) == 0 and _accounts_for(line, f)]
    # An empty line is offered only what a frame can begin with.
    tags = [tag for frame in fitting for tag in (_tags(frame) if line.tokens else _tags(frame)[:1])]
    wanted = dict.fromkeys(part for tag in tags for part in PARTS.get(tag, (tag,)))
    yield from (name.value for name in names.names_in(line.campaign) if name.tag in wanted)
    phrases = [phrase for each in vocabulary().phrases.values() for phrase in each]
    yield from (phrase.said for phrase in phrases if phrase.tag in wanted and phrase.tag != "key")
    yield from (key for tag in wanted for key in keys_for(tag) if key.isalpha())


def next_words(line: Line, begun: str) -> Iterator[str]:
    """`line` is the words before the one that is `begun`."""
    texts = [word.text for word in line.words]
    entry = long_form.entry_named(texts)
    if begun.startswith("-"):
        parameters = entry.load().parameters.values() if entry else ()
        yield from (flag for each in parameters for flag in flags_of(each)[:1])
    elif begun[:1] in ("+", "^"):
        yield from (who.name for who in line.campaign.everyone)
    elif begun[:1] == "@":
        yield from (name.value for name in names.names_in(line.campaign) if name.tag == "a_clock")
    elif len(texts) == 1 and texts[0] in menu.GROUPS and texts[0] != "crew":
        yield from menu.under(texts[0])
    elif entry and not entry.says:
        yield from (name.value for name in names.names_in(line.campaign))
    else:
        yield from _of_frames(line)
        yield from menu.under(texts[0] if texts else "") if len(texts) < 2 else ()
