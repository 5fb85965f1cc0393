"""Parting the words round a clock's size into its name, its kind, "hidden" and its text."""

import re
from functools import lru_cache
from typing import NamedTuple, cast

from bstprep.model.words import ClockKind
from bstprep.notes.markup import FOR_THE_GM
from bstprep.notes.sizes import BRACKETS, DASH
from bstprep.notes.vocabulary import LISTS, any_case

NOT_AFTER_A_TITLE = "".join(
    rf"(?<!\b{t})" for t in ("Mr", "Mrs", "Ms", "Dr", "St", "Lt", "Sgt", "Capt", "vs", "[A-Z]")
)
_A_SHIFT = rf"(?:{DASH}|\+) ?[0-9] (?:to )?(?:pos|eff)"
# A hyphen or an apostrophe inside a word is part of the name, and so is the stop in "Mr. Grey".
_FIRM_BREAK = rf"{NOT_AFTER_A_TITLE}\.(?=\s)|:(?!\d)|[|\t]|\s(?:{DASH}|-+>|→)\s|--|—|\s{_A_SHIFT}"
_ANY_BREAK = rf"{NOT_AFTER_A_TITLE}\.|[,:;!?(\[|\t=…–—]|\s(?:-|\+[0-9]|−|/\s)|-\s|--"
# With no punctuation, the name ends where a rule begins, as in "Fog gives -1 effect".
_A_RULE = (
    rf"\s(?:(?:gives|has|is|causes|means) {_A_SHIFT}|(?:when|once) (?:it|this|full|filled)\b"
    r"|[a-z]+s (?:when(?:ever)? (?:an |it is |he is |she is )?(?:attack|hit)|\d (?:tick|stress)))"
)
_ENDS_AN_ENEMY = any_case(f"{_ANY_BREAK}|{_A_RULE}")
_ENDS_A_GOAL = any_case(rf"{_FIRM_BREAK}|\.$|[;(\[]|,? (?:when|once) (?:it|this|full)\b")
_ENDS_BEFORE_A_SIZE = any_case(_FIRM_BREAK)
# What lies between a name and its text. The sign of a shift is no part of it.
_PUNCTUATION = any_case(rf"^(?:(?!{_A_SHIFT}|{DASH}[0-9])(?:[\s.,:;!?|=>/…→]|{DASH}))*")
_EMPTIED = re.compile(r"\s*\(\)")
_LOOSE_END = " \t.,:;|/=>→…-–—"

_KIND_WORDS = cast(dict[ClockKind, str], LISTS["kinds"])
_A_DESCRIPTION = r"(?:(?!(?:@not_a_description|\w+[^\Ws]s)\b(?!['’]))[\w'’]+ )"
_GOES_ON = r" (?:of|who|that|with|named|called|known) "
# "gang boss" and "the gang's boss" are kinds. "Protects the boss" and "the boss's dog" are not.
_KINDS = {
    kind: any_case(
        r"(?:(?:(?:he|she|it|this|who) )?is )?(?:(?:the|an?|their) )?"
        rf"{_A_DESCRIPTION}{{0,{0 if kind in ('tier', 'final') else 3}}}"
        rf"{words}(?: @after_a_kind)?(?:{_GOES_ON}.*)?"
    )
    for kind, words in _KIND_WORDS.items()
}
KEPT_FROM_PLAYERS = (
    r"(?:(?:(?:not|don['’]t|do not) (?:shown?|visible|known|for|tell|reveal(?:ed)?)"
    r"|invisible|unknown|hidden from|secret from)(?: to)?(?: the)? (?:players|pcs|crew)"
    r"|(?:the )?(?:players|pcs|crew) do(?:es)?(?:n['’]t| not) know"
    r"(?: (?:about )?(?:it|this|him|her|them))?|(?:don['’]t|do not) (?:show|reveal))"
)
_SECRET = (
    rf"(?:{KEPT_FROM_PLAYERS}|hidden|secret|private|unrevealed"
    r"|[gd]m(?:['’]s)?[- ](?:eyes[- ])?only)"
)
# These mean hidden only when they stand alone in brackets.
_UNSEEN = ("gm", "dm", "unseen", "concealed")
_HIDDEN = any_case(
    rf"(?:(?:keep|kept|starts|stays|still|is) (?:it |this )?)?{_SECRET}(?: clock)?"
    r"(?::? (?:true|yes)| from (?:the )?(?:players|crew|pcs|table))?"
)
_HIDDEN_AMONG_WORDS = any_case(
    rf"hidden\b|(?!.*\b(?:not|never|no longer|was|an?|the|his|her)\b)(?:.* )?{_SECRET}"
    r"(?: (?:until|at|for|and|from)\b|$)"
    r"|secret (?:boss|special|hazard|enemy)|(?:boss|special|hazard) (?:hidden|secret)"
)
_CLAUSE = re.compile(rf"(?P<words>(?:(?!\s{DASH}\s)[^.,;:|\t()\[\]])+)(?:[.,;:|\t]|\s{DASH}\s|$)")
_LABEL = any_case(r"(?:@before_a_label )?@label(?: #?\d)?")
_BOSS_IN_NAME = any_case(r"(?<!\w the )(?<!\w their )\bboss\b(?!(?: \w+)?['’])")
_NAME_THE_BOSS = re.compile(r"(?:[A-Z]\w+ ){2,}the [Bb]oss")


