"""Front matter, or a YAML or JSON file, as lines such as "tier: 2" that are read like the rest."""

import re
from itertools import accumulate

import yaml

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.notes.line import Line

# This loader leaves every value as text, so "2/8", "+1" and "No" stay as they were written.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_KEYS_OF_A_ROW = {"name", "title", "label", "display", "faction", "goal", "hidden", "secret"}
# To YAML a hashtag is a comment, and to the GM it is a tag.
_HASHTAGS = re.compile(r"(?m)^tags?:.*|- #\w")


def _text(node: yaml.Node) -> str:
    """Blank for a table or a list, but a pair of numbers is a clock's fill and size."""
    if isinstance(node, yaml.ScalarNode):
        return " ".join(node.value.split())
    pair = [each.value for each in node.value[:3] if isinstance(each, yaml.ScalarNode)]
    return "/".join(pair) if len(pair) == 2 and all(map(str.isdigit, pair)) else ""


def _add(parent: Line, node: yaml.Node, seen: set[yaml.Node], is_page: bool = False) -> None:
    """An entry with a name is a table's row. `seen` stops an anchor from being unfolded twice."""
    if node in seen:
        return
    seen.add(node)
    if isinstance(node, yaml.SequenceNode):
        for entry in node.value:
            _add(parent, entry, seen)
    elif isinstance(node, yaml.MappingNode):
        if not is_page and any(_text(key).lower() in _KEYS_OF_A_ROW for key, _ in node.value):
            cells = "\t".join(_text(value) for _, value in node.value)
            parent = Line(node.start_mark.line + 1, cells, "row", parent)
        for key, value in node.value:
            field = Line(key.start_mark.line + 1, f"{_text(key)}: {_text(value)}", "field", parent)
            if not _text(value):
                _add(field, value, seen)
    elif words := _text(node):
        Line(node.start_mark.line + 1, words, "field", parent)


def add_file(page: Line, text: str) -> Line:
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
            f"It is not sound YAML at line {1 + (mark.line if mark else 0)}. "
            "Check the indents, and put quotes round any text with a colon."
        ) from None
    for root in roots:
        _add(page, root, set(), is_page=not roots[1:])
    return page


def add_front_matter(page: Line, text: str) -> None:
    """Between plus signs it is TOML, whose plain keys read the same with a colon."""
    text = re.sub(r"(?m)^(\w+) *= *", r"\1: ", text)
    try:
        add_file(page, text)
    except Refused:
        # Vaults are full of front matter that is not quite YAML, and it still says what it means.
        for number, typed in enumerate(text.split("\n"), 1):
            source = re.sub(r"""(^|: )(["'])(.*)\2""", r"\1\3", typed.strip().removeprefix("- "))
            is_nested = typed.startswith((" ", "\t", "-")) and page.children
            if source:
                Line(number, source, "field", page.children[-1] if is_nested else page)
