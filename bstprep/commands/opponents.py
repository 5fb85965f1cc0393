"""Adding one of the GM's characters."""

from collections.abc import Sequence
from typing import Annotated

from bstprep.app import opponents, typed
from bstprep.app.duel_odds import DUELS, party
from bstprep.app.opponents import Order
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.app.typed import read_settings
from bstprep.commands import options as o
from bstprep.commands import people
from bstprep.commands.declaring import Words, argument, command, flag
from bstprep.errors import Malformed
from bstprep.model.spelling import fold
from bstprep.model.words import APPROACHES, Approach, Ground
from bstprep.odds.forecast import DIFFICULTIES, Difficulty
from bstprep.rules import roster

# A sized opponent whose odds are further than this from those wanted is said not to fit.
_CLOSE_ENOUGH = 0.1


def _read_order(name: str, words: Sequence[str], best: Approach | None = None) -> Order:
    """`words` are a ready opponent's word, if any, and then settings."""
    has_kind = bool(words) and "=" not in words[0]
    kind = words[0] if has_kind else ""
    return Order(name, kind, read_settings(words[has_kind:], needed=False), best)


def _add_sized(
    table: Table,
    name: str,
    words: Sequence[str],
    best: Approach | None,
    wanted: Difficulty,
    against: Sequence[str],
    ground: Ground | None,
) -> Reply:
    """Any of the `words` that names a character is one more of those they are sized `against`."""
    from bstprep.odds.duels.forecast import forecast_duel
    from bstprep.odds.duels.sizing import AIMS
    from bstprep.views.duel_odds import forecast_json, sized_view
    from bstprep.views.narrate import narrate

    game = table.game
    campaign = table.load()
    rivals = list(against)
    if against:
        kinds = {fold(kind.name) for kind in table.library(campaign).duels.opponents}
        bare = (each for each in words if "=" not in each and fold(each) not in kinds)
        rivals += [each for each in bare if campaign.whom(each.split(",")[0])]
    order = _read_order(name, [each for each in words if each not in rivals], best)
    players = party(campaign, *rivals or ["crew"])
    model = opponents.sized_model(game, campaign, order, players, ground, AIMS[wanted])
    forecast = forecast_duel(
        opponents.trial(game, campaign, order, model, players, ground), DUELS, 0
    )
    events = table.play_all([opponents.adding(game, campaign, order, model)]).events
    names = players.name, forecast.match.sides[1][0].name
    fits = abs(forecast.win_chances[0] - AIMS[wanted]) <= _CLOSE_ENOUGH
    return Reply(
        events,
        lambda: {"events": events, "odds": forecast_json(forecast, names)},
        lambda: [*narrate(events), *sized_view(forecast, names, wanted, fits)],
    )


@command(
    "npc add",
    "npc name=title settings=opponent? settings=fresh_sheet* new?",
    "new name=title settings=opponent settings=fresh_sheet*",
)
def add(
    table: Table,
    name: people.NewName,
    settings: Annotated[
        Words, argument("[WORD] [KEY=VALUE]...", "A word from `bstprep gear`, or numbers.")
    ] = None,
    best: Annotated[
        Approach | None, o.choice(APPROACHES, "approach", "Make this their best.")
    ] = None,
    difficulty: Annotated[
        Difficulty | None,
        o.choice(DIFFICULTIES, "difficulty", "Size them to make a duel this hard."),
    ] = None,
    against: Annotated[Words, flag("WHO...", "For whom. By default the whole crew.")] = None,
    environment: o.GroundWord = None,
) -> Reply:
    """Add an opponent from a word, such as mook, veteran or champion, or from numbers.

    With --difficulty they are scaled until the players win about 90% of duels (easy), 65% (fair),
    40% (hard) or 15% (deadly). Any number that you give is kept. The players are taken to bid by
    the temperaments on their sheets, so set temperament=master on those who know the game.

    bstprep npc add Grull champion --best cunning
    bstprep npc add Hound power=4 technique=2 blood=6 temperament=reckless
    bstprep npc add Viper duellist --difficulty hard --against Ash Delvin
    """
    if environment and not (difficulty or against):
        raise Malformed("--environment is the ground to size them for. Add --difficulty.")
    name = typed.new_name(name)
    if difficulty or against:
        table.require_for_real()
        wanted = difficulty or "fair"
        return _add_sized(table, name, settings or (), best, wanted, against or (), environment)
    campaign = table.load()
    order = _read_order(name, settings or (), best)
    model = opponents.model_for(table.game, campaign, order)
    return table.play_all([opponents.adding(table.game, campaign, order, model)])


@command("npc set")
def change(table: Table, who: o.Who, settings: o.Settings = None) -> Reply:
    """Correct anything about an opponent.

    bstprep npc set bravo sweat=4 temperament=sly gear+=Armour
    """
    return people.change(table, who, settings)


@command("npc remove", "remove who npc?")
def remove(table: Table, who: o.Who) -> Reply:
    """Remove an opponent.

    bstprep npc remove bravo
    """
    return table.play(roster.remove_character, who, npc=True)
