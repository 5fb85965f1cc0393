"""The words that show a number in a GM's notes to be something other than a clock's size."""

from bstprep.model.words import ACTIONS
from bstprep.notes.vocabulary import any_case

AN_AMOUNT = any_case(
    r"\d+ (?:x |(?:@count|@measure)(?:$|[^\w '’-]| \W| (?:@after_an_amount|\d+)\b))"
)
A_COUNT = any_case(r"(?:(?:crew|total|current) )?@count")
# As in a table of the ticks that each roll deals.
A_RESULT = any_case(r"(?:on )?(?:an? )?(?:@result|[1-6](?: ?[-–/,+] ?[1-6]?)?)")
A_TOTAL = any_case(r"(?:grand |sub)?totals?:?|sum")
A_FACT = any_case(rf"(?:\w+ )?(?:@fact|{'|'.join(ACTIONS)})")
# Words that a number follows without being a size, as in "Session 4" and "They meet at 8".
TAKES_A_NUMBER = any_case(r"\b(?:@before_a_number|@measure) $")
A_SENTENCE = any_case(r"@opens_a_sentence\b|.*\b@verb\b")
_A_FIELD = any_case("@field")


def is_a_fact_or_count(name: str) -> bool:
    """Such as "Tier", "Heat" or "Leader", which no clock is called."""
    return any(each.fullmatch(name) for each in (A_FACT, A_COUNT, _A_FIELD))
