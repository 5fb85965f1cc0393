"""A night's play as a story for the players. It tells only what they may hear."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from bstprep.model.campaign import Campaign
from bstprep.model.events import Event
from bstprep.model.wording import counted, listed
from bstprep.model.words import UNNAMED, ClockKind
from bstprep.views.narrate import narrate
from bstprep.views.phrases import joined, sentence
from bstprep.views.players import encounter_face, players_story
from bstprep.views.story import Moment
from bstprep.views.terminal import Para

Scene = Literal["score", "fight", "duel", "payoff", "downtime"]

_TITLES: dict[Scene, str] = {
    "score": "The score",
    "fight": "The fight",
    "duel": "The duel",
    "payoff": "The payoff",
    "downtime": "Downtime",
}
_FELLED: dict[ClockKind, tuple[str, ...]] = {
    "tier": (
        "{who} breaks “{clock}”",
        "{who} puts an end to “{clock}”",
        "{who} overcomes “{clock}”",
    ),
    "special": ("{who} takes {clock} out of the fight", "{clock} falls to {who}"),
    "hazard": ("{who} deals with “{clock}”",),
    "boss": ("{who} brings down {clock}",),
    "final": ("{who} strikes the last blow",),
}
_IN_A_DUEL = ("initiative", "contest", "unopposed")
_PAYOFF = ("score_ended", "payoff", "entanglement")
# The log's own sentences serve for these.
_AS_LOGGED = (*_PAYOFF, "wanted", "retired", "standing_lost", "duel_decided", "engagement")


class Chapter(NamedTuple):
    scene: Scene
    title: str
    paragraphs: list[str]


class Recap(NamedTuple):
    title: str
    chapters: list[Chapter]


class _Scar(NamedTuple):
    """Something that a scene cost someone. It may be given its name later."""

    who: str
    what: str
    name: str


class _Draft:
    """One chapter as it is gathered: what happens in order, and then what it costs."""

    def __init__(self, scene: Scene, title: str = "") -> None:
        self.scene, self.title = scene, title or _TITLES[scene]
        self.beats: list[str] = []
        self.costs: list[_Scar] = []
        self.is_over = False

    def _cost_words(self) -> Iterable[str]:
        for who in dict.fromkeys(cost.who for cost in self.costs):
            own = [cost for cost in self.costs if cost.who == who]
            hurts = [f"{c.name} ({c.what})" if c.name else c.what for c in own]
            counts = (
                hurt if (times := hurts.count(hurt)) == 1 else f"{hurt} ×{times}"
                for hurt in dict.fromkeys(hurts)
            )
            yield f"{who} comes away with {listed(counts)}."

    def chapter(self) -> Chapter:
        cost = joined(self._cost_words())
        if self.scene == "fight" and self.is_over and not cost:
            cost = "Nobody is hurt."
        return Chapter(self.scene, self.title, list(filter(None, [joined(self.beats), cost])))


class _Teller:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.drafts = campaign, [_Draft("score")]
        self.felled = 0

    @property
    def now(self) -> _Draft:
        return self.drafts[-1]

    def _turn_to(self, scene: Scene) -> None:
        if self.now.scene != scene or self.now.is_over:
            self.drafts.append(_Draft(scene))

    def _set_the_scene(self, event: Event) -> None:
        if event["type"] == "fight_started":
            self.drafts.append(_Draft("fight", event["encounter"]))
        elif event["type"] == "downtime_started":
            self._turn_to("downtime")
        elif event["type"] in _PAYOFF:
            self._turn_to("payoff")
        elif event["type"] in _IN_A_DUEL:
            self._turn_to("duel")
        elif event["type"] == "score_started" or self.now.is_over:
            self._turn_to("score")

    def _kind_of(self, clock: str) -> ClockKind:
        fought = (e for e in self.campaign.encounters if e.name == self.now.title)
        faces = (face for each in fought for face in encounter_face(each)["clocks"])
        return next((face["kind"] for face in faces if face["name"] == clock), "tier")

    def _filled(self, clock: str, command: Sequence[Event]) -> str:
        for event in command:
            if event["type"] == "roll" and event["target"] == clock:
                ways = _FELLED[self._kind_of(clock)]
                told = ways[self.felled % len(ways)].format(who=event["who"], clock=clock)
                self.felled += 1
                return (
                    f"{told} with a critical."
                    if event["roll"]["result"] == "critical"
                    else f"{told}."
                )
            if event["type"] == "progress" and event["clock"] == clock:
                return "It is finished."
        return f"“{clock}” runs its course."

    def _beat(self, event: Event, command: Sequence[Event]) -> str:
        if event["type"] == "clock_filled":
            return joined([self._filled(event["clock"], command), sentence(event["on_fill"])])
        if event["type"] in _AS_LOGGED:
            told = narrate([event], live=False)
            return joined(block.text for block in told if isinstance(block, Para))
        return _fight_beat(event) or _duel_beat(event) or _downtime_beat(event)

    def _name(self, who: str, what: str, name: str) -> None:
        for draft in reversed(self.drafts):
            for number, cost in reversed(list(enumerate(draft.costs))):
                if cost.who == who and what in cost.what and not cost.name:
                    draft.costs[number] = cost._replace(name=name)
                    return

    def hear(self, command: Sequence[Event]) -> None:
        for event in command:
            self._set_the_scene(event)
            beat = self._beat(event, command)
            if beat and beat not in self.now.beats:
                self.now.beats.append(beat)
            if cost := _cost(event):
                self.now.costs.append(cost)
            if event["type"] == "named":
                self._name(event["who"], event["what"], event["name"])
            if event["type"] == "fight_ended":
                self.now.scene, self.now.title = "fight", event["encounter"]
            if event["type"] in ("fight_ended", "duel_ended", "downtime_ended"):
                self.now.is_over = True


def _cost(event: Event) -> _Scar | None:
    match event["type"]:
        case "harm_taken":
            name = "" if event["name"] in ("Hurt", UNNAMED) else event["name"]
            return _Scar(event["who"], f"level {event['level']} harm", name)
        case "trauma":
            return _Scar(
                event["who"], "a trauma", "" if event["name"] == UNNAMED else event["name"]
            )
        case "wounded":
            return _Scar(event["who"], "a wound", "")
    return None


def _fight_beat(event: Event) -> str:
    match event["type"]:
        case "fight_started":
            return f"{listed(event['crew'])} {'go' if event['crew'][1:] else 'goes'} in."
        case "joined":
            return f"{event['who']} joins the fight."
        case "left":
            return f"{event['who']} is out of the fight."
        case "protected":
            return f"{event['by']} takes a blow meant for {event['who']}."
        case "clock_revealed":
            return f"“{event['clock']}” comes to light."
        case "clock_fired" if event["when"] in ("half", "fuse", "full") and event["text"]:
            text = sentence(event["text"])
            return text if event["when"] == "full" else f"{event['clock']}: {text}"
        case "clock_fled":
            return f"{event['clock']} gets away."
        case "fight_ended":
            when = f"After {counted(event['rounds'], 'round')}, the" if event["rounds"] else "The"
            if event["fled"]:
                return f"{when} crew runs for it."
            return f"{when} fight breaks off." if event["open_clocks"] else f"{when} crew has won."
    return ""


def _duel_beat(event: Event) -> str:
    match event["type"]:
        case "contest":
            names = [side["who"] for side in event["sides"]]
            won = next((side for side in event["sides"] if side["who"] == event["winner"]), None)
            if not won:
                return f"{listed(names)} fight to a standstill."
            beaten = listed(name for name in names if name != won["who"])
            told = f"{won['who']} gets the better of {beaten} by {won['approach']}"
            return sentence(f"{told}: {won['goal']}" if won["goal"] else told)
        case "unopposed" if event["goal"]:
            return sentence(f"Nobody stops {event['who']}: {event['goal']}")
        case "task" if event["side"]["goal"]:
            outcome = "succeeds" if event["success"] else "fails"
            return sentence(f"{event['side']['who']} {outcome}: {event['side']['goal']}")
    return ""


def _downtime_beat(event: Event) -> str:
    match event["type"]:
        case "vice":
            how = "overindulges" if event["overindulged"] else "indulges their vice"
            return f"{event['who']} {how}."
        case "recovery" if event["healer"] and event["healer"] != event["who"]:
            return f"{event['healer']} tends to {event['who']}."
        case "harm_eased" if not event["after"]:
            return f"{event['who']} is rid of {event['name']}."
        case "progress":
            return f"{event['who']} works on “{event['clock']}”."
        case "mend" if event["after"] < event["before"]:
            return f"{event['who']} mends a wound."
    return ""


def recap_of(campaign: Campaign, night: Sequence[Moment]) -> Recap:
    story = players_story(campaign, [moment.events for moment in night])
    teller = _Teller(campaign)
    for command in story:
        teller.hear(command)
    titles = (e["title"] for command in story for e in command if e["type"] == "session_started")
    chapters = [draft.chapter() for draft in teller.drafts]
    return Recap(next(titles, ""), [chapter for chapter in chapters if chapter.paragraphs])


def last_told_night(campaign: Campaign, newest_first: Iterable[Moment]) -> list[Moment]:
    """The latest night that has a story to tell. With no nights marked, the latest such day."""
    for _, moments in groupby(newest_first, lambda moment: moment.night or moment.day):
        night = list(moments)[::-1]
        if recap_of(campaign, night).chapters:
            return night
    return []
