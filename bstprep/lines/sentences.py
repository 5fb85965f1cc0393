"""Whole sentences, put into the grammar's own words.

Each function here gives the plainer lines that a sentence may stand for, from the likeliest. Most
are tried only when the line has no reading as it is.
"""

import re
from collections.abc import Iterator, Sequence

from bstprep.lines import vocabulary as v
from bstprep.lines.line import Line, Unfinished, short, unfinished
from bstprep.lines.pending_harm import pending
from bstprep.lines.roll_words import WORDS, is_dice, targets, vocabulary
from bstprep.lines.subjects import PART, Mention, fit, mentions, take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Word, Words
from bstprep.model.character import Character
from bstprep.model.encounter import Clock
from bstprep.model.matching import nearest
from bstprep.model.spelling import fold

_PRONOUNS = known(exact="he, she, they")
_ANSWERS = Phrases("armor, resist, take, harm", exact="took, level, heavy, hvy")
_BARGAIN = known("bargain", exact="devil bargain, devils bargain")
_CORRECTING = Phrases(exact="no, oops, actually, wrong, sorry, that was, it was, i meant, cancel")
_BEFORE_DICE = Phrases("roll, get, throw, score", exact="got, with, threw")
# A description with one of these says more than where the dice fell.
_WEIGHTY = v.NOT | Phrases("push, assist, help, bargain, stress, harm, resist, armor, heat, coin")
_ACTIVITIES = {
    "reduce heat": Phrases(exact="heat"),
    "vice": Phrases("vice, indulge, gamble, drink, carouse"),
    "sees a doctor": Phrases("doctor, physicker, healer, surgeon", exact="doc"),
}
_EMPHASIS = Phrases(exact="actually, really, only, already, also, still, again, finally")
_BEST_DIE = 6
_SCALES = [word for word, meaning in WORDS.items() if meaning.key in ("position", "effect")]


def _opening(line: Line, words: Words) -> Mention | None:
    run = next(mentions(line.campaign, words), None)
    return run[0] if run and run[0].start == 0 else None


def _about(who: Character, words: Sequence[Word]) -> Words:
    return Words([*Words.of(who.name.split()).left, *words])


def answer_to_harm(line: Line) -> Iterator[Words]:
    """`he uses his armor` is about the one who has harm pending."""
    words = line.words
    hurt = pending(line.campaign)
    words.begins(_PRONOUNS)
    is_correcting = words.copy().begins(_CORRECTING, after=Phrases())
    names_something = next(mentions(line.campaign, words.copy()), None)
    if len(hurt) == 1 and words.has(_ANSWERS) and not (names_something or is_correcting):
        box = Words.of(["armor"]).left if words.keys in (["heavy"], ["hvy"]) else []
        yield _about(hurt[0], [*words.left, *box])


def enemy_strikes(line: Line) -> Iterator[Words]:
    """`Old Nan stabs Vex, level 2 harm Gut wound` is about Vex."""
    campaign, words = line
    words.begins(Phrases(exact="the"), after=Phrases())
    if not (enemy := _opening(line, words)):
        return
    is_opponent = isinstance(enemy.thing, Character) and campaign.is_npc(enemy.thing)
    rest = enemy.cut_from(words)
    if not (is_opponent or isinstance(enemy.thing, Clock)) or not rest.begins(v.ATTACK):
        return
    if not (struck := _opening(line, rest)) or not isinstance(struck.thing, Character):
        return
    cost = struck.cut_from(rest)
    cost.begins(Phrases(exact="for, with"), after=Phrases())
    if cost.has(Phrases("harm, level, stress, tick, wound")):
        yield _about(struck.thing, cost.left)
    elif len(cost.left) == 1 and cost.left[0].number is not None:
        yield _about(struck.thing, [*cost.left, *Words.of(["ticks"]).left])
    name = short(struck.thing.name)
    cause = "Enemies do not roll, so say what it costs."
    raise unfinished(cause, f"{name} ticks 2, or {name} harm 1 Bruised")


def price_of_resisting(line: Line) -> Iterator[Words]:
    """`Vex resists and takes 2 stress` is a roll of 4, and is paid for only once."""
    words = line.words
    if not words.has(Phrases("resist")) or not (place := words.find(Phrases(exact="stress"))):
        return
    numbers = [n for n, word in enumerate(words.left) if word.number is not None]
    if len(numbers) != 1 or numbers[0] not in (place.start - 1, place.stop):
        return
    cost = words.number()
    words.drop(Phrases("stress, take, mark, cost, pay", exact="took, paid, and, for"))
    if cost is not None and 0 <= cost < _BEST_DIE:
        bare = [word._replace(text=word.text.rstrip(",")) for word in words.left]
        yield Words([*bare, *Words.of([str(_BEST_DIE - cost)]).left])


def with_emphasis(line: Line) -> Iterator[Words]:
    """`heat is actually 3`. At the start of a line, such a word corrects the line before."""
    first, *rest = line.words.left
    plain = [word for word in rest if word.key not in _EMPHASIS]
    if plain != rest:
        yield Words([first, *plain])


def price_of_a_bargain(line: Line) -> Iterator[Words]:
    """`Vex takes a devil's bargain for 2 heat` is its price."""
    words = line.words
    if (before := words.split_at(_BARGAIN)) is None or any(map(is_dice, before.keys)):
        return
    words.begins(Phrases(exact="for, of"))
    if words.is_spent:
        yield Words.of(["ideas"])
    elif any(word.key.isalpha() for word in words.left):
        yield words.copy()
        if (taker := _opening(line, before)) and isinstance(taker.thing, Character):
            yield _about(taker.thing, words.left)


