import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bstprep.model.clock_faults import clock_faults
from bstprep.model.encounter import Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.notes.fight_notes import read_notes


def read(text):
    return read_notes(text, Ruleset(), "Untitled")


def first(line):
    encounter, _, problems = read(line)
    assert problems == []
    return encounter.clocks[0]


@pytest.mark.parametrize(
    ("line", "size", "name", "text"),
    [
        ("6 Lamp oil", 6, "Lamp oil", ""),
        ("123456 Lamp oil: it burns", 6, "Lamp oil", "it burns"),
        ("1 2 3 4 Dogs; they bite", 4, "Dogs", "they bite"),
        ("12345678910 Siege", 10, "Siege", ""),
        ("12 Siege", 12, "Siege", ""),
        ("- 6-clock: Mob — angry", 6, "Mob", "angry"),
        ("* [4] **Dogs** (they bite)", 4, "Dogs", "they bite"),
        ("2. 8 segments Mr. O'Hare-Smith, of the bank", 8, "Mr. O'Hare-Smith", "of the bank"),
        ("6. Mob. Angry.", 6, "Mob", "Angry."),
        ("Mob (6): angry", 6, "Mob", "angry"),
        ("○○○○ Dogs", 4, "Dogs", ""),
        ("[ ][ ][ ][ ] Dogs", 4, "Dogs", ""),
        ('"6","Mob, the","angry, wet"', 6, "Mob, the", "angry, wet"),
        ("6\tMob\tangry", 6, "Mob", "angry"),
        ("| 6 | Mob | angry |", 6, "Mob", "angry"),
        ("6 Clock tower", 6, "Clock tower", ""),
        ("4 3 guards", 4, "3 guards", ""),
        ("6 Łucja’s 犬, wet", 6, "Łucja’s 犬", "wet"),
    ],
)
def test_a_size_a_name_and_a_text(line, size, name, text):
    clock = first(line)
    assert (clock.size, clock.name, clock.text) == (size, name, text)


@pytest.mark.parametrize(
    ("words", "position", "effect"),
    [
        (". Actions have -1 position.", -1, 0),
        (" -1 effect", 0, -1),
        (" gives -1 effect", 0, -1),
        (" when it fills they run", 0, 0),
        (" - -1 position", -1, 0),
        (" – −2 Position, +1 effect", -2, 1),
        (": effect -1", 0, -1),
        (": reduced effect on attacks", 0, -1),
        (": -1 position and effect", -1, -1),
        ("\n  -1 position", -1, 0),
        ("\n- -1 position\n+1 effect", -1, 1),
        (": -1 Pos, -1 Eff", -1, -1),
        (". When it fills, the wards drop; until then -1 effect", 0, -1),
        (": when full the fire is out, -1 position while open", -1, 0),
        (". Once it fills they scatter. After that +1 effect.", 0, 0),
        (": a 1-3 effect is ugly", 0, 0),
        (". When it fills, the crew has +1 effect.", 0, 0),
    ],
)
def test_shifts(words, position, effect):
    clock = first(f"6 Tactics{words}")
    assert (clock.name, clock.position, clock.effect) == ("Tactics", position, effect)


@pytest.mark.parametrize(
    ("words", "text", "on_fill"),
    [
        ("It burns. When it fills, the fire is out. Hot.", "It burns. Hot.", "The fire is out."),
        ("-1 position, two enemies die when filled", "-1 position", "Two enemies die"),
        ("wet, and once this clock is full they run", "wet", "They run"),
        ("wet (when full: they run)", "wet", "They run"),
        ("When it fills, Mr. Slate arrives. Hot.", "Hot.", "Mr. Slate arrives."),
        ("On fill: they run!", "", "They run!"),
        ("Filling it kills two.", "", "Filling it kills two."),
        ("When it fills with water, swim.", "When it fills with water, swim.", ""),
        ("wet\n  when it's full, they run", "wet.", "They run"),
    ],
)
def test_what_happens_when_it_fills(words, text, on_fill):
    clock = first(f"6 Mob: {words}")
    assert (clock.text, clock.on_fill) == (text, on_fill)


@pytest.mark.parametrize(
    ("line", "kind", "name"),
    [
        ("8 Old Nan (boss)", "boss", "Old Nan"),
        ("6 Old Nan [BOSS] hits hard", "boss", "Old Nan"),
        ("6 Old Nan, the boss, hits hard", "boss", "Old Nan"),
        ("6 Old Nan - boss - hits hard", "boss", "Old Nan"),
        ("6 Old Nan: hits hard. Boss.", "boss", "Old Nan"),
        ("6 Boss: The Knife, who teleports", "boss", "The Knife"),
        ("6 Boss. Hits hard", "boss", "Boss"),
        ("8 Old Nan. She is the boss.", "boss", "Old Nan"),
        ("4 Last stand. This is the final clock.", "final", "Last stand"),
        ("6 The Boss Man's crew", "tier", "The Boss Man's crew"),
        ("6 Mob boss", "boss", "Mob boss"),
        ("4 Bodyguard: protects the boss", "special", "Bodyguard"),
        ("4 The boss's dog", "special", "The boss's dog"),
        ("4 Fire (hazard)", "hazard", "Fire"),
        ("6 Guards: this is their final warning", "tier", "Guards"),
        ("4 Final showdown", "final", "Final showdown"),
        ("6 The getaway (final clock)", "final", "The getaway"),
        ("6 Final warning\n4 Final", "tier", "Final warning"),
    ],
)
def test_kinds(line, kind, name):
    clock = first(line)
    assert (clock.kind, clock.name) == (kind, name)


