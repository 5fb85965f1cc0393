"""Reading back what was printed."""

import html
import re
from pathlib import Path

import pdfplumber

MM = 72 / 25.4
CARDS = {
    "3x5": (216, 360),
    "4x6": (288, 432),
    "5x8": (360, 576),
    "a6": (105 * MM, 148 * MM),
    "a7": (74 * MM, 105 * MM),
}
SHEETS = {"letter": (612, 792), "a4": (210 * MM, 297 * MM)}


def pages_of(path):
    """Each is checked for type that is too small, or off the paper."""
    with pdfplumber.open(path) as pdf:
        pages = pdf.pages
        for page in pages:
            assert min(char["size"] for char in page.chars) >= 7
            assert all(0 < c["x0"] <= c["x1"] < page.width for c in page.chars)
            assert all(0 < c["top"] < c["bottom"] < page.height for c in page.chars)
            yield page


def printed(gm, line):
    gm(f"{line} -o out.pdf")
    return pages_of("out.pdf")


def texts(gm, line):
    return [" ".join(page.extract_text().split()) for page in printed(gm, line)]


def words_on(gm, line):
    """The text of the same printout as HTML, which is far quicker to make than a PDF."""
    gm(f"{line} -o out.html")
    body = Path("out.html").read_text(encoding="utf-8").partition("<body")[2].partition(">")[2]
    inline = re.sub(r"</?(b|span|bdi)\b[^>]*>", "", body)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def with_clocks(gm, clocks, keys=""):
    tables = "".join(f"[[encounters.clocks]]\n{clock}\n" for clock in clocks)
    gm.write(f'name = "G"\n[[encounters]]\nname = "E"\n{keys}\n{tables}')
