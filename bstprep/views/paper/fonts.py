"""The three typefaces, and how wide text is when set in them."""

import base64
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from bstprep.errors import Refused

Face = Literal["sans", "sans-bold", "serif-bold"]

FACES: dict[Face, tuple[str, int, str, str]] = {
    "sans": ("Card Sans", 400, "font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "sans-bold": ("Card Sans", 700, "font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold": ("Card Serif", 700, "font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}
# Letters that we have no font for are set in one of the computer's, so these are generous.
_WIDE = 1.05
_NARROW = 0.72


def font_file(face: Face) -> Path:
    _, _, package, file = FACES[face]
    spec = find_spec(package)
    if not spec or not spec.origin:
        raise Refused(f"The font package {package} is missing.", hint="Install bstprep again.")
    return Path(spec.origin).parent / "files" / file


def font_rules(embed: bool) -> str:
    """A browser needs the fonts inside the page. WeasyPrint is quicker to ask us for them."""
    rules = ""
    for face, (family, weight, _, _) in FACES.items():
        url = f"font:{face}"
        if embed:
            url = "data:font/ttf;base64," + base64.b64encode(font_file(face).read_bytes()).decode()
        rules += f'@font-face{{font-family:"{family}";font-weight:{weight};src:url({url})}}\n'
    return rules


@cache
def _advances(face: Face) -> dict[str, float]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(face), lazy=True) as font:
        # Numbering the glyphs spares reading their names, which is most of the work.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        em = font["head"].unitsPerEm
        metrics = font["hmtx"].metrics
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def _guess(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return _WIDE if unicodedata.east_asian_width(letter) in "WF" else _NARROW


def text_width(text: str, face: Face = "sans") -> float:
    """In ems, before kerning."""
    known = _advances(face)
    return sum(known[letter] if letter in known else _guess(letter) for letter in text)


def direction(text: object) -> Literal["ltr", "rtl"]:
    """That of its first letter. A browser can work this out, but WeasyPrint cannot."""
    kinds = map(unicodedata.bidirectional, str(text))
    first = next((kind for kind in kinds if kind in ("L", "R", "AL")), "L")
    return "ltr" if first == "L" else "rtl"
