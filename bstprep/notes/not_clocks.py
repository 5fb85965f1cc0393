"""The words that show a number in a GM's notes to be something other than a clock's size."""

import re

from bstprep.model.words import ACTIONS

_CREW_COUNTS = (
    r"coins?|rep|heat|stress|xp|exp|trauma|turf|stash|load|wanted(?: level)?|harm|armou?r|gold"
    r"|silver|loot|payoff|pay|reward|cost|price|worth|value"
)
_MEASURES = (
    r"[ap]\.?m\.?|o['’]clock|minutes?|mins?|hours?|days?|nights?|weeks?|months?|years?|feet|ft"
    r"|yards?|met(?:er|re)s?|miles?|players?|dice|ticks?|rounds?|sessions?|january|february|march"
    r"|april|may|june|july|august|september|october|november|december"
)
AN_AMOUNT = re.compile(
    rf"\d+ (?:x |(?:{_CREW_COUNTS}|{_MEASURES})(?:$|[^\w '’-]| (?:[^\w]|(?:and|in|of|for|if|from"
    r"|at|to|each|per|on|or|plus|worth|later|ago|before|after|when|up|total|\d+)\b)))",
    re.IGNORECASE,
)
A_COUNT = re.compile(rf"(?:(?:crew|total|current) )?(?:{_CREW_COUNTS})", re.IGNORECASE)
# As in a table of the ticks that each roll deals.
A_RESULT = re.compile(
    r"(?:on )?(?:an? )?(?:crit(?:ical)?s?(?: success| hit)?|(?:full|partial|mixed) success|partial"
    r"|fail|miss|bad outcome|controlled|risky|desperate|(?:zero|limited|standard|great|extreme)"
    r"(?: effect)?|[1-6](?: ?[-–/,+] ?[1-6]?)?|66)",
    re.IGNORECASE,
)
A_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|sum", re.IGNORECASE)
A_FACT = re.compile(
    r"(?:\w+ )?(?:tier|status|hold|age|date|played|time|session|players|level|quality|scale|page"
    r"|rating|version|wealth|population|members|dice|created|updated|modified|order|id"
    rf"|security(?: (?:&|and) safety)?|influence|{'|'.join(ACTIONS)})",
    re.IGNORECASE,
)
# Words that a number follows without being a size, as in "Session 4" and "They meet at 8".
TAKES_A_NUMBER = re.compile(
    r"\b(?:session|night|day|week|year|part|chapter|act|scene|episode|score|job|round|turn|phase"
    r"|step|room|floor|pier|dock|cell|gate|platform|ward|warehouse|number|no\.|page|pp?\.|tier"
    r"|level|fight|encounter|at|of|to|by|on|in|is|are|was|were|an?|and|or|about|than|from|until"
    r"|rolls?|rolled|has|have|had|got|takes?|took|costs?|aged?|"
    rf"{_MEASURES}) $",
    re.IGNORECASE,
)
A_SENTENCE = re.compile(
    r"(?:if|when|once|after|then|last|we|i|they|he|she|it|you|there|this|start|add|tick)\b"
    r"|.*\b(?:is|are|was|were|will|would|should|went|has|have|had)\b",
    re.IGNORECASE,
)


_A_FIELD = re.compile(r"leader|type|tags|allies|enemies|npcs|location|faction", re.IGNORECASE)


def is_a_fact_or_count(name: str) -> bool:
    """Such as "Tier", "Heat" or "Leader", which no clock is called."""
    return any(pattern.fullmatch(name) for pattern in (A_FACT, A_COUNT, _A_FIELD))
