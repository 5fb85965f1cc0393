import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest

MM = 72 / 25.4
CARDS = {
    "3x5": (216, 360),
    "4x6": (288, 432),
    "a6": (105 * MM, 148 * MM),
    "a7": (74 * MM, 105 * MM),
}
SHEETS = {"letter": (612, 792), "a4": (210 * MM, 297 * MM)}


def printed(gm, line):
    gm(f"{line} -o out.pdf")
    with pdfplumber.open("out.pdf") as pdf:
        for page in pdf.pages:
            assert min(char["size"] for char in page.chars) >= 7
            assert all(0 < c["x0"] < c["x1"] < page.width for c in page.chars)
            assert all(0 < c["top"] < c["bottom"] < page.height for c in page.chars)
            yield page


def texts(gm, line):
    return [" ".join(page.extract_text().split()) for page in printed(gm, line)]


def wedges(page):
    """Each filled segment as its start and end in turns, clockwise from twelve o'clock."""
    found = []
    for curve in page.curves:
        if curve["fill"] and curve["non_stroking_color"] == pytest.approx([0.7] * 3, abs=0.01):
            (x, y), first, *rest = curve["pts"]
            last = next(point for point in reversed(rest) if math.dist(point, (x, y)) > 1)
            found.append([math.atan2(px - x, y - py) / math.tau for px, py in (first, last)])
    return found


def with_clocks(gm, clocks):
    tables = "".join(f"[[encounters.clocks]]\n{clock}\n" for clock in clocks)
    gm.write(f'name = "G"\n[[encounters]]\nname = "E"\n{tables}')


@pytest.mark.parametrize("size", range(2, 13))
def test_filled_segments_for_every_size_and_fill(gm, size):
    with_clocks(gm, (f'name = "F{n}"\nsize = {size}\nfilled = {n}' for n in range(size + 1)))
    for filled, page in enumerate(printed(gm, "print encounter --players --paper 3x5")):
        assert f"F{filled}" in page.extract_text()
        found = wedges(page)
        assert len(found) == filled
        for number, (start, end) in enumerate(found):
            assert abs(math.remainder(start - number / size, 1)) < 0.002
            assert abs(math.remainder(end - (number + 1) / size, 1)) < 0.002
        spokes = [
            line
            for line in page.lines + page.curves
            if line["linewidth"] > 1 and len(line["pts"]) == 2
        ]
        assert len(spokes) == size
    assert filled == size


@pytest.mark.parametrize("paper", CARDS)
def test_on_card_stock_the_page_is_the_card(demo, paper):
    for line, count in (
        ("cards", 4),
        ("encounter --players", 5),
        ("blank 2 12", 2),
        ("reference", 2),
    ):
        sizes = [
            (page.width, page.height) for page in printed(demo, f"print {line} --paper {paper}")
        ]
        assert sizes == [pytest.approx(CARDS[paper], abs=0.01)] * count


@pytest.mark.parametrize(("paper", "card"), [("letter", "3x5"), ("a4", "a7")])
def test_on_a_sheet_cut_marks_give_the_true_size(demo, paper, card):
    for page in printed(demo, f"print cards --paper {paper}"):
        assert (page.page_number, page.width, page.height) == pytest.approx(
            (1, *SHEETS[paper]), abs=0.01
        )
        marks = [
            line
            for line in page.lines
            if line["linewidth"] < 0.6 and line["width"] + line["height"] < 19
        ]
        xs = sorted({round(line["x0"], 1) for line in marks if not line["width"]})
        ys = sorted({round(line["top"], 1) for line in marks if not line["height"]})
        assert (len(xs), len(ys)) == (3, 3)
        assert (xs[2] - xs[1], ys[2] - ys[1]) == pytest.approx(CARDS[card], abs=0.15)


def test_an_encounter_for_the_gm_and_for_players(demo):
    page, *cards = texts(demo, "print encounter knife")
    assert len(cards) == 2
    for said in ("Tactics", "−1 position", "Two enemies die.", "He teleports."):
        assert said in page and said in cards[0]
    assert "Forecast" in page and "rounds" in page
    hidden = " ".join(texts(demo, "print encounter knife --players"))
    assert "Tactics" in hidden and not re.search("position|enemies die|teleports|Forecast", hidden)


@pytest.mark.parametrize("theme", ["gang", "ghosts", "assassins", "docks"])
def test_our_own_bosses_fit_the_smallest_card(crew, theme):
    crew(f"encounter -t 0 --theme {theme} --seed 1 --save Big" + " --boss" * 4)
    assert "continued" not in " ".join(texts(crew, "print encounter --paper a7"))


def test_a_note_card_shows_the_state(demo):
    demo("clock tick Delvin 3")
    for page in printed(demo, "print cards Delvin --paper 3x5"):
        assert len(wedges(page)) == 4 + 2
        assert all(s in page.extract_text() for s in ("Cracked ribs", "armor", "1 harm pending"))


@pytest.mark.parametrize("paper", ["3x5", "a7", "letter"])
def test_long_and_foreign_text_prints_whole(gm, paper):
    words, name = [f"w{n}x" for n in range(400)], "Ångström Жужелица Ψυχοπομπός " * 4 + "W" * 60
    with_clocks(gm, [f'name = "{name}"\nsize = 6\ntext = "{" ".join(words)}"\non_fill = "The end"'])
    gm(["pc", "add", name], *(["harm", "Ång", "1", f"{'Щ' * 190} z{n}z"] for n in range(5)))
    for line, copies, wanted in (
        ("encounter", 2, words),
        ("cards", 1, [f"z{n}z" for n in range(5)]),
    ):
        letters = "".join(
            c["text"] for p in printed(gm, f"print {line} --paper {paper}") for c in p.chars
        )
        letters = letters.replace(" ", "")
        assert name.replace(" ", "") in letters
        assert all(letters.count(word) == copies for word in wanted)


