import io
import sys

import pytest


@pytest.fixture
def play(gm, monkeypatch):
    """Pipes lines into `bstprep play`, and returns what it printed."""

    def piped(*lines, code=0, options=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        assert gm.attempt(f"play {options}") == code, gm.out + gm.err
        return gm.out

    return piped


@pytest.fixture
def ambush(demo):
    """The reference encounter, begun."""
    demo("fight start")
    return demo
