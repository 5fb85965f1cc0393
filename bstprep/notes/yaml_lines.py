"""Front matter, or a YAML or JSON file, as lines such as "tier: 2" that are read like the rest."""

import re
from collections.abc import Iterator
from itertools import accumulate

import yaml

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.notes.line import Line

# This loader leaves every value as text, so "2/8", "+1" and "No" stay as they were written.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_A_KEY = re.compile(r'\s*(?:#.*\n\s*)*(?:[^\W\d][\w -]*:(?:\s|$)|\{")')
_KEYS_OF_A_ROW = {"name", "title", "label", "faction", "goal", "size", "hidden", "secret"}
# To YAML a hashtag is a comment, and to the GM it is a tag.
_HASHTAGS = re.compile(r"(?m)^tags?:.*|- #\w")


def _text(node: yaml.Node) -> str:
    """Blank for a table or a list, but a pair of numbers is a clock's fill and size."""
    if isinstance(node, yaml.ScalarNode):
        return " ".join(node.value.split())
    pair = [each.value for each in node.value[:3] if isinstance(each, yaml.ScalarNode)]
    return "/".join(pair) if len(pair) == 2 and all(map(str.isdigit, pair)) else ""


def _title(key: yaml.Node) -> str:
    """As a column would be headed, from crew_status or crewStatus."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", _text(key)).lower()


def _lines(
    node: yaml.Node, first: int, parent: Line | None, seen: set[int], is_page: bool = False
) -> Iterator[Line]:
    """An entry with a name is a table's row. `seen` stops an anchor from being unfolded twice."""
    if id(node) in seen:
        return
    seen.add(id(node))
    number = first + node.start_mark.line
    if isinstance(node, yaml.SequenceNode):
        for entry in node.value:
            yield from _lines(entry, first, parent, seen)
    elif isinstance(node, yaml.MappingNode):
        cells = {_title(key): _text(value) for key, value in node.value}
        is_a_row = not is_page and cells.keys() & _KEYS_OF_A_ROW
        if is_a_row:
            yield (parent := Line(number, "\t".join(cells.values()), "yaml", parent, cells=cells))
        for key, value in node.value:
            if not (is_a_row and isinstance(value, yaml.ScalarNode)):
                source = f"{_text(key)}: {_text(value)}"
                yield (line := Line(first + key.start_mark.line, source, "yaml", parent))
                yield from () if _text(value) else _lines(value, first, line, seen)
    elif words := _text(node):
        yield Line(number, words, "yaml", parent)


def yaml_lines(text: str, first: int = 1) -> list[Line]:
    """`first` is the number of the text's first line."""
    text = _HASHTAGS.sub(lambda tags: tags[0].replace("#", ""), text).expandtabs(2)
    try:
        # The library would crash the whole program on a deep enough nest.
        steps = (
            isinstance(event, yaml.CollectionStartEvent)
            - isinstance(event, yaml.CollectionEndEvent)
            for event in yaml.parse(text, _LOADER)
        )
        if any(depth > limits.NESTING for depth in accumulate(steps)):
            raise Refused(f"It is nested more than {limits.NESTING} levels deep.")
        roots = list(yaml.compose_all(text, _LOADER))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refused(
            f"It is not sound YAML at line {first + (mark.line if mark else 0)}. "
            "Check the indents, and put quotes round any text with a colon."
        ) from None
    return [line for root in roots for line in _lines(root, first, None, set(), not roots[1:])]


def _as_typed(text: str, first: int) -> Iterator[Line]:
    """Vaults are full of front matter that is not quite YAML, and it still says what it means."""
    key = None
    for number, typed in enumerate(text.split("\n"), first):
        if source := typed.strip().removeprefix("- "):
            is_key = typed[0] not in " \t-"
            source = re.sub(r"""(^|: )(["'])(.*)\2""", r"\1\3", source)
            line = Line(number, source, "yaml", None if is_key else key)
            key = line if is_key else key
            yield line


def front_matter_lines(text: str, first: int) -> list[Line]:
    """Empty where what lies between the two rules is not front matter."""
    try:
        return yaml_lines(text, first) if _A_KEY.match(text) else []
    except Refused:
        return list(_as_typed(text, first))
