"""Starting and ending a clock fight, and who comes and goes."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter
from bstprep.model.events import CrewFled, EncounterReset, FightStarted, Joined, OutOfScore
from bstprep.model.fight import Fight
from bstprep.model.wording import listed
from bstprep.rules.draft import Draft, rule
from bstprep.rules.fights.restrictions import warn_if_forbidden
from bstprep.rules.fights.rounds import carry_on, fighter, tell_standing
from bstprep.rules.fights.ticking import watching
from bstprep.rules.phases import begin_score_if_due, clear_the_field, close_fight
from bstprep.rules.stress import withdraw
from bstprep.rules.threads import note_defeat


def _empty(draft: Draft, encounter: Encounter) -> None:
    for clock in encounter.clocks:
        clock.filled = min(clock.head_start, clock.size - 1)
        clock.fled = False
        clock.halved = False
    encounter.won = False
    draft.tell(EncounterReset, encounter=encounter.name)


def _called_in(draft: Draft, typed: str) -> Character:
    """If the GM names someone whom a trauma took out of the score, they are back in it."""
    who = draft.able(typed)
    who.out_of_score = False
    return who


@rule
def start_fight(
    draft: Draft, name: str | None, crew: Sequence[str] = (), reset: bool = False
) -> None:
    campaign = draft.campaign
    clear_the_field(draft)
    encounter = draft.encounter(name)
    if reset:
        _empty(draft, encounter)
    if not encounter.clocks:
        raise Refused(f"{encounter.name} has no clocks.", hint="Add one with: bstprep clock add")
    if not encounter.open_clocks:
        fled = " or has fled" if any(clock.fled for clock in encounter.clocks) else ""
        raise Refused(
            f"Every clock of {encounter.name} is full{fled}.", hint="Add --reset to run it again."
        )
    begin_score_if_due(draft, even_in_downtime=True)
    called = [_called_in(draft, typed) for typed in crew] or campaign.scoundrels
    if not called:
        raise Refused("There is nobody to fight.", hint="Add a character with: bstprep pc add NAME")
    absent = [who.name for who in called if who.out_of_score]
    names = list(dict.fromkeys(who.name for who in called if not who.out_of_score))
    if not names:
        raise Refused(
            f"Trauma has taken {listed(absent)} out of this score.",
            hint="Name who fights with --with, or begin anew with: bstprep score start",
        )
    encounter.won = False
    campaign.fight = Fight(encounter=encounter.name, crew=names)
    draft.tell(FightStarted, encounter=encounter.name, crew=list(names))
    if absent:
        draft.tell(OutOfScore, crew=absent)
    tell_standing(draft)


@rule
def end_fight(draft: Draft, fled: bool = False, won: bool = False) -> None:
    """A fight that is `won` on the GM's word has its open clocks filled, which fires nothing."""
    encounter = draft.encounter(draft.fight.encounter)
    with watching(draft, encounter):
        for clock in encounter.open_clocks if won else []:
            clock.filled = clock.size
            note_defeat(draft, clock)
    close_fight(draft, fled)


@rule
def flee_fight(draft: Draft) -> None:
    """The whole crew runs. The enemy's clocks keep their ticks."""
    fight = draft.fight
    if not draft.encounter().open_clocks:
        raise Refused(
            "The fight is won, so there is nothing to run from.",
            hint="Close it with: bstprep fight end",
        )
    warn_if_forbidden(draft, "leave")
    draft.tell(CrewFled, encounter=fight.encounter, crew=list(fight.crew))
    close_fight(draft)


@rule
def join_fight(draft: Draft, names: Sequence[str]) -> None:
    for typed in names:
        who = _called_in(draft, typed)
        if who.name in draft.fight.crew:
            raise Refused(f"{who.name} is already in the fight.")
        draft.fight.crew.append(who.name)
        draft.tell(Joined, who=who.name)


@rule
def leave_fight(draft: Draft, names: Sequence[str]) -> None:
    """Those who leave together are all gone before the round can end."""
    warn_if_forbidden(draft, "leave")
    for typed in names:
        withdraw(draft, fighter(draft, typed))
    carry_on(draft)


@rule
def reset_encounter(draft: Draft, name: str | None = None) -> None:
    """Empty the enemy's clocks, rearm them and bring back those who fled.

    The crew's cards keep their ticks.
    """
    encounter = draft.encounter(name)
    _empty(draft, encounter)
    if draft.campaign.is_being_fought(encounter):
        fight = draft.fight
        draft.campaign.fight = Fight(encounter=encounter.name, crew=fight.crew, notes=fight.notes)
