"""Rewording a command line into the plainer one that Typer can read."""

import re
from collections.abc import Sequence
from typing import Any

from bstprep.errors import Malformed
from bstprep.model.wording import quoted
from bstprep.rules.dice import looks_like_dice

_NEGATIVE = re.compile(r"-[0-9]+(d6?)?")
# The metavars of dice, and of the arguments that are numbers.
_DICE = "D,D"
_NUMBERS = ("N", "LEVEL")


def _is_option(word: str) -> bool:
    return word.startswith("-") and len(word) > 1 and " " not in word.split("=")[0]


def _is_value(word: str) -> bool:
    return not _is_option(word) or bool(_NEGATIVE.fullmatch(word))


class _Line:
    """A command line, sorted word by word into options, arguments and settings."""

    def __init__(self, args: Sequence[str], parameters: Sequence[Any]) -> None:
        self.waiting = list(args)
        self.known = {
            name: parameter
            for parameter in parameters
            if parameter.param_type_name == "option"
            for name in (*parameter.opts, *parameter.secondary_opts)
        }
        self.arguments = [each for each in parameters if each.param_type_name == "argument"]
        self.options = list[str]()
        self.plain = list[str]()
        self.settings = list[str]()
        # For each option that takes one value, where in `options` it stands.
        self.places: dict[str, int] = {}

    @property
    def has_value(self) -> bool:
        return bool(self.waiting) and _is_value(self.waiting[0])

    def attached(self, word: str) -> tuple[str, str | None]:
        """An option's name, and the value written onto it as in `--rolled=6` or `-r6`."""
        name, equals, value = word.partition("=")
        if not word.startswith("--"):
            name = word[:2]
            equals = word[2:]
            value = word[2:]
        takes_value = name in self.known and not self.known[name].is_flag
        return (name, value) if equals and takes_value else (word, None)

    def next_is_a_die(self) -> bool:
        """A number is left for an argument that is waiting for one, or that has no other word."""
        if not self.waiting or not looks_like_dice(self.waiting[0]):
            return False
        if len(self.plain) >= len(self.arguments):
            return True
        wanted = self.arguments[len(self.plain)]
        others = (w for w in self.waiting if _is_value(w) and not looks_like_dice(w))
        return not wanted.required or (wanted.metavar not in _NUMBERS and any(others))

    def add_value(self, name: str, value: str) -> None:
        option = self.known[name]
        # An ally's name alone, as in `--group ash`, has no dice to go on with.
        if _DICE in (option.metavar or "") and (option.metavar == _DICE or "=" in value):
            while self.next_is_a_die():
                value += f",{self.waiting.pop(0)}"
        place = None if option.multiple else self.places.get(option.name)
        if place is None:
            self.options += [name, value]
            self.places[option.name] = len(self.options) - 1
        elif option.metavar == _DICE:
            self.options[place] += f",{value}"
        elif self.options[place] != value:
            first = quoted(self.options[place])
            raise Malformed(f"{name} is given twice, as {first} and {quoted(value)}. Keep one.")

    def add_flag(self, name: str) -> None:
        option = self.known[name]
        opposites = option.secondary_opts if name in option.opts else option.opts
        if given := [word for word in opposites if word in self.options]:
            raise Malformed(f"{given[0]} and {name} do not go together. Leave one out.")
        self.options.append(name)

    def add_setting(self, word: str) -> None:
        if "=" in word:
            self.settings.append(word[2:])
        elif word.startswith("--no-"):
            self.settings.append(f"{word[5:]}=false")
        else:
            self.settings.append(f"{word[2:]}={self.waiting.pop(0) if self.has_value else 'true'}")


def tidied(args: Sequence[str], parameters: Sequence[Any]) -> list[str]:
    """Options first, then `--`, then the rest. On the way it does four things Typer does not.

    A negative number is an argument. An option whose metavar is in brackets may stand bare. Where
    a command takes `settings`, `--stress 3` is another way to write `stress=3`. And no repeated
    option is dropped: dice add up, as they do in `--rolled 6 4`, and any other is refused.
    """
    line = _Line(args, parameters)
    takes_settings = any(parameter.name == "settings" for parameter in parameters)
    while line.waiting:
        word = line.waiting.pop(0)
        name, value = line.attached(word)
        option = line.known.get(name)
        if word == "--":
            line.plain = line.plain + line.waiting
            line.waiting = []
        elif _is_value(word):
            line.plain.append(word)
        elif not option:
            if takes_settings and word.startswith("--") and word.split("=")[0] not in line.known:
                line.add_setting(word)
            else:
                line.options.append(word)
        elif option.is_flag:
            line.add_flag(name)
        elif value is not None:
            line.add_value(name, value)
        elif (option.metavar or "").startswith("["):
            line.add_value(name, line.waiting.pop(0) if line.has_value else "")
        elif line.waiting:
            line.add_value(name, line.waiting.pop(0))
        else:
            return [*line.options, word]
    return [*line.options, "--", *line.plain, *line.settings]
