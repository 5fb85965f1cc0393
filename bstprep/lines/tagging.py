"""Tagging each token with all that it could be, and what it would cost to leave it unused.

A doubt is a number. A reading is sure only if it has none, and offers are ranked by their sums.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from bstprep.app.table import Table
from bstprep.lines import names
from bstprep.lines.vocabulary import Phrase, slips, stem, vocabulary
from bstprep.lines.words import Token, Word, tokens_of
from bstprep.model.campaign import Campaign
from bstprep.model.spelling import as_typed

SLIGHT = 0.2
TYPO = 0.5
UNKNOWN = 0.6
KNOWN = 1.0
NAME = 1.1
NUMBER = 2.0
# Only a note or a remark may make a line longer, for neither is read.
MOST_TOKENS = 48
SEPARATORS = (",", ";", ".", "and", "then")
_MARKS = frozenset(",;.:!?()[]{}*_-/|=")
_SHAPES = {
    "signed": re.compile(r"([-+][0-9]{1,6})"),
    "n": re.compile(r"([0-9]{1,9})"),
    "fraction": re.compile(r"([0-9]{1,3}/[0-9]{1,3})"),
    "pool": re.compile(r"([0-9]{1,2})d6?(?:kh?1?)?"),
    "bonus": re.compile(r"([-+][0-9]d)6?"),
    "bid": re.compile(r"((?:[0-9]{1,3}[bst]\+?)+)"),
}
_OUTWEIGHED_BY = {
    "pass": ("call_out",),
    "leave": ("call_out",),
    "beaten": ("call_out",),
    "number": ("outcome",),
    "up": ("fill", "new", "recover", "down"),
    "take": ("down",),
    "suffer": ("protect",),
    "down": ("fill", "flee", "up"),
}
_NEVER_INFLECTED = ("joining", "article", "trimmed", "denial", "condition", "question", "becomes")
_LETTERS = ("position", "effect", "approach", "roman", "versus")
_PASSIVE = ("is", "was", "are", "were", "been", "get", "gets", "got")
_DEEDS = ("attack", "deal", "push", "pushed", "assist", "protect")
_ONLY_JOINED = ("stress", "tick", "tier", "harm", "level", "minutes", "hours", "key")
# Names that a line is about. A line that leaves one out has missed something.
SUBJECTS = ("who", "a_faction", "a_clock")
_NAMED = tuple(f"named_{tag}" for tag in SUBJECTS)


class Match(NamedTuple):
    """Some tokens, as bits by their place, and what they mean.

    `said` is the short way for an offer to say it, and `spelt` the way that leaves no doubt.
    `covers` are tokens that it accounts for and that other matches may share. Of two
    readings that are as doubtful, the one of lower `rank` is offered first.
    """

    used: int
    value: Any
    said: str
    doubt: float = 0
    covers: int = 0
    spelt: str = ""
    rank: int = 0

    @property
    def start(self) -> int:
        return (self.used & -self.used).bit_length() - 1

    @property
    def end(self) -> int:
        return self.used.bit_length()


def bits(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def mask_of(matches: Iterable[Match]) -> int:
    mask = 0
    for match in matches:
        mask |= match.used
    return mask


def places(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _is_a_name(token: Token) -> bool:
    """`+d` is Delvin's help, and `+push` is a push."""
    return token.is_text or token.mark in ("@", "^") or (token.mark == "+" and not token.key[3:])


