"""What a campaign remembers of its fights: the effects it has seen, and what became of bosses."""

from collections.abc import Iterable, Iterator, Sequence

from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.content import ClockEffect
from bstprep.model.encounter import Clock, Encounter
from bstprep.model.faction import Faction
from bstprep.model.matching import called
from bstprep.model.past_boss import Fate, PastBoss
from bstprep.model.spelling import fold
from bstprep.rules.encounters.deck import Slot, effect_name, rules_of


def _earlier(campaign: Campaign, seed: int | None, replacing: str) -> Iterator[Encounter]:
    """The saved fights that a draw allows for.

    A seed that is saved sees only what came before it, so that it draws the same again. A fight
    that is replaced before it was fought never happened.
    """
    for encounter in campaign.encounters:
        if encounter.seed == str(seed):
            break
        if encounter.was_fought or fold(encounter.name) != fold(replacing):
            yield encounter


def used_effects(campaign: Campaign, seed: int | None = None, replacing: str = "") -> list[str]:
    """Oldest first."""
    clocks = (clock for each in _earlier(campaign, seed, replacing) for clock in each.clocks)
    return [*campaign.used_effects, *map(effect_name, clocks)]


def _as_left(clock: Clock, encounter: Encounter) -> PastBoss:
    fate: Fate = "beaten" if clock.filled >= clock.size else "fled" if clock.fled else "at-large"
    own = clock.model_dump(include={"name", "size", "hidden", "shown_as", "drawn_as", "notes"})
    past = {"fate": fate, "encounter": encounter.name, "guards": ""}
    return PastBoss.model_validate(rules_of(clock) | own | past)


def _latest(remembered: Iterable[PastBoss], encounters: Iterable[Encounter]) -> list[PastBoss]:
    """Each boss once, as last seen. One who was ever beaten stays beaten."""
    met = (_as_left(c, each) for each in encounters for c in each.clocks if c.kind == "boss")
    known: dict[str, PastBoss] = {}
    for boss in (*remembered, *met):
        earlier = known.pop(fold(boss.name), None)
        known[fold(boss.name)] = earlier if earlier and earlier.fate == "beaten" else boss
    return list(known.values())


def _belonging_to(faction: Faction | None, encounters: Iterable[Encounter]) -> list[Encounter]:
    return [each for each in encounters if not faction or fold(each.faction) == fold(faction.name)]


def known_bosses(campaign: Campaign, faction: Faction | None = None) -> list[PastBoss]:
    """Those whom the crew has met: a faction's, or else everyone's, with the most recent last."""
    sheets = [faction] if faction else campaign.faction_sheets
    remembered = (boss for each in sheets for boss in each.bosses)
    return _latest(
        remembered,
        (each for each in _belonging_to(faction, campaign.encounters) if each.was_fought),
    )


def remember(campaign: Campaign, encounter: Encounter) -> None:
    """Keep, in place, what must outlast an encounter that is about to go."""
    if not encounter.was_fought:
        return
    names = [effect_name(clock) for clock in encounter.clocks]
    older = [name for name in campaign.used_effects if name not in names]
    campaign.used_effects = [*older, *dict.fromkeys(names)][-limits.MEMBERS :]
    if faction := called(encounter.faction, campaign.faction_sheets):
        faction.bosses = _latest(faction.bosses, [encounter])[-limits.LIST :]


def keep_secrets(campaign: Campaign, encounter: Encounter) -> None:
    """An enemy whom the players may not see, or know by another name, stays so in this fight."""
    waiting = (c for each in campaign.encounters if not each.was_fought for c in each.clocks)
    namesakes: list[Clock | PastBoss] = [*known_bosses(campaign), *waiting]
    for clock in encounter.clocks:
        for other in namesakes:
            if clock.kind in ("boss", "special") and fold(other.name) == fold(clock.name):
                clock.hidden = clock.hidden or other.hidden
                clock.shown_as = other.shown_as or clock.shown_as


def _returning(boss: PastBoss, size: int) -> Slot:
    face = {"name": boss.drawn_as or boss.name, "kind": "boss", "notes": boss.notes}
    effect = ClockEffect.model_validate(rules_of(boss) | face)
    return Slot("boss", boss.name, size or boss.size, effect)


def cast(
    campaign: Campaign,
    faction: Faction | None,
    slots: Sequence[Slot],
    seed: int | None = None,
    replacing: str = "",
) -> tuple[tuple[Slot, ...], list[PastBoss]]:
    """The slots with their bosses filled in, and any from other fights, to tell the GM of.

    A boss with no name is the faction's leader, or else whichever of its survivors was seen last.
    One who waits in a fight still to be fought is the same here as there.
    """
    unfought = [each for each in _earlier(campaign, seed, replacing) if not each.was_fought]

    def bosses_of(whose: Faction | None) -> list[PastBoss]:
        return [*_latest((), _belonging_to(whose, unfought)), *known_bosses(campaign, whose)]

    theirs = bosses_of(faction) if faction else []
    known = {fold(boss.name): boss for boss in (*bosses_of(None), *theirs)}
    leader = [faction.leader] if faction and faction.leader else []
    in_line = {fold(name): name for name in (*leader, *(boss.name for boss in reversed(theirs)))}
    named = {fold(slot.name) for slot in slots}
    beaten = {key for key, boss in known.items() if boss.fate == "beaten"}
    waiting = [name for key, name in in_line.items() if key not in named | beaten]
    has_vacancy = any(slot.kind == "boss" and not slot.name for slot in slots)
    fallen = [known[key] for key in map(fold, leader) if key in beaten - named and has_vacancy]
    filled = []
    back = []
    for slot in slots:
        if slot.kind == "boss" and not slot.name and waiting:
            slot = slot._replace(name=waiting.pop(0))
        if slot.kind == "boss" and (boss := known.pop(fold(slot.name), None)):
            back.append(boss)
            slot = _returning(boss, slot.size)
        filled.append(slot)
    return tuple(filled), [*fallen, *back]
