import re
from pathlib import Path

import pytest

from tests import manual

README = manual.DOCS.parent / "README.md"


@pytest.mark.parametrize("path", manual.FILES, ids=lambda path: path.name)
def test_transcripts_and_tables_are_current(path):
    written, current = path.read_text(encoding="utf-8"), manual.current(path)
    if path.name == "bidding.md":
        # Among equally good mixes, the solver's choice may differ between its versions.
        shares = r"(?ms)Playing as below.*?^Assumptions|\d+% / \d+% / \d+%"
        written, current = re.sub(shares, "", written), re.sub(shares, "", current)
    assert written == current, "run: python -m tests.manual"


def test_links_lead_somewhere():
    for page in [README, *manual.DOCS.rglob("*.md")]:
        for target, heading in re.findall(
            r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), target
            if heading:
                headings = (page.parent / target).read_text("utf-8").lower().replace(" ", "-")
                assert f"#-{heading}\n" in headings


def test_the_readmes_evening(gm):
    evening = re.search(r"(?s)## At the table.*?```sh(.*?)```", README.read_text("utf-8"))
    lines = re.findall(r"(?m)^bstprep ([^#\n]*)", evening[1])
    assert gm(*lines).startswith("Undid roll")
    assert Path("pack.pdf").exists()


def test_the_sample_content_file(crew):
    sample = re.search(r"(?s)```toml\n(.*?)```", (manual.DOCS / "content.md").read_text("utf-8"))
    Path("content.toml").write_text(sample[1])
    for seed in range(5):
        assert "Tumblers" in crew(f"encounter --tier 1 --theme circus --seed {seed}")
    assert any("Ship's Cat" in crew(f"prep --theme docks --seed {seed}") for seed in range(21))
    crew("npc add Igor strongman gear=grappling", "check content.toml")
    assert crew.pools("Igor") == (15, 10, 4)


def test_the_guides_night_ends_as_the_rules_say():
    guide = " ".join((manual.DOCS / "guide.md").read_text("utf-8").split())
    # Rep is 2, and 1 for the target's tier. Coin is 2 and 4. A contained job is 2 heat.
    assert "(1). Now 3/12. Coin +4. Now 6." in guide
    assert "Heat +2 for a contained job. Now 2/9." in guide
    # Vex's stress: 1 for the flashback and 3 more, less 3 for the vice.
    assert "Vex clears 3 stress (1/9)" in guide
    # Power 3, 8 Blood doubled, the rating again for open ground, and again for beating Technique.
    assert "Approach Power Technique" in guide
    assert re.search(r"Score 25 \d+ Vex wins", guide)
