"""Building an encounter from a tier, specials, hazards and bosses."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.content import ANY, ClockEffect, Theme
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.matching import pick, unused
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind

_COPIED = ("kind", "text", "position", "effect", "on_fill", "reaction", "reacts_on", "move")


class Slot(NamedTuple):
    """A clock to be drawn. A blank name and a size of 0 are left to bstprep."""

    kind: ClockKind
    name: str = ""
    size: int = 0


class Recipe(NamedTuple):
    tier: int
    extras: tuple[Slot, ...] = ()
    harsh: bool = False

    def slots(self) -> list[Slot]:
        order = ("special", "hazard", "boss")
        extras = sorted(self.extras, key=lambda slot: order.index(slot.kind))
        return [*[Slot("tier")] * self.tier, *extras, Slot("final")]


class Plan(NamedTuple):
    """Which clocks carry the -1 position and the -1 effect, and how big unsized bosses are."""

    position_at: int | None
    effect_at: int | None
    boss_size: int


def size_for(rules: Ruleset, kind: ClockKind, tier: int) -> int:
    if kind == "boss":
        return rules.boss_clocks[tier >= rules.big_boss_tier]
    size: int = getattr(rules, f"{kind}_clock")
    return size


def luck(seed: int, name: str) -> int:
    """A shuffle key. Unlike `random.shuffle`, it holds across Python versions and added content."""
    key = zlib.crc32(f"{seed} {name}".encode())
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):
        key = (key ^ key >> 16) * multiplier & 0xFFFFFFFF
    return key ^ key >> 16


def choose_theme(themes: Sequence[Theme], typed: str, seed: int) -> Theme:
    if typed:
        return pick(typed, themes, "theme")
    stocked = [theme for theme in themes if theme.effects]
    if not stocked:
        raise Refused("The content file leaves no effects to draw. Add some, or drop `replace`.")
    return min(stocked, key=lambda theme: (theme.name == ANY, luck(seed, theme.name)))


class Deck:
    """Every effect, shuffled: the theme's own first, then those for any theme, then the rest."""

    def __init__(self, themes: Sequence[Theme], theme: str, seed: int) -> None:
        self.theme = theme
        self._cards = sorted(
            (
                (0 if fold(each.name) == fold(theme) else 1 if each.name == ANY else 2, effect)
                for each in themes
                for effect in each.effects
            ),
            key=lambda card: (card[0], luck(seed, card[1].name)),
        )

    def offer(self, slot: Slot, in_theme: bool = False) -> list[ClockEffect]:
        cards = [card for card in self._cards if card[1].kind == slot.kind]
        if in_theme:
            cards = [card for card in cards if card[0] < 2]
        if slot.name:
            # The GM's "Fire" must not get the text of our flood: use its namesake if there is
            # one, or else an effect for any theme, which are worded to suit any name.
            neutral = 0 if slot.kind == "boss" else 1
            name = fold(slot.name)
            cards.sort(key=lambda card: (fold(card[1].name) != name, card[0] != neutral))
        return [effect for _, effect in cards]


def _is_fresh(effect: ClockEffect, clocks: Sequence[Clock]) -> bool:
    return not any(
        fold(effect.name) == fold(clock.name)
        or (any(words := (effect.text, effect.move)) and words == (clock.text, clock.move))
        for clock in clocks
    )


def _is_bearable(effect: ClockEffect, clocks: Sequence[Clock]) -> bool:
    """Bonuses are not set against penalties, because the crew may fill the bonus first."""
    position = sum(min(clock.position, 0) for clock in clocks)
    weight = sum(min(clock.effect, 0) for clock in clocks)
    return (effect.position >= 0 or position + effect.position >= -1) and (
        effect.effect >= 0 or weight + effect.effect >= -1
    )


def _clock(effect: ClockEffect, slot: Slot, taken: Sequence[str]) -> Clock:
    copied = {key: getattr(effect, key) for key in _COPIED}
    return Clock(name=unused(slot.name or effect.name, taken), size=slot.size, **copied)


def _none_left(kind: str) -> Refused:
    return Refused(
        f"There are no unused {kind} effects left. Ask for fewer, or add some in a content file."
    )


def build(recipe: Recipe, deck: Deck, rules: Ruleset, plan: Plan | None = None) -> Encounter:
    """Draw the clocks. With a plan, refuses when the theme cannot follow it."""
    slots = recipe.slots()
    if len(slots) > limits.CLOCKS:
        raise Refused(f"That is {len(slots)} clocks; the limit is {limits.CLOCKS}. Ask for fewer.")
    drawn: dict[int, Clock] = {}
    # Named clocks draw first, so that nothing else takes their name or their namesake's effect.
    for number, slot in sorted(enumerate(slots), key=lambda each: not each[1].name):
        clocks = list(drawn.values())
        usual = size_for(rules, slot.kind, recipe.tier)
        size = slot.size or (plan.boss_size if plan and slot.kind == "boss" else usual)
        planned = plan and (plan.position_at == number, plan.effect_at == number)
        for effect in deck.offer(slot, in_theme=bool(planned and any(planned))):
            if planned and planned != (effect.position < 0, effect.effect < 0):
                continue
            if _is_fresh(effect, clocks) and (recipe.harsh or _is_bearable(effect, clocks)):
                drawn[number] = _clock(effect, slot._replace(size=size), [c.name for c in clocks])
                break
        else:
            raise _none_left(slot.kind)
    clocks = [drawn[number] for number in range(len(slots))]
    return Encounter(name="Encounter", tier=recipe.tier, theme=deck.theme, clocks=clocks)


def draw_clock(
    encounter: Encounter,
    slot: Slot,
    themes: Sequence[Theme],
    seed: int,
    replacing: Clock | None = None,
) -> Clock:
    """One more clock for an encounter, or a different one in place of `replacing`."""
    others = [clock for clock in encounter.clocks if clock is not replacing]
    for effect in Deck(themes, encounter.theme, seed).offer(slot):
        if _is_fresh(effect, encounter.clocks) and _is_bearable(effect, others):
            return _clock(effect, slot, [clock.name for clock in others])
    raise _none_left(slot.kind)
