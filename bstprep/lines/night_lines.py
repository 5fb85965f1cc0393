"""Lines about the night itself: starting and ending its parts, and looking round the table."""

from bstprep.lines import vocabulary as v
from bstprep.lines.character_lines import dice_flags
from bstprep.lines.line import Line, Readings, Unfinished, unfinished
from bstprep.lines.settings import with_roman_tier
from bstprep.lines.subjects import take_name
from bstprep.lines.vocabulary import Phrases, known
from bstprep.lines.words import Words
from bstprep.model.campaign import Campaign
from bstprep.model.wording import quoted
from bstprep.odds.forecast import DIFFICULTIES
from bstprep.rules.prep.plan import next_fight, plan_under_way
from bstprep.rules.scores import EXPOSURES

_PARTS = {
    "fight": v.FIGHT | known("encounter"),
    "duel": v.DUEL,
    "score": v.SCORE,
    "downtime": v.DOWNTIME,
    "session": v.SESSION | known(exact="game"),
}
_ENCOUNTER = known("encounter")
_DRAW = known("draw, generate, build, random, prepare, prep, roll, make up, invent, give me")
_TIER = known(exact="tier")
_ENEMIES = {"boss": known("boss"), "special": known("special"), "hazard": known("hazard")}
_DIFFICULTIES = {word: known(exact=word) for word in DIFFICULTIES}
_MINUTES = known("minute", exact="min, mins")
_VERSUS = known("target", exact="vs, against, versus")
_AFTERMATH = known("payoff, aftermath, pay off, payout")
_PAID = Phrases(exact="paid, pays, earned, earns")
_CIRCUMSTANCES = {
    "--killing": known("killing, kill, murder, death"),
    "--high-profile": known(exact="high-profile, high profile"),
    "--hostile-turf": known(exact="hostile, hostile turf"),
    "--secret": known(exact="secret"),
    **{f"--heat={word}": known(exact=word) for word in EXPOSURES},
}
_COUNTED = {key: known(key) for key in ("coin", "heat", "rep", "tier")}
_FATES = {"engagement": known("engagement, engage"), "fortune": known("fortune, luck")}
_SECTIONS = {
    "clocks": v.CLOCK,
    "projects": v.PROJECT,
    "factions": v.FACTION,
    "characters": v.CHARACTER | v.EVERYONE | known("roster", exact="npcs"),
}
_ALIASES = {
    "undo": known("oops, revert, take back, go back", exact="back, whoops, u"),
    "log": known("history"),
    "recap": known(exact="last time, last session, previously, summary"),
    "ideas": known(
        "idea, consequence, complication, bargain, inspiration, suggest, suggestion",
        exact="devil bargain, devils bargain",
    ),
    "prep": known("prepare, prep, generate, plan, draw, make up, invent, give me"),
}
_THE_BOARD = known(
    exact="status, state, board, overview, table, everything, enemies, pools, humours, activities, "
    "turn order, encounters, fights, scores"
)
_PRINTOUTS = {
    "encounter": v.FIGHT | v.CLOCK | _ENCOUNTER,
    "cards": known("card"),
    "sheet": known("sheet"),
    "pack": v.SCORE | known(exact="pack, everything, tonight"),
    "reference": known("rule, cheat sheet"),
}
_LEFT_OUT = known("load, loadout, cohort, claim, craft, stash", exact="items, inventory, pulls out")


def _under_way(campaign: Campaign) -> str | None:
    """The innermost part of the night."""
    going = {
        "duel": campaign.duel,
        "fight": campaign.fight,
        "downtime": campaign.downtime,
        "score": campaign.score,
        "session": campaign.session.open,
    }
    return next((part for part in going if going[part]), None)


def _faction_flag(campaign: Campaign, words: Words, flag: str) -> list[str]:
    names = take_name(words, [faction.name for faction in campaign.faction_sheets])
    if names[1:]:
        words.left = []
        raise Unfinished(f"That could be {' or '.join(names)}. Type more of the name.")
    return [f"{flag}={name}" for name in names]


def _number_beside(words: Words, phrases: Phrases, number_first: bool = False) -> int | None:
    """Take the phrase and its number."""
    if not (place := words.find(phrases)):
        return None
    if words.keys[place.stop : place.stop + 1] == ["="]:
        del words.left[place.stop]
    sides = [place.stop, place.start - 1]
    for side in reversed(sides) if number_first else sides:
        if 0 <= side < len(words.left) and words.left[side].number is not None:
            number = words.left.pop(side).number
            words.take(phrases)
            return number
    return None


