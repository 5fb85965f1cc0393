"""Offering names for harm that was taken without one."""

from itertools import islice

from bstprep.app.prep.stock import stock_in_play
from bstprep.app.reply import Reply
from bstprep.app.story import moments
from bstprep.app.table import Call, Table
from bstprep.model.campaign import Campaign
from bstprep.rules import roster
from bstprep.rules.prep.harm_names import names_for
from bstprep.views.terminal import Para

_RECENT = 30


def _causes(table: Table, campaign: Campaign, who: str) -> list[str]:
    """Words about whatever last ticked their card: a clock that acted, or the one they attacked."""
    clocks = {each.name: each for each in campaign.encounter().clocks} if campaign.fight else {}
    for moment in islice(moments(table.game), _RECENT):
        cause: tuple[str, str] | None = None
        found = None
        for event in moment.events:
            if event["type"] == "roll":
                cause = "", event["target"] or ""
            elif event["type"] == "clock_fired":
                cause = event["text"], event["clock"]
            elif event["type"] == "card_ticked" and event["who"] == who and event["filled"]:
                found = cause or ("", "")
        if found:
            said, name = found
            return [said, f"{name} {clocks[name].text}" if name in clocks else name]
    return []


def offer_names(table: Table, typed: str, reply: Reply) -> Reply:
    """Nothing waits for an answer, so the next line means what it always did."""
    campaign = table.load()
    who = campaign.who(typed)
    causes = _causes(table, campaign, who.name)
    taken = [harm.name for harm in who.harm]
    names = names_for(stock_in_play(table, campaign), causes, taken, who.stress + len(taken))
    if not names:
        return reply
    table.unsaved.choices = [
        Call.of("name", Table.play, roster.give_name, who.name, "harm", name)._replace(
            said=f"Names {who.name}'s harm {name}."
        )
        for name in names
    ]
    numbered = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
    spelled = f'"{who.name}"' if " " in who.name else who.name
    how = f"Type its number in play, or: name {spelled} harm {names[0]}"
    return reply.followed_by(Para(f"It could be {numbered}. {how}", tone="dim"))
