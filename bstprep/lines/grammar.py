"""A subject, and what happened to it. The tables here say what can happen to what."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from bstprep.lines import character_lines as sheet
from bstprep.lines import downtime_lines as downtime
from bstprep.lines import duels, questions, sentences, story
from bstprep.lines import harm_lines as harm
from bstprep.lines import new_things as new
from bstprep.lines import night_lines as night
from bstprep.lines import thing_lines as things
from bstprep.lines import vocabulary as v
from bstprep.lines.line import Entry, Line, Reading, Unfinished, first_to_fit
from bstprep.lines.settings import keys_of
from bstprep.lines.subjects import Mention, mentions
from bstprep.lines.vocabulary import Phrases
from bstprep.lines.words import Word, Words
from bstprep.model.campaign import Campaign, Crew
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, Encounter, LongClock
from bstprep.model.faction import Faction

# The commands that one line stands for. They are saved as one step.
Plan = list[Reading]
Attempt = Callable[[], list[Plan]]

_CLOCK: Sequence[Entry[things.AnyClock]] = (
    things.show_clock,
    things.fraction,
    things.clock_verb,
    things.tick,
    things.roll_for_clock,
    things.clock_key,
)
# In each table the first entry that fits is meant, so those that take any text come late.
_TABLES: dict[type, Sequence[Entry[Any]]] = {
    Character: (
        sheet.flashback,
        downtime.vice,
        sheet.show,
        downtime.overindulge,
        downtime.project_by_name,
        harm.resist,
        sheet.deal_ticks,
        sheet.lead_a_group,
        sheet.trauma_out,
        sheet.roll,
        sheet.stress,
        sheet.stress_for_a_move,
        sheet.card,
        downtime.train,
        sheet.xp,
        sheet.lull,
        sheet.humours,
        sheet.approaches,
        downtime.mend,
        sheet.wound,
        downtime.reduce_heat,
        sheet.come_and_go,
        sheet.whole_sheet,
        sheet.add_note,
        downtime.acquire,
        downtime.project,
        downtime.pay_for_more,
        downtime.other,
        sheet.advance,
        harm.protect,
        harm.treat,
        harm.armor,
        harm.be_rid_of,
        harm.move_harm,
        sheet.name_what_waits,
        downtime.recover,
        sheet.learn,
        sheet.any_key,
        harm.suffer,
        harm.take_pending,
        sheet.any_choice,
        sheet.bare_change,
    ),
    Clock: _CLOCK,
    LongClock: _CLOCK,
    Faction: (
        things.show_faction,
        things.status,
        things.faction_verb,
        things.tick_their_clock,
        things.faction_clock,
        things.faction_key,
    ),
    Encounter: (things.encounter_verb, things.encounter_key),
    Crew: (
        things.show_crew,
        things.crew_xp,
        things.crew_verb,
        things.crew_key,
        things.turf,
        things.crew_choice,
    ),
}
# Lines with no subject. These come before any name in them, which may be part of a new name.
_BEFORE_SUBJECTS: Sequence[Entry[None]] = (
    night.entanglement,
    night.end_part,
    night.look_round,
    night.rest,
    night.factions_act,
    night.other_name,
    night.end_round,
    night.flee,
    night.start_part,
    night.start_score,
    new.character,
    new.opponent,
    new.faction,
    new.enemy,
    night.printout,
    night.fight,
    night.prep,
    new.clock,
    night.odds,
    night.fate,
)
_AFTER_SUBJECTS: Sequence[Entry[None]] = (new.unknown_faction, new.unknown_person, new.anything)
# These take the word "all", and pass over anyone to whom they do not apply.
_TAKE_ALL = ("stress", "xp", "treat", "recoup", "spend", "wound")
# Words of a long command that add nothing to a subject, as in `downtime vice vex 4`.
_HEADINGS = v.DOWNTIME | Phrases(exact="pc, npc")
_MOST_WORDS = 60
_AND = Phrases(exact="and, then")

for _table in _TABLES:
    keys_of(Campaign(name="?"), _table)


def _single(readings: list[Reading]) -> list[Plan]:
    return [[reading] for reading in readings]


def _for_several(line: Line, people: Sequence[Character]) -> list[Plan]:
    found = [first_to_fit(_TABLES[Character], line, who) for who in people]
    if not all(len(readings) == 1 and readings[0][0] != "show" for readings in found):
        return []
    return [[readings[0] for readings in found]] if found else []


def _companions(campaign: Campaign, words: Words, first: Mention) -> tuple[list[Character], Words]:
    """Those named after the first with "and" or a comma, and the words that are left."""
    assert isinstance(first.thing, Character)
    people = [first.thing]
    has_comma = words.left[first.start + first.length - 1].text.endswith(",")
    before = first.cut_from(Words(words.left[: first.start + first.length]))
    rest = Words(words.left[first.start + first.length :])
    while True:
        after = rest.copy()
        is_listed = after.begins(Phrases(exact="and"), after=Phrases()) or has_comma
        runs = [run for run in mentions(campaign, after) if run[0].start == 0] if is_listed else []
        best = [each for each in runs[0] if each.rank == runs[0][0].rank] if runs else []
        if len(best) != 1 or not isinstance(best[0].thing, Character):
            return people, Words([*before.left, *rest.left])
        people.append(best[0].thing)
        has_comma = after.left[best[0].length - 1].text.endswith(",")
        rest = best[0].cut_from(after)


def _about(line: Line, mention: Mention) -> list[Plan]:
    if isinstance(mention.thing, Character):
        people, rest = _companions(line.campaign, line.words, mention)
        rest.begins(_HEADINGS, after=Phrases())
        if people[1:]:
            return _for_several(line._replace(words=rest), people)
    else:
        rest = mention.cut_from(line.words)
    if isinstance(mention.thing, Crew) and rest.is_spent:
        return [[["show", "crew"]]]
    table = _TABLES[type(mention.thing)]
    return _single(first_to_fit(table, line._replace(words=rest), mention.thing))


def _about_one_of(line: Line, equals: Sequence[Mention]) -> list[Plan]:
    """Each thing that the name fits equally well is a reading of its own."""
    plans: list[Plan] = []
    near_miss = None
    for mention in equals:
        try:
            plans += [plan for plan in _about(line, mention) if plan not in plans]
        except Unfinished as miss:
            near_miss = near_miss or miss
    if near_miss and not plans:
        raise near_miss
    return plans


def _about_the_crew(line: Line) -> list[Plan]:
    """The crew need not be named for what only the crew has, as in `heat +2`."""
    named = line.words.find(v.CREW)
    words = line.words.without(named) if named else line.words
    if words.keys[0:1] == ["they"]:
        words = Words(words.left[1:])
    if not named and words.has(Phrases("name, rename, called, note, ability, xp, advance")):
        return []
    return _single(first_to_fit(_TABLES[Crew], line._replace(words=words), line.campaign.crew))


def _about_everyone(line: Line) -> list[Plan]:
    words = line.words.copy()
    if not words.take(v.EVERYONE | v.CREW):
        return []
    words.drop(v.EVERYONE)
    plans = _for_several(line._replace(words=words), line.campaign.scoundrels)
    for plan in plans:
        command, _, *rest = plan[0]
        if command in _TAKE_ALL:
            plan[:] = [[command, "all", *rest]]
    return plans


def _by_rank(line: Line, runs: Iterable[list[Mention]]) -> Iterator[Attempt]:
    for run in runs:
        for _, equals in groupby(run, key=lambda mention: mention.rank):
            yield partial(_about_one_of, line, list(equals))


def _with_no_name(line: Line, table: Sequence[Entry[None]]) -> Attempt:
    return lambda: _single(first_to_fit(table, line, None))


def _attempts(line: Line) -> Iterator[Attempt]:
    """Each way to read the line, from the likeliest."""
    runs = list(mentions(line.campaign, line.words))
    first = line.words.keys[0]
    if opening := [run for run in runs if run[0].start == 0]:
        is_a_word_too = first in v.KNOWN and len(first) > 1 and opening[0][0].length == 1
        if is_a_word_too:
            yield lambda: _about_one_of(line, opening[0]) + _about_the_crew(line)
        else:
            # A line that starts with a name is about nothing else, unless it names a new clock.
            yield from _by_rank(line, opening)
            yield _with_no_name(line, [new.clock] if len(first) > 1 else [])
            return
    yield _with_no_name(line, _BEFORE_SUBJECTS)
    is_of_the_crew = line.words.copy().begins(v.CREW | v.EVERYONE)
    if is_of_the_crew:
        yield partial(_about_the_crew, line)
    yield from _by_rank(line, runs)
    if not is_of_the_crew:
        yield partial(_about_the_crew, line)
    yield partial(_about_everyone, line)
    yield _with_no_name(line, _AFTER_SUBJECTS)


def _first_with_a_plan(attempts: Iterable[Attempt]) -> list[Plan]:
    near_miss = None
    for attempt in attempts:
        try:
            if plans := attempt():
                return plans
        except Unfinished as miss:
            near_miss = near_miss or miss
    if near_miss:
        raise near_miss
    return []


def _one_clause(line: Line) -> list[Plan]:
    return _first_with_a_plan(_attempts(line))


def _clauses(words: Words) -> list[list[Word]]:
    clauses: list[list[Word]] = [[]]
    for word in words.left:
        if word.key not in _AND:
            clauses[-1].append(word)
        if word.key in _AND or word.text.endswith((",", ";")):
            clauses.append([])
    return [clause for clause in clauses if clause]


def _is_a_cost(words: Words) -> bool:
    """Whether a clause after a roll says what came of it."""
    is_counted = words.has(v.TICK | Phrases("stress, heat, coin, harm"))
    return (is_counted or words.left[-1].is_signed) and not words.has(v.ROLL)


def _several_clauses(line: Line) -> list[Plan]:
    """As in `heat +2, coin +4`. A clause with no subject has that of the first."""
    clauses = _clauses(line.words)
    if len(clauses) < 2:
        return []
    opening = Words(clauses[0])
    runs = [run for run in mentions(line.campaign, opening) if run[0].start == 0]
    subject = opening.left[: runs[0][0].length] if runs else []
    subject = [word._replace(text=word.text.rstrip(",;")) for word in subject]
    plan: Plan = []
    for number, clause in enumerate(clauses):
        own = [run for run in mentions(line.campaign, Words(clause)) if run[0].start == 0]
        tries = [clause] if own or not number or not subject else [subject + clause, clause]
        found: list[Plan] = []
        for words in tries:
            try:
                found = found or _one_clause(line._replace(words=Words(words)))
            except Unfinished:
                continue
        # Commas and "and" are also how the parts of one roll are set off.
        if len(found) != 1 or found[0][0][0] == "show":
            return []
        if found[0][0][0] == "roll" and (number or not _is_a_cost(Words(clauses[1]))):
            return []
        # What follows the end of a score is its aftermath, and must not be counted twice.
        if found[0][0][:2] == ["score", "end"] and (whole := _one_clause(line)):
            return whole
        plan += found[0]
    return [plan]


def _as_it_is(line: Line) -> list[Plan]:
    makes_something = line.words.copy().begins(v.NEW) and not line.words.has(v.TICK)
    if makes_something and not any(word.number is not None for word in line.words.left[:3]):
        return _one_clause(line)
    return _several_clauses(line) or _one_clause(line)


def _reworded(line: Line, reword: Callable[[Line], Iterator[Words]]) -> list[Plan]:
    for words in reword(line._replace(words=line.words.copy())):
        if words.left and (plans := _as_it_is(line._replace(words=words))):
            return plans
    return []


def _less_story(line: Line) -> list[Plan]:
    """What is left must change something, or the story was the point of the line."""
    for words in story.left_out_of(line):
        with suppress(Unfinished):
            plans = _as_it_is(line._replace(words=words))
            if plans and all(story.is_plain_without_it(each) for plan in plans for each in plan):
                return plans
    return []


def _answer(line: Line) -> list[Plan]:
    with suppress(Unfinished):
        plans = _as_it_is(line._replace(words=line.words.copy()))
        if plans and all(words[0] in questions.LOOKS for plan in plans for words in plan):
            return plans
    return [[questions.nearest_answer(line)]]


def readings(campaign: Campaign, typed: Sequence[str]) -> list[Plan]:
    """Every plan that the words could stand for. Raises `Unfinished` for a line that is close."""
    if len(typed) > _MOST_WORDS:
        return []
    line = Line(campaign, Words.of(typed))
    if not line.words.left:
        return []
    if questions.is_question(line):
        return _answer(line)
    if of_a_duel := duels.as_command(campaign, typed):
        return [[of_a_duel]]
    for reword in sentences.EASILY_MISREAD:
        if plans := _reworded(line, reword):
            return plans
    rewordings = [partial(_reworded, line, reword) for reword in sentences.REWORDINGS]
    return _first_with_a_plan([partial(_as_it_is, line), *rewordings, partial(_less_story, line)])