def test_a_title_a_tier_and_what_is_assumed():
    encounter, remarks, problems = read("Ambush (tier III)\n\n---\n# to do\n2/6 Mob\n6 mob\n")
    assert (encounter.name, encounter.tier, problems) == ("Ambush", 3, [])
    clocks = [(c.name, c.filled, c.size) for c in encounter.clocks]
    assert clocks == [("Mob", 2, 6), ("mob 2", 0, 6), ("Final", 0, 4)]
    assert "Line 1" in remarks[0]
    assert "no final clock" in remarks[1]


def test_a_rule_that_is_not_played_is_pointed_out():
    encounter, remarks, _ = read("6 Steam: nobody can assist. 2 ticks if you are slow.\n4 Final")
    assert encounter.clocks[0].forbids == ["assist"]
    assert [remark.split(",")[0] for remark in remarks] == ['Steam: its text says "2 ticks"']
    assert '"-1d" is left to you' in read("6 Fog: -1d to attacks\n4 Final").remarks[0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("6", "has no name"),
        ("0 Dogs", "1 to 24"),
        ("12356 Dogs", "1 to 24"),
        ("7/6 Dogs", "cannot have 7"),
        ("6 Dogs: -3 effect", "2 at most"),
        ("6 Dogs: -1 effect, +1 effect", "both -1 and +1"),
        ("4 The end (final)", "one final clock"),
        ("6 " + "long " * 50, "too long"),
        ("Tier 9", "0 to 6"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_the_rest_is_read(line, cause):
    encounter, _, (problem,) = read(f"4 Final\n\n{line}\n6 Mob")
    assert problem.line == 3
    assert cause in problem.message
    assert [clock.name for clock in encounter.clocks] == ["Mob", "Final"]


WORDS = st.lists(
    st.sampled_from(["lamp", "O'Hare", "rat-catcher", "Café", "Nan", "犬"]), min_size=1, max_size=3
)


@st.composite
def written_clock(draw):
    """A clock's keys, and one of the ways that a GM might write them down."""
    size, name = draw(st.sampled_from([4, 6, 8])), " ".join(draw(WORDS))
    is_boss, position, effect = (
        draw(st.booleans()),
        draw(st.integers(-2, 2)),
        draw(st.integers(-2, 2)),
    )
    on_fill = draw(st.sampled_from(["", "They run."]))
    head = draw(st.sampled_from(["", "- ", "* ", "• "])) + draw(
        st.sampled_from([str(size), "12345678"[:size]])
    )
    head += (
        draw(st.sampled_from([" ", " - ", ": ", "\t", "  "]))
        + name
        + (" (boss)" if is_boss else "")
    )
    sentences = [f"{by:+} {key}." for key, by in (("position", position), ("effect", effect)) if by]
    sentences += [f"When it fills, {on_fill.lower()}"] if on_fill else []
    tail = " ".join(draw(st.permutations([*sentences, "It is wet."])))
    kind = "boss" if is_boss else "special" if size == 4 else "tier"
    line = head + draw(st.sampled_from([". ", ", ", ": ", " - ", " — ", "; "])) + tail
    return line, (name, kind, size, position, effect, on_fill)


@settings(max_examples=100)
@given(
    st.lists(written_clock(), min_size=1, max_size=6, unique_by=lambda each: each[1][0]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_whatever_is_written_down_is_read_back(written, newline):
    encounter, _, problems = read(newline.join(line for line, _ in written))
    expected = [keys for _, keys in written]
    assert problems == []
    found = [(c.name, c.kind, c.size, c.position, c.effect, c.on_fill) for c in encounter.clocks]
    assert found[:-1] == expected
    assert encounter.tier == sum(keys[1:3] == ("tier", 6) for keys in expected)


SCRAPS = st.sampled_from(
    [*'6 4\t\n-–.,:()[]#/"+○', "123456", "boss", "final", "fınal", "tier", "when full", "-1 effect"]
)


@settings(max_examples=300)
@given(st.lists(SCRAPS | st.text(max_size=3), max_size=20).map("".join))
def test_any_text_gives_a_sound_fight_or_says_what_is_wrong(text):
    encounter, _, problems = read(text)
    assert encounter.clocks or problems
    assert Encounter.model_validate(encounter.model_dump()) == encounter
    assert list(clock_faults(encounter)) == []


@pytest.mark.parametrize("line", ["4 snipers (6)", "Dogs (4) (6)", "1 Thugs (6)", "Dogs (6/2)"])
def test_a_clock_with_two_sizes_is_refused(line):
    assert [problem.line for problem in read(line).problems] == [1]


@pytest.mark.parametrize("line", ["Dogs, who bite", "6th Regiment", "Old Nan (boss)"])
def test_a_line_with_no_size_among_clocks_is_named(line):
    encounter, remarks, problems = read(f"4 Final\n{line}\n6 Mob")
    assert (len(encounter.clocks), problems) == (2, [])
    assert f'line 2: "{line}" has no size' in remarks[0]
