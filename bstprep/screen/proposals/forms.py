"""A phone's forms. Each is a command that is declared with `phone=`, and it makes a call of it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, Literal

from bstprep.app.dry_run import Unforeseeable, rehearse
from bstprep.app.game import Game, Snapshot
from bstprep.app.table import Table
from bstprep.commands import activities, harm, rolls
from bstprep.commands.declaring import Command
from bstprep.errors import UserError
from bstprep.model import limits
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.events import Event
from bstprep.model.fields import Label
from bstprep.rules.defences import fresh_harm
from bstprep.screen.proposals.choices import POOL, Field, Option, fields_of
from bstprep.screen.proposals.players_knowledge import Sight, is_hurt
from bstprep.screen.proposals.stakes import Stakes, roll_in, stakes_of

Picks = Mapping[str, str]
Occasion = Literal["harm", "roll", "downtime"]
_DECLARED_IN: dict[Occasion, object] = {"harm": harm, "roll": rolls, "downtime": activities}
COMMANDS = {
    occasion: [each for each in vars(module).values() if isinstance(each, Command) and each.phone]
    for occasion, module in _DECLARED_IN.items()
}
# One refusal for every value that is not on a field's list, so that a guess reveals nothing.
GONE = "Something that you chose is no longer on offer. Choose again."


class Form:
    """A command's fields, and what the picks come to. `values` are by its parameters."""

    def __init__(self, command: Command[...], who: Character, strictly: bool) -> None:
        self.command = command
        self.who = who
        self.strictly = strictly
        self.fields: list[Field] = []
        self.picks: dict[str, str] = {}
        self.values: dict[str, Any] = {"who": who.name}
        self.chosen: dict[str, str] = {}
        self.stakes = Stakes()
        self.refusal = ""

    def ask(self, field: Field, picks: Picks) -> None:
        """A pick that is no longer on offer is refused when read `strictly`, and else replaced."""
        options = {option.value: option for option in field.options}
        usual = field.usual or next(iter(options), "") if field.style == "choice" else ""
        value = picks.get(field.key, usual)
        if field.style == "text":
            # In the GM's line, a dash in front would be read as an option.
            value = str(Label().read(value[: limits.NAME])).lstrip("- ")
            options[value] = Option(value, value)
        elif value not in options and not self.strictly:
            value = usual
        self.fields.append(field)
        self.picks[field.key] = value
        if value not in options and (value or field.style == "choice"):
            self.refusal = GONE
        elif value:
            _, self.chosen[field.key], _, sets = options[value]
            for name, given in ({field.key: value} if sets is None else sets).items():
                several = self.command.takes_several(name)
                self.values[name] = [*self.values.get(name, ()), given] if several else given

    @property
    def words(self) -> str:
        """For the whole table."""
        said = ", ".join(label for key, label in self.chosen.items() if key != "kind")
        return f"{self.command.phone}: {said}" if said else self.command.phone


def _why_not_now(occasion: Occasion, campaign: Campaign, who: Character | None) -> str:
    fight = campaign.fight
    if occasion == "harm":
        return "" if who and is_hurt(who) else "You have no harm to answer."
    if occasion == "downtime":
        return "" if campaign.downtime and not fight else "It is not downtime now."
    if fight:
        return "" if who and who.name in fight.crew else "You are not in the fight."
    return "" if who in campaign.scoundrels and not campaign.downtime else "Play has moved on."


class Forms:
    """What one player may do on one occasion."""

    def __init__(self, game: Game, sight: Sight, name: str, occasion: Occasion) -> None:
        self.name = name
        self.occasion = occasion
        self.campaign = campaign = sight.known
        self.real_names = sight.real_names
        self._table = Table(game)
        self._who = next((who for who in campaign.active if who.name == name), None)
        self._commands = COMMANDS[occasion]
        self.why_none = _why_not_now(occasion, campaign, self._who)
        if occasion == "downtime" and campaign.downtime and name in campaign.downtime.overindulged:
            self._commands = [activities.overindulge]

    def _play(self, form: Form, dice: str, **more: object) -> Sequence[Event]:
        rolled = {"rolled": dice} if "pool" in form.command.parameters else {}
        call = form.command.call_with(form.values | more | rolled)
        try:
            return rehearse(self._table, call, Snapshot(self.campaign, "")).events
        except Unforeseeable:
            return []

    def _filled_in(self, form: Form, picks: Picks) -> Form:
        if self.occasion == "harm" and not form.who.pending_harm:
            # It is named, so that an answer that waits cannot pass to some other harm.
            if given := fresh_harm(form.who, resisting=form.command is harm.resist):
                form.chosen["harm"] = given.name
            else:
                form.refusal = GONE
        for field in fields_of(form.command, self.campaign, form.who):
            form.ask(field, picks)
        return form

    def _is_allowed(self, form: Form) -> bool:
        """The rules decide. A price is waived, so that the form itself can say what is lacking."""
        with suppress(UserError):
            if not self._filled_in(form, {}).refusal:
                return all(
                    each["type"] != "forbidden" for each in self._play(form, "4", waive=True)
                )
        return False

    @cached_property
    def on_offer(self) -> list[Command[...]]:
        if self.why_none or not self._who:
            return []
        forms = [Form(command, self._who, strictly=False) for command in self._commands]
        return [form.command for form in forms if len(forms) == 1 or self._is_allowed(form)]

    def read(self, picks: Picks, terms: Picks, strictly: bool) -> Form | None:
        """`terms` are the GM's position and effect."""
        if not (self.on_offer and self._who):
            return None
        kinds = {command.name.split()[-1]: command for command in self.on_offer}
        form = Form(kinds.get(picks.get("kind", ""), self.on_offer[0]), self._who, strictly)
        options = [Option(kind, command.phone, sets={}) for kind, command in kinds.items()]
        form.ask(Field("kind", "What you do", options), picks)
        if len(kinds) == 1 and not form.refusal:
            # There is nothing to choose between.
            form.fields.clear()
        if form.refusal or self._filled_in(form, picks).refusal:
            return form
        play = cache(lambda dice: self._play(form, dice, **terms))
        try:
            if (roll := roll_in(play("11"))) and roll["roll"]["pool"] is None:
                form.ask(POOL, picks)
                play.cache_clear()
            form.stakes = stakes_of(play)
        except UserError as error:
            form.refusal = error.cause
        return form
