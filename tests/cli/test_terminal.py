import io
import json
import re
import sys
from pathlib import Path

import pytest

from bstprep import __version__
from bstprep.commands import menu
from tests import command_index

LOOKING = [
    *(
        "encounter -t 3 --boss",
        "show",
        "show Delvin",
        "show ambush",
        "rules show",
        "gear",
        "themes",
    ),
    *("fight start", "roll Delvin --rolled 2", "show", "odds --armor --resist", "balance"),
    *(
        "duel contest --bid Ash=p:3b --bid Bravo=t:1s --bid Delvin=c:0",
        "duel solve Ash Bravo",
        "log",
    ),
]


# What has to have happened for a command's examples to make sense.
BEFORE = {
    "entanglement": ["crew set heat=2"],
    "use": ["new demo"],
    "roll": ["fight start"],
    "fight end": ["fight start"],
    "fight leave": ["fight start"],
    "fight join": ["fight start --with Ash"],
    "name": ["stress Delvin 9"],
    "treat": ["harm Ash 2 Cut"],
    "downtime mend": ["wound Ash", "treat Ash"],
    "downtime end": ["downtime start"],
    "duel end": ["duel initiative Bravo"],
    "session end": ["session start"],
    "fight flee": ["fight start"],
    "clock flee": ["fight start"],
    "fix": ["fight start", "roll Ash 4"],
    "reveal": ["hide whisper"],
    "faction set": ['faction add "The Eel Wives"'],
    "faction remove": ['faction add "The Eel Wives"'],
    "crew advance": ["crew set rep=12 coin=8"],
    "downtime overindulge": ["downtime vice ash --rolled 6"],
    "xp": ["xp ash 6 prowess"],
    "duel call-out": ["fight start"],
    "crew prison": ["crew set heat=3"],
    "crew release": ["crew prison ash"],
    "pc withdraw": ["pc set oskar stash=4"],
    "undo": ["note a"] * 3,
    "redo": ["note a", "undo"],
    **{name: ["clock tick Delvin 1"] for name in ("resist", "armor", "take", "protect")},
}


@pytest.mark.parametrize(
    "name", [name for name, entry in menu.entries().items() if entry.has_long_form]
)
def test_every_command_has_examples_that_work(demo, name, monkeypatch):
    examples = menu.entries()[name].load().examples
    assert examples and all(each in demo(f"{name} --help") for each in examples)
    if name == "screen":
        # It serves until it is stopped, so tests/screen runs it.
        return
    piped = b"Ash: stress 2" if name == "tally" else b""
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    Path("night.txt").write_text("Crew: coin 6")
    Path("factions.md").write_text("# The Eels\nTier: 2\n")
    export = (demo.root / "tests/foundry/current.json").read_bytes()
    for example in examples:
        demo.write(demo.example)
        demo(*(f"{line} -c game" for line in BEFORE.get(name, [])))
        Path("fvtt-Actor-nessa.json").write_bytes(export)
        if name == "restore":
            demo("note a")
            demo.write("broken")
        assert example.startswith(f"bstprep {name}")
        assert isinstance(demo.json(example.removeprefix("bstprep ") + " -c game"), dict)


def test_version_help_and_typos(gm):
    assert gm("--version") == f"bstprep {__version__}\n"
    assert "encounter" in gm([])
    assert "Did you mean roll?" in gm.refused("rol", 2)
    assert "recover" in gm.refused("downtime", 2)
    assert "roll --help" in gm.refused("roll", 2)


def test_shell_completion(demo):
    def offered(words):
        env = {"_BSTPREP_COMPLETE": "complete_bash", "COMP_WORDS": f"bstprep {words}"}
        return demo.process("", env=env | {"COMP_CWORD": str(len(words.split()))})[1].split()

    assert offered("downtime re") == ["recover"]
    assert offered("roll Ash -p d") == ["desperate"]
    assert offered("roll De") == ["Delvin"]


def test_sixty_columns(demo, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    for line in LOOKING:
        assert max(map(len, demo(line).splitlines())) <= 60, line


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no C locale")
def test_an_ascii_locale(demo):
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for line in ("pc add Зоя", "stress Mirèle 1", "show", "encounter -t 1", "odds", "export svg"):
        code, out, err = demo.process(line, env=env)
        assert (code, out.isascii(), err) == (0, True, "")
    assert "###-" in demo.process("show", env=env)[1]
    assert 'name = "Зоя"' in demo.text


def test_a_closed_pipe_is_no_traceback(demo):
    child = demo.spawn("balance")
    child.stdout.close()
    assert child.stderr.read() == b""
    child.wait()


def test_users_text_stays_text(demo):
    demo.edit('"Delvin"', '"[/boss] {0} <b>\\u001b[31m\\u009b\\u202e\\u0007"')
    demo.edit("Two enemies die.", "Two\\u001b]0;title\\u0007 die\\r.")
    shown = demo("show") + demo("show ambush") + demo("clock tick tactics 6") + demo("show --json")
    shown += demo.refused(["stress", "\x1b[2Jnobody", "1"]) + demo.refused(["show", "--\x1b[2J"], 2)
    assert "[/boss] {0} <b>" in shown
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", shown)
    tricky = 'a "b" \\ \'\'\' """ # [[x]]\nline\x7f'
    demo(["pc", "set", "Ash", f"notes={tricky}"])
    assert json.loads(demo("show Ash --json"))["notes"] == tricky


def test_everyday_commands_import_nothing_heavy(demo):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    for line in ("encounter -t 2 --boss", "fight start", "roll Ash --rolled 4", "show"):
        loaded = set(demo.process(line, before=report)[2].split())
        assert "pydantic" in loaded
        assert not loaded & {"numpy", "weasyprint", "jinja2", "highspy", "rich"}


def test_help_is_short_and_says_how_to_see_the_rest(gm):
    shown = gm("--help")
    assert len(re.findall(r"(?m)^  [a-z]+  +[A-Z]", shown)) == 15 and "help all" in shown
    assert all(f"\n  {name} " in gm("help all") for name in menu.under())
    assert gm("help clock add").split() == gm("clock add --help").split()
    assert "execution policy" in " ".join(shown.split())


def test_the_index_lists_every_declaration():
    assert menu.INDEX.read_text("utf-8") == command_index.current(), "python -m tests.command_index"
