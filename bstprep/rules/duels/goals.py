"""Reading a goal such as "wound the Viper", and keeping it aimed at the same character."""

import re
from collections.abc import Sequence

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.spelling import fold
from bstprep.model.wording import listed, quoted
from bstprep.rules.duels.sides import standing_opponents

_TO_WOUND = re.compile(r"(?:i )?(?:(?:try|want|mean) )?(?:to )?wound\b(.*)")
_ARTICLES = ("the", "a", "an", "that", "this")
_PRONOUNS = ("him", "her", "them", "it", "someone", "anyone")


def wounding(victim: Character) -> str:
    return f"wound {victim.name}"


def _words_after_wound(goal: str) -> list[str] | None:
    wish = _TO_WOUND.match(fold(goal))
    return (
        [word.strip(',.!;:"') for word in wish[1].split() if word.strip(',.!;:"')] if wish else None
    )


def _named(campaign: Campaign, words: Sequence[str]) -> list[Character]:
    """Everyone whom the start of these words could mean. An article by itself means nobody."""
    skipped = 1 if len(words) > 1 and words[0] in _ARTICLES else 0
    rest = words[skipped:]
    tries = [words[:end] for end in range(len(words), skipped, -1)]
    tries += [rest[:end] for end in range(len(rest), 0, -1)] if skipped else []
    for phrase in tries:
        if found := campaign.whom(" ".join(phrase)):
            return found
    # One word may come before a name, as in "the big ogre", if the name is spelt in full.
    if len(rest) > 1 and rest[1] not in _ARTICLES:
        spelt = [who for who in campaign.whom(rest[1]) if _has_word(who, rest[1])]
        if spelt:
            return spelt
    owner, apostrophe, _ = " ".join(words).partition("'s ")
    return _named(campaign, owner.split()) if apostrophe else []


def _has_word(who: Character, word: str) -> bool:
    return word in fold(f"{who.name} {who.alias}").split()


def _names_nobody_in_particular(campaign: Campaign, words: Sequence[str]) -> bool:
    if not words:
        return True
    return words[0] in _PRONOUNS and not any(_has_word(who, words[0]) for who in campaign.everyone)


def _meant(campaign: Campaign, goal: str, opponents: Sequence[Character]) -> list[Character] | None:
    """All whom the goal might wound, opponents before others. None if it is not to wound."""
    if (words := _words_after_wound(goal)) is None:
        return None
    if _names_nobody_in_particular(campaign, words):
        return list(opponents)
    found = _named(campaign, words)
    return [who for who in found if who in opponents] or found


def victim_of(
    campaign: Campaign, who: Character, goal: str, rivals: Sequence[Character] = ()
) -> Character | None:
    """Whom a goal would wound. `rivals` are the others in the contest, allies included."""
    opponents = standing_opponents(campaign, who, rivals)
    meant = _meant(campaign, goal, opponents)
    if meant is None:
        return None
    meant = [each for each in meant if each in rivals] or meant
    if len(meant) == 1:
        return meant[0]
    if meant or not is_aimed(campaign, goal):
        choices = f": {listed((each.name for each in meant), 'or')}" if meant else ""
        raise Refused(f'Say who {who.name} means to wound{choices}. Write "wound NAME".')
    raise Refused(
        f'The goal {quoted(goal)} names nobody in the campaign. Write "wound NAME", or begin the '
        "goal with another word if it is not a real wound."
    )


def is_aimed(campaign: Campaign, goal: str) -> bool:
    """Whether a goal is to wound someone whom it names."""
    words = _words_after_wound(goal)
    return words is not None and not _names_nobody_in_particular(campaign, words)


def held_goal(campaign: Campaign) -> str:
    """The holder's goal, reworded if its victim has been renamed since."""
    if not (duel := campaign.duel):
        return ""
    meant = _meant(campaign, duel.goal, ())
    if duel.victim and meant is not None and all(who.name != duel.victim for who in meant):
        return wounding(campaign.who(duel.victim))
    return duel.goal


def held_victim(campaign: Campaign, rivals: Sequence[Character]) -> Character | None:
    """Whom the holder's goal would wound. Nobody, if the one it named has since been removed."""
    if not (duel := campaign.duel) or _words_after_wound(duel.goal) is None:
        return None
    if duel.victim:
        return campaign.who(duel.victim)
    if is_aimed(campaign, duel.goal) and not _meant(campaign, duel.goal, ()):
        return None
    return victim_of(campaign, campaign.who(duel.holder), duel.goal, rivals)
