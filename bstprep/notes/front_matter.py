"""A page's front matter as lines such as "tier: 2", so that it is read like the rest."""

import re
from collections.abc import Iterator

import yaml

from bstprep.notes.page import Line

# This loader leaves every value as text, so "2/8", "+1" and "No" stay as they were written.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MOST_NESTING = 400
_DEEPEST = 4
_A_KEY = re.compile(r"\s*(?:#.*\n\s*)*[^\W\d][\w -]*:(?:\s|$)")


def _text(node: yaml.Node) -> str:
    """Blank for a table or a list, but a pair of numbers is a clock's fill and size."""
    if isinstance(node, yaml.ScalarNode):
        return " ".join(node.value.split())
    pair = [each.value for each in node.value[:3] if isinstance(each, yaml.ScalarNode)]
    return "/".join(pair) if len(pair) == 2 and all(map(str.isdigit, pair)) else ""


def _lines(node: yaml.Node, first: int, parent: Line | None, seen: set[int]) -> Iterator[Line]:
    """`seen` stops an anchor from being unfolded more than once."""
    if id(node) in seen or (parent and len([*parent.above]) >= _DEEPEST):
        return
    seen.add(id(node))
    number = first + node.start_mark.line
    if isinstance(node, yaml.SequenceNode):
        for entry in node.value:
            yield from _lines(entry, first, parent, seen)
    elif isinstance(node, yaml.MappingNode):
        cells = {_text(key).lower(): _text(value) for key, value in node.value}
        if parent and len(cells) > 1 and cells.keys() & {"name", "title", "label", "goal", "size"}:
            yield Line(number, "\t".join(cells.values()), "front matter", parent, cells=cells)
            return
        for key, value in node.value:
            source = f"{_text(key)}: {_text(value)}"
            yield (line := Line(first + key.start_mark.line, source, "front matter", parent))
            if not _text(value):
                yield from _lines(value, first, line, seen)
    elif words := _text(node):
        yield Line(number, words, "front matter", parent)


def _as_typed(text: str, first: int) -> Iterator[Line]:
    """Vaults are full of front matter that is not quite YAML, and it still says what it means."""
    key = None
    for number, typed in enumerate(text.split("\n"), first):
        if source := typed.strip().removeprefix("- "):
            is_key = typed[0] not in " \t-"
            source = re.sub(r"""(^|: )(["'])(.*)\2$""", r"\1\3", source)
            line = Line(number, source, "front matter", None if is_key else key)
            key = line if is_key else key
            yield line


def front_matter_lines(text: str, first: int) -> list[Line]:
    """Empty where what lies between the two rules is not front matter."""
    if not _A_KEY.match(text):
        return []
    try:
        is_shallow = sum(map(text.count, "[{-:?")) <= _MOST_NESTING
        # To YAML a hashtag is a comment, and to the GM it is a tag.
        root = yaml.compose(re.sub(r"(?<=\s)#(?=\w)", "", text), _LOADER) if is_shallow else None
    except (yaml.YAMLError, RecursionError):
        root = None
    return list(_lines(root, first, None, set()) if root else _as_typed(text, first))
