"""The slots for the marks on a character's row of a tally that are not keys of their sheet."""

from collections.abc import Iterator

from bstprep.lines.settings import words_from
from bstprep.lines.slots import find, joined, slot
from bstprep.lines.tagging import NUMBER, SLIGHT, Line, Match, bits


def _harm(line: Line) -> Iterator[Match]:
    """`harm 2 Stabbed`, `level 2 harm Stabbed` or `harm Stabbed 2`, and perhaps `treated`."""
    words = line.mask("harm", "level")
    for level in find(line, "harm_level"):
        names = [words_from(line, level.end + line.has(level.end, "harm"))]
        for word in line.sure("harm"):
            if (name := words_from(line, word.end)) and name.end == level.start:
                names.append(name)
        for name in filter(None, names):
            start = min(level.start, name.start)
            near = bits(max(0, start - 2), max(level.end, name.end)) & words & ~name.used
            if level.used & words or near:
                said = f"harm {level.said} {name.spelt}"
                match = joined([level, name], [f"harm={level.value} {name.value}"], said)
                match = match._replace(covers=near)
                after = match.end + (line.key(match.end) in (",", "("))
                if line.has(after, "treat") and not words_from(line, after + 1):
                    value = [*match.value, f"treated={name.value}"]
                    match = match._replace(used=match.used | 1 << after, value=value)
                    match = match._replace(said=f"{said} treated")
                yield match


@slot
def a_hurt(line: Line) -> Iterator[Match]:
    yield from _harm(line)
    for tag, key in (("healed", "healed"), ("treat", "treated"), ("trauma", "trauma")):
        for word in line.sure(tag):
            names = [words_from(line, word.end)]
            if key != "trauma" and not names[0]:
                names = [each for each in line.sure("a_harm") if each.end == word.start]
                # With no name it may be all of it, or only the harm that comes before it.
                doubt = SLIGHT * (key == "healed" or bool(line.mask("harm", "a_harm")))
                yield word._replace(value=f"{key}=", said=f"{key} all", doubt=doubt)
            for name in filter(None, names):
                text = "" if name.value.lower() == "all" and key != "trauma" else name.value
                name = name._replace(doubt=name.doubt + NUMBER * (text.lower() == "none"))
                yield joined([word, name], f"{key}={text}", f"{key} {name.spelt}")
    yield from (each._replace(value="healed=") for each in line.sure("unharmed"))


@slot
def a_box(line: Line) -> Iterator[Match]:
    """Armor that was used."""
    used = line.keyed("used", "spent", "marked", "ticked", "x", "yes")
    for box in [*line.sure("box"), *line.sure("armor")]:
        # "Heavy armor" is one box, and so is the "armor" in it.
        second = bits(box.end, box.end + 1) & line.mask("armor") if box.value != "armor" else 0
        if box.value != "armor" or not line.has(box.start - 1, "box"):
            yield Match(box.used | second, f"armor_used+={box.value}", box.value, 0, used)
    for each in line.sure("no_gear"):
        yield each._replace(value="armor_used=none", said="no armor")
