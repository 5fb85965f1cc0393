"""Adding one of the GM's characters."""

from collections.abc import Callable, Sequence
from typing import Annotated

from bstprep.app import typed
from bstprep.app.duel_odds import DUELS, QUICK_DUELS, Party, match_between, party
from bstprep.app.recording import Move, played
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import options as o
from bstprep.commands import people
from bstprep.commands.declaring import Words, argument, command, flag
from bstprep.errors import Malformed, Refused
from bstprep.model.character import Character
from bstprep.model.content import Opponent
from bstprep.model.matching import called, pick
from bstprep.model.spelling import fold
from bstprep.model.wording import listed
from bstprep.model.words import APPROACHES, Approach, Ground
from bstprep.odds.forecast import DIFFICULTIES, Difficulty
from bstprep.rules import roster
from bstprep.rules.corrections import Setting, path_of

_USUAL_OPPONENT = "veteran"
# A sized opponent whose odds are further than this from those wanted is said not to fit.
_CLOSE_ENOUGH = 0.1


def _model(ready: Sequence[Opponent], name: str, kind: str, given: Sequence[Setting]) -> Opponent:
    """The kind asked for, or else one named in their name. With ratings alone, a blank sheet."""
    if not kind and any(path_of(Character, each.key)[0] == "approaches" for each in given):
        return Opponent(name=name)
    implied = next((each.name for each in ready if each.name in fold(name).split()), "")
    return pick(kind or implied or _USUAL_OPPONENT, ready, "word")


def _add_sized(
    table: Table,
    adding: Callable[[Opponent], Move],
    model: Opponent,
    wanted: Difficulty,
    players: Party,
    ground: Ground | None,
) -> Reply:
    from bstprep.odds.duels.forecast import DuelForecast, forecast_duel
    from bstprep.odds.duels.sizing import AIMS, sized
    from bstprep.views.duel_odds import forecast_json, sized_view
    from bstprep.views.narrate import narrate

    if blank := [who.name for who in players.members if not who.plays_duels]:
        raise Refused(
            f"There are no approaches on the sheet of {listed(blank)} to size an opponent by.",
            hint=f'Give some, as in: bstprep pc set "{blank[0]}" approaches=3,2,1',
        )
    campaign = table.load()

    def tried(model: Opponent, duels: int) -> DuelForecast:
        after = played(campaign, [adding(model)]).campaign
        sides = [players, Party(after.npcs[-1].name, after.npcs[-1:])]
        return forecast_duel(match_between(table.game, after, sides, ground), duels, 0)

    model = sized(model, AIMS[wanted], lambda each: tried(each, QUICK_DUELS).win_chances[0])
    forecast = tried(model, DUELS)
    events = table.play_all([adding(model)]).events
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
    table.game.expect_abilities()
    campaign = table.load()
    library = table.library(campaign)
    ready = library.duels.opponents
    # The names after the first of --against arrive among the settings.
    bare = (each for each in settings or () if "=" not in each and not called(each, ready))
    rivals = [*against, *(n for n in bare if campaign.whom(n.split(",")[0]))] if against else []
    words = [each for each in settings or () if each not in rivals]
    kind = words.pop(0) if words and "=" not in words[0] else ""
    given = typed.read_settings(words, needed=False)
    model = _model(ready, name, kind, given)

    def adding(model: Opponent) -> Move:
        return Move.of(roster.add_character, name, given, library.edges(), model, best)

    if not (difficulty or against):
        return table.play_all([adding(model)])
    table.require_for_real()
    players = party(campaign, *rivals or ["crew"])
    return _add_sized(table, adding, model, difficulty or "fair", players, environment)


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
