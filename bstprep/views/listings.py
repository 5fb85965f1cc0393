"""Lists to look things up in: house rules, abilities, gear and themes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bstprep.model.abilities import Ability
from bstprep.model.action_names import ActionNames
from bstprep.model.content import Content, Theme
from bstprep.model.ruleset import Ruleset
from bstprep.model.wording import counted
from bstprep.model.words import APPROACHES, HUMOURS
from bstprep.views.phrases import value_words
from bstprep.views.terminal import Block, Grid, Para


class HouseRule(NamedTuple):
    key: str
    value: object
    default: object
    about: str
    expected: str


def house_rules(rules: Ruleset) -> Iterator[HouseRule]:
    for key, value in rules.__dict__.items():
        if key != "notes" and (kind := rules.kind_of(key)):
            yield HouseRule(key, value, rules.default_of(key), kind.about, kind.expected)
    for humour in HUMOURS:
        about = f"Extra {humour.title()} on each recoup."
        kind = rules.recoup_bonus.kind_of(humour)
        expected = kind.expected if kind else ""
        yield HouseRule(f"recoup_bonus.{humour}", rules.recoup_bonus[humour], 0, about, expected)


def _advice(text: str) -> list[Block]:
    return [Para(), Para(text, tone="dim")]


def rules_view(rules: Ruleset) -> list[Block]:
    rows = [["Rule", "Now", "What it does"]]
    for rule in house_rules(rules):
        usual = "" if rule.value == rule.default else f" Default: {value_words(rule.default)}."
        rows.append(
            [rule.key, value_words(rule.value) + (" *" if usual else ""), rule.about + usual]
        )
    advice = "* is changed from the default. Change one with: bstprep rules set RULE VALUE"
    return [Grid(rows, indent=0), *_advice(advice)]


def renamed_view(names: ActionNames) -> list[Block]:
    pairs = ", ".join(f"{name} for {action}" for action, name in names.renamed.items())
    return [Para(), Para(f"{pairs}.", "Renamed actions: ")] if pairs else []


def abilities_view(abilities: Sequence[Ability]) -> list[Block]:
    advice = "Give one with: bstprep pc set WHO abilities+=NAME. Add your own in content.toml."
    rows = [[ability.name, ability.text] for ability in abilities]
    return [Grid(rows, titled=False, indent=0), *_advice(advice)]


def gear_view(content: Content) -> list[Block]:
    blocks: list[Block] = []
    for title, edges in (("Gear", content.gear), ("Talents", content.talents)):
        blocks += [Para(head=title), Grid([[e.name, e.text] for e in edges], titled=False), Para()]
    rows = [["", "P/T/C", "B/S/T", "Temperament"]]
    for each in content.opponents:
        ratings = "/".join(str(each.approaches[approach]) for approach in APPROACHES)
        pools = "/".join(str(each.humours[humour]) for humour in HUMOURS)
        rows.append([each.name, ratings, pools, each.temperament])
    advice = "Give gear with: bstprep pc set WHO gear+=NAME. Add your own in content.toml."
    return [*blocks, Para(head="Opponents for npc add"), Grid(rows), *_advice(advice)]


def themes_view(themes: Sequence[Theme]) -> list[Block]:
    rows = [[theme.name, theme.title, counted(len(theme.effects), "effect")] for theme in themes]
    advice = "Pick one with: bstprep encounter --tier 2 --theme NAME"
    return [Grid(rows, titled=False, indent=0), *_advice(advice)]