class Named(NamedTuple):
    """In the order of a `ClockLine`'s fields."""

    name: str = ""
    kind: ClockKind | None = None
    text: str = ""
    hidden: bool = False


@lru_cache(maxsize=256)
def kind_called(words: str) -> ClockKind | None:
    words = re.sub(r"^(?:kind|type): ", "", words.strip(), flags=re.IGNORECASE)
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(words)), None)


def means_hidden(words: str) -> bool:
    return bool(_HIDDEN.fullmatch(words.strip(f"{_LOOSE_END}()")))


def is_a_proper_name(words: str) -> bool:
    """Capitalised as "The Knife" and "Nan of the Stairs" are, and "Hits hard" is not."""
    parts = [part for part in words.split() if any(map(str.isalnum, part))]
    return 0 < len(parts) <= 5 and parts[0][0].isupper() and parts[-1][0].isupper()


def trimmed(text: str) -> str:
    """Without the punctuation that led up to it, or quotes or brackets round all of it."""
    text = _PUNCTUATION.sub("", text).strip().rstrip(",;|\t ")
    is_wrapped = re.fullmatch(r'["“][^"“”]*["”]|\([^()]*\)|\[[^\[\]]*\]', text)
    return text[1:-1].strip() if is_wrapped else text


class _Tags:
    """Collects the kind and "hidden" from wherever they stand in a line."""

    kind: ClockKind | None = None
    hidden = False

    def take(self, words: str, in_brackets: bool = False) -> bool:
        """Whether the words say nothing more, so that they can go."""
        words = words.strip()
        if means_hidden(words) or (in_brackets and words.lower() in _UNSEEN):
            self.hidden = True
            return True
        if re.fullmatch(rf"{_SECRET}: (?:false|no)", words, re.IGNORECASE):
            return True
        if in_brackets and _HIDDEN_AMONG_WORDS.match(words):
            self.hidden = True
            words = re.sub(rf"(?: and)? ?\b{_SECRET}\b(?: and)?", "", words, flags=re.I).strip()
        kind = kind_called(words)
        if not kind or self.kind not in (None, kind):
            return False
        # Outside brackets, "a toxic environment" and "their leader is dead" are only colour.
        may_be_colour = not in_brackets and kind != "boss"
        if may_be_colour and not re.search(rf"(?i)(?:^|the |an? )(?:{_KIND_WORDS[kind]})", words):
            return False
        self.kind = kind
        return not re.search(_GOES_ON, words)

    def out_of_brackets(self, words: str) -> str:
        def rest(found: re.Match[str]) -> str:
            pieces = [piece.strip() for piece in re.split(rf"[,;|/]|\s{DASH}\s", found[1])]
            kept = [piece for piece in pieces if piece and not self.take(piece, in_brackets=True)]
            if kept == pieces:
                return found[0]
            return f"({', '.join(kept)})" if kept else "()"

        return BRACKETS.sub(rest, words)

    def out_of_clauses(self, text: str) -> str:
        def rest(found: re.Match[str]) -> str:
            # "Secret: he is the mole" is an aside, and does not hide the clock.
            is_an_aside = re.match(FOR_THE_GM, text[found.start() :].lstrip(), re.IGNORECASE)
            return "" if not is_an_aside and self.take(found["words"]) else found[0]

        return trimmed(_CLAUSE.sub(rest, text))


