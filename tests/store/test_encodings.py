from pathlib import Path

import pytest


def campaign(name):
    return f'name = "G"\n[[characters]]\nname = "{name}"\n'


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *[(name, "cp1251") for name in ("Зоя", "Пётр Волков", "Ян", "ВЕРА")],
        *[(name, "cp1252") for name in ("CAFÉ’s", "“JOSÉ”", "“Fuß”", "“Le café…”", "Søren Åberg")],
        ("Michał Wałęsa", "cp1250"),
        ("Zoë Lefèvre", "mac-roman"),
        ("山田さくら", "cp932"),
    ],
)
def test_an_old_code_page_is_read_rightly_and_the_guess_is_stated(gm, name, codec):
    gm.write(campaign(name).encode(codec))
    assert gm.json()["characters"][0]["name"] == name
    assert "is a guess" in gm.err and name in gm.err
    gm("stress all 1")
    assert gm.file.read_bytes() == (campaign(name) + "stress = 1\n").encode(codec)
    assert gm("show") and not gm.err


@pytest.mark.parametrize(
    "name", ["NICOLÒ", "Kɔfi", "Əli Həsən", "Łucja", "CŒUR", "Dr Ū", "A中", "aђ"]
)
def test_true_utf8_is_never_taken_for_a_code_page(gm, name):
    gm.write('name = "G"\n')
    gm(["pc", "add", name])
    assert (gm.json()["characters"][0]["name"], gm.err) == (name, "")


def test_leaving_a_guessed_encoding_warns_and_keeps_the_file(gm):
    gm.write(start := campaign("Łucja").encode("cp1250"))
    gm("pc add Зоя")
    assert "now saved as UTF-8" in gm.err
    assert [path.read_bytes() for path in Path("campaigns/game.backups").iterdir()] == [start]
    gm("undo")
    assert gm.file.read_bytes() == start


def test_check_states_the_guess_for_a_content_file(gm):
    Path("content.toml").write_bytes('[[abilities]]\nname = "Тень"\n'.encode("cp1251"))
    assert "Windows-1251" in gm("check content.toml") and "Тень" in gm.out
