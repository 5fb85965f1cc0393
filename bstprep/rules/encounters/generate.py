"""Building an encounter from a tier, specials, hazards and bosses."""

from collections.abc import Sequence
from typing import NamedTuple

from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.content import ANY, Theme
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import fold
from bstprep.model.words import ClockKind
from bstprep.rules.encounters.dealing import Dealer
from bstprep.rules.encounters.deck import Deck, Shuffle, effect_name, luck
from bstprep.rules.encounters.deck import Slot as Slot
from bstprep.rules.encounters.variety import danger

# A boss's own ending comes straight after them, and whoever can be guarded before their guards.
_DRAWING_ORDER = ("boss", "final", "hazard", "special", "tier")


class Recipe(NamedTuple):
    tier: int
    extras: tuple[Slot, ...] = ()
    harsh: bool = False

    def slots(self) -> list[Slot]:
        order = ("special", "hazard", "boss")
        extras = sorted(self.extras, key=lambda slot: order.index(slot.kind))
        has_boss = any(slot.kind == "boss" for slot in extras)
        tier = [Slot("tier", is_centre=n == 1 and not has_boss) for n in range(self.tier, 0, -1)]
        return [*tier, *extras, Slot("final")]


def size_for(rules: Ruleset, kind: ClockKind, tier: int) -> int:
    if kind == "boss":
        return rules.boss_clocks[tier >= rules.big_boss_tier]
    size: int = getattr(rules, f"{kind}_clock")
    return size


def lucky_theme(stocked: Sequence[str], seed: int) -> str:
    if not stocked:
        raise Refused("The content file leaves no effects to draw. Add some, or drop `replace`.")
    return min(stocked, key=lambda name: (name == ANY, luck(seed, name)))


def _blank(slot: Slot, usual_size: int) -> Clock:
    return Clock(name=slot.name or "?", kind=slot.kind, size=slot.size or usual_size)


def blank_clocks(recipe: Recipe, rules: Ruleset) -> list[Clock]:
    """The fight's clocks at their sizes, with no effects yet."""
    slots = recipe.slots()
    if len(slots) > limits.CLOCKS:
        raise Refused(f"That is {len(slots)} clocks; the limit is {limits.CLOCKS}. Ask for fewer.")
    return [_blank(slot, size_for(rules, slot.kind, recipe.tier)) for slot in slots]


def build(recipe: Recipe, deck: Deck, rules: Ruleset, shuffle: Shuffle | None = None) -> Encounter:
    slots = recipe.slots()
    clocks = blank_clocks(recipe, rules)
    dealer = Dealer(deck, clocks, shuffle or Shuffle(), recipe.harsh)

    for slot in slots:
        dealer.expect(slot)
    turns = [_DRAWING_ORDER.index("boss" if slot.is_centre else slot.kind) for slot in slots]
    for place in sorted(range(len(slots)), key=turns.__getitem__):
        clocks[place] = dealer.deal(slots[place], clocks[place])
    # A roll that names no clock attacks the first, so the worst to leave standing goes there.
    tier = recipe.tier
    clocks[:tier] = sorted(
        clocks[:tier], key=lambda clock: (deck.is_centre(clock.name), clock.effect, -danger(clock))
    )
    return Encounter(name="Encounter", tier=tier, theme=deck.theme, clocks=clocks)


def draw_clock(
    encounter: Encounter,
    slot: Slot,
    themes: Sequence[Theme],
    seed: int,
    replacing: Clock | None = None,
    used: Sequence[str] = (),
) -> Clock:
    """One more clock for an encounter, or a different one in place of `replacing`."""
    others = [clock for clock in encounter.clocks if clock is not replacing]
    blank = _blank(slot, 1)
    deck = Deck(themes, encounter.theme, seed, used)
    dealer = Dealer(deck, [*others, blank], Shuffle())
    for clock in others:
        dealer.keep(clock)
    slot = slot._replace(is_centre=bool(replacing and deck.is_centre(effect_name(replacing))))
    return dealer.deal(slot, blank, unlike=[replacing] if replacing else [])


def ending_of(boss: Clock, encounter: Encounter, themes: Sequence[Theme]) -> Clock | None:
    """The final clock, if it was written to follow this boss or centre, and needs them."""
    follows = {each.name: fold(each.follows) for theme in themes for each in theme.effects}
    finals = (clock for clock in encounter.clocks if clock.kind == "final")
    return next((c for c in finals if follows.get(effect_name(c)) == fold(effect_name(boss))), None)
