"""Cards and pages as they come out on paper."""

import math
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bstprep.model.encounter import Clock, Encounter
from bstprep.rules.encounters.deck import rules_of
from bstprep.views.paper import fonts, weasy
from bstprep.views.paper.cards import clock_card
from bstprep.views.paper.flow import flow
from bstprep.views.paper.sizes import Layout
from tests.rules.test_effects import THEMES
from tests.views.printouts import CARDS, SHEETS, printed, texts, with_clocks, words_on

NOTICE = (
    "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product "
    "of One Seven Design, developed and authored by John Harper, and licensed for our use under "
    "the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/)."
)


def wedges(page):
    """Each filled segment as its start and end in turns, clockwise from twelve o'clock."""
    found = []
    for curve in page.curves:
        if curve["fill"] and curve["non_stroking_color"] == pytest.approx([0.7] * 3, abs=0.01):
            (x, y), first, *rest = curve["pts"]
            last = next(point for point in reversed(rest) if math.dist(point, (x, y)) > 1)
            found.append([math.atan2(px - x, y - py) / math.tau for px, py in (first, last)])
    return found


def ink_margin(page):
    """Millimetres from the paper's edge to the nearest ink, read off a picture of the page."""
    picture = page.to_image(resolution=254, antialias=True).original.convert("L")
    left, top, right, bottom = picture.point(lambda shade: shade < 200).getbbox()
    return min(left, top, picture.width - right, picture.height - bottom) / 10


