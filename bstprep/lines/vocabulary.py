"""The everyday words of a line, by what they mean. Inflections are added to each."""

from collections.abc import Iterator

Phrase = tuple[str, ...]

# Every word of every phrase, so that none is taken for the start of a name.
KNOWN: set[str] = set()
# The same without inflections, to complete and to suggest.
PLAIN: set[str] = set()


def _inflections(word: str) -> Iterator[str]:
    yield word
    if len(word) < 3 or not word.isalpha():
        return
    stem = word.removesuffix("e")
    yield from (
        f"{word}s",
        f"{stem}ed",
        f"{stem}ing",
        f"{word}{word[-1]}ed",
        f"{word}{word[-1]}ing",
    )
    if word.endswith(("s", "sh", "ch", "x", "o")):
        yield f"{word}es"
    if word.endswith("y"):
        yield from (f"{word[:-1]}ies", f"{word[:-1]}ied")


class Phrases:
    """Ways to say one thing, with commas between them. `exact` ones are not inflected."""

    def __init__(self, listed: str = "", exact: str = "") -> None:
        self.phrases: set[Phrase] = set()
        for first, *rest in map(str.split, filter(None, listed.split(","))):
            self.phrases |= {(form, *rest) for form in _inflections(first)}
            self.phrases |= {(first, *rest[:-1], f"{last}s") for last in rest[-1:]}
        self.phrases |= {tuple(each.split()) for each in exact.split(",") if each}
        self.longest = max(map(len, self.phrases), default=0)

    def __or__(self, other: "Phrases") -> "Phrases":
        both = Phrases()
        both.phrases = self.phrases | other.phrases
        both.longest = max(self.longest, other.longest)
        return both

    def __contains__(self, word: str) -> bool:
        return (word,) in self.phrases


def known(listed: str = "", exact: str = "") -> Phrases:
    """Phrases that belong to the grammar, whatever the campaign."""
    made = Phrases(listed, exact)
    KNOWN.update(word for phrase in made.phrases for word in phrase)
    PLAIN.update(f"{listed},{exact}".replace(",", " ").split())
    return made


NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
    )
} | {"once": 1, "twice": 2}

# Small joining words, which change nothing.
JOINING = known(
    "point, box, time",
    exact="the, a, an, to, of, for, on, onto, in, into, at, with, by, from, and, is, are, has, "
    "have, his, her, their, our, my, its, it, some, please, now, then, as, that, this, just, was, "
    "herself, himself, themselves, pts, be, been, do, does, will, should, -, :, =, goes, go, "
    "we're",
)

# Which way a number goes.
UP = known(
    "add, gain, get, take, mark, give, earn, raise, increase, suffer, receive, award, bump, grant",
    exact="got, took, taken, gave, given, plus, up, more, another, extra, +, find, finds, found, "
    "steal, steals, stole, grab, grabs, grabbed, loot, loots, looted",
)
DOWN = known(
    "clear, remove, lose, reduce, lower, drop, decrease, spend, pay, erase, untick, unmark, "
    "subtract, deduct, relieve, shed, cost, take off, take away, take back, rm, use",
    exact="lost, spent, paid, minus, down, less, off, back",
)
SET = known("set, change, make, become, edit, update", exact="=")
# Straight before a number, these give the level that something is now at.
UP_TO = Phrases(exact="to, is, at, has, have, now, be, =")
EMPTY = known("clear, reset, empty, wipe", exact="all, no")
REMOVE = known("remove, delete, erase, drop, scrap, forget, cancel, discard", exact="rm, del")
NEW = known(
    "add, create, make, start, begin, open, introduce, track, set up", exact="new, another, setup"
)
START = NEW | known("run, launch, enter, play, resume", exact="next, lets, let's, began")
END = known("end, finish, stop, close, complete, conclude, wrap up", exact="over, done, won")
SHOW = known(
    "show, view, see, list, look, check, display, tell me, inspect",
    exact="ls, info, stats, sheet, sheets, details, what, what's, whats, how, much, many, who, me, "
    "current, left, ?",
)
RENAME = known("rename", exact="called, named, name")
NOT = known(exact="not, no, off, false, isn't, never, no longer, un")
YES = known(exact="yes, true")

# What a line may be about.
EVERYONE = known(
    exact="everyone, everybody, all, each, party, whole crew, all pcs, all players, "
    "every character, all characters, each character, each player"
)
CREW = known(exact="crew, gang, we, us")
CLOCK = known("clock, timer, countdown", exact="clk")
FACTION = known("faction")
CHARACTER = known("character, player, scoundrel", exact="pc, pcs, char, member")
OPPONENT = known("opponent, enemy, foe", exact="npc, npcs")
PROJECT = known("project, long term project, long-term project", exact="ltp, proj")
SCORE = known("score, heist, job, mission")
FIGHT = known("fight, combat, battle, brawl")
DOWNTIME = known("downtime", exact="down time, dt")
ACTIVITY = known("activity, action")
SESSION = known("session, night, game night", exact="tonight")
DUEL = known("duel")

TICK = known("tick, segment, wedge, slice, pip", exact="seg, segs, progress")
ROLL = known("roll, throw")
ATTACK = Phrases(
    "attack, hit, strike, stab, shoot, slash, punch, kick, swing, charge, cut, bite, smash",
    exact="shot, struck",
)
NOTE = known("note")
RECOVER = known("recover, recovery, rest, recuperate")
SEE_A_DOCTOR = known(
    "get treatment, "
    + ", ".join(
        f"{verb} {article} {healer}"
        for verb in ("see", "visit")
        for article in ("a", "the")
        for healer in ("doctor", "doc", "physicker", "healer")
    )
)
HEAL = known("heal, patch up") | SEE_A_DOCTOR
FREE = known(exact="free")
