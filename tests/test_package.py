import json
import os
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

ROOT = Path(__file__).parent.parent


def python(*args, **options):
    return subprocess.run(
        [sys.executable, *args], check=True, capture_output=True, **options
    ).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(gm, tmp_path, source):
    if source == "wheel":
        python("-m", "build", "--no-isolation", "--outdir", "dist", ROOT)
        (package,) = Path("dist").glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    site = tmp_path / "site"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    python("-m", "pip", "install", *offline, "--target", site, package)
    env = os.environ | {"PYTHONPATH": str(site)}
    assert str(site) in python("-c", "import bstprep; print(bstprep.__file__)", env=env).decode()

    line = ["encounter", "--tier", "2", "--boss", "--pdf", "fight.pdf", "--json"]
    clocks = json.loads(python(site / "bin/bstprep", *line, env=env))["clocks"]
    assert [clock["size"] for clock in clocks] == [6, 6, 6, 4]
    with pdfplumber.open("fight.pdf") as pdf:
        # Both sides of the night's sheet, and a page of cards.
        assert len(pdf.pages) == 3
        assert all(clock["name"] in pdf.pages[0].extract_text() for clock in clocks)
    python(site / "bin/bstprep", "new", "demo", "--example", env=env)
    assert gm.who("Delvin")["playbook"] == "Lurk"
