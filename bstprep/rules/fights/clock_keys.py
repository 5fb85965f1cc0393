"""Setting an enemy clock's keys, and telling the GM what its rules then are."""

import re
from collections.abc import Sequence

from bstprep.errors import Malformed, Refused
from bstprep.model import limits
from bstprep.model.clock_faults import trigger_faults
from bstprep.model.clock_text import text_warnings
from bstprep.model.encounter import Clock, ClockRules, Encounter
from bstprep.model.events import ClockRulesRead, ClockWarning
from bstprep.model.spelling import fold, fold_key
from bstprep.model.trigger_reading import moment_called, read_trigger, read_triggers
from bstprep.model.wording import counted
from bstprep.model.words import MOMENTS
from bstprep.rules.corrections import Setting, correct, path_of
from bstprep.rules.draft import Draft
from bstprep.rules.fights.secrecy import about

RULE_KEYS = tuple(key for key in ClockRules.model_fields if key != "text")
_TRIGGER_KEYS = ("trigger", "triggers", *MOMENTS)
# Keys that a command takes and the file does not have. Each may be given more than once.
SHORTHANDS = ("rules", *_TRIGGER_KEYS)
_LISTS = ("forbids", "taxes", "weak_to")
_NOTHING = ("", "none", "off", "false")


def _remove_triggers(clock: Clock, typed: str) -> None:
    """By their moment, or one by its number."""
    moment = moment_called(typed)
    kept = [
        trigger
        for number, trigger in enumerate(clock.triggers, 1)
        if trigger.when != moment and str(number) != typed.strip()
    ]
    if len(kept) == len(clock.triggers):
        raise Refused(
            f"{clock.name} has {counted(len(kept), 'trigger')}, and that is not among them.",
            hint="Remove a moment's triggers as in each_round=none, or all with triggers=none.",
        )
    clock.triggers = kept


def _set_triggers(clock: Clock, setting: Setting, adding: bool) -> None:
    """`=` replaces those of its moment, unless this command has already set that moment."""
    moment = moment_called(setting.key)
    typed = setting.value
    if setting.how == "-=" and not moment:
        _remove_triggers(clock, typed)
        return
    if fold(typed) in _NOTHING:
        new = []
    elif fold(typed) == "true":
        raise Malformed(f'Say what happens, as in {moment or "half"}="1 tick: It lashes out".')
    else:
        new = [read_trigger(moment, typed)] if moment else read_triggers(typed)
    if setting.how == "-=":
        same = (str(n) for n, trigger in enumerate(clock.triggers, 1) if [trigger] == new)
        _remove_triggers(clock, next(same, "") if new else setting.key)
    elif adding or setting.how == "+=":
        clock.triggers += new
    else:
        kept = [trigger for trigger in clock.triggers if moment and trigger.when != moment]
        place = next((n for n, old in enumerate(clock.triggers) if old.when == moment), len(kept))
        clock.triggers = [*kept[:place], *new, *kept[place:]]
    if len(clock.triggers) > limits.TRIGGERS:
        raise Refused(f"A clock holds {limits.TRIGGERS} triggers at most. Remove one first.")


def _actions(draft: Draft, typed: str) -> str:
    """A list of actions in the table's words, such as "Lead or sway", as the file has them."""
    if fold(typed) in _NOTHING:
        return "none"
    pieces = re.split(r",|\b(?:or|and)\b", typed, flags=re.IGNORECASE)
    names = filter(None, (piece.strip(" []'\"") for piece in pieces))
    return ",".join(dict.fromkeys(map(draft.campaign.action, names)))


def _spelled_out(draft: Draft, encounter: Encounter, setting: Setting) -> Setting:
    """A few letters are enough for the clock guarded, the character marked, or an action."""
    (key,) = path_of(Clock, "weak_to" if fold(setting.key) == "weakness" else setting.key)
    if key == "weak_to":
        return Setting(key, _actions(draft, setting.value), setting.how)
    if key not in ("guards", "mark"):
        return setting
    if fold(setting.value) in _NOTHING:
        return setting._replace(value="")
    named = encounter.clock(setting.value) if key == "guards" else draft.who(setting.value)
    return setting._replace(value=named.name)


def _once_each(items: Sequence[str], _before: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(items))


def set_keys(
    draft: Draft, encounter: Encounter, clock: Clock, settings: Sequence[Setting], subject: str
) -> set[str]:
    """As `correct`, with the shorthands. `rules=none` comes first, wherever it was typed."""
    given = set[str]()
    moments = set[str]()
    for setting in sorted(settings, key=lambda each: fold_key(each.key) != "rules"):
        key = fold_key(setting.key)
        if key == "rules":
            if fold(setting.value) not in _NOTHING:
                raise Malformed("The only value for rules is none, which drops them all.")
            for each in RULE_KEYS:
                setattr(clock, each, Clock.default_of(each))
            given.update(RULE_KEYS)
        elif key in _TRIGGER_KEYS:
            _set_triggers(clock, setting, adding=key in moments)
            moments.add(key)
            given.add("triggers")
        else:
            spelled = _spelled_out(draft, encounter, setting)
            given |= correct(draft, subject, clock, [spelled], dict.fromkeys(_LISTS, _once_each))
    for path, fault in trigger_faults(clock):
        raise Refused(f"{path[-1]}: {fault}")
    return given


def rules_held(clock: Clock) -> list[str]:
    """`reacts_on` is no rule by itself."""
    keys = (key for key in RULE_KEYS if key != "reacts_on")
    return [key for key in keys if getattr(clock, key) != Clock.default_of(key)]


def tell_rules(draft: Draft, clock: Clock, keys: Sequence[str], kept: bool = False) -> None:
    rules = clock.model_dump(include={*keys, "mark", "reacts_on"}, exclude_defaults=True)
    draft.tell(ClockRulesRead, rules=rules, kept=kept, **about(clock))


def warn_of_dead_letters(draft: Draft, encounter: Encounter, clock: Clock) -> None:
    """Warn of text that no rule backs up, and of a fuse whose round has passed."""
    warnings = text_warnings(clock)
    fight = draft.campaign.fight
    if fight and fight.encounter == encounter.name and clock.is_open:
        warnings += [
            f"this is round {fight.round}, so its fuse for round {trigger.round} will not go off."
            for trigger in clock.triggers
            if trigger.when == "fuse" and trigger.round < fight.round
        ]
    for warning in warnings:
        draft.tell(ClockWarning, warning=warning, **about(clock))