def tags_in(text: str) -> Named:
    """The kind that a text gives, the rest of it, and whether it says "hidden"."""
    tags = _Tags()
    rest = tags.out_of_clauses(_EMPTIED.sub("", tags.out_of_brackets(text)))
    return Named("", tags.kind, rest, tags.hidden)


def _split(words: str, ending: re.Pattern[str]) -> tuple[str, str]:
    words = words.removeprefix('"') if words[1:2] in ",;" else words
    words = _PUNCTUATION.sub("", words)
    if quoted := re.match(r'["“]([^"“”]+)["”](?=\s*(?:[^\w\s]|\t|$))', words):
        return quoted[1].strip(), trimmed(words[quoted.end() :])
    end = ending.search(words)
    return (words[: end.start()].strip(), trimmed(words[end.start() :])) if end else (words, "")


def sentences(*parts: str) -> str:
    """Joined so that each but the last ends with a stop."""
    said = [part.strip() for part in parts if part.strip()]
    ended = [part if part[-1] in ".!?:;," else f"{part}." for part in said[:-1]]
    return " ".join(ended + said[-1:])


def _past_labels(words: str, ending: re.Pattern[str], tags: _Tags) -> str:
    """In "Clock: Take the docks" and "Boss: Tomas", the name comes second."""
    first, rest = _split(words, ending)
    second = _split(rest, ending)[0]
    is_before = ending is _ENDS_BEFORE_A_SIZE
    is_a_label = _LABEL.fullmatch(first.strip(_LOOSE_END)) and (second or is_before)
    may_be_a_tag = second and (is_before or means_hidden(first) or is_a_proper_name(second))
    is_a_tag = may_be_a_tag and tags.take(first)
    return _past_labels(rest, ending, tags) if is_a_label or is_a_tag else words


def name_and_text(before: str, after: str, in_fight: bool) -> Named:
    """From the words on either side of the size. The name is blank if there is none.

    All that comes before a size is its name, commas too, up to a colon, a dash or a stop. After
    one, an enemy's name ends at any punctuation, and a faction's goal may run on past a comma.
    """
    tags = _Tags()
    before = tags.out_of_brackets(before)
    after = tags.out_of_brackets(after)
    ending = _ENDS_AN_ENEMY if in_fight else _ENDS_A_GOAL
    asides = BRACKETS.findall(before)
    before = re.sub(" +", " ", BRACKETS.sub(" ", before).strip(_LOOSE_END))
    before = _past_labels(before, _ENDS_BEFORE_A_SIZE, tags)
    name, text = _split(before, _ENDS_BEFORE_A_SIZE)
    if text and not in_fight and len(before) <= 60 and not tags.take(text):
        name = before
        text = ""
    while "," in name and tags.take(name.rpartition(",")[2]):
        name = name.rpartition(",")[0]
    rest = after
    # In "Boss (8): Tomas" the name comes after the size too.
    second, _ = _split(_EMPTIED.sub("", after), ending)
    if not name or (is_a_proper_name(second) and tags.take(name)):
        while found := BRACKETS.match(after := after.lstrip(" \t:")):
            asides.append(found[1])
            after = after[found.end() :]
        name, rest = _split(_past_labels(after, ending, tags), ending)
    text = tags.out_of_clauses(sentences(*asides, text, trimmed(_EMPTIED.sub("", rest))))
    if not tags.kind and in_fight and name.lower() != "tier":
        tags.take(name)
    if not tags.kind and (_BOSS_IN_NAME.search(name) or _NAME_THE_BOSS.fullmatch(name)):
        tags.kind = "boss"
    return Named(name.strip(), tags.kind, text * any(map(str.isalnum, text)), tags.hidden)
