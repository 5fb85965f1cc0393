"""Giving each of a fight's clocks an effect that suits the ones it has so far."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from bstprep.errors import Refused
from bstprep.model.content import NOTHING, ClockEffect
from bstprep.model.encounter import Clock
from bstprep.model.matching import unused
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind
from bstprep.rules.encounters import variety
from bstprep.rules.encounters.deck import Deck, Shuffle, Slot, effect_name, rules_of

_PEOPLE = "{people}"


class OutOfEffects(Refused):
    def __init__(self, kind: ClockKind) -> None:
        advice = "Ask for fewer, or add some in a content file."
        super().__init__(f"There are no unused {kind} effects left. {advice}")


def _marks(clocks: Sequence[Clock | ClockEffect]) -> set[object]:
    """The names and the words that these have taken."""
    names = [clock.name for clock in clocks]
    names += [clock.drawn_as for clock in clocks if isinstance(clock, Clock)]
    return {*map(fold, names), *((c.text, c.move) for c in clocks if c.text or c.move)}


def _is_fresh(effect: ClockEffect, taken: set[object]) -> bool:
    return taken.isdisjoint([fold(effect.name), (effect.text, effect.move)])


@lru_cache(maxsize=2048)
def _claim(text: str) -> tuple[str, frozenset[str]]:
    """A scene's topic and its answers. "a or b" agrees with either."""
    topic, _, answer = text.partition(":")
    return fold(topic), frozenset(fold(answer).split(" or "))


