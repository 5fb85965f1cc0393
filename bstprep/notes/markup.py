"""Turning one line of Markdown, with a vault's additions, into the words that a reader sees."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from bstprep.model.spelling import CONTROL, unicode_text
from bstprep.notes.vocabulary import any_case

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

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
_PICTURE = re.compile(r"!\[\[([^\[\]\n]*)\]\]|!\[[^\[\]\n]*\]\(([^()\n]*)\)")
_CLOCK_PICTURE = any_case(r"clock\D{0,9}(\d\d?)\D{1,5}(\d\d?)\.\w+")
_PROGRESS_BAR = any_case(r"<(?:progress|meter)\b[^<>]*>")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]*))?\]\]")
# Highlights, footnote marks, block ids and characters that take up no room.
_DRESS = re.compile(
    r"(?<![=\[])==(?![=\]])|\[\^\w+\]| \^[\w-]+$|[\u00ad\u200b\u2060\ufeff\ufe0e\ufe0f]", re.M
)
_SPOILER = re.compile(r"^([^|\n]*)\|\|([^|\s][^|\n]*)\|\|([^|\n]*)$", re.MULTILINE)
_OTHER_SPOILERS = re.compile(
    r">! ?([^\n]{1,999}?) ?!<|<span [^<>]*(?:secret|spoiler|hidden|: ?none)[^<>]*>([^<>\n]+)</span>"
)
# Text copied from a web page or a terminal has these, and Markdown would not see past them.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NEEDS_PARSING = re.compile(r"[*_`<\\]|\]\(|&#?\w+;|~~")
# Full-width letters and digits, and Roman numerals that are one character.
_WIDE = re.compile("[\uff01-\uff5e\u2160-\u2165]+")
_BULLET = re.compile(
    r"^(?:[*•·◦‣▸►>|\s]|#+\s|[+●○■□▪☐]\s(?![●○■□▪☐])|[-–—−](?!\d+(?:d\b| (?:to )?(?:pos|eff)))"
    r"|[⌚-⏳⚔⚠☠🕐-🕧🔥💀🎯])*"
)
_TASK_BOX = re.compile(
    r"\[(?P<mark>[ xX/>!?-]?)\](?! ?\[[ xX]?\])\s*|(?:TODO|DOING|(?P<done>DONE)) "
)
_HASHTAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")
_TAGS_THAT_COUNT = any_case(r"boss|special|hazard|environment|final")
# Any part of a nested tag counts, as in #secret/plot.
_A_SECRET_TAG = any_case(
    r"(?<![^\s(\[|,])(?<!\]\()#(?:[\w-]+/)*(?:(?:top[-_]?)?secrets?|hidden|hide|private|spoilers?|unrevealed"
    r"|[gd]m)(?:[-_]?(?:only|eyes|notes?|info|secrets?|plots?|plans?|clocks?))*(?:/[\w/-]*)?(?![\w-])"
)


@cache
def _parser(*off: str) -> "MarkdownIt":
    """Indented text is not code in a GM's notes, and "[4]: Dogs" is not a link."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.disable(["code", "reference", "html_block", *off])


def blocks(text: str) -> list["Token"]:
    """Headings, lists, tables and the like. What is inside a line is left for `plain`."""
    return _parser("inline").parse(text)


def _picture(found: re.Match[str]) -> str:
    """A picture of a clock is named for its segments, as in clock-8-2.png."""
    named = _CLOCK_PICTURE.search((found[1] or found[2] or "").replace("%20", " "))
    if not named:
        return ""
    filled, size = sorted(map(int, named.groups()))
    return f"({filled}/{size})"


def _progress_bar(found: re.Match[str]) -> str:
    numbers = dict(re.findall(r"(value|max)=[\"']?(\d+)", found[0]))
    return f"({numbers.get('value', 0)}/{numbers['max']})" if "max" in numbers else ""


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
    text = _ODD_SPACE.sub(" ", _COLOUR_CODE.sub("", unicode_text(text)))
    text = COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _PICTURE.sub(_picture, text)
    text = _PROGRESS_BAR.sub(_progress_bar, text)
    text = _WIKI_LINK.sub(_link_words, text)
    text = _A_SECRET_TAG.sub("(hidden)", text)
    text = _A_REMARK.sub(lambda found: f" {as_aside(found[1] or found[2] or '')}", text)
    text = _OTHER_SPOILERS.sub(lambda found: f"||{found[1] or found[2]}||", text)
    text = _SPOILER.sub(_spoiler, text) if "||" in text else text
    text = _WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _DRESS.sub("", text)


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


def undressed(line: str) -> tuple[str, bool]:
    """The line without its bullet, task box or hashtags, and whether the box was ticked."""
    line = _BULLET.sub("", line)
    box = _TASK_BOX.match(line)
    line = line[box.end() if box else 0 :].replace("::", ":")
    line = _HASHTAG.sub(lambda tag: f"({tag[1]})" * bool(_TAGS_THAT_COUNT.fullmatch(tag[1])), line)
    line = line.replace("🔒", "(hidden)")
    line = re.sub(r'^"(\d+)"(?=[,;])', r"\1", line)
    is_ticked = bool(box and (box["done"] or box["mark"] in ("x", "X")))
    return re.sub(r" #+$", "", line).strip("|,; \t"), is_ticked


def bare(line: str) -> str:
    return undressed(line)[0]
