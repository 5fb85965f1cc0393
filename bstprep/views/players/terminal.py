"""The players' view on the terminal."""

from collections.abc import Sequence

from bstprep.model.wording import counted, listed
from bstprep.views.players.faces import Gauge
from bstprep.views.players.view import PlayersView
from bstprep.views.terminal import Block, Grid, Para, beads, gauge

_LATEST = 3


def _of(track: Gauge) -> str:
    return f"{track['filled']}/{track['size']}"


def _fight(fight: PlayersView) -> list[Block]:
    rows = []
    for clock in fight["clocks"]:
        tags = [word for word in (clock["kind"], clock["state"]) if word not in ("tier", "open")]
        about = f" ({', '.join(tags)})" if tags else ""
        rules = "".join(f" [{badge}]" for badge in clock["badges"])
        rows.append([gauge(clock["filled"], clock["size"]), clock["name"] + about + rules])
        if clock["tell"]:
            rows.append(["", clock["tell"]])
    blocks: list[Block] = [Para(f": round {fight['round']}", fight["name"])]
    blocks += [Grid(rows, titled=False)] if rows else []
    if fight["won"]:
        blocks.append(Para("The fight is won."))
    elif fight["waiting"]:
        blocks.append(Para(", ".join(fight["waiting"]) + ".", "Yet to act: "))
    return blocks


def _duel(duel: PlayersView) -> list[Block]:
    rows = [[who["name"], who["side"], counted(who["wounds"], "wound")] for who in duel["cast"]]
    blocks: list[Block] = [Para(f": turn {duel['turn']}, on {duel['ground']} ground", "Duel")]
    blocks += [Grid(rows, titled=False)] if rows else []
    if duel["holder"]:
        goal = f" ({duel['goal']})" if duel["goal"] else ""
        blocks.append(Para(f"{duel['holder']} holds the turn{goal}."))
    return blocks


def _table(heads: list[str], rows: list[list[str]]) -> list[Block]:
    return [Grid([["", *heads], *rows])] if rows else []


def _card_row(who: PlayersView) -> list[str]:
    hurts = [f"{harm['name']} ({harm['level']})" for harm in who["harm"]]
    hurts += [f"{who['pending_harm']} harm pending"] if who["pending_harm"] else []
    hurts += [f"trauma: {name}" for name in who["trauma"]]
    armor = f"{len(who['armor_left'])} left" if who["armor"] else "none"
    card = beads(who["card"]["filled"], who["card"]["size"])
    return [who["name"], card, _of(who["stress"]), armor, "; ".join(hurts) or "-"]


def _humours_row(who: PlayersView) -> list[str]:
    return [who["name"], *map(_of, who["humours"].values()), str(who["wounds"])]


def _titled(title: str, rows: list[list[str]]) -> list[Block]:
    return [Para(head=title), Grid(rows, titled=False)] if rows else []


def players_blocks(view: PlayersView) -> list[Block]:
    crew = view["characters"]
    downtime = view["downtime"]
    done = downtime["done"] if downtime else {}
    score = view["score"]
    parts: list[Sequence[Block]] = [
        [Para(", as the players see it", view["name"])],
        [Para(score["name"], "The score: ")] if score and score["name"] else [],
        _fight(view["fight"]) if view["fight"] else [],
        _duel(view["duel"]) if view["duel"] else [],
        _table(
            ["Card", "Stress", "Armor", "Harm"],
            [_card_row(who) for who in crew if who["plays_blades"]],
        ),
        _table(
            ["Blood", "Sweat", "Tears", "Wounds"],
            [_humours_row(who) for who in crew if who["plays_duels"]],
        ),
        _titled(
            "Downtime so far", [[who, listed(did) or "nothing yet"] for who, did in done.items()]
        ),
        _titled("Clocks", [[gauge(c["filled"], c["size"]), c["name"]] for c in view["clocks"]]),
        [Para(told["words"], tone="dim") for told in view["recent"][-_LATEST:]],
    ]
    return [block for part in parts if part for block in (Para(), *part)][1:]
