"""House rules, the crew's sheet and the campaign's own settings."""

import re
from collections.abc import Sequence
from functools import partial

from bstprep.errors import Refused
from bstprep.model.campaign import Crew
from bstprep.model.character import XP_BOXES, Character, Ratings
from bstprep.model.events.crew import CrewXpSpent, RepFull
from bstprep.model.fields import Name, Several
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import clean, fold, fold_key
from bstprep.model.wording import quoted
from bstprep.model.words import ACTIONS, HUMOURS
from bstprep.rules.abilities import describe_new, refitting, spelt
from bstprep.rules.cohorts import list_cohorts
from bstprep.rules.corrections import Setting, correct, new_value, path_of, record
from bstprep.rules.crew import offer_advance, roll_heat_over
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.humours import keep_within_maximums


def _fit_humours_to_rules(draft: Draft) -> None:
    for who in draft.campaign.everyone:
        keep_within_maximums(draft, who)


@rule
def set_rules(draft: Draft, settings: Sequence[Setting]) -> None:
    correct(draft, "House rule", draft.rules, settings)
    _fit_humours_to_rules(draft)


@rule
def unset_rules(draft: Draft, keys: Sequence[str]) -> None:
    for typed in keys:
        whole_table = fold_key(typed) == "recoup_bonus"
        for each in [f"recoup_bonus.{humour}" for humour in HUMOURS] if whole_table else [typed]:
            *outer, key = path = path_of(Ruleset, each)
            table: Ruleset | Ratings = getattr(draft.rules, outer[0]) if outer else draft.rules
            default = type(table).default_of(key)
            record(draft, "House rule", ".".join(path), getattr(table, key), default)
            setattr(table, key, default)
    _fit_humours_to_rules(draft)


@rule
def set_crew(draft: Draft, settings: Sequence[Setting]) -> None:
    campaign = draft.campaign
    crew = draft.campaign.crew
    abilities = crew.abilities
    rep = crew.rep or 0
    cohorts = [each for each in settings if fold(each.key) in ("cohort", "cohorts")]
    settings = [each for each in settings if each not in cohorts]
    for each in cohorts:
        list_cohorts(draft, new_value(Several(Name()), [c.name for c in crew.cohorts], each))
    with refitting(draft, campaign.characters):
        keys = correct(draft, "The crew", crew, settings, {"abilities": partial(spelt, campaign)})
    describe_new(draft, "", crew.abilities, abilities)
    if "heat" in keys:
        roll_heat_over(draft)
    if any(each.how == "+=" and path_of(Crew, each.key) == ("rep",) for each in settings):
        _lose_spare_rep(draft, rep)
    if keys & {"rep", "turf"}:
        offer_advance(draft)


def _lose_spare_rep(draft: Draft, before: int) -> None:
    """Rep that is added stops at the end of the track. Rep that is set is the GM's word."""
    crew = draft.campaign.crew
    most = max(before, crew.rep_boxes)
    if crew.rep is not None and crew.rep > most:
        draft.tell(RepFull, after=most, lost=crew.rep - most)
        crew.rep = most


def _trained_track(typed: str) -> str | None:
    """The track in "prowess training", "training prowess" or plain "prowess"."""
    words = [word for word in fold(typed).split() if word not in ("training", "train")]
    return words[0] if len(words) == 1 and words[0] in XP_BOXES else None


@rule
def spend_crew_advance(draft: Draft, on: str) -> None:
    """The crew's full XP track buys Mastery, training on one track, or an ability of any name."""
    campaign = draft.campaign
    crew = campaign.crew
    if crew.xp < crew.xp_size:
        raise Refused(f"The crew's XP track is not full: {crew.xp}/{crew.xp_size}.")
    abilities = crew.abilities
    if fold(on) == "mastery":
        gained = "" if crew.mastery else "Mastery"
        crew.mastery = True
    elif track := _trained_track(on):
        gained = "" if track in crew.training else f"{track.title()} training"
        crew.training.append(track)
    else:
        with refitting(draft, campaign.characters):
            crew.abilities = spelt(campaign, [*abilities, on], abilities)
        gained = "".join(name for name in crew.abilities if name not in abilities)
    if not gained:
        raise Refused("The crew has that already. Pick something else.")
    crew.xp -= crew.xp_size
    draft.tell(CrewXpSpent, gained=gained)
    describe_new(draft, "", crew.abilities, abilities)


@rule
def rename_actions(draft: Draft, settings: Sequence[Setting]) -> None:
    """Each key is an action, by our name or the table's. Its own name or a blank puts it back."""
    campaign = draft.campaign
    actions = [campaign.action(setting.key) for setting in settings]
    for action, setting in zip(actions, settings, strict=True):
        name = clean(setting.value)
        was = campaign.action_name(action)
        if name and not (name[0].isalpha() and re.fullmatch(r"[\w' -]+", name)):
            raise Refused(f"{quoted(name)} would be hard to type in a roll. Use a plain word.")
        # Not a fault of the file, or each new key of a sheet could shut out a stored campaign.
        if fold_key(name) in Character.model_fields:
            raise Refused(f"{quoted(name)} already means something on a sheet. Pick another word.")
        if name and any(
            fold(name) == fold(campaign.action_name(other)) for other in ACTIONS if other != action
        ):
            raise Refused(f"Another action is called {name} already. Pick another word.")
        own = "" if fold(name) == action else name
        correct(draft, "", campaign.action_names, [Setting(action, own)])
        record(draft, "Action name", action, was, campaign.action_name(action))


@rule
def set_printing(draft: Draft, settings: Sequence[Setting]) -> None:
    correct(draft, "Printing", draft.campaign.printing, settings)
