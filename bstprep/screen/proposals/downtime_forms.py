"""Downtime activities, from a phone."""

from collections.abc import Mapping
from typing import Any

from bstprep.app.recording import Move
from bstprep.model.encounter import LongClock
from bstprep.model.wording import counted
from bstprep.model.words import ATTRIBUTES, word
from bstprep.rules import downtime, vice
from bstprep.rules.activities import Effort
from bstprep.rules.dice import Dice
from bstprep.rules.experience import PLAYBOOK
from bstprep.screen.proposals.form import (
    Field,
    Form,
    Option,
    Picks,
    as_typed,
    pool_field,
    switch,
    text,
)

FRIEND = switch("friend", "A friend helps", "+1d")
_EXCESSES = [
    Option("entanglement", "Trouble", "another entanglement"),
    Option("heat", "Loose talk", "+2 heat"),
    Option("away", "Some weeks away", "harm heals"),
    Option("purveyor", "Cut off", "find a new purveyor"),
]


def effort_of(picks: Picks, dice: Dice) -> Effort:
    return Effort(dice, helped=bool(picks.get("friend")))


class ActivityForm(Form):
    def flags(self, picks: Picks, dice: str) -> list[str]:
        """The dice and the friend, as the activity's command takes them."""
        *pool, faces = dice.split() or [""]
        return [
            *(f"--dice {each.removesuffix('d')}" for each in pool),
            faces and f"--rolled {faces}",
            "--friend" if picks.get("friend") else "",
        ]

    def start(self) -> list[str]:
        return [self.command, as_typed(self.name)]

    def action_flag(self, picks: Picks) -> str:
        return f"--action {self.action_word(picks)}" if picks.get("action") else ""


class ViceForm(ActivityForm):
    key = "vice"
    title = "Indulge a vice"
    command = "downtime vice"
    event = "vice"
    about = "It clears as much stress as the die that counts. More than you have is overindulging."

    def fields(self, picks: Picks) -> list[Field]:
        return [FRIEND] if self.who.has_actions else [pool_field(), FRIEND]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(vice.indulge, self.name, effort_of(picks, dice))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} indulges a vice."


class ProjectForm(ActivityForm):
    key = "project"
    title = "Project"
    command = "downtime project"
    event = "progress"

    def _under_way(self) -> list[LongClock]:
        going = [clock for clock in self.campaign.projects if clock.filled < clock.size]
        return sorted(going, key=lambda clock: clock.owner != self.name)

    def is_offered(self) -> bool:
        return bool(self._under_way())

    def fields(self, picks: Picks) -> list[Field]:
        projects = [Option(c.name, c.name, f"{c.filled} of {c.size}") for c in self._under_way()]
        return [Field("project", "Project", projects), self.rating_field(), FRIEND]

    def move(self, picks: Picks, dice: Dice) -> Move:
        effort = effort_of(picks, dice)
        action = self.campaign.action_name(picks["action"]) if "action" in picks else ""
        return Move.of(downtime.work_on_project, self.name, picks["project"], effort, action)

    def line(self, picks: Picks, dice: str) -> list[str]:
        project = as_typed(picks["project"])
        return [*self.start(), project, self.action_flag(picks), *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} works on {picks['project']}."

    def outcome(self, event: Mapping[str, Any]) -> str:
        return counted(event["ticks"], "tick")


class HeatForm(ActivityForm):
    key = "heat"
    title = "Reduce heat"
    command = "downtime heat"
    event = "heat_reduced"

    def is_offered(self) -> bool:
        return bool(self.campaign.crew.heat)

    def fields(self, picks: Picks) -> list[Field]:
        return [self.rating_field(), FRIEND]

    def move(self, picks: Picks, dice: Dice) -> Move:
        action = self.campaign.action_name(picks["action"]) if "action" in picks else ""
        return Move.of(downtime.reduce_heat, self.name, effort_of(picks, dice), action)

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), self.action_flag(picks), *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} reduces heat."

    def outcome(self, event: Mapping[str, Any]) -> str:
        return f"Clears {event['cleared']} heat"


class AcquireForm(ActivityForm):
    key = "acquire"
    title = "Acquire an asset"
    command = "downtime acquire"
    event = "asset_acquired"

    def fields(self, picks: Picks) -> list[Field]:
        return [text("what", "What do you need?"), FRIEND]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(downtime.acquire_asset, self.name, picks["what"], effort_of(picks, dice))

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), as_typed(picks["what"] or "an asset"), *self.flags(picks, dice)]

    def words(self, picks: Picks) -> str:
        return f"{self.name} tries to acquire {picks['what'] or 'an asset'}."

    def outcome(self, event: Mapping[str, Any]) -> str:
        return f"Quality {event['quality']}"


class TrainForm(ActivityForm):
    key = "train"
    title = "Train"
    command = "downtime train"

    def _tracks(self) -> list[str]:
        done = self.campaign.downtime.done if self.campaign.downtime else []
        trained = [activity.track for activity in done if activity.who == self.name]
        return [track for track in (PLAYBOOK, *ATTRIBUTES) if track not in trained]

    def is_offered(self) -> bool:
        return bool(self._tracks())

    def fields(self, picks: Picks) -> list[Field]:
        return [Field("track", "Track", [Option(each, each.title()) for each in self._tracks()])]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(downtime.train, self.name, picks["track"])

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), picks["track"]]

    def words(self, picks: Picks) -> str:
        return f"{self.name} trains {picks['track'].title()}."


class OtherForm(ActivityForm):
    key = "other"
    title = "Something else"
    command = "downtime other"

    def fields(self, picks: Picks) -> list[Field]:
        return [text("what", "What do you do?")]

    def move(self, picks: Picks, dice: Dice) -> Move:
        return Move.of(downtime.other_activity, self.name, picks["what"])

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), picks["what"] and as_typed(picks["what"])]

    def words(self, picks: Picks) -> str:
        return f"{self.name} spends an activity{': ' + picks['what'] if picks['what'] else ''}."


class OverindulgeForm(ActivityForm):
    key = "overindulge"
    title = "Overindulgence"
    command = "downtime overindulge"

    def fields(self, picks: Picks) -> list[Field]:
        return [Field("excess", "You overindulged. What comes of it?", _EXCESSES)]

    def move(self, picks: Picks, dice: Dice) -> Move:
        price = vice.Price(word(picks["excess"], vice.EXCESSES, "choice"), dice)
        return Move.of(vice.overindulge, self.name, price)

    def line(self, picks: Picks, dice: str) -> list[str]:
        return [*self.start(), picks["excess"]]

    def words(self, picks: Picks) -> str:
        chosen = next(each for each in _EXCESSES if each.value == picks["excess"])
        return f"{self.name} pays for overindulging: {chosen.label.lower()}."
