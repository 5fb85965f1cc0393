import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from bstprep.rules.dice import Dice
from bstprep.rules.fights import fight, roll
from bstprep.store.transaction import CampaignFile

PACKAGE = Path(__file__).parent.parent / "bstprep"
MAY_IMPORT = {
    "model": set(),
    "rules": {"model"},
    "store": {"model"},
    "odds": {"model", "rules"},
    "notes": {"model", "rules"},
    "views": {"model", "rules", "odds", "notes"},
    "app": {"model", "rules", "odds", "store", "notes", "views"},
    "commands": {"model", "rules", "odds", "store", "notes", "views", "app"},
    "lines": {"model", "rules", "notes", "views", "app", "commands"},
    "screen": {"model", "rules", "store", "views", "app", "commands"},
    "play": {"model", "rules", "views", "app", "commands", "lines", "screen"},
    "cli": {"model", "views", "app", "commands", "lines", "screen", "play"},
}
IMPURE = {"os", "sys", "pathlib", "random", "time", "typer"}


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports_of(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        yield from imports_of(path)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    ours = {name.split(".")[1] for name in imports(layer) if name.startswith("bstprep.")}
    assert ours <= {layer, "errors", "__version__", *MAY_IMPORT[layer]}


@pytest.mark.parametrize("layer", ["model", "rules", "odds", "notes"])
def test_the_games_touch_no_files_clocks_or_dice(layer):
    assert not {name.split(".")[0] for name in imports(layer)} & IMPURE


def test_a_rule_leaves_its_input_alone(demo):
    campaign = fight.start_fight(CampaignFile(demo.file).load(), None).campaign
    before = campaign.model_dump()
    after, _ = roll.roll(campaign, roll.Attempt("Delvin", Dice((6,)), push="both"))
    assert campaign.model_dump() == before != after.model_dump()


def test_no_statement_assigns_several_values_at_once():
    packed = [
        f"{path}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Tuple)
        and isinstance(node.value, ast.Tuple)
    ]
    assert packed == []


def test_there_is_no_circle_of_imports():
    paths = PACKAGE.rglob("*.py")
    files = {".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts): p for p in paths}
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports_of(path)}
        for module, path in files.items()
    }
    assert set(files) <= set(TopologicalSorter(needs).static_order())


def test_no_front_end_swaps_a_stream():
    """The script readies the streams once, before any command."""
    for layer in ("app", "cli", "play", "screen"):
        assert not [name for name in imports(layer) if "redirect_std" in name]
        for path in (PACKAGE / layer).rglob("*.py"):
            stored = [
                ast.unparse(node)
                for node in nodes(path)
                if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            ]
            assert not [name for name in stored if name.startswith("sys.")], path
