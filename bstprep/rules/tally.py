"""Taking back what the paper shows at the end of a night. Nothing is rolled, paid or charged."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model import events as ev
from bstprep.model.character import Character, Harm
from bstprep.model.consistency import sheet_faults
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.faction import Faction
from bstprep.model.fields import Whole
from bstprep.model.matching import pick
from bstprep.model.score import Score
from bstprep.model.spelling import fold
from bstprep.rules import phases, scores
from bstprep.rules.corrections import Setting, new_value
from bstprep.rules.draft import Draft, rule
from bstprep.rules.factions import found_faction, shift_status
from bstprep.rules.fights.secrecy import about
from bstprep.rules.fights.ticking import tick
from bstprep.rules.harm import ease, harm_called, mark_treated
from bstprep.rules.prep.plan import fights_of
from bstprep.rules.threads import note_escape

# The marks on a character's row that are not keys of their sheet, in the order they are made.
HURTS = ("healed", "harm", "treated", "trauma")


def _write_harm(draft: Draft, who: Character, level: int, name: str, old: list[Harm]) -> None:
    """Harm that is among the `old` moves to that level, and any other is new."""
    if harm := next((each for each in old if fold(each.name) == fold(name)), None):
        old.remove(harm)
        if level < harm.level:
            ease(draft, who, harm, level)
        if level == harm.level:
            return
        harm.level = level
    else:
        who.harm.append(Harm(level=level, name=name))
    draft.tell(ev.HarmTaken, who=who.name, name=name, level=level, aimed_at=level, healing_lost=0)


@rule
def tally_hurts(draft: Draft, who: str, marks: Sequence[Setting]) -> None:
    """Harm is written as "2 Stabbed". With no name, `healed` and `treated` are for all of it."""
    character = draft.who(who)
    character.keep_harm()
    old = list(character.harm)
    for key, text, _ in sorted(marks, key=lambda mark: HURTS.index(mark.key)):
        if key == "harm":
            level, _, name = text.partition(" ")
            _write_harm(draft, character, int(level), name, old)
        elif key == "trauma" and fold(text) not in map(fold, character.trauma):
            character.trauma.append(text)
            draft.tell(ev.TraumaMarked, who=character.name, name=text)
        elif key != "trauma":
            named = [harm_called(character, text)] if text else list(character.harm)
            if key == "treated":
                mark_treated(draft, character, named, not text)
            for harm in named if key == "healed" else ():
                ease(draft, character, harm, 0)
                old = [each for each in old if each is not harm]
    for path, fault in sheet_faults(draft.campaign, character):
        if path[0] == "harm":
            raise Refused(fault, hint="If some has healed, add: healed NAME")


@rule
def tally_status(draft: Draft, name: str, mark: Setting) -> None:
    """The target of a prepared score may have no sheet yet."""
    campaign = draft.campaign
    plans = [*campaign.prepared_scores, *filter(None, [campaign.score])]
    plan = next((each for each in plans if each.target == name), None)
    if plan and fold(name) not in (fold(each.name) for each in campaign.faction_sheets):
        found_faction(draft, Faction(name=name, tier=plan.tier, theme=plan.theme))
    faction = campaign.faction(name)
    kind = Faction.kind_of("status")
    assert kind
    if change := new_value(kind, faction.status, mark) - faction.status:
        shift_status(draft, faction, change, "")


@rule
def tally_clock(draft: Draft, name: str, fight: str, mark: Setting) -> None:
    """No trigger fires. With no `fight` it is a long clock."""
    clocks: Sequence[Clock | LongClock] = draft.campaign.long_clocks
    clock = pick(name, draft.encounter(fight).clocks if fight else clocks, "clock")
    if mark.key == "size" and int(mark.value) != clock.size:
        raise Refused(f"{clock.name} has {clock.size} segments, and not {mark.value}.")
    if mark.key == "fled" and not isinstance(clock, Clock):
        raise Refused(f"{clock.name} is not an enemy, and cannot flee. Give its ticks.")
    if mark.key == "fled" and isinstance(clock, Clock) and clock.is_open:
        clock.fled = True
        draft.tell(ev.ClockFled, **about(clock))
        note_escape(draft, draft.encounter(fight), clock)
    if mark.key in ("filled", "full"):
        mark = mark if mark.key == "filled" else Setting("filled", str(clock.size))
        ticks = new_value(Whole(0, clock.size), clock.filled, mark._replace(key="ticks"))
        if ticks != clock.filled:
            tick(draft, clock, ticks - clock.filled)


@rule
def tally_start(draft: Draft) -> None:
    """A downtime that was left open is over, and whatever it cost is on the paper."""
    draft.campaign.between_scores |= bool(draft.campaign.downtime)
    draft.campaign.downtime = None


@rule
def tally_score(draft: Draft, failed: bool) -> None:
    """Its aftermath and its downtime were played on the paper too."""
    score = draft.campaign.score or Score()
    current = [draft.encounter()] if draft.campaign.fight else []
    # The ledger asks only after the bosses, so a fight is won whatever its other clocks show.
    for fight in [] if failed else [*fights_of(draft.campaign, score), *current]:
        fight.won = bool(fight.open_clocks)
    if current:
        phases.close_fight(draft)
    target = scores.close_score(draft, scores.Aftermath(failed=failed))
    if not failed:
        scores.keep_promises(draft, score, target)
    phases.leave_score(draft)
    draft.campaign.between_scores = True
    for who in draft.campaign.everyone:
        who.fresh_trauma = False


@rule
def tally_end(draft: Draft) -> None:
    crew = draft.campaign.crew
    counts = {"coin": crew.coin, "rep": crew.rep, "heat": crew.heat}
    draft.tell(ev.Tallied, crew={key: n for key, n in counts.items() if n is not None})
