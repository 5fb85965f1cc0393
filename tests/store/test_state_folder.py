import sys

import pytest

from bstprep.store.recent import state_folder


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path, own_state_folder):
    monkeypatch.delenv("BSTPREP_STATE")
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="These are Linux's folders.")
def test_linux_keeps_its_folder(monkeypatch, tmp_path):
    assert state_folder() == tmp_path / ".local/state/bstprep"
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "mine"))
    assert state_folder() == tmp_path / "mine/bstprep"


@pytest.mark.skipif(sys.platform != "win32", reason="This is Windows' folder.")
def test_windows_keeps_its_folder():
    assert state_folder().parts[-3:] == ("AppData", "Local", "bstprep")
