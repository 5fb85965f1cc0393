"""Declaring a command. Its flags, help, menu place and short lines all come from that."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, get_args, get_origin

from typer import Argument, Option
from typer.models import OptionInfo

from bstprep.app.reply import Reply
from bstprep.app.table import Call, Does, Table
from bstprep.model.spelling import as_typed

P = ParamSpec("P")
Function = Callable[Concatenate[Table, P], Reply]
# What was typed for a flag that may be repeated, or for an argument of any number of words.
Words = list[str] | None


def argument(metavar: str, help: str, **more: Any) -> Any:
    return Argument(metavar=metavar, help=help, **more)


def flag(metavar: str, help: str, *spellings: str, **more: Any) -> Any:
    """It takes a value. With no `spellings`, a flag of any kind is named after its parameter."""
    return Option(*spellings, metavar=metavar, help=help, **more)


def switch(help: str, *spellings: str) -> Any:
    return Option(*spellings, help=help)


def ranged(least: int, most: int, help: str, *spellings: str) -> Any:
    return flag("N", help, *spellings, min=least, max=most)


def _is_a_group(parameter: inspect.Parameter) -> bool:
    return dataclasses.is_dataclass(parameter.annotation)


def flags_of(parameter: inspect.Parameter) -> list[str]:
    """Its spellings, such as --rolled and -r. An argument has none."""
    info = get_args(parameter.annotation)[1]
    if not isinstance(info, OptionInfo):
        return []
    # Inside Annotated, Typer's first argument is a spelling and not a default.
    spellings = [each for each in (info.default, *(info.param_decls or ())) if each is not ...]
    return [*map(str, spellings)] or [f"--{parameter.name.replace('_', '-')}"]


@dataclasses.dataclass(eq=False)
class Command(Generic[P]):
    function: Function[P]
    name: str
    says: Sequence[str]
    does: Does
    menu: str
    phone: str

    def __call__(self, table: Table, /, *args: P.args, **named: P.kwargs) -> Reply:
        return self.function(table, *args, **named)

    @cached_property
    def _own(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """Its arguments and flags, with each group's fields in the group's place."""
        flat: dict[str, inspect.Parameter] = {}
        for each in self._own:
            group = inspect.signature(each.annotation).parameters if _is_a_group(each) else None
            flat |= group or {each.name: each}
        return flat

    def takes_several(self, name: str) -> bool:
        kind = get_args(self.parameters[name].annotation)[0]
        return any(get_origin(each) is list for each in (kind, *get_args(kind)))

    @property
    def about(self) -> str:
        lines = inspect.cleandoc(self.function.__doc__ or "").splitlines()
        return "\n".join(line for line in lines if not line.startswith("bstprep ")).strip()

    @property
    def examples(self) -> list[str]:
        lines = inspect.cleandoc(self.function.__doc__ or "").splitlines()
        return [line for line in lines if line.startswith("bstprep ")]

    def call_with(self, values: Mapping[str, Any]) -> Call:
        """`values` are by the names of `parameters`. Any that are left out have their defaults."""
        named = {}
        for each in self._own:
            if _is_a_group(each):
                keys = [field.name for field in dataclasses.fields(each.annotation)]
                named[each.name] = each.annotation(**{k: values[k] for k in keys if k in values})
            else:
                named[each.name] = values.get(each.name, each.default)
        line = as_typed([*self.name.split(), *self._words(values)])
        return Call(self.name, self.function, named, self.does, line)

    def _words(self, values: Mapping[str, Any]) -> Iterator[str]:
        for name, parameter in self.parameters.items():
            if (value := values.get(name, parameter.default)) == parameter.default:
                continue
            spelling = flags_of(parameter)[:1]
            for each in value if isinstance(value, list | tuple) else [value]:
                yield from spelling if each is True else [*spelling, str(each)]


def command(
    name: str, *says: str, does: Does = "plays", menu: str = "", phone: str = ""
) -> Callable[[Function[P]], Command[P]]:
    """`name` is its words, and `says` its short lines, in the notation of `lines/frames.py`.

    Each parameter after the table is a Typer argument or option, or a dataclass of them. The
    docstring is its help, and the `bstprep` lines there are its examples. `menu` is the section of
    `help all` for a command of one word. With none, it is typed only as a short line. `phone`
    is the title of its form on the players' phones, which `screen/proposals/choices.py` fills in.
    """
    return lambda function: Command(function, name, says, does, menu, phone)
