"""Rewording a command line into the plainer one that Typer can read."""

import re
from collections.abc import Sequence
from typing import Any

_NEGATIVE = re.compile(r"-[0-9]+")


def _is_option(word: str) -> bool:
    return word.startswith("-") and len(word) > 1 and " " not in word.split("=")[0]


def _is_value(word: str) -> bool:
    return not _is_option(word) or bool(_NEGATIVE.fullmatch(word))


def tidied(args: Sequence[str], parameters: Sequence[Any]) -> list[str]:
    """Options first, then `--`, then the rest. On the way it allows three things Typer does not.

    A negative number is an argument. An option whose metavar is in brackets may stand bare. And
    where a command takes `settings`, `--stress 3` is another way to write `stress=3`.
    """
    known = {
        name: parameter
        for parameter in parameters
        if parameter.param_type_name == "option"
        for name in (*parameter.opts, *parameter.secondary_opts)
    }
    takes_settings = any(parameter.name == "settings" for parameter in parameters)
    options, plain, settings, waiting = list[str](), list[str](), list[str](), list(args)
    while waiting:
        word = waiting.pop(0)
        has_value = bool(waiting) and _is_value(waiting[0])
        if word == "--":
            plain, waiting = plain + waiting, []
        elif _is_value(word):
            plain.append(word)
        elif option := known.get(word):
            if option.is_flag:
                options.append(word)
            elif (option.metavar or "").startswith("["):
                options += [word, waiting.pop(0) if has_value else ""]
            elif not waiting:
                return [*options, word]
            else:
                options += [word, waiting.pop(0)]
        elif takes_settings and word.startswith("--") and word.split("=")[0] not in known:
            if "=" in word:
                settings.append(word[2:])
            elif word.startswith("--no-"):
                settings.append(f"{word[5:]}=false")
            else:
                settings.append(f"{word[2:]}={waiting.pop(0) if has_value else 'true'}")
        else:
            options.append(word)
    return [*options, "--", *plain, *settings]
