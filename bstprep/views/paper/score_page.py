from bstprep.model.campaign import Campaign
from bstprep.rules.prep.plan import Plan
from bstprep.views.paper.flow import Card
from bstprep.views.paper.night import front
from bstprep.views.paper.pages import Page


def score_page(campaign: Campaign | None, plan: Plan) -> Page:
    return front(campaign or Campaign.model_construct(name=""), *plan)


def score_cards(campaign: Campaign | None, plan: Plan) -> list[Card]:
    return []
