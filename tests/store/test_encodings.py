"""The campaigns in `saved` were each written by hand and then saved by the release named."""

import shutil
from pathlib import Path

import pytest

from bstprep.store.decoding import read_text

SAVED = Path(__file__).parent / "saved"
STORED = {
    "cp1252-release-1": ("Mirèle", "cp1252"),
    "cp1252-release-1-then-2": ("Mirèle", "cp1252"),
    "cp1252-release-2": ("Søren Åberg", "cp1252"),
    "cp1250-release-2": ("Michał Wałęsa", "cp1250"),
    "cp1251-release-2": ("Пётр", "cp1251"),
    "cp932-release-2": ("山田さくら", "cp932"),
    "mac-roman-release-2": ("Zoë Lefèvre", "mac-roman"),
}


def campaign(name):
    return f'name = "G"\n[[characters]]\nname = "{name}"\n'


def first_name(gm):
    return gm.json()["characters"][0]["name"]


@pytest.mark.parametrize("folder", STORED)
def test_a_stored_campaign_opens_in_the_codec_that_its_history_names(gm, folder):
    name, codec = STORED[folder]
    shutil.copytree(SAVED / folder, "campaigns")
    start = gm.file.read_bytes()
    assert first_name(gm) == name
    assert "not saved as UTF-8" in gm.err and name.split()[0] in gm.err
    gm("stress all 1")
    assert name.encode(codec) in gm.file.read_bytes()
    assert (first_name(gm), gm.err) == (name, "")
    assert "not saved as UTF-8" in gm("check")
    gm("undo")
    assert gm.file.read_bytes() == start


@pytest.mark.parametrize("folder", STORED)
def test_the_codec_outlasts_a_hand_edit_and_yields_to_utf8(gm, folder):
    name, codec = STORED[folder]
    shutil.copytree(SAVED / folder, "campaigns")
    gm.write(gm.file.read_bytes() + b"# edited\n")
    assert first_name(gm) == name and "not saved as UTF-8" in gm.err
    gm.write(gm.file.read_bytes().decode(codec))
    assert (first_name(gm), gm.err) == (name, "")


def test_a_backup_is_read_in_the_codec_of_its_time(gm):
    shutil.copytree(SAVED / "cp1251-release-2", "campaigns")
    gm("pc add Zoë", "stress all 1")
    assert "Пётр" in gm("restore --list")
    gm("restore 1")
    assert [who["name"] for who in gm.json()["characters"]] == ["Пётр"]


def test_a_stored_campaign_in_utf16_with_no_mark_opens(gm):
    shutil.copytree(SAVED / "utf-16-release-1", "campaigns")
    gm("stress Ash 1")
    assert gm.who("Ash")["stress"] == 2


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
def test_utf16_is_read_with_no_mark_and_a_save_adds_one(gm, codec):
    gm.write(start := campaign("Зоя").encode(codec))
    assert (first_name(gm), gm.err) == ("Зоя", "")
    gm("stress all 1")
    assert gm.file.read_bytes().startswith('\ufeffname = "G"'.encode(codec))
    assert gm.who("Зоя")["stress"] == 1
    gm("undo")
    assert gm.file.read_bytes() == start


@pytest.mark.parametrize("name", ["CAFÉ’s Mirèle", "“JOSÉ”", "“Fuß”", "Mirèle owes £5"])
def test_with_no_history_a_code_page_is_western_and_is_stated(gm, name):
    gm.write(campaign(name).encode("cp1252"))
    assert first_name(gm) == name and "Windows-1252" in gm.err


def test_windows_offers_its_own_code_page(tmp_path, monkeypatch):
    (path := tmp_path / "notes.txt").write_bytes("Зоя".encode("cp1251"))
    read_text(path)
    said = []
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    assert read_text(path, warn=said.append) == "Зоя"
    assert "Windows-1251" in said[0]


def test_mixed_encodings_show_the_words_that_suffer(gm):
    gm.write(campaign("Zoë").encode("cp1252") + "# Mirèle\n".encode())
    gm("show")
    assert "Zoë and MirÃ¨le" in gm.err


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf#\n\n# \xe9", b"#\n\n# \x81\xe9", b"#\n\n\0\0"])
def test_bytes_that_are_no_text_are_refused_by_line(gm, start):
    gm.write(start + b"\n" + campaign("Ash").encode())
    assert "line 3: this is damaged" in gm.refused("show")


@pytest.mark.parametrize(
    "name", ["NICOLÒ", "Kɔfi", "Əli Həsən", "Łucja", "CŒUR", "Dr Ū", "A中", "aђ"]
)
def test_valid_utf8_is_always_utf8(gm, name):
    gm.write(campaign(name))
    assert (first_name(gm), gm.err) == (name, "")


def test_a_save_never_leaves_code_page_bytes_that_would_pass_for_utf8(gm):
    gm.write(campaign("Zoë").encode("cp1252"))
    gm(["pc", "set", "Zoë", "name=CAFÉ’s"])
    gm.history.unlink()
    assert first_name(gm) == "CAFÉ’s"


def test_leaving_a_code_page_warns_and_keeps_the_file(gm):
    gm.write(start := campaign("Zoë").encode("cp1252"))
    gm("pc add Зоя")
    assert "now saved as UTF-8" in gm.err
    assert [path.read_bytes() for path in Path("campaigns/game.backups").iterdir()] == [start]
    gm("undo")
    assert gm.file.read_bytes() == start


def test_check_states_the_guess_for_a_content_file(gm):
    Path("content.toml").write_bytes('[[abilities]]\nname = "Fantôme"\n'.encode("cp1252"))
    assert "Windows-1252" in gm("check content.toml") and "Fantôme" in gm.out


def test_a_code_page_outlasts_an_emptied_history(gm):
    gm.write('name = "Game"\n[[characters]]\nname = "Zoë"\n'.encode("cp1252"))
    gm("stress Zoë 1")
    gm.history.write_bytes(b"")
    assert gm.who("Zoë")["stress"] == 1