def _aftermath(campaign: Campaign, words: Words, is_payoff: bool) -> list[str]:
    significant = [word for word in words.left if word.key not in v.JOINING]
    number_first = bool(significant) and significant[0].number is not None
    flags = []
    for key, phrases in _COUNTED.items():
        if (number := _number_beside(words, phrases, number_first)) is not None:
            flags.append(f"--{key}={number}")
    while flag := words.which(_CIRCUMSTANCES):
        flags.append(flag)
    words.drop(_VERSUS | _COUNTED["heat"])
    flags += _faction_flag(campaign, words, "--target")
    if is_payoff and (coin := words.number()) is not None:
        flags.append(f"--coin={coin}")
    return flags


def entanglement(line: Line, _: None) -> Readings:
    if line.words.drop(known("entanglement")):
        line.words.drop(v.ROLL | known(exact="result, got"))
        yield ["entanglement", *dice_flags(line.words.dice())]


def end_part(line: Line, _: None) -> Readings:
    campaign, words = line
    is_payoff = words.has(known("payoff, pay off, payout"))
    is_aftermath = words.drop(_AFTERMATH) or (words.has(v.SCORE) and words.drop(_PAID))
    is_ended = words.drop(v.END)
    if not (is_ended or is_aftermath):
        return
    part = words.which(_PARTS) or ("score" if is_aftermath else _under_way(campaign))
    if part == "score":
        words.drop(v.ROLL)
        flags = _aftermath(campaign, words, is_payoff)
        yield ["score", "end", *flags]
        # In downtime the score may have been ended already, with only its coin left to enter.
        if campaign.downtime and not is_ended and len(flags) == 1 and "--coin=" in flags[0]:
            yield ["crew", "set", flags[0].replace("--coin=", "coin+=")]
    elif part:
        yield [part, "end"]


def end_round(line: Line, _: None) -> Readings:
    words = line.words
    is_moving_on = words.drop(v.END | known("pass, skip", exact="next, new"))
    is_a_turn = words.drop(known("turn, round"))
    if line.campaign.duel and is_a_turn:
        yield ["duel", "turn"]
    elif is_moving_on and line.campaign.fight and not line.campaign.duel:
        cause = "A round ends by itself when everyone has acted."
        raise unfinished(cause, "a roll for each who is marked with >, or: NAME leaves")


def flee(line: Line, _: None) -> Readings:
    words = line.words
    if words.drop(known("flee, retreat, run away, escape", exact="fled")):
        words.drop(v.FIGHT | v.CREW | v.EVERYONE)
        yield ["fight", "end", "--fled"] if words.drop(v.OPPONENT) else ["fight", "flee"]


def start_score(line: Line, _: None) -> Readings:
    campaign, words = line
    # With no word for starting, "the job goes bad" is about a score that there already is.
    is_old = campaign.score is not None or words.keys[0] == "the"
    is_start = words.begins(v.START)
    words.begins(v.NEW)
    if not words.begins(v.SCORE):
        return
    is_start = words.begins(v.START) or is_start
    if not is_start and (is_old or words.has(v.END | v.CLOCK | v.SHOW) or not words.left):
        return
    target = []
    if before := words.split_at(_VERSUS):
        commas = (n + 1 for n, word in enumerate(words.left) if word.text.endswith((",", ":")))
        end = next(commas, len(words.left))
        whom = Words(words.left[:end])
        rest = whom.copy()
        factions = take_name(rest, [faction.name for faction in campaign.faction_sheets])
        is_known = len(factions) == 1 and rest.is_spent
        against = factions[0] if is_known else whom.text(trim=Phrases(exact="is, :, ="))
        target = [f"--target={against}"] if against else []
        words.left = [*before.left, *words.left[end:]]
    named = take_name(words.copy(), [faction.name for faction in campaign.faction_sheets])
    is_at_their_place = words.keys[:1] in (["at"], ["on"], ["in"]) and len(named) == 1
    if is_at_their_place and not target:
        target = [f"--target={named[0]}"]
    name = words.text(trim=Phrases(exact="called, named, :, -, at"))
    yield ["score", "start", *([name] if name else []), *target]


