"""For a line that has no reading, the nearest that has."""

from collections.abc import Iterator, Sequence

from bstprep.lines import vocabulary as v
from bstprep.lines.line import short
from bstprep.lines.new_things import PLAYBOOKS
from bstprep.lines.roll_words import vocabulary
from bstprep.lines.subjects import BEGUN, Thing, fit, mentions
from bstprep.lines.words import Words, key_of
from bstprep.model.campaign import Campaign, Crew
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import Faction
from bstprep.model.matching import nearest

_OF_A_CLOCK = ("tick", "size", "fill", "reset", "hide", "reveal", "rename", "remove")
# What most often follows each sort of subject, for Tab to offer and to complete a word begun.
FOLLOWERS: dict[type, tuple[str, ...]] = {
    Character: (
        *("stress", "harm", "armor", "resist", "xp", "flashback", "trauma", "ticks", "treat"),
        *("vice", "recover", "heal", "project", "acquire", "train", "heat", "overindulge"),
        *("advance", "ability", "wound", "recoup", "blood", "sweat", "tears", "mend", "calls out"),
        *("insight", "prowess", "resolve", "playbook", "leaves", "joins", "note", "rename"),
    ),
    Clock: (*_OF_A_CLOCK, "flees", "reroll"),
    LongClock: _OF_A_CLOCK,
    Faction: ("status", "tier", "clock", "war", "leader", "theme", "roll", "note", "remove"),
    Encounter: ("start", "reset", "print", "remove"),
    Crew: ("heat", "coin", "rep", "wanted", "tier", "hold", "turf", "xp", "name", "ability"),
}
_EXAMPLES: dict[type, str] = {
    Character: "{0} 5, {0} stress 2, {0} harm 1 Bruised, {0} vice 4",
    Clock: "{0} +2, {0} -1, remove {0}",
    LongClock: "{0} +2, {0} -1, remove {0}",
    Faction: "{0} -1, {0} tier 3, {0} clock Revenge 8",
    Encounter: "fight {0}, remove {0}",
    Crew: "heat +2, coin -1, crew xp 2",
}
# Words that start a line, and are long enough to be cut short.
_OPENERS = ("engagement", "entanglement", "consequence", "fortune", "reduce", "downtime", "assist")
_SHORTEST_START = 3
_LONGEST_LINE = 12


def subject_of(campaign: Campaign, typed: Sequence[str]) -> Thing | None:
    """What the words begin with."""
    words = Words.of(typed)
    if words.copy().begins(v.CREW) or words.keys[:1] in (["heat"], ["coin"], ["rep"]):
        return campaign.crew
    words.begins(v.Phrases(exact="the"), after=v.Phrases())
    run = next(mentions(campaign, words), None)
    return run[0].thing if run and run[0].start == 0 else None


def examples_for(thing: Thing) -> str:
    return _EXAMPLES[type(thing)].format(short(thing.name))


def _strange(campaign: Campaign, typed: Sequence[str]) -> list[int]:
    """The places of the words that are no number, no name and no word of the grammar."""
    places = []
    for place, word in enumerate(typed[:_LONGEST_LINE]):
        is_plain = key_of(word) in v.KNOWN or not key_of(word).isalpha()
        if not is_plain and not next(mentions(campaign, Words.of([word])), None):
            places.append(place)
    return places


def completed(campaign: Campaign, typed: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """A word that may be only begun, and the line with it written out, in each way it could be."""
    endings = dict.fromkeys([*(word for words in FOLLOWERS.values() for word in words), *_OPENERS])
    for place, begun in enumerate(map(key_of, typed[:_LONGEST_LINE])):
        if len(begun) < _SHORTEST_START or begun in v.KNOWN:
            continue
        words = [word for word in endings if word.startswith(begun) and " " not in word]
        if words and not _is_in_a_name(campaign, begun):
            for word in words:
                yield typed[place], [*typed[:place], word, *typed[place + 1 :]]
            return


def _is_in_a_name(campaign: Campaign, word: str) -> bool:
    run = next(mentions(campaign, Words.of([word])), [])
    return any(fit([word], mention.thing.name) != BEGUN for mention in run)


def _could_be_new(typed: Sequence[str]) -> bool:
    """As `Patrol 6` and `Rook hound` could."""
    ending = key_of(typed[-1])
    is_a_size = ending in ("4", "6", "8", "10", "12")
    return 1 < len(typed) <= 4 and (is_a_size or ending in PLAYBOOKS or "tier" in typed)


def mended(
    campaign: Campaign, typed: Sequence[str], commands: Sequence[str]
) -> Iterator[list[str]]:
    """Lines like this one, from the likeliest: respelt, as something new, or shortened."""
    strange = _strange(campaign, typed)
    things: list[Thing] = [*campaign.everyone, *campaign.long_clocks, *campaign.faction_sheets]
    things += campaign.encounter().clocks if campaign.fight else []
    names = [word for thing in things for word in short(thing.name).split()]
    spellings = [*names, *commands, *vocabulary(campaign), *v.PLAIN]
    respelt = list(typed)
    for place in strange:
        close = nearest(typed[place], names) or nearest(typed[place], spellings)
        respelt[place] = close or typed[place]
    if respelt != list(typed):
        yield respelt
    if strange[:1] == [0] and _could_be_new(typed):
        yield ["add", *typed]
    for place in strange[:2]:
        if place > 1 and len(strange) < 3 and typed[place - 1].lower() not in v.JOINING:
            yield list(typed[:place])
            yield [*typed[:place], *typed[place + 1 :]]
