"""The effects that a fight is drawn from, in the order that they are offered."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bstprep.model.content import ANY, RENAMED_THEMES, ClockEffect, Theme
from bstprep.model.encounter import Clock
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind
from bstprep.rules.encounters.shape import is_opening

_IN_THEME, _FOR_ANY, _ELSEWHERE = range(3)
_ENOUGH_TO_CHOOSE_FROM = 4


class Slot(NamedTuple):
    """A clock to be drawn. A blank name and a size of 0 are left to bstprep.

    A boss who comes back brings their `effect` with them.
    """

    kind: ClockKind
    name: str = ""
    size: int = 0
    effect: ClockEffect | None = None
    text: str = ""
    manner: str = ""


class _Card(NamedTuple):
    home: int
    # 0 for an effect that is new to the campaign; otherwise, the higher the more recent.
    used: int
    effect: ClockEffect


def luck(seed: int, name: str) -> int:
    """A shuffle key. Unlike `random.shuffle`, it holds across Python versions and added content."""
    key = zlib.crc32(f"{seed} {name}".encode())
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):
        key = (key ^ key >> 16) * multiplier & 0xFFFFFFFF
    return key ^ key >> 16


def effect_name(clock: Clock) -> str:
    return clock.drawn_as or clock.name


class Deck:
    """Every effect, shuffled. `used` names those that the campaign has seen, oldest first.

    No effect drawn may contradict `scene`, and those named in `avoid` are not offered.
    """

    def __init__(
        self,
        themes: Sequence[Theme],
        theme: str,
        seed: int,
        used: Sequence[str] = (),
        scene: Sequence[str] = (),
        avoid: Sequence[str] = (),
    ) -> None:
        self.theme = theme
        own = fold(theme)
        if all(fold(each.name) != own for each in themes):
            own = RENAMED_THEMES.get(own, own)
        homes = {ANY: _FOR_ANY, own: _IN_THEME}
        recency = {fold(name): number for number, name in enumerate(used, 1)}
        cards = (
            _Card(homes.get(fold(each.name), _ELSEWHERE), recency.get(fold(effect.name), 0), effect)
            for each in themes
            for effect in each.effects
        )
        self._cards = sorted(cards, key=lambda c: (c.used, c.home, luck(seed, c.effect.name)))
        self._neutral = _IN_THEME if own == ANY else _FOR_ANY
        nearest_last = sorted(self._cards, key=lambda card: -card.home)
        self._named = {(fold(c.effect.name), c.effect.kind): c.effect for c in nearest_last}
        self._stock = Counter(card.effect.kind for card in self._cards if card.home == _IN_THEME)
        avoided = set(map(fold, avoid))
        self._cards = [card for card in self._cards if fold(card.effect.name) not in avoided]
        assumed = (claim for each in themes if fold(each.name) == own for claim in each.scene)
        self.scene = [*scene, *assumed]

    def namesake(self, name: str, kind: ClockKind) -> ClockEffect | None:
        return self._named.get((fold(name), kind))

    def scene_of(self, clock: Clock) -> list[str]:
        effect = self.namesake(effect_name(clock), clock.kind)
        return effect.scene if effect else []

    def own(self, kind: ClockKind) -> list[ClockEffect]:
        """The theme's own effects of a kind."""
        return [c.effect for c in self._cards if c.home == _IN_THEME and c.effect.kind == kind]

    def is_thin(self, kind: ClockKind) -> bool:
        """Whether the theme has too few effects of a kind to be choosy, as a GM's own may."""
        return self._stock[kind] < _ENOUGH_TO_CHOOSE_FROM

    def piles(
        self, slot: Slot, in_theme: bool = False, openings_first: bool = False
    ) -> list[list[ClockEffect]]:
        """A pile is drawn from only when nothing in those before it will do.

        What is new comes before what is used, and another theme's effects come last. A clock that
        the GM named begins with those for any theme, so that "Fire" never gets a flood's words.
        """
        piles: dict[tuple[bool, bool, bool], list[ClockEffect]] = {}
        cards = [card for card in self._cards if card.effect.kind == slot.kind]
        if openings_first:
            cards.sort(key=lambda card: (card.used, card.home, not is_opening(card.effect)))
        for home, used, effect in cards:
            if not (in_theme and home == _ELSEWHERE):
                has_own_story = bool(slot.name) and home != self._neutral
                piles.setdefault((home == _ELSEWHERE, has_own_story, used > 0), []).append(effect)
        return [piles[rank] for rank in sorted(piles)]

    def offer(self, slot: Slot, in_theme: bool = False) -> list[ClockEffect]:
        offered = [effect for pile in self.piles(slot, in_theme) for effect in pile]
        return sorted(offered, key=lambda effect: fold(effect.name) != fold(slot.name))
