"""The keys that `--json` has given to scripts are still there."""

import json
from pathlib import Path

import pytest

from tests.manual import empty_folder, output

NIGHTS = json.loads(Path(__file__).with_name("script_json.json").read_text("utf-8"))


def key_paths(value, path=""):
    if isinstance(value, list):
        for each in value:
            yield from key_paths(each, path)
    elif isinstance(value, dict):
        # The crew has a type too, but is no event.
        path += f"<{value['type']}>" if "type" in value and "lair" not in value else ""
        for key, each in value.items():
            if not key.isdigit():
                yield f"{path}.{key}"
                yield from key_paths(each, f"{path}.{key}")


@pytest.mark.parametrize("night", NIGHTS, ids=["first", "second"])
def test_every_json_key_is_still_there(night):
    with empty_folder():
        for line, keys in night:
            assert set(keys) <= set(key_paths(json.loads(output(f"{line} --json")))), line
