"""Turning Markdown, with a vault's additions, into the words that a reader sees."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from bstprep.model.spelling import CONTROL, unicode_text
from bstprep.notes.sizes import DRAWN_SEGMENTS
from bstprep.notes.vocabulary import any_case

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A comment that is never closed runs to the end, as it does in the editor.
COMMENT = re.compile(
    r"%%.*?%%|<!--.*?-->|(?P<unclosed>(?:%%|<!--).*)"
    r"|\{>>[^\n]{0,999}?<<\}|(?<!\S)/\* [^\n]{0,999}? \*/"
    r"|\[(?://|comment|_)\]: ?(?:#|<>)[^\n]*|^[ \t]*//[^\n]*",
    re.DOTALL | re.MULTILINE,
)
# An inline footnote, or a remark after two slashes. Slashes may also part a clock from its rule.
_A_REMARK = re.compile(
    r"\^\[([^\[\]\n]*)\]|(?<=[\w.!)\]]) // ((?:[^\W\d][^\s\d/]* ){2,}[^\d/\n]+)$", re.MULTILINE
)
FOR_THE_GM = (
    r"(?:[gd]m(?:['’]s)?(?:[- ](?:only|notes?))?|secret|private|note to self|spoiler):"
    r"(?! (?:true|yes|false|no)\b(?! \w))"
)
_A_NOTE = r"(?:[gd]m(?:['’]s)?[- ]notes?|note to self)(?:,| ?[-–—])"
ASIDE = any_case(rf" ?[(\[](?:{FOR_THE_GM}|{_A_NOTE})(?P<aside>[^()\[\]]*)[)\]]")
_PICTURE = re.compile(
    r"!\[\[[^\[\]\n]*\]\]|!\[[^\[\]\n]*\]\([^()\n]*\)|<(?:progress|meter)\b[^<>]*>"
)
# A picture of a clock is named for its segments, as in clock-8-2.png.
_ITS_NUMBERS = any_case(r"(?<=clock)[^\d\]]{0,9}\d\d?\D{1,5}\d\d?(?=\.\w)|(?:value|max)=\W?\d+")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
# Highlights, footnote marks, block ids and characters that take up no room.
_DRESS = re.compile(
    r"(?<![=\[])==(?![=\]])|\[\^\w+\]| \^[\w-]+$|[\u00ad\u200b\u2060\ufeff]"
    rf"|[\ufe0e\ufe0f](?<=[{DRAWN_SEGMENTS}].)",
    re.MULTILINE,
)
_SPOILER = re.compile(r"^([^|\n]*)\|\|([^|\s][^|\n]*)\|\|([^|\n]*)$", re.MULTILINE)
_OTHER_SPOILERS = re.compile(
    r">! ?([^\n]{1,999}?) ?!<|<span [^<>]*(?:secret|spoiler|hidden|: ?none)[^<>]*>([^<>\n]+)</span>"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Odd spaces, full-width letters and digits, and Roman numerals that are one character.
_HAS_A_PLAIN_FORM = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\uff01-\uff5e\u2160-\u2165]+")
_NEEDS_PARSING = re.compile(r"[*_`<\\]|\]\(|&#?\w+;|~~")
_BULLET = re.compile(
    r"^(?:[*•·◦‣▸►>|\s]|#+\s|[+●○■□▪☐]\s(?![●○■□▪☐])|[-–—−](?!\d+(?:d\b| (?:to )?(?:pos|eff)))"
    r"|[⌚-⏳⚔⚠☠🕐-🕧🔥💀🎯]\ufe0f?)*"
    r"(?:(?:\[(?:(?P<ticked>[xX])|[ />!?-]?)\](?! ?\[[ xX]?\])|TODO |DOING |(?P<done>DONE ))\s*)?"
)
_HASHTAG = any_case(r"(?<!\S)#(?:(boss|special|hazard|environment|final)(?![\w/-])|[^\W\d][\w/-]*)")
# Any part of a nested tag counts, as in #secret/plot.
_A_SECRET_TAG = any_case(
    r"#(?<![^\s(\[|,]#)(?<!\]\(#)(?:[\w-]+/)*"
    r"(?:(?:top[-_]?)?secrets?|hidden|hide|private|spoilers?|unrevealed|[gd]m)"
    r"(?:[-_]?(?:only|eyes|notes?|info|secrets?|plots?|plans?|clocks?))*(?:/[\w/-]*)?(?![\w-])"
)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def _picture(found: re.Match[str]) -> str:
    """Blank unless it shows a clock, or is a progress bar."""
    said = " ".join(_ITS_NUMBERS.findall(found[0].replace("%20", " ")))
    *_, filled, size = sorted([0, 0, *map(int, re.findall(r"\d{1,9}", said))])
    return f"({filled}/{size})" if size else ""


def as_aside(words: str) -> str:
    """Marked so that they go into a clock's notes, which no player sees or hears."""
    return f"(secret: {re.sub(r'[][()]', '', words)})"


