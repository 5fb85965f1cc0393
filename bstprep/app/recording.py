"""A rule and its arguments as JSON for the history, so that `fix` can play them again."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, get_type_hints

from bstprep.rules.draft import Outcome

_RULES = "bstprep.rules."


def record(rule: Callable[..., Any], args: Sequence[Any], named: Mapping[str, Any]) -> list[Any]:
    """Empty for a call that takes more than plain data."""
    try:
        given = json.loads(json.dumps([args, named]))
    except TypeError:
        return []
    return [rule.__module__.removeprefix(_RULES), rule.__name__, *given]


def recall(call: Sequence[Any]) -> tuple[Callable[..., Outcome], dict[str, Any]] | None:
    """The rule and its arguments by name.

    None when this release has no such rule. A history can name nothing but a rule.
    """
    from pydantic import TypeAdapter

    try:
        module, name, args, named = call
        rule = getattr(import_module(_RULES + module), name)
        if not getattr(rule, "is_rule", False):
            return None
        given = inspect.signature(rule).bind(None, *args, **named).arguments
        hints = get_type_hints(rule)
        typed = {
            key: TypeAdapter(hints[key]).validate_python(value)
            for key, value in list(given.items())[1:]
        }
    except (ImportError, AttributeError, TypeError, ValueError):
        return None
    return rule, typed
