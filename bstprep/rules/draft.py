"""What makes a rule pure: it works on a private copy and hands back the result."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.model.character import Character
from bstprep.model.encounter import Encounter
from bstprep.model.events import Event, Marked, Moved, type_of
from bstprep.model.fields import Table
from bstprep.model.fight import Fight
from bstprep.model.matching import Named, called
from bstprep.model.ruleset import Ruleset

P = ParamSpec("P")
E = TypeVar("E", bound=Event)


class Outcome(NamedTuple):
    campaign: Campaign
    events: list[Event]


# Every rule imported so far, by name. Histories hold these names, so none may ever change.
RULES: dict[str, Callable[..., Outcome]] = {}


def require_free_name(new: Named, entries: Iterable[Named], what: str) -> None:
    """`new` may be among the entries. `what` is such as "a faction"."""
    if other := called(new.name, (each for each in entries if each is not new)):
        raise Refused(f"There is already {what} called {other.name}. Pick another name.")


def means_all(campaign: Campaign, typed: str) -> bool:
    word = typed.strip().lower()
    return word in ("all", "crew") and all(who.name.lower() != word for who in campaign.everyone)


def require_present(who: Character) -> None:
    if who.away:
        raise Refused(
            f"{who.name} is away, in prison or elsewhere.",
            hint=f'Bring them back with: bstprep crew release "{who.name}"',
        )


def move(table: Table, key: str, by: int, most: int, least: int = 0) -> Moved:
    """Change a number, as far as its bounds allow."""
    before = getattr(table, key)
    setattr(table, key, min(max(before + by, least), most))
    return Moved(before=before, after=getattr(table, key))


def mark(table: Table, key: str, by: int, size: int, most: int = 0) -> Marked:
    """Mark or clear boxes. Marks past the last box are lost, unless there is room for `most`."""
    return Marked(size=size, **move(table, key, by, most or size))


class Draft:
    """A copy of a campaign that one rule may change, and the events told so far."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign.twin()
        self.events: list[Event] = []

    @property
    def rules(self) -> Ruleset:
        return self.campaign.rules

    @property
    def fight(self) -> Fight:
        if not self.campaign.fight:
            raise Refused(
                "No fight is under way.", hint="Start one with: bstprep fight start ENCOUNTER"
            )
        return self.campaign.fight

    def tell(self, kind: Callable[P, E], /, *args: P.args, **keys: P.kwargs) -> E:
        """Tell an event of this class, which is returned so that keys may be added."""
        event = cast(E, {"type": type_of(kind), **keys})
        self.events.append(event)
        return event

    def who(self, typed: str) -> Character:
        return self.campaign.who(typed)

    def able(self, typed: str) -> Character:
        """Someone who is there to roll, fight or take downtime."""
        who = self.who(typed)
        if who.is_retired:
            raise Refused(
                f"{who.name} has retired.",
                hint="To undo that, change retired, trauma or max_trauma with: bstprep pc set",
            )
        require_present(who)
        return who

    def some(self, typed: str, everyone: list[Character]) -> list[Character]:
        """One character, or `everyone` for the words "all" and "crew"."""
        return everyone if means_all(self.campaign, typed) else [self.who(typed)]

    def encounter(self, typed: str | None = None) -> Encounter:
        return self.campaign.encounter(typed)


def rule(
    play: Callable[Concatenate[Draft, P], None],
) -> Callable[Concatenate[Campaign, P], Outcome]:
    """Turn a function that edits a draft into one from a campaign to an outcome."""

    @wraps(play)
    def pure(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        draft = Draft(campaign)
        play(draft, *args, **kwargs)
        return Outcome(draft.campaign, draft.events)

    RULES[play.__name__] = pure
    return pure
