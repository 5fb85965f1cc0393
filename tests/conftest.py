import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from bstprep.cli.app import run

ROOT = Path(__file__).parent.parent
EXAMPLE = (ROOT / "campaigns/examples/gallows-row.toml").read_text(encoding="utf-8")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class GM:
    """Types command lines in an empty folder."""

    example = EXAMPLE
    root = ROOT

    def __init__(self, capsys):
        self.capsys = capsys
        self.file = Path("campaigns/game.toml")
        self.history = Path("campaigns/game.history.jsonl")

    def write(self, text):
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_bytes(text if isinstance(text, bytes) else text.encode())

    def edit(self, old, new):
        assert old in self.text
        self.write(self.text.replace(old, new, 1))

    @property
    def text(self):
        return self.file.read_bytes().decode()

    def attempt(self, line):
        code = run(shlex.split(line) if isinstance(line, str) else line)
        self.out, self.err = self.capsys.readouterr()
        return code

    def __call__(self, *lines):
        for line in lines:
            assert self.attempt(line) == 0, f"{line}: {self.err}"
        return self.out

    def files(self):
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def refused(self, line, code=1):
        """Checks that nothing was printed or changed, and returns the complaint."""
        before = self.files()
        assert self.attempt(line) == code, f"{line}: {self.out}{self.err}"
        assert self.files() == before
        assert not self.out
        return self.err

    def json(self, line="show"):
        return json.loads(self(f"{line} --json"))

    def event(self, line, kind):
        (found,) = (event for event in self.json(line)["events"] if event["type"] == kind)
        return found

    def who(self, name):
        return self.json(f"show {name}")

    def harm(self, name):
        return sorted((harm["level"], harm["name"]) for harm in self.who(name)["harm"])

    def pools(self, name):
        return tuple(self.who(name)["humours"].values())

    def filled(self):
        return [clock["filled"] for clock in self.json()["encounters"][-1]["clocks"]]

    def spawn(self, line, before="", env=None, **options):
        """A real process. `before` is Python to run in it first."""
        script = f"{before}\nfrom bstprep.__main__ import main\nmain()"
        streams = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [sys.executable, "-c", script, *shlex.split(line)],
            env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
            **streams | options,
        )

    def process(self, line, before="", env=None):
        child = self.spawn(line, before, env)
        out, err = child.communicate(timeout=120)
        return child.returncode, out.decode(), err.decode()


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path_factory, monkeypatch):
    """Tests must not see, or add to, the campaigns that this user has played."""
    monkeypatch.setenv("BSTPREP_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(autouse=True)
def repeatable_luck(request, monkeypatch):
    """A command with no --seed draws the same in every run of a test, unless it is a process."""
    seeds = Random(request.node.nodeid)

    def luck(seed=None):
        return Random(seeds.random() if seed is None else seed)

    for module in ("app.table", "cli.playing", "scripting"):
        monkeypatch.setattr(f"bstprep.{module}.Random", luck)


@pytest.fixture
def gm(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("BSTPREP_CAMPAIGN", "COLUMNS", "NO_COLOR", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("BSTPREP_DEBUG", "1")
    return GM(capsys)


@pytest.fixture
def demo(gm):
    """With the example campaign."""
    gm.write(EXAMPLE)
    return gm


@pytest.fixture
def crew(gm):
    """With three blank characters and a plain encounter."""
    people = "".join(f'[[characters]]\nname = "{name}"\n' for name in ("Ash", "Bravo", "Cato"))
    clocks = "".join(
        f'[[encounters.clocks]]\nname = "{name}"\nsize = {size}\nkind = "{kind}"\n'
        for name, size, kind in (("Mob", 12, "tier"), ("Guard", 4, "special"), ("End", 4, "final"))
    )
    gm.write(f'name = "Game"\n{people}[[encounters]]\nname = "Brawl"\n{clocks}')
    return gm


@pytest.fixture
def brawl(crew):
    crew("fight start Brawl")
    return crew
