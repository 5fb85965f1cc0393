"""House rules, the crew's purse and the campaign's own settings."""

from collections.abc import Sequence

from bstprep.model.character import Ratings
from bstprep.model.ruleset import Ruleset
from bstprep.model.spelling import fold_key
from bstprep.model.words import HUMOURS
from bstprep.rules.corrections import Setting, correct, path_of, record
from bstprep.rules.draft import Draft, rule
from bstprep.rules.duels.humours import keep_within_maximums


def _refit(draft: Draft) -> None:
    for who in draft.campaign.everyone:
        keep_within_maximums(draft, who)


@rule
def set_rules(draft: Draft, settings: Sequence[Setting]) -> None:
    correct(draft, "House rule", draft.rules, settings)
    _refit(draft)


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
    _refit(draft)


@rule
def set_crew(draft: Draft, settings: Sequence[Setting]) -> None:
    correct(draft, "The crew", draft.campaign.crew, settings)


@rule
def set_printing(draft: Draft, settings: Sequence[Setting]) -> None:
    correct(draft, "Printing", draft.campaign.printing, settings)
