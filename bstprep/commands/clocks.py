"""Adding, changing and hiding clocks."""

from collections.abc import Sequence
from typing import Annotated

from bstprep.app import typed
from bstprep.app.aiming import hidden_with_all
from bstprep.app.reply import Reply
from bstprep.app.table import Table
from bstprep.commands import menu
from bstprep.commands import options as o
from bstprep.commands.declaring import Words, argument, command, switch
from bstprep.errors import Malformed
from bstprep.model.spelling import fold_key
from bstprep.model.words import CLOCK_KINDS, ClockKind
from bstprep.rules.fights import clock_edits, ticking
from bstprep.rules.fights.clock_keys import SHORTHANDS
from bstprep.views.terminal import Para

Which = Annotated[str, argument("CLOCK", "Its name or its number.")]
Clocks = Annotated[list[str], argument("CLOCK...", "Names, numbers, or all.")]
# Words that a short line may put round a clock's name.
_OF_IT = "clock? tick? project? faction? whose?"
# What it may say of a new clock.
_NEW = "settings=dial? settings.hidden=hiding? settings=fresh_clock_sheet*"


def _seed(table: Table, seed: int | None) -> int:
    return table.luck.getrandbits(32) if seed is None else seed


def _add_lasting(table: Table, words: Sequence[str], faction: bool, score: bool) -> Reply:
    """One that is in no encounter. `words` are a clock in any notation, and then any settings."""
    from bstprep.app import new_clock

    clock, given = new_clock.read_words(table, words, in_fight=False)
    if not clock.name and all(fold_key(setting.key) != "name" for setting in given):
        raise Malformed("Give the clock a name, as in: bstprep clock add Alarm --score")
    if new_clock.reads_as_an_enemy(clock):
        table.warn(
            f"{clock.name} is a plain clock, so it has no kind and its rules are not played. "
            "For an enemy, undo this and use `clock add` in a fight."
        )
    settings = [*new_clock.lasting_settings(clock), *given]
    return table.play(clock_edits.add_long_clock, clock.name, faction, settings, score)


def _add_enemy(
    table: Table, words: Sequence[str], kind: ClockKind | None, within: str | None, seed: int | None
) -> Reply:
    """With no fight under way, a name and a size alone make a clock for the score."""
    from bstprep.app import new_clock

    campaign = table.load()
    clock, given = new_clock.read_words(table, words, in_fight=True)
    encounter = campaign.encounter(within) if campaign.encounters else None
    others = [each.name for each in encounter.clocks] if encounter else []
    settings = [*new_clock.enemy_settings(table, clock, others), *given]
    is_unplaced = not campaign.fight and within is None
    keys = {fold_key(setting.key) for setting in settings}
    is_plain = bool(clock.name) and not kind and keys <= {"size", "filled", "hidden"}
    if is_unplaced and is_plain:
        return table.play(clock_edits.add_long_clock, clock.name, False, settings, True)
    themes = table.library(campaign).themes()
    seed = _seed(table, seed)
    kind = kind or "tier"
    reply = table.play(clock_edits.add_clock, within, clock.name, kind, settings, themes, seed)
    if not (encounter and is_unplaced):
        return reply
    # With no fight under way, the GM may not have meant an enemy at all.
    said = f"It joins the saved encounter {encounter.name} as an enemy, as no fight is under way."
    data = {"events": reply.events, "encounter": encounter.name}
    return Reply(reply.events, lambda: data, reply.blocks).followed_by(Para(said))


@command(
    "clock add",
    f"clock settings=name {_NEW} score='true'",
    f"new > clock settings=name {_NEW} score='true'",
    f"^clock > new settings=name {_NEW} kind=kind?",
    f"new > clock~ settings=name settings=dial {_NEW} score='true'",
    "new~ > clock~ settings=name settings=dial score='true'",
    f"plainly_new settings.owner=who? project settings=name {_NEW} project='true' new? clock?",
    f"plainly_new settings.owner=a_faction > clock > settings=name {_NEW} "
    "faction='true' new? faction?",
    f"clock settings=name settings.owner=for_faction {_NEW} faction='true' new? faction?",
    f"clock > settings.owner=a_faction > settings=name {_NEW} faction='true' new? faction? "
    "%!score %!fight",
    f"faction clock settings=name {_NEW} faction='true' new?",
    f"new kind=kind settings=name? {_NEW} clock? npc?",
    f"new npc|fight settings=name {_NEW} clock? @fight",
    f"settings=name join settings=dial {_NEW} clock? fight? npc? @fight %sure",
    f"npc settings=name settings=dial {_NEW} clock? @fight",
    "clock|new settings=written",
)
def add(
    table: Table,
    settings: Annotated[
        Words, argument("[CLOCK] [KEY=VALUE]...", "A name and a size, as in Alarm 2/6.")
    ] = None,
    kind: Annotated[ClockKind | None, o.choice(CLOCK_KINDS, "kind", "Sets its usual size.")] = None,
    within: o.Within = None,
    project: Annotated[bool, switch("A long-term project instead.")] = False,
    faction: Annotated[bool, switch("A faction's clock instead.")] = False,
    seed: o.Seed = None,
    score: Annotated[bool, switch("A clock for this score instead.")] = False,
) -> Reply:
    """Add a clock. In a fight it is an enemy, and unless you write its effect, one is drawn.

    Write it as your notes would have it. It also takes the keys of `clock set`.

    bstprep clock add --kind special
    bstprep clock add "Roof sniper (4, hidden): 1 tick to everyone each round"
    bstprep clock add Reinforcements size=4 position=-1 text="More on the stairs."
    bstprep clock add Boiler 4 fuse="round 3, 2 ticks to all: It bursts."
    bstprep clock add Alarm --score
    bstprep clock add "The watch closes in" --faction size=6
    """
    o.only_one(project=project, faction=faction, score=score, encounter=within)
    if project or faction or score:
        return _add_lasting(table, settings or [], faction, score)
    return _add_enemy(table, settings or [], kind, within, seed)