def start_part(line: Line, _: None) -> Readings:
    campaign, words = line
    is_start = words.begins(v.START)
    if words.begins(v.DOWNTIME):
        words.drop(v.START | known("phase"))
        yield ["downtime", "start"] if is_start or not campaign.downtime else ["show"]
    elif words.begins(_PARTS["session"]) and (words.begins(v.START) or is_start or not words.left):
        title = words.text(trim=Phrases(exact="called, named, :, -"))
        yield ["session", "start", *([title] if title else [])]


def _enemies(words: Words, has_tier: bool) -> list[str]:
    """In `2 boss` the number is the tier, and in `2 bosses` it is how many."""
    flags = []
    for kind, phrases in _ENEMIES.items():
        while place := words.find(phrases):
            is_plural = words.left[place.start].key != kind
            count = words.left[place.start - 1].number if place.start else None
            is_counted = count is not None and (is_plural or has_tier)
            del words.left[place.start - is_counted : place.stop]
            flags += [f"--{kind}="] * min(count if count and is_counted else 1, 9)
    return flags


def _recipe(campaign: Campaign, words: Words) -> list[str]:
    """Take what a fight or a score is to be drawn from."""
    with_roman_tier(words)
    words.drop(_VERSUS | known(exact="theme, enemy, enemies") | v.FACTION)
    flags = _faction_flag(campaign, words, "--faction")
    if (minutes := _number_beside(words, _MINUTES, number_first=True)) is not None:
        flags.append(f"--minutes={minutes}")
    tier = _number_beside(words, _TIER)
    flags += _enemies(words, has_tier=tier is not None)
    tier = words.number() if tier is None else tier
    flags += [] if tier is None else [f"--tier={tier}"]
    if difficulty := words.which(_DIFFICULTIES):
        flags.append(f"--difficulty={difficulty}")
    themes = [word for word in words.left if word.key not in v.JOINING]
    if len(themes) == 1:
        words.left = []
        flags.append(f"--theme={themes[0].key}")
    return flags


def fight(line: Line, _: None) -> Readings:
    campaign, words = line
    is_fight = words.drop(v.FIGHT)
    if not (words.drop(_ENCOUNTER) or is_fight):
        return
    if words.drop(known("restart, reset")):
        yield ["fight", "reset"]
        return
    is_drawn = words.drop(_DRAW)
    is_new = words.drop(known("make, create", exact="new")) or is_drawn
    is_start = words.drop(v.START) or (is_fight and not is_drawn)
    if words.is_spent and not is_new and is_start:
        is_won = campaign.fight and not campaign.encounter().open_clocks
        is_due = not campaign.fight or (is_won and next_fight(campaign))
        yield ["fight", "start"] if is_due else ["show"]
        return
    saved = words.copy()
    names = take_name(saved, [encounter.name for encounter in campaign.encounters])
    is_faction = bool(take_name(words.copy(), [each.name for each in campaign.faction_sheets]))
    if names and saved.is_spent and not is_new and not is_faction:
        words.left = []
        yield from (["fight", "start", name] if is_start else ["show", name] for name in names)
        return
    flags = _recipe(campaign, words)
    if not any(flag.startswith(("--tier", "--faction")) for flag in flags):
        if any(flag.startswith("--theme") for flag in flags) and not is_new:
            return
        raise unfinished("Give the enemy's tier, from 0 to 6.", "fight tier 2 boss")
    yield ["encounter", *flags, *(["--start"] if is_start else [])]


def prep(line: Line, _: None) -> Readings:
    campaign, words = line
    if words.begins(_ALIASES["prep"] | known(exact="random")):
        words.drop(v.SCORE | v.NEW | v.SESSION)
        flags = _recipe(campaign, words)
        yield ["prep", *(flag.removeprefix("--faction=") for flag in flags)]


def printout(line: Line, _: None) -> Readings:
    campaign, words = line
    if not words.begins(known("print")):
        return
    what = words.which(_PRINTOUTS)
    if names := take_name(words, [encounter.name for encounter in campaign.encounters]):
        yield from (["print", "encounter", name] for name in names)
    elif what:
        words.drop(v.CHARACTER | v.EVERYONE | v.CREW)
        yield ["print", what]


