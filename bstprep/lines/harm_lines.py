"""Harm and the answers to it, such as `vex harm 2 Stabbed` and `vex resist 5`."""

from bstprep.lines import vocabulary as v
from bstprep.lines.character_lines import dice_flags, set_on
from bstprep.lines.line import Line, Readings, short, unfinished
from bstprep.lines.subjects import take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Words
from bstprep.model.character import Character
from bstprep.model.words import ATTRIBUTES

_HARM = known("harm, hurt, injury, injure, damage")
_LEVEL = known(exact="level, lvl, lv")
_SEVERITY = {
    1: known(exact="lesser, light, minor"),
    2: known(exact="moderate, medium"),
    3: known(exact="severe, serious"),
    4: known(exact="fatal, deadly"),
}
_ARMOR = known("armor, block, absorb, soak")
_BOXES = {"heavy": known(exact="heavy, hvy"), "special": known(exact="special")}
_USE = known("use, mark, spend, tick, take, check", exact="spent, regular, normal")
_RESTORE = known("restore, reset, refresh, repair, clear, unmark, regain, get", exact="back, fresh")
_OWN = known("add, wear, gain, give, equip, buy", exact="has")
_RESIST = known("resist, resistance")
_TAKE = known("take, accept, suffer", exact="took")
_PROTECT = known("protect, shield, cover, guard, step in front, take the hit for, take it for")
_TREAT = known("treat, treatment, bandage")
_ATTRIBUTES = {name: known(exact=name) for name in ATTRIBUTES}
_AGAINST = v.JOINING | known(exact="vs, against")
_ROUND_ITS_NAME = Phrases(exact="a, an, the, of, at, is, with, from, called, named, name, =, -, :")
_UNNAMED_HARM = "Hurt"


def _on_the_sheet(words: Words, who: Character) -> list[str]:
    """Take the name of some harm that they have, if it is all that the words hold."""
    rest = words.copy()
    found = take_name(rest, [harm.name for harm in who.harm])
    rest.drop(_HARM | _AGAINST)
    if found and rest.is_spent:
        words.left = []
        return found
    return []


def _against(words: Words, who: Character) -> list[list[str]]:
    """The flags for each thing that a defence could be against."""
    if names := _on_the_sheet(words, who):
        return [[f"--harm={name}"] for name in names]
    is_harm = words.copy().drop(_HARM) and len(words.copy().text(_AGAINST).split()) == 1
    what = words.text(_AGAINST)
    if who.pending_harm and (is_harm or not what):
        return [[]]
    if is_harm and who.harm:
        return [[f"--harm={who.harm[-1].name}"]]
    return [[f"--other={what}"]]


def armor(line: Line, who: Character) -> Readings:
    words = line.words
    if not words.take(_ARMOR):
        return
    if line.campaign.is_npc(who) and not who.plays_blades:
        words.drop(_OWN)
        yield set_on(line.campaign, who, "gear-=Armour" if words.drop(v.REMOVE) else "gear+=Armour")
        return
    box = words.which(_BOXES)
    if words.drop(_RESTORE):
        yield set_on(line.campaign, who, f"armor_used-={box}" if box else "armor_used=none")
    elif words.drop(_OWN):
        if (box or "armor") in who.armor:
            named = f"{box} armor" if box else "armor"
            raise unfinished(f"{who.name} has {named} already.", f"{short(who.name)} restore armor")
        yield set_on(line.campaign, who, f"armor+={box or 'armor'}")
    elif words.drop(v.REMOVE | v.NOT):
        yield set_on(line.campaign, who, f"armor-={box or 'armor'}")
    elif not words.has(v.SHOW) and all(word.number in (None, 1, -1) for word in words.left):
        words.drop(_USE)
        words.number()
        is_worded = words.is_spent or words.has(_HARM | known(exact="vs, against, on, for"))
        if is_worded or _on_the_sheet(words.copy(), who):
            boxes = [box] if box else []
            yield from (["armor", who.name, *boxes, *flags] for flags in _against(words, who))


def resist(line: Line, who: Character) -> Readings:
    words = line.words
    attribute = words.which(_ATTRIBUTES)
    if not words.begins(_RESIST, after=v.ROLL):
        return
    words.drop(v.ROLL | known(exact="using, got, gets"))
    flags = dice_flags(words.dice())
    flags += [f"--attribute={attribute}"] if attribute else []
    # A word such as "stress" after the dice is another matter, and not what is resisted.
    if not words.has(known("stress, xp, cost")):
        yield from (["resist", who.name, *flags, *more] for more in _against(words, who))


