"""Every parser gives a value or a clear error, whatever it is fed."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bstprep.app.typed import read_pool, read_settings
from bstprep.commands.odds import read_pools
from bstprep.errors import BrokenFile, UserError
from bstprep.model.bid import Bid, read_bid, read_line
from bstprep.model.campaign import Campaign
from bstprep.model.matching import match
from bstprep.model.spelling import CONTROL, clean, fold
from bstprep.model.trigger_reading import read_trigger, read_triggers
from bstprep.rules.dice import read_dice
from bstprep.rules.importing import import_characters
from bstprep.store.decoding import decode, encode
from bstprep.store.foundry import read_export
from bstprep.store.toml.parsing import read_campaign

ROOT = Path(__file__).parent.parent
EXAMPLE = (ROOT / "campaigns/examples/gallows-row.toml").read_text(encoding="utf-8")
ACTOR = (ROOT / "tests/foundry/current.json").read_text()

typed = st.text(st.characters(exclude_categories=())) | st.text("0123456789bst,:=+- ²٣powe")
junk = st.sampled_from(
    [*"[]{}\"'=,.#\n\r\\ \x00“é", '"""', "[[", "\n=======\n", "1e999", "name", "1979-05-27"]
)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(typed)
@settings(max_examples=500)
def test_what_is_typed(text):
    for parser in (
        read_bid,
        read_line,
        read_dice,
        read_pool,
        read_pools,
        read_triggers,
        lambda t: read_trigger("attacked", t),
        lambda t: read_settings(t.split()),
    ):
        try:
            parser(text)
        except UserError as error:
            assert str(error).endswith(".")


@given(
    st.tuples(*[st.integers(0, 99)] * 3), st.permutations(range(3)), st.sampled_from(["", " ", ","])
)
def test_a_bid_in_any_order_or_case(points, order, gap):
    assert read_bid(gap.join(f"{points[n]}{'BsT'[n]}" for n in order)) == points
    assert read_bid(str(Bid(*points))) == points


@given(st.lists(st.integers(1, 6), min_size=1, max_size=20))
def test_dice(faces):
    for gap in (", ", " ", ""):
        assert list(read_dice(gap.join(map(str, faces)))) == faces


@given(
    st.tuples(*[st.integers(1, 9)] * 5), st.permutations(range(6)), st.sampled_from([", ", ": "])
)
def test_a_triggers_words_in_any_order(numbers, order, gap):
    forms = ("round {}", "{} ticks", "{} stress", "clears {}", "{} heat")
    words = [*(form.format(n) for form, n in zip(forms, numbers, strict=True)), "to the mark"]
    found = read_trigger("fuse", gap.join(words[n] for n in order) + ": Boom: twice.")
    assert (found.round, found.ticks, found.stress, found.clears, found.heat) == numbers
    assert (found.who, found.text) == ("mark", "Boom: twice.")


@given(st.lists(typed.map(clean).filter(bool), min_size=1, max_size=5, unique_by=fold), typed)
def test_names(names, other):
    for number, name in enumerate(names):
        assert match(f" {name} ", names, "name") == number
        assert clean(name) == name and not CONTROL.search(name)
    with suppress(UserError):
        assert match(other, names, "name") < len(names)


@given(st.binary(), st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]))
@settings(max_examples=300)
def test_any_bytes(raw, mark):
    with suppress(BrokenFile):
        text, style = decode(mark + raw, "f")
        assert decode(encode(text, style), "f")[0] == text
        read_campaign(text, "f")


@given(st.lists(st.tuples(st.integers(0, len(EXAMPLE)), st.integers(0, 12), junk), max_size=4))
@settings(max_examples=1500)
def test_a_mangled_campaign(cuts):
    text = EXAMPLE
    for at, length, new in cuts:
        text = text[:at] + new + text[at + length :]
    try:
        campaign = read_campaign(text, "f")
    except BrokenFile as error:
        assert error.problems and all(0 < p.line <= text.count("\n") + 1 for p in error.problems)
    else:
        with suppress(ValueError):
            assert campaign == Campaign.model_validate(tomllib.loads(text))


@given(st.randoms(use_true_random=False), anything)
@settings(max_examples=600)
def test_a_mangled_export(tmp_path, luck, value):
    actor = holder = json.loads(ACTOR)
    key = luck.choice(["system", "system", "system", *holder])
    while isinstance(holder[key], dict | list) and holder[key] and luck.random() < 0.8:
        holder = holder[key]
        key = luck.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    (tmp_path / "a.json").write_text(json.dumps(actor))
    with suppress(UserError):
        after, _ = import_characters(Campaign(name="G"), [read_export(tmp_path / "a.json")])
        assert len(Campaign.model_validate(after.model_dump()).characters) == 1
