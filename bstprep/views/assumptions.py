"""What a fight's odds count, what they assume, and what they leave to the GM."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import listed
from bstprep.odds.battle import Battle, Defences, Fighter, is_counted
from bstprep.odds.harm_odds import Outlook
from bstprep.rules.fights.mechanics import best_weakness
from bstprep.views.forecast import crew_words
from bstprep.views.phrases import value_words

_IN_THE_ODDS = ("dealt_", "taken_", "card_clock")


def left_to_gm(seen: Outlook) -> dict[str, list[str]]:
    """The clocks whose stress, heat or text the odds leave out. Text with a rule is not listed."""
    battle = seen.as_one
    spoken = battle.acting(lambda t: t.text and not (is_counted(t) or t.stress or t.heat))
    return {
        "stress": [] if seen.defences.resist else battle.acting(lambda trigger: trigger.stress),
        "heat": battle.acting(lambda trigger: trigger.heat),
        "text": [c.name for c in battle.clocks if c.name in spoken or c.reaction],
    }


def _turns(battle: Battle) -> str:
    words = [f"It is {crew_words(battle)}, acting in turn."]
    if battle.round > 1:
        words.append(f"Rounds are counted from this one, round {battle.round}.")
    if waiting := [battle.crew[turn].sheet.name for turn in battle.opening]:
        verb = "finishes" if len(waiting) == 1 else "finish"
        words.append(f"{listed(waiting)} {verb} this round first.")
    if set_up := [fighter.sheet.name for fighter in battle.crew if any(fighter.set_up)]:
        words.append(f"A set-up helps the next roll of {listed(set_up)}.")
    if pending := [fighter.sheet.name for fighter in battle.crew if fighter.sheet.pending_harm]:
        words.append(f"The harm now pending for {listed(pending)} is counted.")
    return " ".join(words)


def _order(seen: Outlook) -> list[str]:
    orders = [", ".join(c.name for c in each.order) for each in seen.battles if each.clocks]
    lines = [f"They attack in this order: {'; then '.join(orders)}."]
    if seen.battles[1:]:
        lines.append("Cards, armor, stress and harm carry over, and nobody recovers in between.")
    return lines


def _rules(rules: Ruleset) -> str:
    changed = [
        f"{key} = {value_words(value)}"
        for key, value in rules.__dict__.items()
        if key.startswith(_IN_THE_ODDS) and value != rules.default_of(key)
    ]
    spill = "extra ticks spill" if rules.spill_ticks else "extra ticks are lost"
    return listed([f"ticks are taken on a {rules.take_ticks_on}", spill, *changed])


def _counted(seen: Outlook) -> list[str]:
    battle = seen.as_one
    sources = {
        "ticks from": battle.acting(lambda trigger: trigger.ticks),
        "stress from": battle.acting(lambda trigger: trigger.stress and seen.defences.resist),
        "healing from": battle.healers,
        "ticks dealt to other clocks by": battle.acting(lambda trigger: trigger.deals),
        "guarding by": [
            clock.name
            for fight in seen.battles
            for clock in fight.clocks
            if any(clock.locks(other) for other in fight.clocks if other.kind != "final")
        ],
    }
    parts = [f"{what} {listed(names)}" for what, names in sources.items() if names]
    return [f"Also counted: {'; '.join(parts)}."] if parts else []


def _weaknesses(battle: Battle) -> list[str]:
    users: dict[tuple[str, ...], list[str]] = {}
    for clock in (clock for clock in battle.clocks if clock.weak_to):
        names = tuple(each.sheet.name for each in battle.crew if best_weakness(clock, each.sheet))
        users.setdefault(names, []).append(clock.name)
    parts = []
    for names, clocks in users.items():
        verb = "use" if names[1:] else "uses"
        whose = listed(clocks, "and" if names else "or")
        parts.append(f"{listed(names) or 'nobody'} {verb} that of {whose}")
    rule = "A weakness is used by those whose best action it is"
    return [f"{rule}: {'; '.join(parts)}."] if parts else []


def _not_counted(seen: Outlook) -> str:
    left = left_to_gm(seen)
    parts = [f"{what} from {listed(left[what])}" for what in ("stress", "heat") if left[what]]
    if left["text"]:
        parts.append(f"what you read out for {listed(left['text'])}")
    parts.append(f"anything {'else ' if parts else ''}that is only in a clock's text")
    in_the_cost = " That stress is counted only in the cost." if left["stress"] else ""
    return f"Left to you: {'; '.join(parts)}.{in_the_cost}"


def _defences(battle: Battle, defences: Defences) -> str:
    if not (defences.armor or defences.resist):
        return "In the chances of harm by level, nobody uses armor or resists."
    armor = "Nobody uses armor"
    resist = "Nobody resists"
    if defences.armor:
        armor = "Armor stops harm first"
        if barred := listed(battle.armor_barred_by, "or"):
            armor += f", but not harm that comes while {barred} is open"
    if defences.resist:
        risk = f"{defences.risk:.0%}"
        resist = f"Everyone resists with Prowess, unless that risks trauma by over {risk}"
    return f"{armor}. {resist}."


def abilities_counted(battle: Battle, names: Callable[[Fighter], Iterable[str]]) -> list[str]:
    """A line that names each ability that changed a figure, and for whom."""
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for fighter in battle.crew:
        for name in dict.fromkeys(names(fighter)):
            holders[name].append(fighter.sheet.name)
    parts = [
        f"{name} for {'everyone' if 1 < len(who) == len(battle.crew) else listed(who)}"
        for name, who in holders.items()
    ]
    return [f"Abilities counted: {'; '.join(parts)}."] if parts else []


def _abilities(battle: Battle, defences: Defences) -> list[str]:
    def names(fighter: Fighter) -> Iterable[str]:
        if defences.armor and "special" in fighter.sheet.armor_left:
            yield from (f"{a.name} (special armor)" for a in fighter.abilities if a.stops_blows)
        if defences.resist:
            yield from (f"{t['name']} (+{t['value']}d to resist)" for t in fighter.resist_bonus)
            boxes = f"{fighter.sheet.max_stress} stress boxes"
            yield from (f"{a.name} ({boxes})" for a in fighter.abilities if a.stress_boxes)

    idle = [
        f"{fighter.sheet.name}'s {ability.name}"
        for fighter in battle.crew
        for ability in fighter.abilities
        if defences.armor and ability.gives_armor
        if not any(each.stops_blows for each in fighter.abilities)
    ]
    no_use = [f"Special armor from {listed(idle)} stops no ordinary blow."] if idle else []
    return abilities_counted(battle, names) + no_use


def toll_assumptions(seen: Outlook) -> list[str]:
    """What the cost assumes, where the rest of the odds do not assume it too."""
    defences = seen.defences.as_tables_play()
    if defences == seen.defences:
        return []
    return [_defences(seen.as_one, defences), *_abilities(seen.battle, defences)]


def assumptions(seen: Outlook) -> list[str]:
    battle = seen.as_one
    nothing_else = "Nobody pushes, helps or drops out, and harm does not weaken rolls."
    return [
        _turns(battle),
        *_order(seen),
        f"Open clocks shift the rolls; {_rules(battle.rules)}.",
        *_counted(seen),
        *_weaknesses(battle),
        _not_counted(seen),
        f"{_defences(battle, seen.defences)} {nothing_else}",
        *_abilities(battle, seen.defences),
    ]