class Line:
    """A line's tokens with their tags. `costs` is the doubt of leaving each token unused."""

    def __init__(
        self,
        table: Table,
        campaign: Campaign,
        known: tuple[names.Name, ...],
        words: Sequence[Word],
        is_row: bool = False,
    ) -> None:
        self.table = table
        self.campaign = campaign
        self.words = words
        self.is_row = is_row
        self.all_tokens = tokens_of(words)
        self.tokens = self.all_tokens[:MOST_TOKENS]
        self.span = bits(0, len(self.tokens))
        self.tags: dict[str, list[Match]] = {}
        self.found: dict[str, list[Match]] = {}
        self.masks: dict[tuple[str, ...], int] = {}
        self.runs: dict[tuple[int, int, int, str], float | None] = {}
        self.has_flags = any(token.mark[:1] == "-" for token in self.tokens)
        self._names = known
        self._tag_shapes()
        self._tag_words([[(stem(token.key), 0.0)] for token in self.tokens])
        self._tag_negatives()
        self.labels = self._labels()
        self.known = mask_of(match for found in self.tags.values() for match in found)
        self._tag_names(self.tokens, 0)
        self.unknown = self.span & ~self.mask(*self.tags) & ~self._marks() & ~self.labels
        # No slip can make a row doubtful that is otherwise sure, and looking for them is slow.
        if self.unknown and not is_row:
            self.tag_typos()
        # The unknown words that are no slip for anything, and so are likely part of a story.
        self.story = self.unknown & ~mask_of(m for found in self.tags.values() for m in found)
        self.story &= ~sum(1 << n for n, t in enumerate(self.tokens) if t.is_text or t.mark)
        # In `a 5` and `roll a 5`, the letter is a character's if it can be.
        letters = [n for n in (0, 1) if self.has(n, "who") and len(self.key(n)) == 1]
        rollers = [n for n in letters if not n or self.has(n + 1, "n", "pool")]
        self.free = self.mask("joining") & ~sum(1 << n for n in rollers) | self._marks()
        self.free |= self.labels
        self.denied = 0
        self.asides = 0
        self.costs = [self._cost(place) for place in range(len(self.tokens))]
        self._pass_over_asides()
        for place in () if is_row else filter(self._turns_it_round, places(self.free)):
            self.costs[place] = SLIGHT
        self.remark = self._remark()
        if self.remark:
            vars(self).update(vars(self.part(self.span & ~self.remark)))

    def part(self, span: int) -> "Line":
        """One clause, as a line of its own."""
        part = copy(self)
        part.span = span
        part.found = {}
        part.masks = {}
        part.runs = {}
        kept = {tag: [m for m in found if not m.used & ~span] for tag, found in self.tags.items()}
        part.tags = {tag: found for tag, found in kept.items() if found}
        return part

    def sure(self, *tags: str) -> list[Match]:
        return [match for tag in tags for match in self.tags.get(tag, ()) if not match.doubt]

    def mask(self, *tags: str) -> int:
        if tags not in self.masks:
            self.masks[tags] = mask_of(self.sure(*tags))
        return self.masks[tags]

    def has(self, place: int, *tags: str) -> bool:
        return place >= 0 and bool(self.mask(*tags) >> place & 1)

    def keyed(self, *keys: str) -> int:
        return sum(1 << place for place in places(self.span) if self.tokens[place].key in keys)

    def key(self, place: int) -> str:
        return self.tokens[place].key if place >= 0 and self.span >> place & 1 else ""

    def is_next(self, first: Match, second: Match, between: int = 0) -> bool:
        """Whether the second follows the first, with nothing but those tokens between."""
        return first.end <= second.start and not bits(first.end, second.start) & ~between

    @property
    def is_question(self) -> bool:
        has_mark = any(self.key(place) == "?" for place in places(self.span))
        is_asked = has_mark or bool(self.mask("question") & 1 and self.tokens[1:])
        # "Could you" asks for something to be done.
        return is_asked and self.key(1) != "you"

    def _add(self, tag: str, match: Match) -> None:
        self.masks.clear()
        found = self.tags.setdefault(tag, [])
        if not any((each.used, each.value) == (match.used, match.value) for each in found):
            found.append(match)

    def _marks(self) -> int:
        return sum(1 << n for n, t in enumerate(self.tokens) if t.key in _MARKS and not t.is_text)

    def _tag_shapes(self) -> None:
        for place, token in enumerate(self.tokens):
            for tag, shape in () if token.is_text or token.mark else _SHAPES.items():
                if found := shape.fullmatch(token.key):
                    value = int(found[1]) if tag in ("n", "signed") else found[1]
                    self._add(tag, Match(1 << place, value, token.key))

    def _tag_negatives(self) -> None:
        """In "to minus two" the minus is part of the number."""
        for each in self.sure("n"):
            is_signed = self.key(each.start - 1) in ("minus", "negative")
            if is_signed and self.has(each.start - 2, "becomes"):
                self.tags["n"].remove(each)
                self._add(
                    "signed", Match(each.used | each.used >> 1, -each.value, f"-{each.value}")
                )

    def _labels(self) -> int:
        """Words such as those of `who:Vex` and `--amount 2`, which only say what follows."""
        labels = 0
        for place in places(self.mask("label")):
            if self.tokens[place].mark[:1] == "-" or self.key(place + 1) in (":", "="):
                labels |= 1 << place
        for tag in ("label", "question", "show", "set"):
            kept = [m for m in self.tags.pop(tag, ()) if tag != "label" and not m.used & labels]
            self.tags |= {tag: kept} if kept else {}
        self.masks.clear()
        return labels

    def _is_meant(self, phrase: Phrase, place: int, doubt: float) -> bool:
        token = self.tokens[place]
        if phrase.tag in _NEVER_INFLECTED and not phrase.stems[1:]:
            return bool(doubt) or token.key in vocabulary().spellings
        if len(token.key) > 1 or not token.key.isalpha():
            return True
        # A lone letter is a level or a tier only as in l2 and t3, and is never a flag.
        is_joined = len(self.words[token.word].text) > len(token.text)
        if is_joined and phrase.tag == "effect" and self.key(place + 1).isdigit():
            return token.key != "l"
        return not token.mark and (
            is_joined or phrase.tag in _LETTERS or (not place and phrase.tag not in _ONLY_JOINED)
        )

    def _is_loose(self, phrase: Phrase, place: int) -> bool:
        """In `vex is hit` and `vex gets help`, it is not Vex who does it."""
        is_passive = self.key(place - 1) in _PASSIVE and not self.key(place).endswith("ing")
        is_an_ally = phrase.tag in ("assist", "protect") and self.key(place + 1) in ("by", "from")
        # `vex stabbed 2` may be harm.
        is_past = self.key(place).endswith(("ed", "shot")) and self.has(place + 1, "n")
        is_passive |= is_past and phrase.tag == "attack"
        return phrase.is_loose or (is_passive and phrase.tag in _DEEDS and not is_an_ally)

    def _tag_words(self, stems: Sequence[Sequence[tuple[str, float]]]) -> None:
        """`stems` are what each token may be, with a doubt for each."""
        # A dash or a dot inside a word parts it as a space would.
        kept = [
            place
            for place, token in enumerate(self.tokens)
            if not (place and token.key in "-_." and self.tokens[place - 1].word == token.word)
            or token.is_text
        ]
        found = []
        for at, start in enumerate(kept):
            for first, _ in stems[start]:
                for phrase in vocabulary().phrases.get(first, ()):
                    run = kept[at : at + len(phrase.stems)]
                    doubts = [
                        dict(stems[n]).get(s) for n, s in zip(run, phrase.stems, strict=False)
                    ]
                    is_marked = any(_is_a_name(self.tokens[n]) for n in run)
                    if len(run) == len(phrase.stems) and None not in doubts and not is_marked:
                        doubt = sum(filter(None, doubts))
                        used = bits(start, run[-1] + 1)
                        match = Match(
                            used,
                            phrase.value,
                            phrase.said,
                            doubt + SLIGHT * self._is_loose(phrase, start),
                        )
                        found += (
                            [(phrase.tag, match)] if self._is_meant(phrase, start, doubt) else []
                        )
        for tag, match in found:
            # In "push for effect" the push is not one for a die, and "two sixes" has no 2.
            outer = (tag, *_OUTWEIGHED_BY.get(tag, ()))
            if any(
                t in outer and m.used > match.used and not match.used & ~m.used for t, m in found
            ):
                continue
            if tag == "number":
                self._add("n", match._replace(value=int(match.value), said=match.value))
            else:
                self._add(tag, match)

    def _may_begin_a_name(self, place: int, tag: str) -> bool:
        """A word of ours is also someone's first letters only where a line would name them."""
        token = self.tokens[place]
        is_person = tag in ("who", "a_duellist")
        if token.mark in ("@", "+", "^") or token.is_text:
            return True
        if token.mark:
            return False
        if not self.known >> place & 1:
            return is_person or len(token.key) > 1
        dice = ("n", "pool", "outcome", "bid")
        is_first = not place or self.key(place - 1) in (",", ";", "then", "fix")
        is_second = (
            place == 1
            and self.known & 1
            and not self.has(place, "joining")
            and not self.has(0, "joining")
        )
        follows_dice = self.mask(*dice) & bits(0, place) or (
            place == 1 and self.has(0, "bare_roll", "resist")
        )
        is_between_dice = follows_dice and self.has(place + 1, *dice)
        is_bidding = self.has(place + 1 + self.has(place + 1, "approach"), "bid")
        is_placed = is_first or is_second or is_between_dice or is_bidding
        return is_person and len(token.key) < 3 and bool(is_placed)

    def _tag_names(self, tokens: Sequence[Token], doubt: float) -> None:
        mentions = [
            each
            for each in names.mentions(self._names, tokens)
            if each.fit <= names.WORDS
            or (not doubt and each.end > each.start + 1 and not self.free_start(each.start))
            or (not doubt and self._may_begin_a_name(each.start, each.name.tag))
        ]
        for start, end, name, fit in mentions:
            rivals = [
                m for m in mentions if (m.start, m.end) == (start, end) and m.name.tag in SUBJECTS
            ]
            # A faction's clocks tend to bear its name, and a whole word beats a few letters.
            is_borrowed = (
                name.rank > 1
                and fit != names.WHOLE
                and any(m.name.tag != "a_clock" and m.fit <= fit for m in rivals)
            )
            is_outdone = fit > names.WORDS and any(
                m.fit <= names.WORDS and m.name.rank < 4 for m in rivals
            )
            typed = tokens[start].key
            # One word of a name, or "boss", may as well be meant as a word of ours.
            is_ours = self.known >> start & 1 and typed not in names.words_in(name.value)
            is_partial = fit == names.WORDS or (fit == names.WHOLE and name.spelling == "boss")
            is_a_word = is_partial and end == start + 1 and (is_ours or self.has(start, "joining"))
            # "Dogs" are not the Dog handler.
            is_plural = name.tag in ("a_clock", "an_enemy") and fit == names.WORDS
            is_plural &= typed.endswith("s") and typed not in names.words_in(name.value)
            more = SLIGHT if is_borrowed or is_outdone or is_a_word or is_plural else 0
            spelt = as_typed([name.value])
            match = Match(
                bits(start, end), name.value, names.short(name.value), doubt + more, 0, spelt
            )
            mark = self.tokens[start].mark
            if mark in ("+", "^") and name.tag == "who":
                signed = match._replace(said=mark + match.said, spelt=as_typed([mark + name.value]))
                self._add("helper" if mark == "+" else "protector", signed)
            elif mark not in ("+", "^") or name.tag == "a_duellist":
                self._add(name.tag, match)
                if fit <= names.WORDS and name.tag in SUBJECTS and name.rank < 4:
                    self._add(f"named_{name.tag}", match)

    def free_start(self, place: int) -> bool:
        return bool(self.mask("joining") >> place & 1) and self.key(place) != "the"

    def tag_typos(self) -> None:
        self.found.clear()
        spellings = vocabulary().spellings
        name_words = {word: word for name in self._names for word in names.words_in(name.spelling)}
        # A name may be typed without its spaces.
        name_words |= {
            "".join(names.words_in(n.spelling)): names.short(n.spelling) for n in self._names
        }
        stems = [[(stem(token.key), 0.0)] for token in self.tokens]
        respelt = list(self.tokens)
        in_order = sorted(name_words)
        for place in places(self.unknown):
            token = self.tokens[place]
            if len(token.key) < 2 or token.is_text:
                continue
            if meant := slips(token.key, in_order):
                respelt[place] = token._replace(key=name_words[meant[0]])
            if len(token.key) < 3:
                continue
            begun = [word for word in spellings if word.startswith(token.key)]
            close = slips(token.key, spellings)
            # Any three letters are close to some word, so they must be its own letters.
            close = [each for each in close if token.key[3:] or set(token.key) <= set(each)]
            stems[place] += [(spellings[word], TYPO) for word in [*close, *begun[:4]]]
        self._tag_words(stems)
        if respelt != self.tokens:
            self._tag_names(respelt, TYPO)

    def _cost(self, place: int) -> float:
        bit = 1 << place
        if self.mask("n", "signed", "fraction", "pool", "bonus", "bid") & bit:
            return NUMBER
        if self.key(place) == "!" and self.has(place + 1, "n"):
            return UNKNOWN
        if self.free & bit and (
            self.key(place + 1) == "you" or not self.has(place, "denial", "condition")
        ):
            return 0
        if self.tokens[place].mark == "-" and len(self.key(place)) == 1:
            return SLIGHT
        if self.mask(*_NAMED, "helper", "protector") & bit:
            return NAME
        if self.mask("denial", "condition") & bit or not self.known & bit:
            return UNKNOWN
        if self.story.bit_count() > 1 and stem(self.key(place)) not in vocabulary().chief:
            return UNKNOWN
        # The first word of a line is most often its verb.
        return KNOWN + TYPO * (not place)

    def _pass_over_asides(self) -> None:
        """What is denied, or is only part of the story, is better left out than used."""
        phrases = [m.used for tag in self.tags if tag != "denial" for m in self.sure(tag)]
        buts = [m for m in self.sure("joining") if self.key(m.start) == "but"]
        for denial in [
            *self.sure("denial"),
            *(m for m in buts if self.has(m.start - 1, "everyone")),
        ]:
            if any(used & denial.used and used > denial.used for used in phrases):
                continue
            after = [n for n in places(self.span >> denial.end << denial.end) if self.costs[n]]
            self.denied |= 1 << after[0] if after else 0
        before = self.mask("article") | self.story
        for place in range(1, len(self.tokens)):
            # In "from 4 to 6", the 4 is only what it was.
            is_old = self.key(place + 1) in ("to", "now") and self.has(place + 2, "n", "signed")
            is_in_a_phrase = before >> (place - 1) & 1 and self.story >> (place + 1) & 1
            is_a_die = self.costs[place] == NUMBER and ~self.story >> (place - 1) & 0b101
            is_told = is_in_a_phrase and self.known >> place & 1 and not (is_a_die or self.is_row)
            if self.costs[place] and (is_told or (is_old and self.costs[place] == NUMBER)):
                self.costs[place] = SLIGHT
                self.asides |= 1 << place
        for place in places(self.denied):
            self.costs[place] = SLIGHT

    def _turns_it_round(self, place: int) -> bool:
        """Whether a joining word says who does what to whom, and so cannot be passed over."""
        word = self.key(place)
        after = place + 1 + self.has(place + 1, "article")
        if word in ("from", "by") and not self.tokens[place].mark:
            is_taken_away = self.mask("down", "remove", "healed", "empty")
            others = ("key", "n") if word == "from" else ()
            return self.has(after, *_NAMED, "crew", *others) and not is_taken_away
        if word == "now" and not self.key(place + 1):
            # `heat 4 now` may be the new value.
            says_how = self.mask("becomes", "set", "take", "up", "down", "roll") & ~(1 << place)
            return bool(self.mask("n", "signed")) and not says_how
        if word in ("has", "have", "had"):
            return not self.key(place + 1).endswith(("ed", "en", "t"))
        return self.has(after, *{"with": ["an_enemy"], "in": ["n", "named_a_clock"]}.get(word, ()))

    def _remark(self) -> int:
        """All from a # on, or from a slash on unless what follows could be more of the line."""
        for place, token in enumerate(self.tokens):
            rest = bits(place, len(self.tokens))
            is_prose = (rest & self.unknown).bit_count() > 0
            is_alone = self.words[token.word] == Word(token.text)
            # A chat bot's `/r 2d6 # Vex prowl` says in its remark whose roll it is.
            if not bits(0, place) & ~self.mask("roll", "pool") and self.has(place + 1, "named_who"):
                continue
            if place and is_alone and (token.text == "#" or (token.text == "/" and is_prose)):
                return rest
        return 0

    def doubt_of_using(self, mask: int) -> float:
        return NUMBER * bool(mask & self.denied) + UNKNOWN * bool(mask & self.asides)
