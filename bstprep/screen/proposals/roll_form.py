"""An action roll, from a phone."""

from collections.abc import Mapping
from typing import Any

from bstprep.app.recording import Move
from bstprep.model.wording import counted, listed
from bstprep.model.words import EFFECTS, POSITIONS, word
from bstprep.rules.dice import Dice
from bstprep.rules.fights.attempt import Attempt, Opening, Push
from bstprep.rules.fights.roll import roll
from bstprep.screen.proposals.form import Field, Form, Option, Picks, as_typed, switch
from bstprep.views.players.faces import is_the_danger

# A clock's value starts with @, as in a line, so that no name can be taken for one of the others.
_NO_CLOCK = "no-attack"
_SET_UPS: dict[str, Opening] = {"set-up": "effect", "set-up-position": "position"}
_PUSHES: dict[tuple[bool, bool], Push] = {
    (True, False): "die",
    (False, True): "effect",
    (True, True): "both",
}
# Each switch's key is its word in a line.
_SWITCHES = {
    "push": "a push",
    "push-effect": "a push for effect",
    "bargain": "a devil's bargain",
    "harm": "harm in the way",
}
_ABILITY = "ability "


class RollForm(Form):
    """The GM's position and effect come among the picks, though no field offers them."""

    key = "roll"
    title = "Roll"
    command = "roll"
    event = "roll"

    def _targets(self) -> Field:
        campaign = self.campaign
        nothing = Option(_NO_CLOCK, "No clock")
        in_score = [
            clock
            for clock in campaign.score_clocks
            if clock.filled < clock.size and not is_the_danger(campaign, clock)
        ]
        others = [Option(f"@{c.name}", c.name, f"{c.filled} of {c.size}") for c in in_score]
        if not campaign.fight:
            return Field("on", "Clock", [nothing, *others])
        enemy = campaign.encounter()
        enemies = [
            Option(f"@{clock.name}", clock.name, f"{clock.filled} of {clock.size}")
            for clock in enemy.open_clocks
            if not clock.hidden and not enemy.is_locked(clock)
        ]
        set_ups = [Option(value, "Set up", f"+1 {gives}") for value, gives in _SET_UPS.items()]
        usual = (enemies or [nothing])[0].value
        return Field("on", "Clock", [*enemies, *others, *set_ups, nothing], usual=usual)

    def _helpers(self) -> list[Field]:
        campaign = self.campaign
        crew = [who.name for who in campaign.scoundrels]
        present = campaign.fight.crew if campaign.fight else crew
        allies = [Option(name, name) for name in crew if name in present and name != self.name]
        return [Field("assist", "Help from", [Option("", "Nobody"), *allies])] if allies else []

    def fields(self, picks: Picks) -> list[Field]:
        abilities = (held.ability for held in self.campaign.abilities_of(self.who))
        called = [
            switch(_ABILITY + each.name, each.name, f"{each.called_dice:+}d")
            for each in abilities
            if each.called_dice
        ]
        return [
            self.rating_field(),
            self._targets(),
            switch("push", "Push", "+1d"),
            switch("push-effect", "Push for effect", "+1 effect"),
            switch("bargain", "Devil’s bargain", "+1d"),
            *called,
            *([switch("harm", "My harm applies")] if self.who.harm else []),
            *self._helpers(),
        ]

    @staticmethod
    def _abilities(picks: Picks) -> list[str]:
        return [k.removeprefix(_ABILITY) for k in picks if k.startswith(_ABILITY) and picks[k]]

    def move(self, picks: Picks, dice: Dice) -> Move:
        on = picks["on"]
        attempt = Attempt(
            self.name,
            dice,
            position=word(picks["position"], POSITIONS, "position"),
            effect=word(picks["effect"], EFFECTS, "effect"),
            action=picks.get("action", ""),
            on=on[1:] if on.startswith("@") else None,
            attacks=on != _NO_CLOCK or not self.campaign.fight,
            push=_PUSHES.get((bool(picks["push"]), bool(picks["push-effect"]))),
            bargain=bool(picks["bargain"]),
            assist=picks.get("assist", ""),
            set_up=_SET_UPS.get(on),
            harm=("",) if picks.get("harm") else (),
            abilities=tuple(self._abilities(picks)),
        )
        return Move.of(roll, attempt)

    def line(self, picks: Picks, dice: str) -> list[str]:
        on = picks["on"]
        ally = picks.get("assist")
        return [
            as_typed(self.name),
            dice,
            self.action_word(picks),
            "" if on == _NO_CLOCK and not self.campaign.fight else as_typed(on),
            *(key for key in _SWITCHES if picks.get(key)),
            *(as_typed(name.lower()) for name in self._abilities(picks)),
            as_typed(f"+{ally}") if ally else "",
            "" if picks["position"] == "risky" else picks["position"],
            "" if picks["effect"] == "standard" else picks["effect"],
        ]

    def words(self, picks: Picks) -> str:
        on = picks["on"]
        action = f" {self.action_title(picks['action'])}" if picks.get("action") else ""
        aim = f" on {on[1:]}" if on.startswith("@") else ""
        if on in _SET_UPS:
            aim = " to set the others up"
        extras = [words for key, words in _SWITCHES.items() if picks.get(key)]
        extras += self._abilities(picks)
        if ally := picks.get("assist"):
            extras.append(f"{ally}'s help")
        return f"{self.name} rolls{action}{aim}{', with ' + listed(extras) if extras else ''}."

    def outcome(self, event: Mapping[str, Any]) -> str:
        parts = [f"deals {counted(event['dealt'], 'tick')}"] if event["target"] else []
        if self.campaign.fight:
            parts.append(f"you take {event['taken']}")
        return ", ".join(parts).capitalize()
