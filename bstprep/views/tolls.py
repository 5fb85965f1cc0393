"""What fights cost each character in armor and stress, in words and for scripts."""

from collections import defaultdict
from collections.abc import Sequence

from bstprep.model.wording import listed
from bstprep.odds.battle import Battle
from bstprep.odds.defences import Toll
from bstprep.views.phrases import joined

_LIKELY_HARM = 0.5
_REAL_RISK_OF_TRAUMA = 0.1


def _amounts(toll: Toll) -> str:
    spent = {"armor": round(toll.armor), "stress": round(toll.stress)}
    return listed(f"{amount} {what}" for what, amount in spent.items() if amount > 0)


def _spending(names: Sequence[str], tolls: Sequence[Toll]) -> str:
    alike = defaultdict[str, list[str]](list)
    for name, toll in zip(names, tolls, strict=True):
        alike[_amounts(toll)].append(name)
    if set(alike) == {""}:
        return "It should cost them little or no armor or stress."
    if len(alike) == 1 and len(names) > 1:
        return f"If they resist, it costs each of them about {_amounts(tolls[0])}."
    shares = [
        f"{amounts} {'each ' if who[1:] else ''}for {listed(who)}"
        for amounts, who in alike.items()
        if amounts
    ]
    rest = ", and little for the rest" if "" in alike else ""
    return f"If they resist, it costs about {'; '.join(shares)}{rest}."


def toll_words(battle: Battle, tolls: Sequence[Toll]) -> str:
    """A typical crew has no names, so its members are averaged."""
    names = [fighter.sheet.name for fighter in battle.crew]
    if battle.typical:
        average = Toll(*(sum(column) / len(names) for column in zip(*tolls, strict=True)))
        tolls = [average for _ in names]

    def who(chances: list[float], least: float) -> str:
        found = [name for name, chance in zip(names, chances, strict=True) if chance >= least]
        return "everyone" if 1 < len(found) == len(names) else listed(found)

    hurt = who([toll.harm for toll in tolls], _LIKELY_HARM)
    shaken = who([toll.trauma for toll in tolls], _REAL_RISK_OF_TRAUMA)
    return joined(
        [
            _spending(names, tolls),
            f"Harm will probably get through to {hurt}." if hurt else "",
            f"Trauma is a real risk for {shaken}." if shaken else "",
        ]
    )
