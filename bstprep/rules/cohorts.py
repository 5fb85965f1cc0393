"""The crew's gangs and experts."""

from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import COHORT_HARM, Cohort
from bstprep.model.events.crew import CohortChanged
from bstprep.model.matching import called, fitting, pick
from bstprep.model.spelling import fold
from bstprep.rules.corrections import Setting, correct
from bstprep.rules.draft import Draft, rule


def enlist(draft: Draft, cohort: Cohort) -> None:
    draft.campaign.crew.cohorts.append(cohort)
    draft.tell(CohortChanged, name=cohort.name, how="added", harm=cohort.harm)


def dismiss(draft: Draft, cohort: Cohort) -> None:
    draft.campaign.crew.cohorts.remove(cohort)
    draft.tell(CohortChanged, name=cohort.name, how="removed", harm=cohort.harm)


def list_cohorts(draft: Draft, names: Sequence[str]) -> None:
    """Keep these cohorts and no others. One that is known keeps its quality and harm."""
    cohorts = draft.campaign.crew.cohorts
    wanted = {fold(name): name for name in names}
    for cohort in [each for each in cohorts if fold(each.name) not in wanted]:
        dismiss(draft, cohort)
    for name in wanted.values():
        if not called(name, cohorts):
            enlist(draft, Cohort(name=name))


@rule
def set_cohort(draft: Draft, name: str, settings: Sequence[Setting], remove: bool = False) -> None:
    """A name that fits none of them is a new cohort."""
    cohorts = draft.campaign.crew.cohorts
    if remove:
        dismiss(draft, pick(name, cohorts, "cohort"))
    elif not fitting(name, cohorts):
        correct(draft, "", cohort := Cohort(name=name), settings)
        enlist(draft, cohort)
    elif not correct(draft, (cohort := pick(name, cohorts, "cohort")).name, cohort, settings):
        raise Refused(f"{cohort.name} is a cohort already. Say what to change, as in quality=2.")


def heal_cohorts(draft: Draft) -> None:
    for cohort in draft.campaign.crew.cohorts:
        if cohort.harm not in ("", "dead"):
            cohort.harm = COHORT_HARM[COHORT_HARM.index(cohort.harm) - 1]
            draft.tell(CohortChanged, name=cohort.name, how="healed", harm=cohort.harm)
