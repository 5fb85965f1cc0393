"""The effects that a fight is drawn from, in the order that they are offered."""

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bstprep.model.content import ANY, RENAMED_THEMES, ClockEffect, Theme
from bstprep.model.encounter import Clock, ClockRules
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind

_IN_THEME, _FOR_ANY, _ELSEWHERE = range(3)
_MOST_LUCK = 0xFFFFFFFF


class Slot(NamedTuple):
    """A clock to be drawn. Whatever is left blank is left to bstprep.

    A boss who comes back brings their `effect` with them. A job's villain brings a `text` that
    says who they are, and the `manner` in which they fight.
    """

    kind: ClockKind
    name: str = ""
    size: int = 0
    effect: ClockEffect | None = None
    text: str = ""
    manner: str = ""


class Shuffle(NamedTuple):
    """Each `attempt` has its own order. An effect rises in it by `lean` times its weight."""

    attempt: int = 0
    lean: float = 0
    weigh: Callable[[ClockRules], float] = lambda _: 0


class _Card(NamedTuple):
    home: int
    # 0 for an effect that is new to the campaign; otherwise, the higher the more recent.
    used: int
    effect: ClockEffect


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
            _Card(homes.get(name, _ELSEWHERE), recency.get(fold(effect.name), 0), effect)
            for name, each in by_name.items()
            for effect in each.effects
        ]
        nearest_last = sorted(cards, key=lambda card: -card.home)
        self._named = {(fold(c.effect.name), c.effect.kind): c.effect for c in nearest_last}
        avoided = set(map(fold, avoid))
        self._cards = [card for card in cards if fold(card.effect.name) not in avoided]

    def namesake(self, name: str, kind: ClockKind) -> ClockEffect | None:
        return self._named.get((fold(name), kind))

    def own(self, kind: ClockKind) -> list[ClockEffect]:
        """The theme's own effects of a kind."""
        return [effect for effect in self._own.effects if effect.kind == kind]

    def piles(self, slot: Slot, shuffle: Shuffle, follows: str = "") -> list[list[ClockEffect]]:
        """The theme's effects with those for any theme, and then the other themes'.

        In each, what suits the slot comes first, and then what is new to the campaign. `follows`
        is what a final clock would follow.
        """
        is_boss_or_final = slot.kind in ("boss", "final")
        # A GM's theme that says nothing of manners or endings is taken to suit them all.
        is_tagged = any(effect.manner or effect.follows for effect in self.own(slot.kind))
        # "Fire" must never get a flood's words, nor a job's villain somebody else's props.
        is_neutral = slot.text or slot.kind != "boss"
        home_of_names = self._neutral if is_neutral else _IN_THEME

        def misfits(home: int, effect: ClockEffect) -> bool:
            if slot.kind == "hazard":
                return effect.needs_name != bool(slot.name)
            if not is_boss_or_final or (home == _IN_THEME and not is_tagged):
                return False
            if slot.kind == "final":
                return fold(effect.follows) != fold(follows)
            if slot.manner:
                return effect.manner != slot.manner
            return effect.manner == "beast" or bool(slot.name and not effect.manner)

        def rank(card: _Card) -> tuple[bool, bool, int, int, float]:
            home, used, effect = card
            chance = luck(self._seed, "+" * shuffle.attempt + effect.name) / _MOST_LUCK
            is_stranger = bool(slot.name) and home != home_of_names
            # A lean may bring in effects for any theme, but never for the boss or the ending.
            keeps_home = home if is_boss_or_final else 0
            place = home + chance - shuffle.lean * shuffle.weigh(effect)
            return misfits(home, effect), is_stranger, used, keeps_home, place

        cards = sorted((card for card in self._cards if card.effect.kind == slot.kind), key=rank)
        near = [card.effect for card in cards if card.home != _ELSEWHERE]
        return [near, [card.effect for card in cards if card.home == _ELSEWHERE]]