@pytest.mark.parametrize("size", [2, 7, 12])
def test_filled_segments_for_any_size_and_fill(gm, size):
    fills = sorted({0, 1, size // 2, size - 1, size})
    with_clocks(gm, (f'name = "F{n}"\nsize = {size}\nfilled = {n}' for n in fills))
    for filled, page in zip(
        fills, printed(gm, "print encounter --players --paper 3x5"), strict=True
    ):
        assert f"F{filled}" in page.extract_text()
        found = wedges(page)
        assert len(found) == filled
        for number, (start, end) in enumerate(found):
            assert abs(math.remainder(start - number / size, 1)) < 0.002
            assert abs(math.remainder(end - (number + 1) / size, 1)) < 0.002
        lines = (line for line in page.lines + page.curves if len(line["pts"]) == 2)
        starts = [line["pts"][0] for line in lines if math.dist(*line["pts"]) > 50]
        assert [starts.count(start) for start in starts].count(size) == size


@pytest.mark.parametrize("paper", CARDS)
def test_on_card_stock_the_page_is_the_card(demo, paper):
    demo("pc remove Oskar", "pc remove Mir", "pc remove Ash")
    for line, count in (("cards", 1), ("encounter --players", 5), ("reference", 2)):
        pages = list(printed(demo, f"print {line} --paper {paper}"))
        sizes = [(page.width, page.height) for page in pages]
        assert sizes == [pytest.approx(CARDS[paper], abs=0.01)] * count
        assert ink_margin(pages[0]) >= 5


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("paper", SHEETS)
def test_no_ink_within_five_millimetres_of_a_sheets_edge(gm, paper, card):
    page = next(printed(gm, f"print blank 6 --count 4 --paper {paper} --card {card}"))
    assert ink_margin(page) >= 5


@pytest.mark.parametrize("line", ["encounter --paper 3x5", "cards --card 4x6", "sheet Ash"])
def test_the_margin_setting(demo, line):
    demo("print set margin=9", "clock remove tactics", "clock remove whisper")
    assert min(map(ink_margin, printed(demo, f"print {line}"))) >= 9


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


def test_an_encounter_for_the_gm(demo):
    front, back, *cards = texts(demo, "print encounter knife")
    assert len(cards) == 2
    for said in ("Tactics", "−1 position", "Two enemies die.", "He teleports."):
        assert said in front and said in cards[0]
    assert "Forecast" in front and "Great 1 3 3 5" in back and "Risky 2 0 0 0" in back
    assert " ".join(cards).count("The Knife's ambush") == 5


def test_every_standing_rule_is_a_badge_on_the_card(gm):
    rules = 'effect = -1\nposition = -1\nforbids = ["assist", "set-up"]\ntaxes = ["push"]'
    with_clocks(gm, [f'name = "C"\nsize = 6\n{rules}\nguards = "D"', 'name = "D"\nsize = 4'])
    guard, guarded = texts(gm, "print encounter --players --paper a7")
    badges = ("−1 effect", "−1 position", "no assist", "no set-up", "push +1 stress", "guards D")
    assert all(badge in guard for badge in badges) and "Locked until C is full" in guarded


def drawings(gm, css_class):
    gm("print encounter --players -o out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    return [svg.partition("</svg>")[0] for svg in page.split(f'<svg class="{css_class}"')[1:]]


def test_each_kind_has_its_own_dial_and_border(gm):
    kinds = ("tier", "special", "hazard", "boss", "final")
    with_clocks(gm, (f'name = "{kind}"\nkind = "{kind}"\nsize = 4' for kind in kinds))
    for css_class in ("pie", "edging"):
        assert len({svg.partition(">")[2] for svg in drawings(gm, css_class)}) == 5


def test_each_theme_has_its_own_emblem_and_a_gms_gets_a_seal(gm):
    ours = [theme["name"] for theme in gm.json("themes")["themes"]]
    emblems = {}
    for theme in [*ours, "pirates"]:
        with_clocks(gm, ['name = "C"\nsize = 4'], f'theme = "{theme}"')
        (emblems[theme],) = drawings(gm, "emblem")
    assert len(set(emblems.values())) == len(emblems)
    assert [theme for theme, svg in emblems.items() if "<text" in svg] == ["pirates"]


def test_a_tent_has_the_players_face_upside_down_over_the_gms(demo):
    _, _, first, *others = printed(demo, "print encounter --tent")
    assert len(others) == 2
    turned = [char for char in first.chars if char["matrix"][0] < 0]
    upright = [char for char in first.chars if char["matrix"][0] > 0]
    assert max(c["bottom"] for c in turned) < first.height / 2 < min(c["top"] for c in upright)
    front, back = ("".join(char["text"] for char in face) for face in (turned, upright))
    assert "Tactics" in front and "enemies" not in front and "enemies" in back
    assert "two cards tall" in demo.refused("print encounter --tent --paper 3x5")


def centre_of(page, word):
    found = next(each for each in page.extract_words() if each["text"] == word)
    return (found["x0"] + found["x1"]) / 2, found["top"]


@pytest.mark.parametrize("paper", SHEETS)
def test_each_back_lies_behind_its_front_when_the_sheet_turns_on_its_long_edge(gm, paper):
    names = ["Alpha", "Bravo", "Cato", "Delta", "Echo"]
    with_clocks(gm, (f'name = "{name}"\nsize = 4\ntext = "Mine"' for name in names))
    pages = list(printed(gm, f"print encounter --duplex --paper {paper}"))
    assert len(pages) == 6 and "long edge" in gm.out and "Ticks dealt" in pages[5].extract_text()
    for front, back, held in ((*pages[:2], names[:4]), (*pages[2:4], names[4:])):
        assert "Mine" in back.extract_text() and "Mine" not in front.extract_text()
        for name in held:
            x, y = centre_of(front, name)
            assert centre_of(back, name) == pytest.approx((back.width - x, y), abs=0.3)
    assert "one of" in gm.refused("print encounter --duplex --tent", 2)


def test_a_two_sided_note_card_has_the_rules_behind(demo):
    front, back = texts(demo, "print cards --duplex")
    assert "Delvin" in front and back.count("Ticks dealt") == 4
    assert words_on(demo, "print cards --duplex").count(NOTICE) == 1


def test_a_hidden_clocks_tent_is_made_as_if_it_were_revealed(demo):
    demo("hide whisper")
    assert words_on(demo, "print encounter --tent").count("Whisper") == 3


def test_our_own_bosses_fit_the_smallest_card(crew):
    for theme in crew.json("themes")["themes"]:
        crew(f"encounter -t 1 --theme {theme['name']} --seed 1 --save Big --replace --boss --boss")
        assert "continued" not in words_on(crew, "print encounter --paper a7"), theme["name"]


@pytest.mark.parametrize("paper", [*CARDS, *SHEETS])
def test_every_effect_of_ours_fits_one_card_even_with_a_guard(paper):
    for theme in THEMES:
        for effect in theme.effects:
            rules = rules_of(effect) | {"guards": "The Thief-Taker" if effect.guards else ""}
            clock = Clock(name=effect.name, kind=effect.kind, size=8, mark="Mirabelle", **rules)
            guard = Clock(name="Bodies in the way", size=6, guards=clock.name)
            clocks = [clock, guard] if effect.kind == "boss" else [clock]
            fight = Encounter(name=theme.title, theme=theme.name, clocks=clocks)
            assert len(flow(clock_card(fight, clock, {}), Layout(paper).room)) == 1, effect.name


def test_widths_are_the_fonts_own(demo):
    for page in printed(demo, "print cards Delvin --paper 3x5"):
        (word,) = (w for w in page.extract_words(extra_attrs=["size"]) if w["text"] == "Delvin")
        ems = (word["x1"] - word["x0"]) / word["size"]
        assert fonts.text_width("Delvin", "serif-bold") == pytest.approx(ems, rel=0.01)


def test_our_own_look_is_laid_out_once(gm, monkeypatch):
    layouts, lay_out = [], weasy.lay_out
    monkeypatch.setattr(weasy, "lay_out", lambda page: layouts.append(page) or lay_out(page))
    texts_of = ("ШИРОКО ЖИЩЮ " * 40, "mum wow MAMMOTH " * 40, "ill fit it " * 90)
    with_clocks(gm, (f'name = "{t[:9]}"\nsize = 6\ntext = "{t}"' for t in texts_of))
    gm("print encounter --paper a7")
    assert len(layouts) == 1


def test_hebrew_runs_from_the_right(gm):
    with_clocks(gm, ['name = "שומר!"\nsize = 6\ntext = "הוא עומד בשער?"'])
    for page in printed(gm, "print encounter --paper 4x6"):
        for mark, first_letter in ("!ש", "?ה"):
            marks, letters = (
                [c for c in page.chars if c["text"] == t] for t in (mark, first_letter)
            )
            assert not marks or marks[0]["x0"] < letters[0]["x0"]
    assert marks


def test_a_note_card_shows_the_state(demo):
    demo("clock tick Delvin 3")
    for page in printed(demo, "print cards Delvin --paper 3x5"):
        assert len(wedges(page)) == 4 + 2 + 1
        assert all(s in page.extract_text() for s in ("Cracked ribs", "armor", "1 harm pending"))


@pytest.mark.parametrize("paper", ["a7", "letter"])
def test_long_and_foreign_text_prints_whole(gm, paper):
    words, name = [f"w{n}x" for n in range(200)], "Ångström Жужелица Ψυχοπομπός " * 4 + "W" * 60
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
    demo(["pc", "set", "Ash", "name=<b>{{ 7*7 }}", f'vice=<img src="{address}">'], "harm Del 1 Cut")
    Path("campaigns/mine").mkdir()
    Path("campaigns/mine/recap.html").write_text(f'Mine <img src="{address}">')
    demo("print set templates=mine")
    pack = " ".join(texts(demo, "print recap") + texts(demo, "print sheet <b"))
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
    assert NOTICE in card


@pytest.mark.parametrize("line", ["reference", "night", "encounter", "sheet", "pack", "pack --all"])
def test_printed_rules_carry_the_licence_notice_once(demo, line):
    assert words_on(demo, f"print {line}").count(NOTICE) == 1


def test_the_other_printouts(demo):
    (opponent,) = texts(demo, "print opponent --paper a7")
    assert "Vain about his footwork" in opponent and "Forecast. On open ground" in opponent
    assert len(texts(demo, "print bids --sets 1 --paper a7")) == 6
    assert "Downtimes to heal" in words_on(demo, "balance")


def test_clocks_as_svg(demo):
    demo("clock tick tactics 4", "clock set tactics 'name=A & <b>'")
    files = demo.json("export svg")["files"]
    drawing = ElementTree.parse(files[1]).getroot()
    assert len(files) == 5 and "A & <b>" in "".join(drawing.itertext())
    assert sum(part.get("fill") == "#b3b3b3" for part in drawing.iter()) == 4


@pytest.mark.parametrize("paper", ["letter", "3x5", "a7"])
def test_harm_of_one_level_stands_side_by_side(demo, paper):
    demo("harm Ash 1 Left", "harm Ash 1 Right")
    for what in ("sheet", "cards"):
        pages = printed(demo, f"print {what} Ash --paper {paper}")
        tops = {word["text"]: word["top"] for page in pages for word in page.extract_words()}
        assert tops["Left"] == pytest.approx(tops["Right"])
