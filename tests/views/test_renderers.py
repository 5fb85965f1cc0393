"""Getting a file out on whatever computer this is."""

import gc
import os
import platform
import sys
import time
from pathlib import Path

import pytest

from bstprep.app.printing import progress
from bstprep.views.paper import advice, browser, weasy
from tests.views.printouts import pages_of, texts, with_clocks

NO_PANGO = (
    "import cffi\n"
    "def missing(*args, **kwargs): raise OSError('cannot load library')\n"
    "cffi.FFI.dlopen = missing"
)
needs_a_browser = pytest.mark.skipif(
    not browser.installed_browsers(), reason="No Edge, Chrome or Chromium is installed."
)
posix = pytest.mark.skipif(os.name != "posix", reason="It runs a shell script.")


@pytest.fixture
def no_pango(monkeypatch):
    monkeypatch.setattr(weasy, "has_pango", lambda: False)


def script(name, body):
    path = Path(name).resolve()
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def sizes_and_letters(path):
    return [
        ((page.width, page.height), sorted("".join(c["text"] for c in page.chars).replace(" ", "")))
        for page in pages_of(path)
    ]


@needs_a_browser
@pytest.mark.parametrize(
    "line", ["encounter --tier 2 --boss --seed 1 --pdf", "print pack --paper a4 -o"]
)
def test_a_browser_gives_the_same_pages_sizes_and_text(demo, line, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("tmp")
    demo(f"{line} weasy.pdf")
    code, out, err = demo.process(f"{line} browser.pdf", NO_PANGO, {"TMPDIR": str(scratch)})
    theirs, ours = sizes_and_letters("browser.pdf"), sizes_and_letters("weasy.pdf")
    assert code == 0 and f"Wrote browser.pdf: {len(ours)} pages" in out, err
    for (size, letters), (our_size, our_letters) in zip(theirs, ours, strict=True):
        assert size == pytest.approx(our_size, abs=1) and letters == our_letters
    assert not list(scratch.glob("bstprep*"))


@needs_a_browser
def test_a_browser_checks_overflow_and_fonts_and_obeys_no_template(gm, no_pango):
    words = [f"w{n}x" for n in range(90)]
    with_clocks(gm, [f'name = "C \U00013000"\nsize = 6\ntext = "{" ".join(words)}"'])
    Path("private.html").write_text("leak")
    address = Path("private.html").resolve().as_uri()
    Path("campaigns/mine").mkdir()
    Path("campaigns/mine/night-front.html").write_text(
        f'Mine <meta http-equiv="refresh" content="0; url={address}"><iframe src="{address}">'
        '</iframe><script>document.write("le" + "ak")</script>'
    )
    Path("campaigns/big.css").write_text(".card p { font-size: 1.5em }")
    gm("print set stylesheet=big.css templates=mine")
    found = " ".join(texts(gm, "print encounter --paper 3x5")).split()
    assert "Mine" in found and "leak" not in found
    assert all(found.count(word) == 1 for word in words)
    assert all(c["bottom"] < 346 for page in pages_of("out.pdf") for c in page.chars)
    assert "Noto Sans Egyptian" in gm.err or is_drawn("\U00013000")


def is_drawn(letter):
    """Whether this computer happens to have a font for it."""
    return not weasy.lay_out(f"<p>{letter}").finish()[2]


def test_the_browser_keeps_its_sandbox_unless_root(monkeypatch, tmp_path):
    for user, flags in ((0, 1), (1000, 0)):
        monkeypatch.setattr(os, "geteuid", lambda user=user: user, raising=False)
        line = browser.command_line(Path("chrome"), tmp_path)
        assert line.count("--no-sandbox") == flags
        assert f"--user-data-dir={tmp_path / 'profile'}" in line


@pytest.mark.parametrize(
    ("system", "place"),
    [
        ("win32", "Microsoft/Edge/Application/msedge.exe"),
        ("win32", "Google/Chrome/Application/chrome.exe"),
        ("win32", "BraveSoftware/Brave-Browser/Application/brave.exe"),
        ("darwin", "Applications/Brave Browser.app/Contents/MacOS/Brave Browser"),
        ("darwin", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    ],
)
def test_browsers_are_found_where_they_install_themselves(monkeypatch, tmp_path, system, place):
    (tmp_path / place).parent.mkdir(parents=True)
    (tmp_path / place).touch()
    for name in ("PROGRAMFILES(X86)", "HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("BSTPREP_BROWSER", raising=False)
    monkeypatch.setattr("shutil.which", lambda name: None)
    monkeypatch.setattr(sys, "platform", system)
    assert tmp_path / place in browser.installed_browsers()


def test_with_neither_the_html_is_written_and_named(demo, no_pango, monkeypatch):
    monkeypatch.setenv("BSTPREP_BROWSER", "no-such-browser")
    Path("cards.html").write_text("<p>The GM's own page")
    for _ in range(2):
        assert demo.json("print cards --paper 3x5") == {"file": "cards-2.html", "pages": None}
    assert "No PDF could be made" in demo.err and "cards-2.html" in demo.err
    assert Path("cards.html").read_text() == "<p>The GM's own page"
    page = Path("cards-2.html").read_text(encoding="utf-8")
    assert "size: 216pt 360pt" in page and "Mirèle" in page and "data:font/ttf" in page
    assert not Path("cards.pdf").exists()


@posix
def test_a_browser_that_fails_is_named(demo, no_pango, monkeypatch):
    monkeypatch.setenv("BSTPREP_BROWSER", str(script("broken", "exit 3")))
    assert "Wrote cards.html" in demo("print cards") and "broken would not print" in demo.err


@pytest.mark.parametrize(
    ("system", "family", "said"),
    [
        ("win32", "", "pacman -S mingw-w64-ucrt-x86_64-pango"),
        ("darwin", "", "DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib"),
        ("linux", "debian", "apt install libpango-1.0-0"),
        ("linux", "fedora", "dnf install pango"),
    ],
)
def test_the_advice_is_for_this_system_alone(monkeypatch, system, family, said):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "x", "ID_LIKE": family})
    monkeypatch.setattr(sys, "platform", system)
    words = advice.pdf_advice()
    assert said in words
    assert sum(tool in words for tool in ("pacman", "brew", "apt ", "dnf")) == 1


def test_letters_with_no_font_are_named_with_a_font_that_has_them(gm):
    if is_drawn("\U00013000"):
        pytest.skip("This computer has a font even for hieroglyphs.")
    gm("print blank 4 --name 'Ж \U00013000'")
    assert "has \U00013000, so" in gm.err and "Noto Sans Egyptian" in gm.err
    gm("print blank 4 --name Жук")
    assert "font" not in gm.err
    assert "影 and の" in (words := advice.font_advice("影の影")) and "Noto Sans CJK (" in words


def test_too_much_text_is_refused_before_any_layout(gm, monkeypatch):
    monkeypatch.setattr(weasy, "lay_out", None)
    keys = "".join(
        f'{key} = "{"word " * 2000}"\n' for key in ("text", "on_fill", "reaction", "move")
    )
    with_clocks(gm, (f'name = "C{n}"\nsize = 1\n{keys}' for n in range(40)))
    assert "the limit is 100,000" in gm.refused("print encounter --paper a7")
    with_clocks(gm, (f'name = "C{n}"\nsize = 1\nnotes = "{"x" * 9000}"' for n in range(12)))
    assert "the limit is 100,000" in gm.refused("print encounter")


def test_a_slow_job_says_so_on_standard_error(gm, monkeypatch):
    lay_out = weasy.lay_out
    monkeypatch.setattr(weasy, "lay_out", lambda page: time.sleep(0.1) or lay_out(page))
    for patience, said in ((0.01, True), (600, False)):
        monkeypatch.setattr(progress, "FIRST_WORD_SECONDS", patience)
        assert gm.json("print blank 4")["pages"] == 1
        assert ("Still laying out blank-clocks.pdf" in gm.err) == said


@pytest.mark.parametrize("name", ["Con", "NUL", "com1", "Lpt9.", "aux"])
def test_no_file_gets_a_name_that_windows_reserves(gm, monkeypatch, no_pango, name):
    monkeypatch.setenv("BSTPREP_BROWSER", "no-such-browser")
    gm.write(f'name = "G"\nencounters = [{{ name = "{name}" }}]')
    assert gm.json("print encounter")["file"] == f"{name.lower().strip('.')}-1.html"


@pytest.mark.skipif(sys.platform != "linux", reason="It stands in for xdg-open.")
def test_open_shows_the_result_or_says_that_it_cannot(demo, monkeypatch):
    monkeypatch.setenv("PATH", str(Path.cwd()))
    demo("print cards -o cards.html --open")
    assert "Nothing here could open cards.html" in demo.err
    script("xdg-open", 'echo "$1" >> opened')
    demo("print cards -o cards.html --open", "export svg --open")
    opened = Path("opened").read_text(encoding="utf-8").splitlines()
    assert [Path(line).name for line in opened] == ["cards.html", "clocks"]


def test_printing_leaves_no_fonts_behind(gm, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("tmp")
    assert gm.process("print blank 4", env={"TMPDIR": str(scratch)})[0] == 0
    assert [path for path in scratch.iterdir() if "jinja2-cache" not in path.name] == []


def test_twenty_prints_hold_no_more_than_three(gm):
    held = []
    for _ in range(20):
        gm("print blank 4 --paper a7")
        gc.collect()
        held.append(sys.getallocatedblocks())
    assert held[-1] < 1.02 * held[2]
