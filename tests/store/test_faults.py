import errno
import os
import stat
import sys
from itertools import count
from pathlib import Path

import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and permissions")

# Kills the process at its Nth step that touches a file. A write is cut off halfway.
KILL_AT = """
import os, signal
import bstprep.commands.harm, bstprep.commands.record
steps = iter(range({step}, -1, -1))
def fatal(name):
    real = getattr(os, name)
    def call(*args, **kwargs):
        if not next(steps):
            if name == "write":
                real(args[0], args[1][: len(args[1]) // 2])
            os.kill(os.getpid(), signal.SIGKILL)
        return real(*args, **kwargs)
    setattr(os, name, call)
for name in ("write", "fsync", "replace", "chmod", "close", "unlink"):
    fatal(name)
"""


def commands_in_log(gm):
    return [entry["command"] for entry in gm.json("log")["entries"]]


@posix
@pytest.mark.parametrize(("line", "stress_after"), [("stress Ash 2", 3), ("undo", 0)])
def test_killed_at_every_step_of_a_save(demo, line, stress_after):
    demo("stress Ash 1")
    start, outcomes = demo.files(), []
    for step in count():
        for path in demo.files():
            path.unlink()
        for path, raw in start.items():
            path.write_bytes(raw)
        code, _, _ = demo.process(line, before=KILL_AT.format(step=step))
        outcomes.append(stress := demo.who("Ash")["stress"])
        assert len(commands_in_log(demo)) == {0: 0, 1: 1, 3: 2}[stress]
        assert not demo.err
        assert set(demo.files()) == set(start)
        assert Path("campaigns/game.toml.last-good").read_bytes() == demo.file.read_bytes()
        demo("stress Ash 1", "undo 9")
        assert demo.text == demo.example
        if code == 0:
            break
    old = outcomes.count(1)
    assert old >= 8 and outcomes[old:] == [stress_after] * (len(outcomes) - old)
    assert len(outcomes) - old >= 3


def test_twenty_commands_at_once_all_count(demo):
    demo("crew set coin=0")
    children = [demo.spawn("crew set coin+=1") for _ in range(20)]
    assert [child.communicate()[1] for child in children] == [b""] * 20
    assert (demo.json()["crew"]["coin"], len(commands_in_log(demo))) == (20, 21)
    demo("undo 21")
    assert demo.text == demo.example


@posix
@pytest.mark.parametrize("room", [100, 4000])
def test_a_full_disk(demo, room):
    """The first limit stops the campaign's own write. The second stops only the history's."""
    demo("note " + "x" * 3500)
    before = demo.files()
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    code, out, err = demo.process("stress Ash 1", limit, {"PYTHONDONTWRITEBYTECODE": "1"})
    assert (code, out, "disk is full" in err) == (1, "", True)
    assert demo.files() == before


@posix
@pytest.mark.parametrize("target", ["campaigns", "campaigns/game.toml"])
def test_read_only(demo, target):
    demo("stress Ash 1")
    before = demo.files()
    # Root ignores permissions, so the child loads what it needs and then stops being root.
    as_a_user = (
        "import os, bstprep.cli.app, bstprep.views.narrate, encodings.cp1252\n"
        "bstprep.cli.app.run(['stress', 'Nobody', '1'])\n"
        "if not os.getuid(): os.setuid(65534)"
    )
    Path().chmod(0o755)
    Path("campaigns").chmod(0o777)
    Path(target).chmod(0o555)
    try:
        code, _, err = demo.process("stress Ash 1", as_a_user)
    finally:
        Path(target).chmod(0o755)
    assert (code, "read-only" in err) == (1, True), err
    assert demo.files() == before


def test_an_editor_saving_in_mid_command(demo, monkeypatch):
    demo("stress Ash 1")
    theirs, history, real = demo.text + "# typed just now\n", demo.history.read_bytes(), os.fsync
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", lambda handle: (demo.write(theirs), real(handle)))
        assert demo.attempt("stress Ash 1") == 1
    assert "Another program changed" in demo.err
    assert (demo.text, demo.history.read_bytes()) == (theirs, history)


def test_a_failed_rename_is_taken_back(demo, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EIO, "Input/output error")

    demo("stress Ash 1")
    monkeypatch.setattr(os, "replace", refuse)
    assert "Input/output error" in demo.refused("stress Ash 1")


def test_a_missing_history(demo):
    demo("stress Ash 1")
    demo.history.unlink()
    assert "is missing" in demo.refused("undo")
    assert "no history file" in demo("log")
    demo("stress Ash 1")
    assert "is missing" in demo.err
    demo("undo")
    assert demo.who("Ash")["stress"] == 1


@pytest.mark.parametrize(
    "junk", [b'{"crc":"0', b"\xff\x00\n[1]\n", b'{"kind": "do"}\n', b"x" * 200_000]
)
def test_a_damaged_history(demo, junk):
    demo("stress Ash 1")
    demo.history.write_bytes(demo.history.read_bytes() + junk)
    demo("stress Ash 2")
    assert "damaged" in demo.err
    assert (len(commands_in_log(demo)), "damaged" in demo.err) == (2, True)
    demo("undo 2")
    assert demo.text == demo.example and junk in demo.history.read_bytes()


def test_an_altered_history_line_is_not_trusted(demo):
    demo("stress Delvin 1", "stress Delvin 1")
    first, second = demo.history.read_bytes().splitlines(keepends=True)
    demo.history.write_bytes(first + second.replace(b'"3"', b'"8"'))
    assert "damaged" in demo.refused("undo")


def test_a_history_saved_by_notepad_or_longer_than_one_read(demo):
    demo(*[["note", "x" * 9000]] * 10, "stress Ash 1")
    demo.history.write_bytes(b"\xef\xbb\xbf" + demo.history.read_bytes().replace(b"\n", b"\r\n"))
    assert (len(commands_in_log(demo)), demo.err) == (11, "")


@posix
def test_a_link_stays_a_link_with_its_permissions(demo):
    Path("synced").mkdir()
    real = demo.file.rename("synced/real.toml")
    real.chmod(0o640)
    demo.file.symlink_to("../synced/real.toml")
    demo("stress Ash 1")
    assert demo.file.is_symlink() and "stress = 1" in real.read_text(encoding="utf-8")
    assert {stat.S_IMODE(path.stat().st_mode) for path in real.parent.iterdir()} == {0o640}


@pytest.mark.parametrize("wreck", ["name = [", "", None])
def test_restoring(demo, wreck):
    demo("stress Ash 1")
    good = demo.text
    assert "not broken" in demo.refused("restore")
    demo.file.unlink() if wreck is None else demo.write(wreck)
    assert "bstprep restore" in demo.refused("show")
    demo("restore")
    assert demo.text == good
    assert wreck is None or Path("campaigns/game.toml.broken-1").read_text() == wreck
    demo("undo")
    assert demo.text == demo.example


@posix
def test_a_printout_never_replaces_a_campaign(demo):
    Path("link.pdf").symlink_to(demo.file)
    Path("hard.pdf").hardlink_to(demo.file)
    Path("copy.html").write_bytes(demo.file.read_bytes())
    for output in (demo.file, demo.history, "link.pdf", "hard.pdf", "copy.html", "no/such.pdf"):
        assert demo.refused(f"print cards -o {output}")
        assert demo.refused(f"encounter -t 1 --save New --pdf {output}")


def test_a_name_never_steers_an_output_file(demo):
    demo("encounter -t 0 --boss ../../x --save ../../y", "export svg")
    assert Path("clocks/y-1-x.svg").exists() and len(list(Path("clocks").iterdir())) == 2
