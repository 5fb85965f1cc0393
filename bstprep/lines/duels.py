"""Telling a line about a duel from the rest: challenges, revealed bids and the ground.

The words after `duel reveal` are read in app/duels/reveal.py. This file decides which lines go
there, when the GM has not said so.
"""

import re
from collections.abc import Callable, Sequence

from bstprep.app.duels.entering import with_stand_ins
from bstprep.app.duels.reveal import Reveal, read_reveal
from bstprep.app.duels.reveal_words import SHORT_BID, phrases_in
from bstprep.app.duels.steps import members_of
from bstprep.errors import UserError
from bstprep.lines.line import Reading, Unfinished, short, unfinished
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.words import APPROACHES, GROUNDS
from bstprep.rules.duels.calling_out import can_be_called_out
from bstprep.rules.duels.sides import cast_of, holder_of, left_in, may_take_part

_OPENING = re.compile(
    r"^(?:(?:start|begin|new) (?:an? |the )?)?duel\b(?: (?:start|begin)\b)?(?: between\b)?:?",
    re.IGNORECASE,
)
_CHALLENGE = re.compile(
    r"\bcall(?:s|ed|ing)?[ -]?out\b|\bcalls? (.+) out\b|\bchalleng(?:es?|ed|ing)\b"
    r"|\b(?:joins?|enters?) (?:the )?duel\b|(?:\bto a |\bin a )?\bduel(?:s|l?ed|l?ing)?\b",
    re.IGNORECASE,
)
_BIDDING = re.compile(
    r"^(?:reveal|initiative|init|contest|buy-?ins?)\b|\b(?:bids?|buys? in)\b", re.I
)
_AN_APPROACH = re.compile(rf"\b(?:{'|'.join(APPROACHES)}|tech)\b", re.IGNORECASE)
_GROUND = re.compile(
    rf"(?:(?:duel|set|the|ground|environment|is|now|moves?|on|to) )*({'|'.join(GROUNDS)})"
    "(?: ground)?",
    re.IGNORECASE,
)
_AGAINST = r"(?i) (?:vs?\.?|versus|against|fights?) "
_GIVING_UP = r"yields?|surrenders?|concedes?|gives? up|(?:leaves?|quits?) (?:the )?duel"


def _read(campaign: Campaign, text: str) -> Reveal | None:
    try:
        return read_reveal(with_stand_ins(campaign), text)
    except UserError:
        return None


def _reveal(campaign: Campaign, text: str) -> Reading:
    """The line is known to be a reveal, so a fault in it is what the GM is told of."""
    try:
        read_reveal(with_stand_ins(campaign), text)
    except UserError as fault:
        raise Unfinished(fault.cause, hint=fault.hint) from None
    return ["duel", "reveal", *text.split()]


def _someone(campaign: Campaign, text: str) -> Character | None:
    """The character whom all of these words name."""
    said = _read(campaign, text)
    found = campaign.whom(said.names[0]) if said and said.is_names_only else []
    return found[0] if said and len(found) == len(said.names) == 1 else None


def _ground(campaign: Campaign, text: str) -> Reading | None:
    """`confined`, or `the ground is veiled`. A reveal must name someone, and any duellist does."""
    found = _GROUND.fullmatch(text)
    cast = cast_of(campaign)
    return ["duel", "reveal", cast[0].name, found[1]] if found and cast else None


def _with_sides_named(campaign: Campaign, text: str) -> str:
    def members(side: re.Match[str]) -> str:
        is_a_name_too = campaign.whom(side[1])
        names = [] if is_a_name_too else members_of(campaign, side[1])
        return ", ".join(names) or side[0]

    return re.sub(r"(?i)\b(?:the )?(crew|foes)\b", members, text)


def _pairing(campaign: Campaign, text: str) -> Reading | None:
    """`ash vs bravo`. In a fight that is more likely an attack."""
    if campaign.fight or not re.search(_AGAINST, text):
        return None
    text = _with_sides_named(campaign, re.sub(_AGAINST, " , ", text))
    said = _read(campaign, text)
    return _reveal(campaign, text) if said and said.is_names_only and said.names[1:] else None


