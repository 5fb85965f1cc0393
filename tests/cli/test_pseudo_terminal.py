import os
import select

import pytest

pty = pytest.importorskip("pty")


class Terminal:
    """A command on a real pseudo-terminal. `seen` is all that has reached the screen."""

    def __init__(self, gm, line, **env):
        self.master, slave = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
        self.child = gm.spawn(line, env={"TERM": "xterm"} | env, start_new_session=True, **streams)
        os.close(slave)
        self.raw, self.mark = b"", 0

    @property
    def seen(self):
        return self.raw.decode(errors="replace")

    def _read(self):
        assert select.select([self.master], [], [], 60)[0], self.seen
        try:
            self.raw += (chunk := os.read(self.master, 4096))
        except OSError:
            return b""
        return chunk

    def answer(self, prompt, typed):
        while prompt not in self.seen[self.mark :] or not self.seen.endswith(": "):
            assert self._read(), self.seen
        self.mark = len(self.seen)
        os.write(self.master, typed.encode() + b"\n" * (typed != "\x04"))

    def finish(self):
        while self._read():
            pass
        os.close(self.master)
        return self.child.wait()


def test_no_bid_is_seen_before_the_reveal(demo):
    screen = Terminal(demo, "duel contest Ash Delvin Bravo --seed 1")
    screen.answer("Ash", "power 7z9")
    screen.answer("Ash", "power 77b")
    screen.answer("Ash", "cunning:6b4t")
    screen.answer("Delvin", "tech")
    screen.answer("Delvin", "5s3t")
    assert screen.finish() == 0
    before, after = screen.seen.split("Contest on open ground")
    assert before.index("Locked in: Bravo") < before.index("Ash (Blood 10")
    assert "not a bid" in before and "more than you have" in before
    assert not [s for s in ("7z9", "77", "6b4t", "5s3t", "cunning", "tech") if s in before]
    assert "6b4t" in after and "5s3t" in after


def test_a_quick_typist_is_hidden_and_a_dead_heat_asks_the_gm(demo):
    screen = Terminal(demo, "duel initiative Ash Delvin")
    screen.answer("Ash", "1b1t\n2b2t\n4t")
    screen.answer("choose Ash or Delvin", "del")
    assert screen.finish() == 0
    before, after = screen.seen.split("Initiative:")
    assert "at least 3" in before
    assert not [secret for secret in ("1b1t", "2b2t", "4t") if secret in before]
    assert "Delvin takes turn 1" in after


def test_helping_and_standing_aside(demo):
    demo("duel initiative --bid Ash=4t --bid Delvin=3t --bid Mir=3t --bid Bravo=3t")
    screen = Terminal(demo, "duel contest --seed 1")
    screen.answer("Ash", "power 9b")
    screen.answer("Delvin", "help ash 2s")
    screen.answer("Mirèle", "out")
    assert screen.finish() == 0
    assert (demo.pools("Delvin"), demo.pools("Mir")) == ((10, 5, 7), (10, 10, 7))


def test_a_tasks_number_is_never_seen(demo):
    screen = Terminal(demo, "duel task Ash power:1b")
    screen.answer("GM", "987")
    assert screen.finish() == 0
    assert "fails" in screen.seen and "987" not in screen.seen


def test_walking_away_from_a_prompt_changes_nothing(demo):
    screen = Terminal(demo, "duel initiative Ash Delvin")
    screen.answer("Ash", "3b")
    screen.answer("Delvin", "\x04")
    assert (screen.finish(), demo.text) == (1, demo.example)


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(demo, env, coloured):
    screen = Terminal(demo, "show", **env)
    assert screen.finish() == 0
    assert ("\x1b[" in screen.seen) == coloured
