"""A campaign saved in mid-score still knows what was just given and where the crew stands."""

from tests.store.test_frozen import unfreeze


def test_the_harm_just_given_and_the_engagement_still_hold(gm):
    unfreeze("format-1-release-4")
    gm("armor Mirèle")
    assert (gm.harm("Mirèle"), gm.who("Mirèle")["healing"]) == ([], 2)
    assert gm.event("roll Mirèle --rolled 5", "roll")["position"] == "desperate"