def _spoiler(found: re.Match[str]) -> str:
    """A whole line in a spoiler is hidden, and a part of one is an aside for the GM."""
    before, secret, after = found.groups()
    if any(map(str.isalnum, before)):
        return before + as_aside(secret) + after
    return f"{before}{secret}{after} (hidden)"


def _link_words(found: re.Match[str]) -> str:
    page, _, heading = found[1].partition("#")
    return (found[2] or page.rpartition("/")[2].removesuffix(".md") or heading).strip()


def without_vault_marks(text: str) -> str:
    """Plain Markdown, with every line where it was. Comments are gone, so nobody sees them."""
    text = _COLOUR_CODE.sub("", unicode_text(text))
    text = _HAS_A_PLAIN_FORM.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _PICTURE.sub(_picture, text)
    text = _WIKI_LINK.sub(_link_words, text)
    text = _A_SECRET_TAG.sub("(hidden)", text)
    text = _A_REMARK.sub(lambda found: f" {as_aside(found[1] or found[2] or '')}", text)
    text = _OTHER_SPOILERS.sub(lambda found: f"||{found[1] or found[2]}||", text)
    return _DRESS.sub("", _SPOILER.sub(_spoiler, text) if "||" in text else text)


def _rendered(source: str) -> str:
    """Words that are crossed out are left out."""
    words = []
    crossed_out = 0
    for token in _parser().parseInline(source)[0].children or []:
        if token.type in ("s_open", "s_close"):
            crossed_out += token.nesting
        elif token.type in ("text", "code_inline") and not crossed_out:
            words.append(token.content)
        elif token.type == "html_inline" and token.content.lower().startswith("<br"):
            words.append("; ")
        elif token.type == "html_inline" and token.content.lower() in ("</td>", "</th>"):
            words.append("\t")
    # Bold marks that were never closed, or have a space on the wrong side, are no part of a name.
    return "".join(words).replace("**", "")


def plain(source: str) -> str:
    """Tabs are kept, because they part the cells of a row pasted from a spreadsheet."""
    words = _rendered(source) if _NEEDS_PARSING.search(source) else source
    cells = (" ".join(cell.split()) for cell in CONTROL.sub("", words).split("\t"))
    return "\t".join(filter(None, cells))


def is_ticked(line: str) -> bool:
    return any(found.lastgroup for found in _BULLET.finditer(line))


def bare(line: str) -> str:
    """Without its bullet, its task box, or any hashtag but a clock's kind."""
    line = _BULLET.sub("", line).replace("::", ":").replace("🔒", "(hidden)")
    line = _HASHTAG.sub(lambda tag: f"({tag[1]})" if tag[1] else "", line)
    return re.sub(r'^"(\d+)"(?=[,;])| #+$', r"\1", line).strip("|,; \t")
