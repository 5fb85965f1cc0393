"""The theme that a faction's name suggests."""

import re
from collections.abc import Sequence

from bstprep.model.content import ANY
from bstprep.model.spelling import fold

# Each is a whole word, with or without a plural ending, or the start or end of one, as "-" shows.
# The first theme with a match wins, so "Prison Guards" are gaolers and "Harbour Watch" the law.
_WORDS = {
    "prison": "prison- gaol- jail- convict inmate warder turnkey penitentiar- asylum workhouse",
    "law": "law lawmen constab- police watch watchmen inspector magistra- sheriff bailiff marshal "
    "detective justice judge gendarm- custom excise revenue warden patrol precinct deput- "
    "ministry bureau thieftaker peeler copper -coats",
    "cult": "cult- church temple chapel faith- priest- prophet- acolyte disciple sect coven "
    "congregation god goddess saint choir monk nun abbey apostle zealot pilgrim heretic "
    "penitent devot- holy sacred demon- witch- occult- order bishop cathedral relic",
    "ghosts": "ghost- spirit spect- phantom wraith haunt- dead undead shade revenant vampire "
    "drowned unquiet restless banshee grave- crypt tomb mourner seance medium",
    "assassins": "assassin- spy spies killer poison- dagger stiletto strangler cutthroat agent "
    "informer intelligence garrot- murder- shadow silent",
    "duellists": "duel- fenc- sword- blade rapier sabre saber bravo salle foil",
    "soldiers": "soldier- army militia- military regiment- legion- brigade battalion garrison "
    "mercenar- veteran rifle- fusilier grenadier dragoon hussar lancer infantry cavalry "
    "artillery trooper deserter sellsword musket- corps guard guardsmen",
    "docks": "dock- harbo- wharf- wharves quay- pier port sail- smuggl- pirate ship- boat- "
    "barge- ferry- fish- whal- navy naval fleet sea seamen tide- river- canal- eel stevedore "
    "longshore- mariner anchor corsair privateer gondol- salt- wrecker",
    "machines": "machin- engine- clockwork- automat- alchem- chemist foundry foundries factory "
    "factories ironworks works forge mill gear cog spark- steam- electr- invent- tinker- "
    "laborator- mechani- artificer institute",
    "undercity": "sewer- drain- tunnel- undercity underground rat mudlark tosher catacomb "
    "cistern mole vermin",
    "wastes": "waste- beast scavenger wilds wilderness badland outland- ashland-",
    "nobles": "noble- house lord lady ladies duke duchess baron- count countess earl family "
    "estate manor court council royal crown aristocra- dynasty gentry prince- consul- embassy "
    "bank- governor senate",
    "gang": "gang boy girl lad mob thug street alley crew brother sister kid urchin thief thieves "
    "cutpurse knuckle razor bruiser",
}


def _is_form_of(word: str, known: str) -> bool:
    if known.endswith("-"):
        return word.startswith(known[:-1])
    if known.startswith("-"):
        return word.endswith(known[1:])
    return word in (known, f"{known}s", f"{known}es")


def suggested_theme(name: str, themes: Sequence[str]) -> str:
    """One of `themes`, or blank. A theme of the GM's own is suggested by its own name."""
    words = re.findall(r"[^\W\d_]+", fold(name))
    clues = [(theme, fold(theme)) for theme in themes if theme not in (*_WORDS, ANY)]
    clues += [(theme, known) for theme, line in _WORDS.items() for known in line.split()]
    for theme, known in clues:
        if theme in themes and any(_is_form_of(word, known) for word in words):
            return theme
    return ""
