import pytest

CLOCK = '[[encounters.clocks]]\nname = "c{}"\nsize = 4\n'
TOO_MUCH = {
    "bytes": ("#" * 2_000_001, "2 MB"),
    "values": ("notes = [" + "1," * 150_001 + "]", "is 150000"),
    "a flood of entries": ('[[npcs]]\nname = "a"\n' * 50_000, "is 200"),
    "nested lists": ("notes = " + "[" * 100_000, "16 levels"),
    "nested tables": ("notes = " + "{a=" * 100_000, "16 levels"),
    "dotted keys": ("a." * 50_000 + "a = 1", "16 levels"),
    "characters": ("".join(f'[[characters]]\nname = "c{n}"\n' for n in range(201)), "is 200"),
    "encounters": ("".join(f'[[encounters]]\nname = "e{n}"\n' for n in range(1001)), "is 1000"),
    "clocks": ('[[encounters]]\nname = "e"\n' + "".join(map(CLOCK.format, range(41))), "is 40"),
    "segments": ('[[factions]]\nname = "f"\nsize = 25', "to 24"),
    "text": (f'notes = "{"x" * 10_001}"', "is 10000"),
    "name": (f'[[npcs]]\nname = "{"x" * 201}"', "is 200"),
    "digits": ("[crew]\ncoin = " + "9" * 5000, "too long"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_a_file_past_a_limit(gm, what):
    text, limit = TOO_MUCH[what]
    gm.write(f'name = "G"\n{text}\n')
    assert limit in gm.refused("show")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("roll Ash --dice 21", 2),
        ("roll Ash --rolled " + ",".join("6" * 21), 2),
        ("odds --dice 21", 2),
        ("pc add " + "x" * 201, 2),
        ("note " + "x" * 10_001, 2),
        ("clock set 1 size=25", 1),
        ("encounter -t 6" + " --boss" * 34, 1),
        ("show -c " + "x" * 5000, 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_command_past_a_limit(brawl, line, code):
    assert len(brawl.refused(line, code)) < 300


@pytest.mark.parametrize("line", ["# " + "=" * 80, "# " + "a, " * 80])
def test_comments_are_not_values(demo, line):
    demo.write(demo.example + f"{line}\n" * 2000)
    demo("stress Ash 1")
    assert demo.text.count(line) == 2000


def test_strings_are_not_values(gm):
    sheets = (f'[[npcs]]\nname = "{n}"\nnotes = """{"=," * 5000}"""\n' for n in range(16))
    gm.write('name = "G"\n' + "".join(sheets))
    assert len(gm.json()["npcs"]) == 16
