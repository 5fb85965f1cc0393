"""What a player may choose, listed by the server. A phone only draws the list."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple

from bstprep.app.recording import Move
from bstprep.errors import Refused
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.fields import Label
from bstprep.model.wording import counted
from bstprep.model.words import ACTIONS
from bstprep.rules.dice import Dice

Picks = Mapping[str, str]
YES = "yes"
_LARGEST_POOL = 6


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""


class NotOnOffer(Refused):
    """Every value not on a field's list gets this one refusal, so a guess reveals nothing."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__(f"What you chose under “{label}” is no longer on offer.")
        self.key = key


class Field(NamedTuple):
    """One choice. A switch has one option, and text has none."""

    key: str
    label: str
    options: list[Option]
    style: Literal["choice", "switch", "text"] = "choice"
    usual: str = ""

    def allows(self, value: str) -> bool:
        if self.style == "switch" and not value:
            return True
        return any(option.value == value for option in self.options)

    def read(self, picks: Picks, strictly: bool) -> str:
        value = picks.get(self.key)
        if self.style == "text":
            # In the GM's line, a dash in front would be read as an option.
            return str(Label().read((value or "")[: limits.NAME])).lstrip("- ")
        if value is not None and self.allows(value):
            return value
        if value is not None and strictly:
            raise NotOnOffer(self.key, self.label)
        return self.usual or (self.options[0].value if self.style == "choice" else "")


def switch(key: str, label: str, note: str = "") -> Field:
    return Field(key, label, [Option(YES, label, note)], "switch")


def text(key: str, label: str) -> Field:
    return Field(key, label, [], "text")


def pool_field(label: str = "Your dice") -> Field:
    """For a roll whose size is on no sheet."""
    options = [Option(str(count), f"{count}d") for count in range(_LARGEST_POOL + 1)]
    return Field("pool", label, options, usual="2")


def as_typed(word: str) -> str:
    """In quotes, if a line would not otherwise read it as one word."""
    if re.fullmatch(r"[@+]?[^\W\d][\w'-]*", word):
        return word
    return f"“{word}”" if '"' in word else f'"{word}"'


class Form:
    """One thing that a player can propose. `campaign` holds only what the players know."""

    key: ClassVar[str]
    title: ClassVar[str]
    # What the history calls it, and the type of the event that holds its dice.
    command: ClassVar[str]
    event: ClassVar[str] = ""
    about: ClassVar[str] = ""

    def __init__(self, campaign: Campaign, who: Character) -> None:
        self.campaign = campaign
        self.who = who
        self.name = who.name

    def is_offered(self) -> bool:
        return True

    def fields(self, picks: Picks) -> list[Field]:
        """Some depend on what is picked in others."""
        return []

    def move(self, picks: Picks, dice: Dice) -> Move:
        raise NotImplementedError

    def line(self, picks: Picks, dice: str) -> list[str]:
        """The same move in the GM's short words. Blank words are dropped."""
        raise NotImplementedError

    def words(self, picks: Picks) -> str:
        """A sentence for the whole table."""
        raise NotImplementedError

    def outcome(self, event: Mapping[str, Any]) -> str:
        """What one result of the dice would do."""
        return ""

    def rating_field(self, label: str = "Action") -> Field:
        """Their actions from the best down or, for a sheet with no dots, a number of dice."""
        if not self.who.has_actions:
            return pool_field()
        dots = self.who.actions
        best_first = sorted(ACTIONS, key=lambda action: (-dots[action], action != "skirmish"))
        options = [
            Option(action, self.action_title(action), counted(dots[action], "die", "dice"))
            for action in best_first
        ]
        return Field("action", label, options)

    def action_title(self, action: str) -> str:
        return self.campaign.action_name(action).title()

    def action_word(self, picks: Picks) -> str:
        action = picks.get("action")
        return as_typed(self.campaign.action_name(action).lower()) if action else ""
