"""Rules and their arguments as JSON for the history, so that `fix` can play them again.

A rule's id is its name, which is unique and does not depend on the file that it is in.
"""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, get_type_hints

from pydantic import BaseModel, ValidationError

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.rules.draft import RULES, Outcome

if TYPE_CHECKING:
    from bstprep.store.library import Library

P = ParamSpec("P")
Rule = Callable[Concatenate[Campaign, P], tuple[Campaign, list[Event]]]

# Stands in place of an id when one step played several rules.
_SEVERAL = "several"
# Parameters that hold content. They are recorded blank, and filled from the library again.
_CONTENT = ("edges", "themes")


class Move(NamedTuple):
    """A rule and its arguments."""

    rule: Rule[...]
    args: Sequence[Any] = ()
    named: Mapping[str, Any] = {}

    @staticmethod
    def of(rule: Rule[P], /, *args: P.args, **named: P.kwargs) -> "Move":
        return Move(rule, args, named)


def played(campaign: Campaign, moves: Sequence[Move]) -> Outcome:
    events: list[Event] = []
    for rule, args, named in moves:
        try:
            campaign, told = rule(campaign, *args, **named)
        except ValidationError as error:
            wrong = error.errors()[0]
            cause = wrong.get("ctx", {}).get("error", wrong["msg"])
            raise Refused(f"Nothing was changed. {wrong['loc'][-1]}: {cause}") from None
        events += told
    return Outcome(campaign, events)


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_defaults=True)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise TypeError(f"{type(value).__name__} cannot be recorded.")


def _recorded(move: Move) -> list[Any]:
    _, *names = inspect.signature(move.rule).parameters
    args = [None if name in _CONTENT else arg for name, arg in zip(names, move.args, strict=False)]
    named = {name: None if name in _CONTENT else arg for name, arg in move.named.items()}
    return [move.rule.__name__, *json.loads(json.dumps([args, named], default=_plain))]


def record(moves: Sequence[Move]) -> list[Any]:
    """Empty if a script has played a function of its own, which `fix` replays by value."""
    if not all(RULES.get(getattr(move.rule, "__name__", "")) is move.rule for move in moves):
        return []
    calls = [_recorded(move) for move in moves]
    return calls[0] if len(calls) == 1 else [_SEVERAL, calls, {}]


@cache
def every_rule() -> Mapping[str, Rule[...]]:
    """By id."""
    import pkgutil

    for module in pkgutil.walk_packages(import_module("bstprep.rules").__path__, "bstprep.rules."):
        import_module(module.name)
    return RULES


def _recalled(call: Sequence[Any], library: "Library") -> list[Move]:
    from pydantic import TypeAdapter

    # The second release put the rule's module before its id.
    *_, rule_id, args, named = call
    if rule_id == _SEVERAL:
        return [move for each in args for move in _recalled(each, library)]
    rule = RULES.get(rule_id) or every_rule()[rule_id]
    _, *given = inspect.signature(rule).bind(None, *args, **named).arguments.items()
    hints = get_type_hints(rule)
    typed = {}
    for name, value in given:
        if name in _CONTENT:
            typed[name] = getattr(library, name)()
        else:
            typed[name] = TypeAdapter(hints[name]).validate_python(value)
    return [Move(rule, (), typed)]


def recall(call: Sequence[Any], library: "Library") -> list[Move]:
    """With every argument by name. Empty if nothing was recorded that this release can play."""
    try:
        return _recalled(call, library)
    except (KeyError, TypeError, ValueError):
        return []