def test_a_stylesheet_with_bigger_type_still_loses_nothing(gm):
    words = [f"w{n}x" for n in range(150)]
    with_clocks(gm, [f'name = "C"\nsize = 6\ntext = "{" ".join(words)}"'])
    Path("campaigns/big.css").write_text(".card p { font-size: 1.3em } /* </style> */")
    gm("print set stylesheet=big.css")
    found = " ".join(texts(gm, "print encounter --paper 3x5")).split()
    assert all(found.count(word) == 2 for word in words)


def test_users_text_is_never_markup_and_nothing_is_fetched(demo):
    Path("secret.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">leak</text></svg>'
    )
    address = Path("secret.svg").resolve().as_uri()
    demo(["pc", "set", "Ash", "name=<b>{{ 7*7 }}", f'notes=<img src="{address}">'])
    Path("campaigns/mine").mkdir()
    Path("campaigns/mine/recap.html").write_text(f'Mine <img src="{address}">')
    demo("print set templates=mine")
    pack = " ".join(texts(demo, "print pack"))
    assert "<b>{{ 7*7 }}" in pack and "<img src=" in pack and "Mine" in pack and "leak" not in pack
    demo("print pack -o pack.html")
    assert "<b>{{" not in Path("pack.html").read_text(encoding="utf-8")


def test_templates_that_misbehave(demo):
    demo("print templates")
    for source, cause in (
        ("{% if %}", "card.html, line 1"),
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
    ):
        Path("campaigns/templates/card.html").write_text(source)
        assert cause in demo.refused("print cards")
    demo("print set templates= stylesheet=../outside.css")
    assert "outside the campaign's folder" in demo.refused("print cards")


def test_without_pango(demo):
    no_pango = (
        "import cffi\n"
        "def missing(*args, **kwargs): raise OSError('cannot load library')\n"
        "cffi.FFI.dlopen = missing"
    )
    code, out, err = demo.process("print cards", no_pango)
    assert (code, out, "apt install libpango" in err, Path("cards.pdf").exists()) == (
        1,
        "",
        True,
        False,
    )
    assert demo.process("print cards --paper 3x5 -o cards.html", no_pango)[0] == 0
    page = Path("cards.html").read_text(encoding="utf-8")
    assert "size: 216pt 360pt" in page and "Mirèle" in page and "data:font/ttf" in page


@pytest.mark.parametrize("paper", SHEETS)
def test_a_sheet_is_one_page_for_the_games_played(demo, paper):
    demo("pc add Duelist approaches=1,2,3 gear=Armour,Sledge talents=Rascal", "wound Duelist")
    demo(*["harm Ash 1 'A long and rather nasty cut'"] * 6, *["wound Ash"] * 3)
    demo("pc set Ash gear=Armour,Sledge talents=Quick lost_reputation=Mother")
    delvin, _, _, oskar, duelist = texts(demo, f"print sheet --paper {paper}")
    assert all(
        said in delvin for said in ("Cracked ribs", "Skirmish", "Sweat 7 of 10", "a good meal")
    )
    assert "Skirmish" in oskar and "Sweat" not in oskar
    assert "Tears 12 of 12" in duelist and "Rascal" in duelist and "Skirmish" not in duelist


def test_the_reference_follows_the_house_rules_and_gives_credit(demo):
    demo("rules set take_ticks_on=1-5 dealt_great=2,3,7")
    (card,) = texts(demo, "print reference --game clocks --paper 3x5")
    assert "Great 2 3 3 7" in card and "Risky 2 2 0 0" in card
    assert "John Harper" in card and "CC BY 3.0" in card


def test_the_recap_is_the_last_night_played(demo):
    demo("session start", "note Old news", "session start Heist", "note The vault opened")
    demo("harm Ash 2 Limp", "session end", "session start")
    (page,) = texts(demo, "print recap")
    assert "Heist" in page and "The vault opened" in page and "Old news" not in page
    assert re.search("Still hurt.*Cracked ribs.*Limp", page)


def test_the_other_printouts(demo):
    assert "Vain about his footwork" in texts(demo, "print opponent")[0]
    assert len(texts(demo, "print bids --sets 1 --paper a7")) == 6
    assert "Downtimes to heal" in texts(demo, "balance")[0]
    pack = " ".join(texts(demo, "print pack"))
    assert all(
        part in pack for part in ("Still hurt", "Skirmish", "GM page", "Opponent", "Ticks dealt")
    )


def test_clocks_as_svg(demo):
    demo("clock tick tactics 4", "clock set tactics 'name=A & <b>'")
    files = demo.json("export svg")["files"]
    drawing = ElementTree.parse(files[1]).getroot()
    assert len(files) == 5 and "A & <b>" in "".join(drawing.itertext())
    assert sum(part.get("fill") == "#b3b3b3" for part in drawing.iter()) == 4


def test_printing_leaves_no_fonts_behind(demo, tmp_path):
    (tmp_path / "scratch").mkdir()
    assert demo.process("print cards", env={"TMPDIR": str(tmp_path / "scratch")})[0] == 0
    assert not list((tmp_path / "scratch").glob("weasyprint*"))


@pytest.mark.parametrize("paper", [*SHEETS, *CARDS])
def test_harm_of_one_level_stands_side_by_side(demo, paper):
    demo("harm Ash 1 Left", "harm Ash 1 Right")
    for what in ("sheet", "cards"):
        pages = printed(demo, f"print {what} Ash --paper {paper}")
        tops = {word["text"]: word["top"] for page in pages for word in page.extract_words()}
        assert tops["Left"] == pytest.approx(tops["Right"])
