"""The slots for characters in their roles, and for what is on their sheets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bstprep.lines.names import short
from bstprep.lines.slots import Each, find, implied, joined, label_of, pairs, slot
from bstprep.lines.tagging import KNOWN, SLIGHT, TYPO, Line, Match, bits, mask_of
from bstprep.model.spelling import as_typed
from bstprep.model.words import UNNAMED
from bstprep.rules.defences import fresh_harm
from bstprep.rules.downtime_left import can_rest


@slot
def people(line: Line) -> Iterator[Match]:
    """One character, or a list of them, or all but some."""
    named = sorted(line.tags.get("who", ()), key=lambda each: each.start)
    yield from named
    whole = [each for each in named if each.used & line.mask("named_who")]
    whole = list({each.value: each for each in whole if not each.used & line.denied}.values())
    if whole[1:]:
        between = line.keyed(",", "and")
        is_a_list = all(line.is_next(a, b, between) and a.end < b.start for a, b in pairwise(whole))
        doubt = 0 if is_a_list else SLIGHT if line.mask("each") else 2 * KNOWN
        yield _all_of([each.value for each in whole], joined(whole, "", "").used, doubt, line)
    but = {each.value for each in named if each.used & line.denied}
    for everyone in line.sure("everyone", "crew") if but else ():
        rest = [who.name for who in line.campaign.scoundrels if who.name not in but]
        yield _all_of(rest, everyone.used, 0, line)


def _all_of(names: Sequence[str], used: int, doubt: float, line: Line) -> Match:
    said = " and ".join(map(short, names))
    spelt = " and ".join(as_typed([name]) for name in names)
    return Match(used, Each(names), said, doubt, line.mask("each"), spelt)


@slot
def all_of_them(line: Line) -> Iterator[Match]:
    """For a command that takes the word "all"."""
    for each in [*line.tags.get("everyone", ()), *line.sure("crew")]:
        is_vague = line.key(each.start) in ("they", "we", "our", "us")
        doubt = each.doubt + KNOWN * bool(is_vague or line.mask("named_who"))
        yield Match(each.used, "all", "everyone", doubt, line.mask("each"))


@slot
def each_of_them(line: Line) -> Iterator[Match]:
    names = Each(who.name for who in line.campaign.scoundrels)
    # "Crew coin 4" is the crew's own coin.
    the_crews = line.mask("crew") if find(line, "crew_topic") else 0
    everyone = (each for each in find(line, "all_of_them") if not each.used & the_crews)
    yield from (each._replace(value=names) for each in everyone if names)


@slot
def hurt(line: Line) -> Iterator[Match]:
    """Whoever has harm pending, or else has just been given some, need not be named."""
    everyone = line.campaign.everyone
    pending = [who for who in everyone if who.pending_harm]
    fresh = [who for who in everyone if fresh_harm(who, resisting=False)]
    yield from (implied(who.name) for who in pending or fresh)


@slot
def owner(line: Line) -> Iterator[Match]:
    """Nor need the one whose project or harm it is."""
    named = {each.value for tag in ("a_project", "a_harm") for each in line.tags.get(tag, ())}
    owners = [clock.owner for clock in line.campaign.projects if clock.name in named]
    owners += [who.name for who in line.campaign.everyone if named & {h.name for h in who.harm}]
    yield from (implied(name) for name in owners if line.campaign.whom(name))


@slot
def agent(line: Line) -> Iterator[Match]:
    """The one after "by", who does what the line says."""
    for who in line.tags.get("who", ()):
        if label_of(line, who) in ("by", "with", "from", "helper", "healer"):
            used = who.used | 1 << (who.start - 1 - (line.key(who.start - 1) in ("=", ":")))
            yield who._replace(used=used, said=f"by {who.said}", spelt=f"by {who.spelt}")


@slot
def patient(line: Line) -> Iterator[Match]:
    """The one to whom it is done."""
    agents = mask_of(find(line, "agent"))
    yield from (who for who in line.tags.get("who", ()) if not who.used & agents)


def _ally(line: Line, word: str, sign: str) -> Iterator[Match]:
    """`vey helps`, `helped by vey` and `assist:vey`. In `ash helps vey`, Vey is not the helper."""
    for who, verb in pairs(line, "who", word):
        match = joined([who, verb], who.value, sign + who.said, as_typed([sign + who.value]))
        # In `ash helps vey 5`, the 5 could be either's.
        yield match._replace(doubt=match.doubt + SLIGHT * line.has(verb.end, "who"))
    for verb, who in pairs(line, word, "who", line.free):
        is_passive = verb.end < who.start or line.tokens[verb.start].mark
        match = joined([who, verb], who.value, sign + who.said, as_typed([sign + who.value]))
        doubt = match.doubt + (0 if is_passive else 2 * KNOWN)
        yield match._replace(doubt=doubt, covers=bits(verb.end, who.start))


@slot
def a_helper(line: Line) -> Iterator[Match]:
    yield from line.tags.get("helper", ())
    yield from _ally(line, "assist", "+")


@slot
def a_protector(line: Line) -> Iterator[Match]:
    yield from line.tags.get("protector", ())
    yield from _ally(line, "protect", "^")


@slot
def member(line: Line) -> Iterator[Match]:
    """An ally in a group action, and their dice."""
    between = line.mask("roll", "article") | sum(
        1 << n for n, t in enumerate(line.tokens) if t.key in "=:"
    )
    for tag, suffix in (("faces", ""), ("dice", "d")):
        for who, rolled in pairs(line, "who", tag, between):
            if not line.mask("who") & bits(0, who.start):
                continue
            dice = f"{rolled.value}{suffix}"
            match = joined(
                [who, rolled], f"{who.value}={dice}", f"{who.said} {dice}", f"{who.spelt} {dice}"
            )
            # In `vex sways moth 5` and `vex 5 vs moth 4`, Moth is no ally.
            is_led = line.mask("lead") or line.mask("n", "pool", "outcome") & bits(0, who.start)
            is_apart = line.key(who.start - 1) == "then" or line.has(who.start - 1, "versus")
            doubt = match.doubt + KNOWN * (is_apart or not is_led)
            yield match._replace(doubt=doubt, covers=match.covers | line.mask("lead"))


@slot
def followers(line: Line) -> Iterator[Match]:
    """`ash leads 6 2 3` does not say who rolled what, so the crew is taken in its order."""
    leaders = [each.value for each in line.sure("who")]
    others = [who.name for who in line.campaign.scoundrels if who.name not in leaders]
    numbers = [each for each in line.sure("n") if 1 <= each.value <= 6][1:]
    if line.mask("lead") and len(leaders) == 1 and 0 < len(numbers) <= len(others):
        rolls = list(zip(others, numbers, strict=False))
        said = " ".join(f"{short(name)} {each.value}" for name, each in rolls)
        match = joined(numbers, [f"{name}={each.value}" for name, each in rolls], said)
        yield match._replace(doubt=TYPO, covers=line.mask("lead"))


@slot
def a_track(line: Line) -> Iterator[Match]:
    for tag in ("attribute", "playbook_track", "an_action"):
        yield from line.tags.get(tag, ())


@slot
def a_trauma(line: Line) -> Iterator[Match]:
    """One of the usual ones, as it was typed."""
    for each in line.tags.get("usual_trauma", ()):
        yield each._replace(value=each.value if each.doubt else line.tokens[each.start].text)


@slot
def unnamed(line: Line) -> Iterator[Match]:
    """A trauma or a scar that a rule has given, and that nobody has named yet."""
    for who in (line.campaign.who(each.value) for each in line.sure("who")):
        waiting = {"trauma": who.trauma, "scars": who.scars}
        for key in line.sure("key"):
            if UNNAMED in waiting.get(key.value, ()):
                yield key._replace(value=key.value.removesuffix("s"))


@slot
def free_if_able(line: Line) -> Iterator[Match]:
    """A recovery with no healer is the free one, if that can still help."""
    people = [line.campaign.who(each.value) for each in line.tags.get("who", ())]
    is_free = bool(people) and can_rest(line.campaign, people[0]) and not line.mask("alone")
    yield Match(0, "true" if is_free else None, "" if is_free else "alone")


@slot
def their_harm(line: Line) -> Iterator[Match]:
    """Harm on the sheet of someone in the line: by its name, its level, or being their only one."""
    sheets = [line.campaign.who(each.value) for each in line.sure("who")]
    yield from (each._replace(covers=line.mask("harm")) for each in line.tags.get("a_harm", ()))
    for harm in [
        harm
        for who in sheets
        if not who.pending_harm and not fresh_harm(who, False)
        for harm in who.harm
    ]:
        levels = [each for each in find(line, "harm_level") if int(each.value) == harm.level]
        for word in line.sure("harm"):
            for parts in [[word], *([word, each] for each in levels)]:
                yield joined(parts, harm.name, short(harm.name), as_typed([harm.name]))
