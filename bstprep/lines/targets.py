"""The slots for what a line works on: a clock, a faction, a theme or a part of a score."""

from collections.abc import Iterator

from bstprep.lines.names import short
from bstprep.lines.slots import find, key_mask, slot
from bstprep.lines.tagging import KNOWN, SLIGHT, Line, Match, bits, places
from bstprep.model.spelling import as_typed
from bstprep.rules.prep.plan import plan_under_way

_AGAINST = ("for", "target", "faction", "owner", "at", "on")


@slot
def numbered(line: Line) -> Iterator[Match]:
    """An enemy's clock by its number, as in `on 4` and `@4`, and a score's by `obstacle 1`."""
    campaign = line.campaign
    plan = plan_under_way(campaign)
    obstacles = plan.score.obstacles if plan else []
    enemies = campaign.encounter().clocks if campaign.fight else obstacles
    for place, token in enumerate(line.tokens):
        has_word = line.key(place - 1) in ("on", "vs", "against", "clock")
        if (
            line.key(place).isdigit()
            and (has_word or token.mark == "@")
            and 0 < int(token.key[:3]) <= len(enemies)
        ):
            yield _clock(bits(place - has_word, place + 1), enemies[int(token.key) - 1].name)
    for part in line.tags.get("own_part", ()):
        if part.value == "danger" and plan and plan.score.danger:
            yield _clock(part.used, plan.score.danger.name)
        for number in line.sure("n") if part.value == "obstacle" else ():
            if line.is_next(part, number) and 0 < number.value <= len(obstacles):
                yield _clock(part.used | number.used, obstacles[number.value - 1].name)


def _clock(used: int, name: str) -> Match:
    return Match(used, name, short(name), 0, 0, as_typed([name]))


@slot
def clock_name(line: Line) -> Iterator[Match]:
    yield from line.tags.get("a_clock", ())
    yield from find(line, "numbered")


@slot
def aim(line: Line) -> Iterator[Match]:
    """The clock that a roll works on. A saved fight that has not begun has none."""
    campaign = line.campaign
    live = {clock.name for clock in campaign.long_clocks}
    for each in find(line, "clock_name"):
        if campaign.fight or each.value in live:
            # In `knife hits vex 2`, the clock is the attacker.
            roller = next(places(line.mask("named_who")), 0)
            towards = line.mask("attack", "deal") | line.keyed("on", "to", "at", "against", "for")
            is_turned = each.end < roller and bits(each.end, roller) & towards
            doubt = each.doubt + 2 * KNOWN * bool(is_turned) + SLIGHT * (not each.start)
            yield each._replace(doubt=doubt, covers=line.mask("clock"), spelt=f"on {each.spelt}")


@slot
def their_clock(line: Line) -> Iterator[Match]:
    """A faction's name stands for its clock, if it has only one."""
    for each in line.tags.get("a_faction", ()):
        clocks = line.campaign.clocks_of(line.campaign.faction(each.value))
        if len(clocks) == 1:
            yield _clock(each.used, clocks[0].name)._replace(doubt=each.doubt)


@slot
def their_project(line: Line) -> Iterator[Match]:
    for who in line.tags.get("who", ()):
        theirs = [clock for clock in line.campaign.projects if clock.owner == who.value]
        yield from (_clock(who.used, clock.name)._replace(doubt=who.doubt) for clock in theirs)


@slot
def a_theme(line: Line) -> Iterator[Match]:
    themes = line.table.library(line.campaign).theme_names()
    for place, token in enumerate(line.tokens):
        for theme in themes if line.key(place) else ():
            is_begun = token.key[3:] and theme.lower().startswith(token.key)
            if is_begun or theme.lower() in (token.key, token.key.removesuffix("s")):
                covers = key_mask(line, "theme")
                yield Match(1 << place, theme, theme, 0, covers, f"theme {as_typed([theme])}")


@slot
def whose(line: Line) -> Iterator[Match]:
    """The owner of a clock that the line names, who adds nothing to it."""
    named = {each.value for each in line.tags.get("a_clock", ())}
    owners = {clock.owner for clock in line.campaign.long_clocks if clock.name in named}
    for each in [*line.tags.get("who", ()), *line.tags.get("a_faction", ())]:
        if each.value in owners:
            yield each._replace(said="", spelt="")


@slot
def for_faction(line: Line) -> Iterator[Match]:
    for each in line.tags.get("a_faction", ()):
        before = each.start - 1 - (line.key(each.start - 1) in ("the", "=", ":"))
        if line.has(before, "versus") or line.key(before) in _AGAINST:
            used = bits(before, each.end)
            yield each._replace(used=used, said=f"for {each.said}", spelt=f"for {each.spelt}")


@slot
def a_part(line: Line) -> Iterator[Match]:
    """A part of a score, with its number if it has one."""
    for part in line.tags.get("part", ()):
        is_numbered = part.value in ("obstacle", "fight") and line.key(part.end).isdigit()
        named = f"{part.value} {line.key(part.end)}" if is_numbered else part.value
        yield Match(part.used | is_numbered << part.end, named, named, part.doubt)


@slot
def its_own_part(line: Line) -> Iterator[Match]:
    """One that only a score has, so that the word "prep" can be left out."""
    yield from (each for each in find(line, "a_part") if each.used & line.mask("own_part"))


@slot
def same_aim(line: Line) -> Iterator[Match]:
    """`ash 5` attacks the clock that was attacked last, and the command `roll` the first."""
    yield Match(0, None if line.key(0) == "roll" else "true", "")
