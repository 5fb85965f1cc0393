"""Questions, such as `who has activities left?`. A question never changes the campaign."""

from bstprep.lines import vocabulary as v
from bstprep.lines.line import Line, Reading
from bstprep.lines.subjects import mentions
from bstprep.lines.vocabulary import Phrases, known
from bstprep.model.campaign import Crew

# The commands that may answer one.
LOOKS = ("show", "recap", "log", "odds", "ideas", "help")
_ASKING = known(
    exact="what, what's, whats, who, who's, whose, how, how's, where, which, why, when, does, did, "
    "is, are, can, do, has"
)
_TOPICS = {
    "recap": known("happen", exact="last time, last session, last week, leave off, were we"),
    "ideas": known("consequence, complication, bargain", exact="go wrong, goes wrong"),
    "odds": known("chance", exact="odds, how long, how hard"),
}
_HOW_IT_WORKS = known("work, mean, command", exact="can i, do i, should i")
_EXPLAINED = {
    command: known(command)
    for command in ("resist", "armor", "harm", "flashback", "duel", "downtime", "fight", "undo")
}
# A longer line that ends in a question mark is more likely to be a note or a fortune roll.
_LONGEST_BARE_QUESTION = 4


def is_question(line: Line) -> bool:
    words = line.words.left
    if words[0].key in _ASKING:
        first = next(mentions(line.campaign, line.words.copy()), None)
        return not (first and first[0].start == 0)
    is_short = len(words) <= _LONGEST_BARE_QUESTION
    has_text = line.words.has(v.NOTE | v.CLOCK | Phrases("fortune, flashback"))
    return words[-1].text.endswith("?") and is_short and not has_text


def nearest_answer(line: Line) -> Reading:
    """What to show for a question that has no exact answer."""
    words = line.words.copy()
    if topic := words.which(_TOPICS):
        return [topic]
    for run in mentions(line.campaign, words):
        thing = run[0].thing
        return ["show", "crew" if isinstance(thing, Crew) else thing.name]
    if words.has(_HOW_IT_WORKS):
        command = words.which(_EXPLAINED)
        return ["help", command] if command else ["help"]
    return ["show", "crew"] if words.has(Phrases("heat, coin, rep, tier, wanted")) else ["show"]