class Dealer:
    """Deals to one fight. `clocks` is the whole of it, with or without effects."""

    def __init__(
        self, deck: Deck, clocks: Sequence[Clock], shuffle: Shuffle, harsh: bool = False
    ) -> None:
        self._deck = deck
        self._shuffle = shuffle
        self._may_hinder = harsh or shuffle.lean > 0
        # A time or a difficulty that is hard to reach comes before variety and gentleness.
        self._is_mild = abs(shuffle.lean) < 1
        self._allowance = variety.Allowance(clocks, harsh)
        self._clocks = list(clocks)
        self._before_final = sum(clock.kind != "final" for clock in clocks)
        self._rounds = variety.rounds_to_fill(clocks)
        self._is_long = variety.is_long(clocks)
        tier = sum(clock.kind == "tier" for clock in clocks)
        self._scene = dict[str, frozenset[str]]()
        self._settle([*deck.scene, f"tier: {tier}"])
        self._dealt = list[Clock]()
        self._counted = list[Clock | ClockEffect]()

    def _settle(self, scene: Sequence[str]) -> None:
        for topic, answers in map(_claim, scene):
            self._scene[topic] = answers & self._scene.get(topic, answers)

    def _stands_for(self, effect: Clock | ClockEffect) -> int:
        """In rounds. The most dangerous of the tier clocks is attacked first."""
        is_early = effect.kind == "tier" and not self._deck.is_centre(effect.name)
        return min(2, self._rounds) if is_early else self._rounds

    def _count(self, effect: Clock | ClockEffect, name: str) -> None:
        self._counted.append(effect)
        self._allowance.spend(effect, self._stands_for(effect))
        if written := self._deck.namesake(name, effect.kind):
            self._settle(written.scene)

    def keep(self, clock: Clock) -> None:
        """Count a clock that has its effect."""
        self._dealt.append(clock)
        self._count(clock, effect_name(clock))

    def expect(self, slot: Slot) -> None:
        """Make room for what the GM asked for, so that the rest is drawn to suit it."""
        if (effect := self._asked_for(slot, [])) and effect not in self._counted:
            self._count(effect, effect.name)

    def _asked_for(self, slot: Slot, unlike: Sequence[Clock]) -> ClockEffect | None:
        """The effect that a boss comes back with, or the one that the GM called for by name."""
        namesake = None if slot.text else self._deck.namesake(slot.name, slot.kind)
        is_free = namesake and _is_fresh(namesake, _marks([*self._dealt, *unlike]))
        return slot.effect or (namesake if is_free else None)

    def deal(self, slot: Slot, blank: Clock, unlike: Sequence[Clock] = ()) -> Clock:
        effect = self._asked_for(slot, unlike) or self._best(slot, unlike)
        name = unused(slot.name or effect.name, (clock.name for clock in self._dealt))
        text = effect.text.replace(_PEOPLE, self._deck.people)
        if effect.text.startswith(_PEOPLE):
            text = text[0].upper() + text[1:]
        ward = self._ward(effect)
        own = {
            "name": name,
            "text": text if slot.effect else f"{slot.text} {text}".strip(),
            "guards": ward.name if ward else "",
            "drawn_as": "" if name == effect.name else effect.name,
            "notes": effect.notes if slot.effect else "",
        }
        if effect not in self._counted:
            self._count(effect, effect.name)
        self._dealt.append(blank.model_copy(update=rules_of(effect) | own))
        return self._dealt[-1]

    def _ward(self, effect: ClockEffect) -> Clock | None:
        """A clock for it to guard. None has two guards or guards another, so no ring can form."""
        guarded = {fold(clock.guards) for clock in self._dealt}
        for clock in self._dealt:
            is_free = clock.is_open and not clock.guards and fold(clock.name) not in guarded
            is_meant = fold(effect.guards) in (clock.kind, fold(effect_name(clock)))
            if is_free and is_meant and clock.kind != "final":
                return clock
        return None

    def _leads(self) -> list[str]:
        """What a final clock would follow: a boss, the centre, no one in particular or nothing."""
        bosses = [effect_name(clock) for clock in self._dealt if clock.kind == "boss"]
        leads = bosses or filter(self._deck.is_centre, map(effect_name, self._dealt))
        return [*map(fold, leads)] or ["" if self._before_final else NOTHING]

    def _makes_sense(self, effect: ClockEffect) -> bool:
        if effect.guards:
            ward = self._ward(effect)
            # A clock that deals ticks to the others would be no use if it had to wait for them.
            if not ward or variety.deals(ward):
                return False
        claims = map(_claim, effect.scene)
        is_lonely = self._before_final < 2 and variety.needs_company(effect)
        return all(said & self._scene.get(topic, said) for topic, said in claims) and not is_lonely

    def _dullness(self, effect: ClockEffect, must_press: bool) -> float:
        """How much it would slow the fight, wear the crew out, or leave nothing to fear."""
        slows = variety.mends(effect) or (effect.effect < 0 and not self._may_hinder)
        overspend = self._allowance.overspend(effect, self._stands_for(effect))
        return (
            (inf if slows and self._is_long else 0)
            + (overspend if self._is_mild and not self._may_hinder else 0)
            + any(t.by_the_round and t.round > self._rounds for t in effect.triggers)
            + (must_press and not variety.is_pressing(effect))
        )

    def _best(self, slot: Slot, unlike: Sequence[Clock]) -> ClockEffect:
        """The first effect with no flaw, or else the one with the least."""
        taken = _marks([*self._clocks, *self._dealt, *self._counted, *unlike])
        leads = self._leads()
        theirs = self._deck.own(slot.kind) if self._deck.is_a_gms_own(slot.kind) else []
        wants_own = not (slot.name or self._shuffle.lean)
        before = [clock for clock in self._dealt if clock.kind != "final"]
        must_press = (
            len(before) == self._before_final - 1
            and self._shuffle.lean > -1
            and slot.kind not in ("boss", "final")
            and not any(variety.is_pressing(clock) for clock in before if clock.kind != "boss")
        )
        for pile in self._deck.piles(slot, self._shuffle, leads):
            flawed = []
            for card in pile:
                effect = card.effect
                is_free = fold(effect.follows) in ("", *leads) and _is_fresh(effect, taken)
                if not (is_free and self._makes_sense(effect)):
                    continue
                *limits, sameness = self._allowance.excess(effect)
                # A second choice is as much of a flaw as being like another clock in one way.
                sameness += bool(card.used) + (card.is_borrowed and wants_own)
                flaws = [*limits, self._dullness(effect, must_press), sameness * self._is_mild]
                # An ending that was written for this fight is worth a little sameness.
                if effect.follows or effect in theirs:
                    flaws = [*limits]
                if not any(flaws):
                    return effect
                flawed.append((flaws, effect))
            if flawed:
                return min(flawed, key=lambda each: each[0])[1]
        raise OutOfEffects(slot.kind)