def odds(line: Line, _: None) -> Readings:
    """Of a duel if two characters are named, and otherwise of the fight."""
    campaign, words = line
    if not words.begins(known("odds, chance, forecast"), after=v.SHOW):
        return
    words.drop(_VERSUS | v.FIGHT | v.DUEL | v.SCORE | _ENCOUNTER)
    names = [who.name for who in campaign.everyone]
    pair = take_name(words, names) + take_name(words, names)
    if len(pair) == 2:
        yield ["duel", "odds", *pair]
    elif not pair:
        words.drop(known(exact="dice, die"))
        pools = [f"--dice={each.partition('d')[0]}" for each in words.dice()[:1]]
        yield ["odds", *take_name(words, [each.name for each in campaign.encounters])[:1], *pools]


def fate(line: Line, _: None) -> Readings:
    words = line.words
    is_result = words.has(known(exact="rolled, result, got, was, is"))
    command = words.which(_FATES)
    if not (words.drop(v.ROLL) or command):
        return
    words.drop(known(exact="result, got"))
    is_pool = words.drop(known(exact="dice, die"))
    dice = words.dice()
    if is_pool:
        dice = [f"{each}d" for each in dice]
    if not command and not any("d" in each for each in dice):
        return
    bonus = [f"--bonus={words.number()}"] if any(word.is_signed for word in words.left) else []
    # One bare number may be the pool or the result, which the command itself asks about.
    is_doubtful = len(dice) == 1 and len(dice[0]) == 1 and not is_result
    question = words.text() if command == "fortune" else ""
    said = [*(dice if is_doubtful else dice_flags(dice)), *bonus]
    yield [command or "fortune", *said, *([f"--for={question}"] if question else [])]


def rest(line: Line, _: None) -> Readings:
    words = line.words
    if words.drop(v.RECOVER | v.HEAL | v.FREE):
        words.drop(v.EVERYONE | v.CREW | v.DOWNTIME | v.ROLL | known("take"))
        yield ["downtime", "recover", "all", "--free"]


def factions_act(line: Line, _: None) -> Readings:
    words = line.words
    if words.drop(v.FACTION) and words.drop(v.ROLL | known("advance, act, turn, tick")):
        words.drop(v.CLOCK | v.EVERYONE)
        yield ["faction", "roll"]


def look_round(line: Line, _: None) -> Readings:
    words = line.words
    is_look = words.drop(v.SHOW | _THE_BOARD)
    if is_look and words.take(Phrases(exact="all")) and words.is_spent:
        yield ["show", "--all"]
    elif is_look and words.drop(known("stress, harm")):
        words.drop(v.EVERYONE | v.CREW)
        yield ["show", "characters"]
    elif section := words.which(_SECTIONS):
        words.drop(v.EVERYONE | v.CLOCK | v.CREW | v.SCORE)
        yield ["show", section]
    elif words.drop(known(exact="xp, experience")):
        yield ["xp", "all"]
    elif words.drop(v.CREW):
        yield ["show", "crew"]
    elif plan_under_way(line.campaign) and words.drop(v.SCORE):
        yield ["prep", "show", f"--score={line.campaign.score.name if line.campaign.score else ''}"]
    elif is_look or words.has(v.SCORE) or (line.campaign.duel and words.has(v.DUEL)):
        words.drop(v.SCORE | v.FIGHT | v.DOWNTIME | v.DUEL)
        yield ["show"]


def other_name(line: Line, _: None) -> Readings:
    words = line.words
    if words.take(known(exact="save")):
        words.drop(known(exact="game, campaign"))
        raise Unfinished("There is no need: every line is saved as you enter it.")
    if command := words.which(_ALIASES):
        words.drop(v.SHOW | v.UP | _ALIASES[command] | known(exact="position"))
        position = words.which({p: known(exact=p) for p in ("desperate", "risky", "controlled")})
        yield [command, *([position] if position and command == "ideas" else [])]
    elif words.take(known("undo")):
        words.drop(known("last, roll, line, command"))
        yield ["undo"]


def left_out(words: Words) -> Unfinished | None:
    """The refusal for a part of the game that stays on paper."""
    if place := words.find(_LEFT_OUT):
        word = quoted(words.left[place.start].text)
        return Unfinished(
            f"bstprep leaves out load, cohorts, claims and crafting, so {word} stays on paper.",
            hint="To remember it here, start the line with: note",
        )
    return None
