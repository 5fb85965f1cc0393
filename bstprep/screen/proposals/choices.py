"""What a phone offers for each parameter of a command. The rest keep their defaults."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from bstprep.commands.declaring import Command
from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Clock, LongClock
from bstprep.model.wording import counted
from bstprep.model.words import ACTIONS, ATTRIBUTES
from bstprep.rules.activities import Effort
from bstprep.rules.defences import USUAL_ATTRIBUTE, armor_for_blows
from bstprep.rules.dice import Dice
from bstprep.rules.experience import PLAYBOOK
from bstprep.rules.fights.pools import hindrances
from bstprep.rules.healing import recover_free


class Option(NamedTuple):
    """It `sets` some parameters or, with none given, the one that its field is named after."""

    value: str
    label: str
    note: str = ""
    sets: Mapping[str, object] | None = None


class Field(NamedTuple):
    """One choice. A switch has one option, and text has none."""

    key: str
    label: str
    options: Sequence[Option] = ()
    style: Literal["choice", "switch", "text"] = "choice"
    usual: str = ""


def _switch(key: str, label: str, note: str, /, **sets: object) -> Field:
    return Field(key, label, [Option("yes", label, note, sets)], "switch")


def _clock(clock: Clock | LongClock, parameter: str) -> Option:
    """Its value starts with @, so that no name can be taken for one of the other options."""
    fill = f"{clock.filled} of {clock.size}"
    return Option(f"@{clock.name}", clock.name, fill, {parameter: clock.name})


def _dice(count: int) -> str:
    return counted(count, "die", "dice")


def _action(campaign: Campaign, who: Character) -> Iterator[Field]:
    options = []
    for action in sorted(ACTIONS, key=lambda each: (-who.actions[each], each != "skirmish")):
        name = campaign.action_name(action).lower()
        options.append(Option(name, name.title(), _dice(who.actions[action])))
    if who.has_actions:
        yield Field("action", "Action", options)


def _attribute(campaign: Campaign, who: Character) -> Iterator[Field]:
    options = [Option(each, each.title(), _dice(who.attribute(each))) for each in ATTRIBUTES]
    if who.has_actions:
        yield Field("attribute", "With", options, usual=USUAL_ATTRIBUTE)


def _target(campaign: Campaign, who: Character) -> Iterator[Field]:
    nothing = Option("no-attack", "No clock", sets={"no_attack": True} if campaign.fight else {})
    obstacles = [_clock(clock, "on") for clock in campaign.score_clocks]
    if not campaign.fight:
        yield Field("on", "Clock", [nothing, *obstacles])
        return
    enemy = campaign.encounter()
    enemies = [_clock(c, "on") for c in enemy.open_clocks if not enemy.is_locked(c)]
    set_ups = [
        Option(f"set-up {gives}", "Set up", f"+1 {gives}", {"set_up": gives})
        for gives in ("effect", "position")
    ]
    usual = (enemies or [nothing])[0].value
    yield Field("on", "Clock", [*enemies, *obstacles, *set_ups, nothing], usual=usual)


def _extras(campaign: Campaign, who: Character) -> Iterator[Field]:
    yield _switch("push", "Push", "+1d", push="die")
    yield _switch("push-effect", "Push for effect", "+1 effect", push="effect")
    if any(harm.level >= 3 for harm in hindrances(campaign, who)):
        yield _switch("push-act", "Push to act", "with level 3 harm", push="act")
    yield _switch("bargain", "Devil’s bargain", "+1d", bargain=True)
    for each in (held.ability for held in campaign.abilities_of(who)):
        if dice := each.called_dice:
            yield _switch(f"ability {each.name}", each.name, f"{dice:+}d", ability=each.name)
    if who.harm:
        yield _switch("harm", "My harm applies", "", harm="")


def _helper(campaign: Campaign, who: Character) -> Iterator[Field]:
    crew = [each.name for each in campaign.scoundrels if each.name != who.name]
    present = campaign.fight.crew if campaign.fight else crew
    allies = [Option(name, f"{name} helps", "+1d") for name in crew if name in present]
    if allies:
        yield Field("assist", "Help", [Option("", "Nobody helps"), *allies])


def _healer(campaign: Campaign, who: Character) -> Iterator[Field]:
    crew = [Option(each.name, each.name) for each in campaign.active]
    yield Field("healer", "Healer", [Option("an outsider", "An outsider"), *crew])


def _recovery(campaign: Campaign, who: Character) -> Iterator[Field]:
    (healer,) = _healer(campaign, who)
    options = [*healer.options, Option("alone", "Tough it out", sets={})]
    with suppress(Refused):
        recover_free(campaign, who.name, Effort(Dice((1,))))
        options.insert(0, Option("time", "Free recovery", "uses no activity", {"free": True}))
    yield healer._replace(options=options)


def _project(campaign: Campaign, who: Character) -> Iterator[Field]:
    own_first = sorted(campaign.projects, key=lambda clock: clock.owner != who.name)
    yield Field("project", "Project", [_clock(clock, "project") for clock in own_first])


def _track(campaign: Campaign, who: Character) -> Iterator[Field]:
    done = campaign.downtime.done if campaign.downtime else []
    trained = [activity.track for activity in done if activity.who == who.name]
    left = [track for track in (PLAYBOOK, *ATTRIBUTES) if track not in trained]
    yield Field("track", "Track", [Option(track, track.title()) for track in left])


def _box(campaign: Campaign, who: Character) -> Iterator[Field]:
    yield Field("box", "Box", [Option(box, box.title()) for box in armor_for_blows(campaign, who)])


_EXCESSES = [
    Option("entanglement", "Trouble", "another entanglement"),
    Option("heat", "Loose talk", "+2 heat"),
    Option("away", "Some weeks away", "harm heals"),
    Option("purveyor", "Cut off", "find a new purveyor"),
]
# For a roll whose size is on no sheet.
POOL = Field(
    "pool", "Dice", [Option(str(n), f"{n}d", sets={"pool": n}) for n in range(7)], usual="2"
)
# In the order of a form. Each is for a parameter of any command, or for the one command named.
_FIELDS: dict[str, Field | Callable[[Campaign, Character], Iterator[Field]]] = {
    "project": _project,
    "action": _action,
    "attribute": _attribute,
    "track": _track,
    "box": _box,
    "what": Field("what", "Say what it is", style="text"),
    "take": Field("name", "What is the harm?", style="text"),
    "on": _target,
    "roll": _extras,
    "assist": _helper,
    "downtime recover": _recovery,
    "downtime mend": _healer,
    "downtime overindulge": Field("choice", "You overindulged. What comes of it?", _EXCESSES),
    "friend": _switch("friend", "A friend helps", "+1d", friend=True),
}


def fields_of(command: Command[...], campaign: Campaign, who: Character) -> Iterator[Field]:
    for key, asked in _FIELDS.items():
        if key in command.parameters or key == command.name:
            yield from [asked] if isinstance(asked, Field) else asked(campaign, who)