def _with_the_boss_named(campaign: Campaign, text: str) -> str:
    bosses = [clock.name for clock in can_be_called_out(campaign) if clock.kind == "boss"]
    if len(bosses) != 1 or campaign.whom("boss"):
        return text
    return re.sub(r"(?i)\b(?:the |their )?boss\b", lambda _: bosses[0], text)


def _challenge(campaign: Campaign, text: str) -> Reading | None:
    """`ash calls out the knife`, `start a duel between ash and bravo`, `vey joins the duel`."""
    if not (verb := _OPENING.search(text) or _CHALLENGE.search(text)):
        return None
    before = text[: verb.start()]
    after = " ".join([*filter(None, verb.groups()), text[verb.end() :]])
    after = _with_the_boss_named(campaign, _CHALLENGE.sub(" ", after))
    names = _with_sides_named(campaign, f"{before} , {after}")
    fighters = campaign.fight.crew if campaign.fight and not campaign.duel else []
    if (alone := _someone(campaign, names)) and alone.name in fighters:
        return ["duel", "call-out", alone.name]
    if (said := _read(campaign, names)) and said.is_names_only:
        return _reveal(campaign, names)
    if campaign.fight and (who := _someone(campaign, before)):
        # This takes a clock's number too, and says why any other clock cannot be called out.
        return ["duel", "call-out", who.name, *after.replace("@", "").split()]
    return None


def _players(campaign: Campaign) -> list[str]:
    """The players' characters who have a bid to make."""
    present = may_take_part(campaign) if holder_of(campaign) else left_in(campaign)
    return [who.name for who in present if not campaign.is_npc(who)]


def _same_bid_for_all(campaign: Campaign, text: str) -> Reading | None:
    """`both 3t`, or `everyone bids 3b`."""
    found = re.fullmatch(rf"(?i)(?:both|all|everyone|everybody)(?: bids?)? ({SHORT_BID})", text)
    if not (found and campaign.duel):
        return None
    return _reveal(campaign, ", ".join(f"{name} {found[1]}" for name in _players(campaign)))


def _leads_to_a_bid(campaign: Campaign, text: str, bid: re.Match[str]) -> bool:
    """Whether all before the bid belongs to a reveal. In `vex note room 3b` it does not."""
    if _AN_APPROACH.search(text) and holder_of(campaign):
        return True
    try:
        phrases = phrases_in(with_stand_ins(campaign), text[: bid.end()])
    except UserError:
        return False
    return all(each.kind != "goal" or each.value.startswith("wound") for each in phrases)


def _first_bid(campaign: Campaign, text: str, is_announced: bool) -> re.Match[str] | None:
    """Only `3b` is a bid wherever it stands. `3 blood` could be a change to a sheet."""
    if found := re.search(rf"(?i)(?<![^\s=:+]){SHORT_BID}(?![^\s,;.])", text):
        return found
    has_approach = campaign.duel and _AN_APPROACH.search(text)
    if is_announced or has_approach:
        return re.search(r"(?i)\b(?:blood|sweat|tears?|[bst][0-9]+)\b(?: [0-9]+\b)?", text)
    if campaign.duel and not re.search(r"(?i)\bspends?\b", text):
        return re.search(r"(?i)(?<!\S)(?:[0-9]+ (?:blood|sweat|tears?|[bst])|[bst][0-9]+)\b", text)
    return None


def _bids(campaign: Campaign, text: str) -> Reading | None:
    """`ash 3b vey 4t`. With one player in the duel, the name may be left out."""
    opening = _OPENING.search(text)
    is_announced = bool(opening or _BIDDING.search(text))
    text = re.sub(r"(?i)^reveal\b:?", "", text[opening.end() :] if opening else text).strip()
    bid = _first_bid(campaign, text, is_announced)
    if not bid or not _leads_to_a_bid(campaign, text, bid):
        return None
    players = _players(campaign)
    if len(players) == 1 and not _read(campaign, text):
        said = _read(campaign, f"{players[0]} {text}")
        text = f"{players[0]} {text}" if said and said.names == players else text
    return _reveal(campaign, text) if campaign.duel or is_announced or text[bid.end() :] else None