def protect(line: Line, who: Character) -> Readings:
    is_passive = line.words.has(Phrases(exact="by"))
    if line.words.take(_PROTECT):
        line.words.drop(Phrases("take the hit, take it, take the harm", exact="him, her, them"))
        named = take_name(line.words, [each.name for each in line.campaign.everyone])
        hurt = [each.name for each in line.campaign.everyone if each.pending_harm and each != who]
        for other in named or hurt:
            shielded, protector = (who.name, other) if is_passive else (other, who.name)
            yield ["protect", shielded, f"--by={protector}"]


def treat(line: Line, who: Character) -> Readings:
    if not line.words.take(_TREAT):
        return
    line.words.drop(v.UP | _HARM | known("wound"))
    if names := _on_the_sheet(line.words, who):
        yield from (["treat", who.name, name] for name in names)
    else:
        yield ["treat", who.name]


def be_rid_of(line: Line, who: Character) -> Readings:
    words = line.words
    is_healing = words.has(v.HEAL)
    if not words.drop(
        v.REMOVE | v.EMPTY | v.HEAL | known("cure, lose", exact="gone, lost, better")
    ):
        return
    is_harm = words.drop(_HARM | _LEVEL)
    if is_healing and (line.campaign.downtime or any(word.number for word in words.left)):
        return
    level = words.number()
    names = _on_the_sheet(words, who)
    if not names and is_harm:
        names = [harm.name for harm in who.harm if level in (None, harm.level)]
    if not names and is_harm:
        raise unfinished(f"{who.name} has no such harm.", short(who.name))
    yield from (["pc", "harm", who.name, name, "--remove"] for name in names)


def move_harm(line: Line, who: Character) -> Readings:
    """As in `vex ribs to level 1`. Naming it after the word harm gives it again."""
    words = line.words
    if words.has(v.UP | _HARM) and not words.has(v.SET | v.DOWN):
        return
    words.drop(_HARM | _LEVEL)
    names = take_name(words, [harm.name for harm in who.harm])
    change = words.change()
    if change.is_stated:
        yield from (["pc", "harm", who.name, name, change.setting("level")] for name in names)


def _level_in(words: Words) -> int | None:
    """Take a level from either end of the words, with the words that go with it."""
    for end in (slice(None, 4), slice(-3, None)):
        nearby = Words(words.left[end])
        if nearby.drop(_LEVEL | known(exact="harm")):
            words.left[end] = nearby.left
    level = words.number_at_an_end()
    for number, phrases in _SEVERITY.items():
        if level is None and words.begins(phrases):
            level = number
    return level


def suffer(line: Line, who: Character) -> Readings:
    words = line.words
    if not words.has(_HARM | _LEVEL) or words.begins(v.DOWN | v.REMOVE | v.SHOW):
        return
    is_taking = words.begins(v.UP)
    if (before := words.split_at(_HARM)) is not None:
        if before.has(v.DOWN | v.HEAL | v.RECOVER | _RESIST | _ARMOR):
            return
        words.left = [*before.left, *words.left]
    level = _level_in(words)
    name = words.text(trim=_ROUND_ITS_NAME)
    if level is None and who.pending_harm:
        yield ["take", who.name, *([f"--name={name}"] if name else [])]
    elif level is not None and 1 <= level <= 4:
        if who.pending_harm and level == 1:
            yield ["take", who.name, *([f"--name={name}"] if name else [])]
        yield ["harm", who.name, str(level), name or _UNNAMED_HARM]
    elif name or is_taking or level is not None:
        cause = "Harm has a level from 1 to 4."
        raise unfinished(cause, f"{short(who.name)} harm 1 {name or 'Bruised'}")


def take_pending(line: Line, who: Character) -> Readings:
    words = line.words
    is_plain = not any(word.number is not None for word in words.left)
    if who.pending_harm and is_plain and words.begins(_TAKE):
        name = words.text(trim=Phrases(exact="it, the, hit, as"))
        yield ["take", who.name, *([f"--name={name}"] if name else [])]