def named_harm(line: Line) -> Iterator[Words]:
    """`remove twisted ankle` is about the only one who has it."""
    campaign, words = line
    typed = set(words.keys) - v.KNOWN
    hurt = [
        who
        for who in campaign.everyone
        if any(typed & set(fold(harm.name).split()) for harm in who.harm)
    ]
    is_a_change = words.has(v.SET | v.REMOVE | v.DOWN | v.HEAL | Phrases("level, treat"))
    if len(hurt) == 1 and is_a_change and not next(mentions(campaign, words.copy()), None):
        yield _about(hurt[0], words.left)


def own_project(line: Line) -> Iterator[Words]:
    """In downtime, `work on the mask 5` is its owner's activity."""
    campaign, words = line
    if campaign.downtime and words.keys[0] in known("work"):
        names = take_name(words.copy(), [each.name for each in campaign.projects])
        owners = [each.owner for each in campaign.projects if [each.name] == names]
        yield from (_about(who, words.left) for who in campaign.active if who.name in owners)


def dotted_key(line: Line) -> Iterator[Words]:
    """`set crew.coin=8`."""
    words: list[Word] = []
    for word in line.words.left:
        is_dotted = re.fullmatch(r"[^\W\d]+\.[^\W\d]+", word.key)
        words += Words.of(word.key.split(".")).left if is_dotted else [word]
    if words != line.words.left:
        yield Words(words)


def part_of_a_name(line: Line) -> Iterator[Words]:
    """In `escape +2`, a word of the grammar is short for the clock "Escape route"."""
    campaign, words = line
    names = [thing.name for thing in (*targets(campaign), *campaign.faction_sheets)]
    for place, word in enumerate(words.left[:3]):
        whole = [name for name in names if fit([word.key], name) == PART]
        if len(whole) == 1 and word.key in v.KNOWN and word.key[3:] and word.key not in v.JOINING:
            name = Words.of(whole[0].split()).left
            yield Words([*words.left[:place], *name, *words.left[place + 1 :]])


def level_put_right(line: Line) -> Iterator[Words]:
    """`heat is 2, not 4`."""
    words = line.words
    right = Words(words.left[:-2])
    if words.keys[-2:-1] == ["not"] and words.left[-1].number is not None and right.has(v.UP_TO):
        yield right


def _dice_after_a_verb(words: Words) -> list[Word]:
    """The line's only dice, if it calls them a roll or sets them off with a comma."""
    places = [n for n, word in enumerate(words.left) if is_dice(word.key) or word.number]
    if not places or places[-1] - places[0] >= len(places):
        return []
    lead = [key for key in words.keys[: places[0]] if key not in ("a", "an")]
    is_set_off = places[0] and words.left[places[0] - 1].text.endswith((",", ":"))
    after = Words(words.left[places[-1] + 1 :])
    is_a_count = after.has(v.TICK | v.CLOCK) or words.left[places[0]].is_signed
    is_a_roll = (lead and lead[-1] in _BEFORE_DICE) or (is_set_off and not is_a_count)
    return words.left[places[0] : places[-1] + 1] if is_a_roll else []


def described_activity(line: Line) -> Iterator[Words]:
    """In downtime, a story with a roll is about the one activity that it names."""
    campaign, words = line
    if not campaign.downtime or not (actor := _opening(line, words)):
        return
    words = actor.cut_from(words)
    if not isinstance(actor.thing, Character) or not (dice := _dice_after_a_verb(words)):
        return
    named = [activity for activity, phrases in _ACTIVITIES.items() if words.has(phrases)]
    projects = take_name(words.copy(), [each.name for each in campaign.projects])
    named += [f"project {name}" for name in projects]
    if len(named) == 1 and not words.has(v.NOT | Phrases("coin, rep, push, friend, contact")):
        yield _about(actor.thing, [*Words.of(named[0].split()).left, *dice])


def described_roll(line: Line) -> Iterator[Words]:
    """`Moth rolled a 5 to sneak past the guards`. The story is passed over."""
    campaign, words = line
    if not (roller := _opening(line, words)) or not isinstance(roller.thing, Character):
        return
    words = roller.cut_from(words)
    if campaign.downtime or not (dice := _dice_after_a_verb(words)) or words.has(_WEIGHTY):
        return
    known_words = vocabulary(campaign)
    actions = [word for word, meaning in known_words.items() if meaning.key == "action"]
    kept = [word for word in words.left if word.key in (*actions, *_SCALES)]
    enemys = [clock.name for clock in campaign.encounter().clocks] if campaign.fight else []
    aim = take_name(words, enemys)
    story = Words(word for word in words.left if word not in (*kept, *dice) and word.key[2:])
    spellings = [*known_words, *(clock.name for clock in targets(campaign))]
    is_misspelt = any(key not in v.KNOWN and nearest(key, spellings) for key in story.keys)
    if not (is_misspelt or aim[1:] or next(mentions(campaign, story), None)):
        aimed = Words.of([f"@{name}" for name in aim]).left
        yield _about(roller.thing, [*Words.of(["rolls"]).left, *dice, *kept, *aimed])


def correction(line: Line) -> Iterator[Words]:
    if line.words.begins(_CORRECTING, after=Phrases()):
        name = short(line.campaign.active[0].name) if line.campaign.active else "NAME"
        raise Unfinished(
            "To correct the last line, type undo and then enter it again.",
            hint=f"For a roll in a fight there is also: fix {name} 4",
        )
    yield from ()


# As it is, `thugs hit vex for 2` would be read as Vex's blow.
EASILY_MISREAD = (enemy_strikes, price_of_resisting)
REWORDINGS = (
    with_emphasis,
    answer_to_harm,
    price_of_a_bargain,
    named_harm,
    own_project,
    dotted_key,
    part_of_a_name,
    level_put_right,
    described_activity,
    described_roll,
    correction,
)
