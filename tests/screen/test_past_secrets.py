"""What was secret when it happened stays secret when its name is gone from the file."""

import pytest


@pytest.mark.parametrize(
    ("lines", "secret"),
    [
        (["npc add Assassin", "wound assassin", "npc set assassin name=Beggar"], "Assassin"),
        (["npc add Assassin", "wound assassin", "npc remove assassin"], "Assassin"),
        (["clock tick tactics 6", "forget knife"], "Two enemies die"),
        (["clock flee tactics", "forget knife"], "Tactics"),
        (["hide tactics", "reveal tactics", "clock set tactics name=Stranger"], "Tactics"),
        (["spend bravo sweat 10", "duel initiative --bid Ash=5t --bid Bravo=3t"], "no Sweat"),
    ],
)
def test_preparation_stays_untold(demo, lines, secret):
    demo(*lines)
    assert secret in demo("log")
    assert secret not in demo("show --players") + demo("show --players --json")


def test_the_players_hear_who_won_the_duel(demo):
    demo("wound bravo", "wound bravo")
    demo("duel turn --bid Ash=4t --bid Bravo=out --goal 'wound Bravo'")
    assert "Ash wins the duel" in demo("show --players")
