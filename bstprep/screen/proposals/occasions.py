"""When a player has something to propose: harm to answer, a roll to make, or downtime to spend."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.events import Event
from bstprep.screen.proposals import downtime_forms, harm_forms, healing_forms
from bstprep.screen.proposals.form import Form
from bstprep.screen.proposals.roll_form import RollForm
from bstprep.store.history.entries import Entry

Occasion = Literal["harm", "roll", "downtime"]
OCCASIONS: tuple[Occasion, ...] = get_args(Occasion)
NOUNS: dict[Occasion, str] = {"harm": "answer", "roll": "roll", "downtime": "activity"}

_ANSWERS = (harm_forms.ResistForm, harm_forms.ArmorForm, harm_forms.TakeForm)
_ACTIVITIES = (
    healing_forms.FreeRecoveryForm,
    downtime_forms.ViceForm,
    healing_forms.RecoverForm,
    healing_forms.MendForm,
    downtime_forms.ProjectForm,
    downtime_forms.HeatForm,
    downtime_forms.AcquireForm,
    downtime_forms.TrainForm,
    downtime_forms.OtherForm,
)
_EXCESSES = (downtime_forms.OverindulgeForm,)


class Change(NamedTuple):
    """The campaign before and after, and the history's entries for the commands in between."""

    before: Campaign
    after: Campaign
    entries: Sequence[Entry]

    @property
    def events(self) -> list[Event]:
        """A `fix` tells old rolls again, so it does not count."""
        fresh = [entry for entry in self.entries if entry["kind"] == "do" and "steps" not in entry]
        return [event for entry in fresh for event in entry["events"]]

    @property
    def has_undo(self) -> bool:
        return any(entry["kind"] == "undo" for entry in self.entries)


def sheet_called(campaign: Campaign, name: str) -> Character | None:
    return next((who for who in campaign.active if who.name == name), None)


def _may_roll(campaign: Campaign, who: Character) -> bool:
    if campaign.fight:
        return who.name in campaign.fight.crew and bool(campaign.encounter().open_clocks)
    return not campaign.downtime and any(each is who for each in campaign.scoundrels)


def _owes_for_excess(campaign: Campaign, name: str) -> bool:
    return bool(campaign.downtime and name in campaign.downtime.overindulged)


def forms_for(occasion: Occasion, campaign: Campaign, name: str) -> list[Form]:
    """Empty when the occasion has not come."""
    who = sheet_called(campaign, name)
    kinds: Sequence[type[Form]] = ()
    if not who:
        return []
    if occasion == "harm" and who.pending_harm:
        kinds = _ANSWERS
    elif occasion == "roll" and _may_roll(campaign, who):
        kinds = [RollForm]
    elif occasion == "downtime" and campaign.downtime and not campaign.fight:
        kinds = _EXCESSES if _owes_for_excess(campaign, name) else _ACTIVITIES
    forms = [kind(campaign, who) for kind in kinds]
    return [form for form in forms if form.is_offered()]


def has_acted(campaign: Campaign, name: str) -> bool:
    return bool(campaign.fight and name not in campaign.fight.waiting)


def _pending(campaign: Campaign, name: str) -> int:
    who = sheet_called(campaign, name)
    return who.pending_harm if who else 0


def _deeds(campaign: Campaign, name: str) -> int:
    return len(campaign.downtime.deeds(name)) if campaign.downtime else 0


def was_played(occasion: Occasion, name: str, change: Change) -> bool:
    """Whether the GM has just entered what this player would have proposed."""
    before, after, _ = change
    if occasion == "harm":
        return _pending(after, name) < _pending(before, name)
    if occasion == "downtime":
        has_paid = _owes_for_excess(before, name) and not _owes_for_excess(after, name)
        return bool(after.downtime) and (has_paid or _deeds(after, name) > _deeds(before, name))
    return any(
        name in (event["who"], *(member["who"] for member in event["group"]))
        for event in change.events
        if event["type"] == "roll"
    )


def _scene(campaign: Campaign) -> tuple[str, bool]:
    return campaign.fight.encounter if campaign.fight else "", campaign.downtime is not None


def has_passed(occasion: Occasion, name: str, change: Change) -> bool:
    """Whether play has moved on, so that what was proposed would now mean something else."""
    if occasion != "harm" and _scene(change.before) != _scene(change.after):
        return True
    return not forms_for(occasion, change.after, name)
