from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bstprep.notes.clock_line import ClockLine, Doubt, read_clock

TABLE = (Path(__file__).parent / "clock_lines.txt").read_text(encoding="utf-8").splitlines()
LINES = [row.split(" ⇒ ") for row in TABLE if row and not row.startswith("//")]


def in_short(reading):
    if isinstance(reading, Doubt):
        return "doubt" if reading.readings else "named"
    if reading is None:
        return "none"
    tags = " ".join(filter(None, [reading.kind, "hidden" * reading.hidden]))
    return " ¦ ".join(filter(None, [reading.name, f"{reading.filled or 0}/{reading.size}", tags]))


@pytest.mark.parametrize(("line", "meant"), LINES)
def test_a_line_is_read_as_it_was_meant(line, meant):
    assert in_short(read_clock(line)) == meant


WITH_A_FILL = [
    lambda filled, size: f"{filled}/{size}",
    lambda filled, size: f"{filled} / {size}",
    lambda filled, size: f"{filled} of {size}",
    lambda filled, size: f"`clock {filled} / {size}`",
    lambda filled, size: f"{size} segments, {filled} filled",
    lambda filled, size: "●" * filled + "○" * (size - filled),
    lambda filled, size: " ".join("■" * filled + "□" * (size - filled)),
]
WITH_NO_FILL = [str, "{}-clock".format, "{} segments".format, "size {}".format]
LAYOUTS = [
    "{name} ({size}{tags})",
    "{name} [{size}] {bracket}",
    "{name} {bracket}: {size}",
    "{name} {bracket} - {size}",
    "({size}{tags}) {name}",
    "{size} - {name} {bracket}",
]
DRESS = ["{}", "**{}**", "*{}*", "[[{}]]", "[[People/Someone|{}]]", "[{}](page.md)", "=={}=="]
WORDS = ["lamp", "O'Hare", "rat-catcher", "Café", "Nan", "犬", "of the docks"]


@st.composite
def written(draw):
    size = draw(st.sampled_from([4, 6, 8, 10, 12]))
    filled = draw(st.none() | st.integers(0, size))
    name = " ".join(["Old", *draw(st.lists(st.sampled_from(WORDS), max_size=2))])
    kind = draw(st.sampled_from([None, "boss", "hazard", "special", "final"]))
    hidden = draw(st.booleans())
    text = draw(st.sampled_from(["", "It is wet.", "quick with a razor"]))
    if filled is None:
        segments = draw(st.sampled_from(WITH_NO_FILL))(size)
    else:
        segments = draw(st.sampled_from(WITH_A_FILL))(filled, size)
    tags = draw(st.permutations([tag for tag in (kind, "hidden" * hidden) if tag]))
    line = draw(st.sampled_from(LAYOUTS)).format(
        name=draw(st.sampled_from(DRESS)).format(name),
        size=segments,
        tags="".join(f", {tag}" for tag in tags),
        bracket=f"({', '.join(tags)})" if tags else "",
    )
    line = draw(st.sampled_from(["", "- ", "* ", "- [ ] ", "### ", "> ", "2. "])) + line.strip()
    line += draw(st.sampled_from([": ", " - ", " — ", ". "])) + text if text else ""
    return line, (size, filled, name, kind, text, hidden)


@settings(max_examples=600, derandomize=True)
@given(written())
def test_any_notation_reads_back_the_same(clock):
    line, meant = clock
    reading = read_clock(line)
    assert isinstance(reading, ClockLine)
    assert reading[:6] == meant