@command(
    "clock set",
    f"clock=clock_name settings.filled=new_value {_OF_IT}",
    f"clock=clock_name settings=marked_dial {_OF_IT} set?",
    "set|becomes clock=clock_name settings.size=n clock|size~ %sure",
    "clock=clock_name settings=clock_sheet+ clock? project?",
)
def change(
    table: Table, clock: Which, settings: o.Settings = None, within: o.Within = None
) -> Reply:
    """Change anything about a clock.

    Its standing rules are position, effect, forbids, taxes, weak_to and guards. It acts at
    each_round, fuse, attacked, half and full: give each its ticks, stress, clears, deals or heat,
    and any text after a colon. += adds a second trigger, =none removes, and rules=none drops all.

    bstprep clock set tactics size=8 position=0
    bstprep clock set 3 name=Sniper text="She fires from the bell tower."
    bstprep clock set tactics forbids=assist taxes=push guards=knife
    bstprep clock set 3 each_round="from round 2, 1 tick to all: The air curdles."
    bstprep clock set 4 attacked="on 1-5, 1 stress" half="clears 2"
    """
    given = typed.read_settings(settings, repeatable=SHORTHANDS)
    return table.play(clock_edits.set_clock, clock, given, within)


@command(
    "clock tick",
    f"clock=clock_name ticks=change {_OF_IT}",
    "clock=clock_name ticks=amount tick? npc? whose?",
    f"tick clock=clock_name ticks=amount? {_OF_IT}",
    f"_=who? > deal > clock=clock_name ticks=n {_OF_IT} take?",
    f"_=who? > attack > clock=clock_name ticks=counted {_OF_IT}",
    "clock=an_enemy lose ticks=n tick?",
    "clock=their_clock clock|tick ticks=amount faction?",
    "clock=their_project project ticks=change tick?",
    "clock=who card ticks=amount card='true' tick? clock?",
    "clock=who card~ ticks=amount card='true' take?",
    "_=an_enemy|who > attack|deal > clock=who ticks=counted card='true' tick? %sure",
    "clock=an_enemy beaten|surrender ticks='99' @fight",
    f"fill clock=clock_name ticks='99' {_OF_IT}",
    f"empty clock=clock_name ticks='-99' {_OF_IT}",
)
def tick(
    table: Table,
    clock: Annotated[str, argument("CLOCK", "A clock, or a character's name.")],
    ticks: Annotated[int, argument("[N]", "A negative number takes away.", min=-99, max=99)] = 1,
    within: o.Within = None,
    card: Annotated[bool, switch("The name is a character's.")] = False,
) -> Reply:
    """Add ticks to any clock or note card, or take them off.

    bstprep clock tick tactics 2
    bstprep clock tick delvin -1
    """
    o.only_one(card=card, encounter=within)
    if card:
        return table.play(ticking.tick_note_card, clock, ticks)
    return table.play(ticking.tick_clock, clock, ticks, within)


@command("clock flee", "clock=an_enemy flee clock?")
def flee(table: Table, clock: Which, within: o.Within = None) -> Reply:
    """Let one enemy run. The other clocks keep their numbers.

    bstprep clock flee whisper
    """
    return table.play(clock_edits.flee_clock, clock, within)


@command("clock reroll", "reroll clock=clock_name|n clock?")
def reroll(
    table: Table,
    clock: Which,
    within: o.Within = None,
    keep_name: Annotated[bool, switch("Change only what it does.")] = False,
    seed: o.Seed = None,
) -> Reply:
    """Draw a different effect for a clock. Its size and ticks stay.

    bstprep clock reroll 2
    """
    themes = table.library(table.load()).themes()
    seed = _seed(table, seed)
    return table.play(clock_edits.reroll_clock, clock, within, themes, seed, keep_name)


@command(
    "clock remove",
    "remove clock=clock_name clock? project? npc? whose?",
    "remove clock=their_project project",
)
def remove(table: Table, clock: Which, within: o.Within = None) -> Reply:
    """Remove a clock.

    bstprep clock remove whisper
    """
    return table.play(clock_edits.remove_clock, clock, within)


@command("hide", "hide clocks=clock_name+ clock? set?", menu=menu.PLAYERS)
def hide(table: Table, clocks: Clocks, within: o.Within = None) -> Reply:
    """Keep a clock off the players' screen and handouts. Its rules still hold.

    `all` is every clock that they can see. To show one under another name, set its shown_as.

    bstprep hide whisper
    """
    return table.play(clock_edits.set_hidden, tuple(clocks), True, within)


@command("reveal", "reveal clocks=clock_name+ clock? set? players?", menu=menu.PLAYERS)
def reveal(table: Table, clocks: Clocks, within: o.Within = None) -> Reply:
    """Let the players see a hidden clock.

    `all` brings back what `hide all` took away. Otherwise it is every clock of the fight, or
    else of the score.

    bstprep reveal whisper
    """
    put_away = hidden_with_all(table.game) if "all" in map(fold_key, clocks) else []
    return table.play(clock_edits.set_hidden, tuple(clocks), False, within, put_away)
