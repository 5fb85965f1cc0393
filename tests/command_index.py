"""Writes the index of commands from their declarations: `python -m tests.command_index`."""

import json
import pkgutil
from importlib import import_module

from bstprep.commands import menu
from bstprep.commands.declaring import Command


def declarations():
    for package in ("commands", "cli"):
        for each in pkgutil.iter_modules(import_module(f"bstprep.{package}").__path__):
            module = import_module(f"bstprep.{package}.{each.name}")
            for name, found in vars(module).items():
                if isinstance(found, Command) and found.function.__module__ == module.__name__:
                    yield f"{package}.{each.name}:{name}", found


def current():
    entries = [
        menu.Entry(c.name, address, c.menu, c.does, c.about.splitlines()[0], list(c.says))
        for address, c in declarations()
    ]
    return "".join(f"{json.dumps(entry)}\n" for entry in entries)


if __name__ == "__main__":
    menu.INDEX.write_text(current(), encoding="utf-8", newline="\n")
