"""Giving each of a fight's clocks an effect that suits the ones it has so far."""

from collections.abc import Sequence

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


def _marks(clocks: Sequence[Clock]) -> set[object]:
    """The names and the words that these clocks have taken."""
    names = {fold(name) for clock in clocks for name in (clock.name, clock.drawn_as)}
    return {*names, *((clock.text, clock.move) for clock in clocks if clock.text or clock.move)}


def _is_fresh(effect: ClockEffect, taken: set[object]) -> bool:
    return taken.isdisjoint([fold(effect.name), (effect.text, effect.move)])


class Dealer:
    """Deals to one fight. `clocks` is the whole of it, with or without effects."""

    def __init__(
        self, deck: Deck, clocks: Sequence[Clock], shuffle: Shuffle, harsh: bool = False
    ) -> None:
        self._deck = deck
        self._shuffle = shuffle
        self._harsh = harsh
        self._allowance = variety.Allowance(clocks, harsh)
        self._before_final = sum(clock.kind != "final" for clock in clocks)
        tier = sum(clock.kind == "tier" for clock in clocks)
        self._scene = [*deck.scene, f"tier: {tier}"]
        self._dealt = list[Clock]()
        self._clocks = clocks

    def keep(self, clock: Clock) -> None:
        """Count a clock that has its effect."""
        self._dealt.append(clock)
        self._allowance.spend(clock)
        if effect := self._deck.namesake(effect_name(clock), clock.kind):
            self._scene += effect.scene

    def asked_for(self, slot: Slot, unlike: Sequence[Clock] = ()) -> ClockEffect | None:
        """The effect that a boss comes back with, or the one that the GM called for by name."""
        namesake = None if slot.text else self._deck.namesake(slot.name, slot.kind)
        is_free = namesake and _is_fresh(namesake, _marks([*self._dealt, *unlike]))
        return slot.effect or (namesake if is_free else None)

    def deal(self, slot: Slot, blank: Clock, unlike: Sequence[Clock] = ()) -> Clock:
        effect = self.asked_for(slot, unlike) or self._best(slot, unlike)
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
        clock = blank.model_copy(update=rules_of(effect) | own)
        self.keep(clock)
        return clock

    def _ward(self, effect: ClockEffect) -> Clock | None:
        """A clock for it to guard. None has two guards or guards another, so no ring can form."""
        guarded = {fold(clock.guards) for clock in self._dealt}
        for clock in self._dealt:
            is_free = clock.is_open and not clock.guards and fold(clock.name) not in guarded
            is_meant = fold(effect.guards) in (clock.kind, fold(effect_name(clock)))
            if is_free and is_meant and clock.kind != "final":
                return clock
        return None

    def _leads_to_final(self) -> str:
        """What a final clock would follow."""
        bosses = (effect_name(clock) for clock in self._dealt if clock.kind == "boss")
        return next(bosses, "" if self._before_final else NOTHING)

    def _makes_sense(self, effect: ClockEffect) -> bool:
        if effect.guards:
            ward = self._ward(effect)
            # A clock that deals ticks to the others would be no use if it had to wait for them.
            if not ward or variety.deals(ward):
                return False
        return (
            fold(effect.follows) in ("", fold(self._leads_to_final()))
            and not variety.contradicts(effect.scene, self._scene)
            and not (self._before_final < 2 and variety.needs_company(effect))
        )

    def _dullness(self, effect: ClockEffect) -> int:
        """How many ways it would slow the fight, or leave the crew with nothing to fear."""
        lean = self._shuffle.lean
        may_hinder = self._harsh or lean > 0
        slows = variety.mends(effect) or (effect.effect < 0 and not may_hinder)
        is_last = sum(clock.kind != "final" for clock in self._dealt) == self._before_final - 1
        must_press = is_last and lean > -1 and effect.kind not in ("boss", "final")
        followers = [effect, *(clock for clock in self._dealt if clock.kind != "boss")]
        is_slack = must_press and not any(map(variety.is_pressing, followers))
        return (slows and self._allowance.is_long) + self._allowance.is_too_late(effect) + is_slack

    def _best(self, slot: Slot, unlike: Sequence[Clock]) -> ClockEffect:
        """The first effect with no flaw, or else the one with the fewest."""
        taken = _marks([*self._clocks, *self._dealt, *unlike])
        own = self._deck.own(slot.kind)
        is_theirs = self._deck.is_a_gms_own(slot.kind)
        for pile in self._deck.piles(slot, self._shuffle, self._leads_to_final()):
            flawed = []
            for effect in (e for e in pile if self._makes_sense(e) and _is_fresh(e, taken)):
                dullness = 0 if is_theirs and effect in own else self._dullness(effect)
                if not any(flaws := (*self._allowance.excess(effect), dullness)):
                    return effect
                flawed.append((flaws, effect))
            if flawed:
                return min(flawed, key=lambda each: each[0])[1]
        raise OutOfEffects(slot.kind)
