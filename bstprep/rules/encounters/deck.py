"""The effects that a fight is drawn from, in the order that they are offered."""

import zlib
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bstprep.model.content import ANY, RENAMED_THEMES, ClockEffect, Theme
from bstprep.model.encounter import Clock, ClockRules
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind
from bstprep.rules.encounters.variety import danger

_IN_THEME, _FOR_ANY, _ELSEWHERE = range(3)
_MOST_LUCK = 0xFFFFFFFF
_ENOUGH_TO_CHOOSE_FROM = 4


class Slot(NamedTuple):
    """A clock to be drawn. Whatever is left blank is left to bstprep.

    A boss who comes back brings their `effect` with them. A job's villain brings a `text` that
    says who they are, and the `manner` in which they fight. A fight with no boss turns on its
    centre, which is a tier effect with an ending of its own.
    """

    kind: ClockKind
    name: str = ""
    size: int = 0
    effect: ClockEffect | None = None
    text: str = ""
    manner: str = ""
    is_centre: bool = False


class Shuffle(NamedTuple):
    """Each `attempt` has its own order. An effect rises in it by `lean` times its weight.

    A lean may bring in effects for any theme, but a boss only with `any_boss`.
    """

    attempt: int = 0
    lean: float = 0
    weigh: Callable[[ClockRules], float] = lambda _: 0
    any_boss: bool = False


class Card(NamedTuple):
    home: int
    # 0 for an effect that is new to the campaign; otherwise, the higher the more recent.
    used: int
    effect: ClockEffect

    @property
    def is_borrowed(self) -> bool:
        return self.home != _IN_THEME


def luck(seed: int, name: str) -> int:
    """A shuffle key. Unlike `random.shuffle`, it holds across Python versions and added content."""
    key = zlib.crc32(f"{seed} {name}".encode())
    for multiplier in (0x85EBCA6B, 0xC2B2AE35):
        key = (key ^ key >> 16) * multiplier & _MOST_LUCK
    return key ^ key >> 16


def effect_name(clock: Clock) -> str:
    return clock.drawn_as or clock.name


def rules_of(source: ClockRules) -> dict[str, object]:
    """A copy of the keys that a clock, an effect and a remembered boss share."""
    copy = source.twin()
    return {key: getattr(copy, key) for key in ClockRules.model_fields}


class Deck:
    """Every effect. `used` names those that the campaign has seen, oldest first.

    No effect drawn may contradict `scene`, and those named in `avoid` are not offered. `people`
    says who the enemy are, if not the theme's usual ones.
    """

    def __init__(
        self,
        themes: Sequence[Theme],
        theme: str,
        seed: int,
        used: Sequence[str] = (),
        scene: Sequence[str] = (),
        avoid: Sequence[str] = (),
        people: str = "",
    ) -> None:
        self.theme = theme
        self._seed = seed
        by_name = {fold(each.name): each for each in themes}
        key = fold(theme) if fold(theme) in by_name else RENAMED_THEMES.get(fold(theme), "")
        self._own = by_name.get(key) or Theme(name=ANY)
        self.scene = [*scene, *self._own.scene]
        self.people = people or self._own.people or "your enemies"
        homes = {ANY: _FOR_ANY, key: _IN_THEME}
        self._neutral = homes[ANY]
        recency = {fold(name): number for number, name in enumerate(used, 1)}
        cards = [
            Card(homes.get(name, _ELSEWHERE), recency.get(fold(effect.name), 0), effect)
            for name, each in by_name.items()
            for effect in each.effects
        ]
        nearest_last = sorted(cards, key=lambda card: -card.home)
        self._named = {(fold(c.effect.name), c.effect.kind): c.effect for c in nearest_last}
        avoided = set(map(fold, avoid))
        self._cards = [card for card in cards if fold(card.effect.name) not in avoided]
        self._followed = {fold(card.effect.follows) for card in cards}

    def namesake(self, name: str, kind: ClockKind) -> ClockEffect | None:
        return self._named.get((fold(name), kind))

    def is_centre(self, name: str) -> bool:
        return fold(name) in self._followed and bool(self.namesake(name, "tier"))

    def is_a_gms_own(self, kind: ClockKind) -> bool:
        """A theme with few effects of a kind, or none with a rule, is run as it was written."""
        own = self.own(kind)
        return len(own) < _ENOUGH_TO_CHOOSE_FROM or not any(map(danger, own))

    def own(self, kind: ClockKind) -> list[ClockEffect]:
        return [effect for effect in self._own.effects if effect.kind == kind]

    def piles(self, slot: Slot, shuffle: Shuffle, leads: Collection[str] = ()) -> list[list[Card]]:
        """What suits the slot, then what does not, and then the other themes' effects.

        In each pile, what is new to the campaign comes before what it has seen. `leads` are what
        a final clock may follow.
        """
        own = self.own(slot.kind)
        # A GM's theme that says nothing of manners or endings is taken to suit them all.
        is_untagged = not any(effect.manner or effect.follows for effect in own)
        has_centres = any(self.is_centre(effect.name) for effect in own)
        # "Fire" must never get a flood's words, nor a job's villain somebody else's props.
        home_of_names = self._neutral if slot.text or slot.kind != "boss" else _IN_THEME
        stays_home = slot.kind in ("boss", "final") and not shuffle.any_boss
        stays_home |= self.is_a_gms_own(slot.kind)

        def suits(home: int, used: int, effect: ClockEffect) -> bool:
            if slot.kind == "hazard":
                return effect.needs_name == bool(slot.name)
            if slot.is_centre:
                return has_centres and self.is_centre(effect.name) and not used
            if slot.kind != "boss" or (is_untagged and home == _IN_THEME):
                return True
            if slot.manner:
                return effect.manner == slot.manner
            return effect.manner != "beast" and bool(effect.manner or not slot.name)

        def rank(card: Card) -> tuple[bool, int, int, float]:
            home, used, effect = card
            if slot.kind == "final":
                is_meant = fold(effect.follows) in leads or (is_untagged and home == _IN_THEME)
            else:
                is_meant = not slot.name or home == home_of_names
            chance = luck(self._seed, "+" * shuffle.attempt + effect.name) / _MOST_LUCK
            rise = shuffle.lean and shuffle.lean * shuffle.weigh(effect)
            return not is_meant, used, home if stays_home else 0, home + chance - rise

        piles: list[list[Card]] = [[], [], []]
        for card in sorted((c for c in self._cards if c.effect.kind == slot.kind), key=rank):
            pile = 2 if card.home == _ELSEWHERE else 0 if suits(*card) else 1
            if (slot.is_centre and not pile) or not self.is_centre(card.effect.name):
                piles[pile].append(card)
        return piles
