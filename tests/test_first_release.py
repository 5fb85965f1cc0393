"""A script written for the first release keeps working."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import BaseModel

from tests import public_surface

FROZEN = json.loads((Path(__file__).parent / "frozen/release-1/surface.json").read_text("utf-8"))


def member(holder, name):
    """A field of a model or of a typed dictionary is declared without being an attribute."""
    declared = {*getattr(holder, "model_fields", ()), *getattr(holder, "__annotations__", ())}
    return getattr(holder, name, None) if name in declared else getattr(holder, name)


def accepts_the_same_calls(old, new):
    old, new = ([each.split() for each in listed] for listed in (old, new))
    in_order = [name for name, kind, _ in old if kind != "KEYWORD_ONLY"]
    optional = {name for name, kind, need in new if need == "optional" or "VAR" in kind}
    needed = {name for name, _, need in old if need == "required"}
    return (
        [name for name, _, _ in new][: len(in_order)] == in_order
        and {name for name, _, _ in old} <= {name for name, _, _ in new}
        and all(name in optional or name in needed for name, _, _ in new)
    )


@pytest.mark.parametrize("module", FROZEN["names"])
def test_every_name_imports_and_accepts_the_same_calls(module):
    for path, parameters in FROZEN["names"][module].items():
        thing = import_module(module)
        for name in path.split("."):
            thing = member(thing, name)
        # A model takes its fields as keywords, and each of those is listed by itself.
        is_model = isinstance(thing, type) and issubclass(thing, BaseModel)
        if parameters is not None and not is_model:
            assert accepts_the_same_calls(parameters, public_surface.parameters(thing)), path


def test_every_command_keeps_its_flags():
    now = public_surface.commands()
    for command, flags in FROZEN["commands"].items():
        assert set(flags) <= set(now[command]), command


def test_every_json_key_is_still_there():
    now = public_surface.json_keys()
    for line, keys in FROZEN["json"].items():
        assert set(keys) <= set(now[line]), line