def _stance(campaign: Campaign, text: str) -> Reading | None:
    """A duellist's part that has no bid in it, such as `vey passes` and `ash unopposed`."""
    if holder_of(campaign) and re.fullmatch(r"(?i)unopposed|no(?:body| one) opposes", text):
        text = f"{holder_of(campaign)} unopposed"
    staying_out = "out|pass(?:es)?|skips|folds|(?:stays|sits) out"
    words = "|".join([*APPROACHES, staying_out, "goal|unopposed", _GIVING_UP])
    found = re.match(rf"(?i)(.+?) (?:is )?({words})\b", text) if campaign.duel else None
    who = _someone(campaign, found[1]) if found else None
    if not (found and who and who in cast_of(campaign)):
        return None
    word = found[2].lower()
    name = short(who.name)
    if re.fullmatch(_GIVING_UP, word):
        cause = f"Either the duel ends, or it goes on and {who.name} makes no more bids."
        flight = f", or {name} flees" if campaign.fight else ""
        raise unfinished(cause, f"end duel, or {name} passes{flight}")
    if word == "out" and found.end() == len(text) and campaign.fight and not campaign.is_npc(who):
        cause = f"{who.name} could be out of this bid, or out of the fight."
        raise unfinished(cause, f"{name} passes, or {name} leaves")
    if word in (*APPROACHES, "goal", "unopposed") and not holder_of(campaign):
        return None
    if word == "unopposed":
        others = "".join(f", {each.name} out" for each in may_take_part(campaign) if each != who)
        return _reveal(campaign, f"{who.name} {text[found.end() :]}{others}")
    return _reveal(campaign, text)


def _blow(campaign: Campaign, text: str) -> Reading | None:
    """`ash wounds bravo` is her goal if she holds the turn, and otherwise gives the wound."""
    found = re.fullmatch(r"(?i)(.+) wound(?:s|ed)? (.+)", text)
    who = _someone(campaign, found[1]) if found else None
    victim = _someone(campaign, found[2]) if found and who else None
    if not (who and victim):
        return None
    if holder_of(campaign) == who.name:
        return _reveal(campaign, f"{who.name} wound {victim.name}")
    return ["wound", victim.name, f"--by={who.name}"]


def _task(campaign: Campaign, text: str) -> Reading | None:
    """`ash task power 3b against 8`."""
    text, count = re.subn(r"(?i)(?:^duel )?\btask\b", " ", text, count=1)
    number = re.search(r"(?i)(?:\b(?:against|vs\.?|to beat) )?\b([0-9]{1,3})$", text.strip())
    said = _read(campaign, text.strip()[: number.start()] if number else text) if count else None
    if not (said and len(said.shown) == 1):
        return None
    (each,) = said.shown
    if not (each.approach and each.bid is not None):
        return None
    options = {"against": number and number[1], "environment": said.ground, "goal": each.goal}
    flags = [f"--{key}={value}" for key, value in options.items() if value]
    return ["duel", "task", each.who, f"{each.approach}:{each.bid}", *flags]


def _anything_after_duel(campaign: Campaign, text: str) -> Reading | None:
    """`duel ash throws him off the roof`."""
    first, _, rest = text.partition(" ")
    if first.lower() == "duel" and rest and campaign.whom(rest.split()[0].rstrip(",:")):
        return _reveal(campaign, rest)
    return None


_SHAPES: Sequence[Callable[[Campaign, str], Reading | None]] = (
    _ground,
    _task,
    _same_bid_for_all,
    _bids,
    _pairing,
    _challenge,
    _stance,
    _blow,
    _anything_after_duel,
)


def as_command(campaign: Campaign, typed: Sequence[str]) -> Reading | None:
    """The command that a line stands for, if it is about a duel."""
    text = " ".join(typed)
    return next(filter(None, (shape(campaign, text) for shape in _SHAPES)), None)
