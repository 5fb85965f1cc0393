"""Short answers to pending harm, such as `resist 5` and `take Cut lip`."""

from bstprep.errors import Malformed, Refused
from bstprep.lines.roll_words import is_dice, name_first, rollers
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.matching import candidates
from bstprep.model.spelling import fold
from bstprep.model.wording import listed, quoted
from bstprep.model.words import ARMORS, ATTRIBUTES
from bstprep.rules.defences import answers as answers

ANSWERS = ("resist", "armor", "take", "protect")


def pending(campaign: Campaign) -> list[Character]:
    return [who for who in campaign.everyone if who.pending_harm]


def _named_first(campaign: Campaign, verb: str, rest: list[str]) -> Character | None:
    """The character whom the first word names as answering, if it does."""
    hurt = pending(campaign)
    named = rollers(campaign, rest[0]) if rest and not is_dice(rest[0]) else []
    owed = [who for who in named if who.pending_harm]
    if len(named := owed or named) != 1:
        return None
    who = named[0]
    word = fold(rest[0])
    if len(hurt) != 1 or word in map(fold, campaign.spellings_of(who)):
        # "protect vey" names the protector.
        return None if verb == "protect" and hurt and not owed and not rest[1:] else who
    if verb == "protect" and not owed:
        return None
    # "take a beating" is all harm, but in "take a Cut lip" the harm starts at the capital.
    if verb == "take" and rest[1:] and word in ("a", "an") and not (owed and rest[1][:1].isupper()):
        return None
    if verb == "take" and rest[1:] and not (owed and len(word) == 1):
        raise Malformed(
            f"{quoted(rest[0])} could be {who.name}, or the start of the harm's name.",
            hint=f"Start with the whole name, as in: take {hurt[0].name} ...",
        )
    return who


def _whose_harm(campaign: Campaign, verb: str, rest: list[str]) -> tuple[Character, list[str]]:
    """Who answers, and the words that are left."""
    if rest:
        name, after = name_first(campaign, rest)
        rest = [name, *after]
    if who := _named_first(campaign, verb, rest):
        return who, rest[1:]
    hurt = pending(campaign)
    if len(hurt) > 1:
        raise Refused(
            f"That could be for {listed((who.name for who in hurt), 'or')}, who have harm pending.",
            hint=f"Say who, as in: {verb} {hurt[0].name}",
        )
    if not hurt:
        raise Refused("Nobody has harm pending.")
    return hurt[0], rest


def as_command(campaign: Campaign, verb: str, words: list[str]) -> list[str]:
    """`resist 5` or `take Cut lip` as the command it stands for."""
    flags_at = next((n for n, word in enumerate(words) if word.startswith("-")), len(words))
    if flags_at < len(words) and (not pending(campaign) or {"-h", "--help"} & {*words}):
        return [verb, *words]
    who, rest = _whose_harm(campaign, verb, words[:flags_at])
    said: list[str] = []
    if verb == "take" and rest:
        said = [f"--name={' '.join(rest)}"]
    elif verb == "protect" and rest:
        allies = rollers(campaign, " ".join(rest))
        said = ["--by", allies[0].name if len(allies) == 1 else " ".join(rest)]
    elif verb == "resist":
        for word in rest:
            if not is_dice(word):
                if not candidates(word, list(ATTRIBUTES)):
                    raise Malformed(f"{quoted(word)} is no roll or attribute. Try: resist 5")
                said += ["--attribute", word]
            else:
                said += ["--dice" if "d" in word.lower() else "--rolled", word]
    elif verb == "armor" and rest and not candidates(rest[0], ARMORS):
        raise Malformed(f"{quoted(rest[0])} is nobody with harm pending, and no armor box.")
    else:
        said = rest
    return [verb, who.name, *said, *words[flags_at:]]
