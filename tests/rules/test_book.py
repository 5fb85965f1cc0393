"""The book's rules for the crew, played on the rules alone."""

import pytest

from bstprep.errors import Refused
from bstprep.model.campaign import Campaign
from bstprep.rules import crew, downtime, experience, harm, house, phases, roster, scores
from bstprep.rules.activities import Effort
from bstprep.rules.corrections import Setting
from bstprep.rules.dice import Dice
from bstprep.rules.entanglements import ENTANGLEMENTS
from bstprep.rules.fights import fight, roll
from bstprep.rules.fights.attempt import Attempt
from bstprep.rules.resisting import Armoring, Resistance
from bstprep.rules.scores import Aftermath
from bstprep.store.library import Library
from bstprep.views.character import crew_sheet
from bstprep.views.narrate import narrate
from bstprep.views.terminal import Grid


def text_of(blocks):
    return " ".join(
        " ".join(map(" ".join, each.rows)) if isinstance(each, Grid) else each.head + each.text
        for each in blocks
    )


class Night:
    """A campaign with Ash and Vey, and what the last rule said."""

    def __init__(self, ash=None, factions=(), **sheet):
        brawl = {"name": "Brawl", "clocks": [{"name": "Mob", "size": 12}]}
        self.campaign = Campaign.model_validate(
            {
                "name": "Game",
                "crew": sheet,
                "characters": [{"name": "Ash", **(ash or {})}, {"name": "Vey"}],
                "faction_sheets": list(factions),
                "encounters": [brawl],
            }
        )
        self.campaign.learn(Library().abilities())

    def __call__(self, rule, *args):
        self.campaign, self.events = rule(self.campaign, *args)
        return text_of(narrate(self.events))

    @property
    def crew(self):
        return self.campaign.crew

    @property
    def ash(self):
        return self.campaign.who("Ash")

    def event(self, kind):
        (found,) = (event for event in self.events if event["type"] == kind)
        return found

    def roll(self, face, position="risky", **how):
        return self(roll.roll, Attempt("Ash", Dice((face,)), position, **how))


AT_WAR = [{"name": "Eels", "tier": 2, "status": -3}]


class TestRep:
    def test_a_payoff_says_what_was_earned_and_why(self):
        said = Night(rep=3, coin=1, tier=1)(scores.end_score, Aftermath(tier=3, coin=6))
        assert "Rep +4 for the score (2) and a target 2 tiers above the crew (2). Now 7/12." in said
        assert "Coin +6. Now 7." in said

    def test_each_turf_shortens_the_track(self):
        night = Night(rep=9, hold="weak", turf=3)
        night(crew.advance_crew)
        assert (night.crew.hold, night.crew.rep) == ("strong", 0)
        with pytest.raises(Refused, match="takes 10 rep"):
            Night(rep=9, hold="weak", turf=2)(crew.advance_crew)

    def test_turf_that_fills_the_track_brings_the_offer(self):
        said = Night(rep=9, hold="weak")(house.set_crew, [Setting("turf", "3")])
        assert "With 9 rep the crew may make its hold strong" in said

    @pytest.mark.parametrize(
        ("rep", "turf", "after", "lost"),
        [(10, 0, 12, 0), (11, 0, 12, 1), (12, 0, 12, 2), (5, 6, 6, 1), (14, 0, 14, 2)],
    )
    def test_a_full_track_earns_nothing(self, rep, turf, after, lost):
        night = Night(rep=rep, turf=turf)
        said = night(scores.end_score, Aftermath())
        assert night.crew.rep == after
        assert (f"so {lost} is lost" in said) == bool(lost)

    def test_added_rep_stops_there_too_but_set_rep_does_not(self):
        night = Night(rep=11)
        assert "so 2 is lost" in night(house.set_crew, [Setting("rep", "3", "+=")])
        assert night.crew.rep == 12
        night(house.set_crew, [Setting("rep", "14")])
        assert night.crew.rep == 14


class TestWar:
    @pytest.mark.parametrize(("hold", "earned"), [("strong", 2), ("weak", 3)])
    def test_a_weak_hold_counts_as_the_tier_below(self, hold, earned):
        night = Night(factions=AT_WAR, rep=0, tier=2, hold=hold)
        night(scores.end_score, Aftermath("Eels"))
        assert (night.crew.rep, night.crew.tier, night.crew.hold) == (earned, 2, hold)

    def test_the_sheet_says_so(self):
        night = Night(factions=AT_WAR, tier=2, hold="weak")
        assert "2 (weak hold; tier 1 while at war)" in text_of(crew_sheet(night.campaign))

    def test_there_is_no_tier_below_0(self):
        assert Night(factions=AT_WAR, hold="weak").campaign.tier_and_hold == (0, "weak")


class TestPrison:
    def test_it_drops_a_wanted_level_and_all_heat(self):
        night = Night(wanted=2, heat=7)
        assert "Ash goes to prison" in night(roster.go_to_prison, "as")
        assert (night.crew.wanted, night.crew.heat) == (1, 0)

    def test_anyone_may_take_the_fall_and_untracked_heat_stays_so(self):
        night = Night(wanted=1)
        assert "the cook goes to prison" in night(roster.go_to_prison, "the cook")
        assert (night.crew.wanted, night.crew.heat) == (0, None)
        with pytest.raises(Refused, match="clear nothing"):
            night(roster.go_to_prison)


@pytest.mark.parametrize("heat", [0, 4, 6])
@pytest.mark.parametrize("face", [1, 4, 6])
def test_each_entanglement_is_explained(heat, face):
    night = Night(heat=heat, wanted=1)
    said = night(scores.end_score, Aftermath(dice=Dice((face,))))
    for name in night.event("entanglement")["options"]:
        assert f"{name}: {ENTANGLEMENTS[name]}" in said


class TestScores:
    def test_its_name_and_target_last_until_its_end(self):
        night = Night(factions=[{"name": "Eels", "tier": 2}], rep=0)
        assert "against Eels: The ledger" in night(phases.start_score, "The ledger", "ee")
        assert '"The ledger" against Eels is over' in night(scores.end_score, Aftermath())
        assert (night.crew.rep, night.campaign.faction("Eels").status) == (4, -1)
        assert night.campaign.score is None

    def test_a_downtime_that_starts_early_keeps_the_target(self):
        night = Night(factions=[{"name": "Eels"}])
        night(phases.start_score, "", "Eels")
        night(downtime.train, "Ash")
        night(scores.end_score, Aftermath())
        assert night.campaign.faction("Eels").status == -1

    def test_a_target_needs_no_sheet(self):
        night = Night(rep=0)
        night(phases.start_score, "", "a miser")
        assert "against a miser is over" in night(scores.end_score, Aftermath())
        assert night.crew.rep == 2

    @pytest.mark.parametrize(
        "first", [(fight.start_fight, "Brawl"), (roll.roll, Attempt("Vey", Dice((6,))))]
    )
    def test_the_first_fight_or_roll_after_downtime_begins_one(self, first):
        night = Night({"armor_used": ["armor"]})
        night(scores.end_score, Aftermath())
        night(phases.end_downtime)
        assert night.ash.armor_used == ["armor"]
        assert "A new score starts" in night(*first)
        assert night.ash.armor_used == []
        night(harm.stop_other, "Ash", Armoring(), "a fall")
        night.roll(6)
        assert night.ash.armor_used == ["armor"]

    @pytest.mark.parametrize("stress", [0, 1, 2, 5])
    def test_a_flashback_costs_what_the_gm_says(self, stress):
        night = Night({"stress": 1})
        assert "bribed the cook" in night(scores.flashback, "Ash", stress, "bribed the cook")
        assert night.ash.stress == 1 + stress

    def test_a_flashback_is_nobodys_turn_but_can_bring_a_trauma(self):
        night = Night({"stress": 7})
        night(fight.start_fight, "Brawl")
        night(scores.flashback, "Ash", 1)
        assert night.campaign.fight.acted == []
        night(scores.flashback, "Ash", 1)
        assert (len(night.ash.trauma), night.campaign.fight.crew) == (1, ["Vey"])


class TestAssets:
    @pytest.mark.parametrize(("faces", "quality"), [((3,), 1), ((5,), 2), ((6,), 3), ((6, 6), 4)])
    def test_quality_goes_by_the_tier(self, faces, quality):
        night = Night(tier=2)
        said = night(downtime.acquire_asset, "Ash", "a boat", Effort(Dice(faces)))
        assert f"quality {quality}" in said
        assert night.campaign.downtime.deeds("Ash") == ["acquire"]

    def test_the_pool_is_the_tier_that_war_leaves(self):
        night = Night(factions=AT_WAR, tier=3, hold="weak", coin=1)
        night(downtime.acquire_asset, "Ash", "", Effort(Dice(spare=(1, 4, 6)), coin=1))
        asset = night.event("asset_acquired")
        assert (asset["roll"]["dice"], asset["quality"], night.crew.coin) == ([1, 4], 3, 0)


class TestXp:
    def test_a_desperate_roll_with_no_action_is_kept_and_placed_later(self):
        night = Night()
        night.roll(2, "desperate")
        assert "Ash has 2 desperate XP to place" in night.roll(5, "desperate")
        night(experience.place_xp, "Ash", "skirmish")
        assert (night.ash.xp.prowess, night.ash.unplaced_xp) == (1, 1)
        for wrong in [("playbook", 1), ("resolve", 2)]:
            with pytest.raises(Refused):
                night(experience.place_xp, "Ash", *wrong)

    def test_a_group_all_keep_one_unless_xp_is_off(self):
        for setting, marks in [("on", 1), ("off", 0)]:
            night = Night(track_xp=setting)
            night.roll(4, "desperate", group=(("Vey", Dice((2,))),))
            assert [who.unplaced_xp for who in night.campaign.characters] == [marks, marks]

    def test_a_sheet_may_have_longer_tracks(self):
        night = Night({"xp": {"playbook": 9}, "xp_size": {"playbook": 10}})
        with pytest.raises(Refused, match="9/10"):
            night(experience.spend_advance, "Ash", "Survivor")
        assert "track is full" in night(experience.award_xp, experience.Award("Ash", 1))
        night(experience.spend_advance, "Ash", "Survivor")
        assert night.ash.xp.playbook == 0

    @pytest.mark.parametrize(("track", "marks"), [("prowess", 2), ("insight", 1)])
    def test_training_marks_2_with_the_upgrade(self, track, marks):
        night = Night(training=["prowess"])
        night(downtime.train, "Ash", track)
        assert night.ash.xp[track] == marks

    @pytest.mark.parametrize(
        ("dots", "mastery", "reminded"), [(3, False, True), (3, True, False), (2, False, False)]
    )
    def test_a_fourth_dot_is_a_reminder_of_mastery(self, dots, mastery, reminded):
        night = Night({"xp": {"prowess": 6}, "actions": {"prowl": dots}}, mastery=mastery)
        assert ("Mastery" in night(experience.spend_advance, "Ash", "prowl")) == reminded
        assert night.ash.actions.prowl == dots + 1

    @pytest.mark.parametrize(
        ("bought", "key", "value"),
        [
            ("mastery", "mastery", True),
            ("Prowess training", "training", ["prowess"]),
            ("forged", "abilities", ["Forged in the Fire"]),
        ],
    )
    def test_the_crew_spends_a_track_of_10(self, bought, key, value):
        with pytest.raises(Refused, match="9/10"):
            Night(xp=9)(house.spend_crew_advance, bought)
        night = Night(xp=21)
        night(house.spend_crew_advance, bought)
        assert (night.crew.xp, getattr(night.crew, key)) == (11, value)
        with pytest.raises(Refused, match="already"):
            night(house.spend_crew_advance, bought)


class TestAbilities:
    def resisting_pool(self, night):
        night(harm.stop_other, "Ash", Resistance(Dice(spare=(6, 5, 4)), "prowess"), "a fall")
        return night.event("resisted")["roll"]["pool"]

    def test_daredevil_is_for_a_desperate_roll_and_costs_a_die_to_resist(self):
        night = Night({"abilities": ["Daredevil"], "actions": {"prowl": 1, "wreck": 1}})
        with pytest.raises(Refused, match="only for a desperate roll"):
            night.roll(4, abilities=("Daredevil",))
        night.roll(4, "desperate", abilities=("Daredevil",))
        assert self.resisting_pool(night) == 1
        night.roll(4, "desperate")
        assert self.resisting_pool(night) == 2

    @pytest.mark.parametrize(
        ("abilities", "left"),
        [
            *(([name], []) for name in ("Focused", "Fortitude", "Shadow", "Subterfuge")),
            *(([name], [2]) for name in ("Battleborn", "Mastermind", "Warded")),
            (["Battleborn", "Focused"], [2]),
        ],
    )
    def test_some_special_armor_avoids_its_trouble_wholly(self, abilities, left):
        new = Night({"abilities": abilities})
        new(harm.give_harm, "Ash", 3, "Terror", (Armoring("special"),))
        old = Night({"abilities": abilities, "harm": [{"level": 3, "name": "Terror"}]})
        old(harm.soften, "Ash", Armoring("special"), "Terror")
        assert [each.level for each in new.ash.harm] == left
        assert [each.level for each in old.ash.harm] == left

    def test_the_crews_unknown_ability_is_remarked_on_once(self):
        night = Night()
        assert "no rules" in night(house.set_crew, [Setting("abilities", "Patron")])
        sheet = text_of(crew_sheet(night.campaign))
        assert "Patron" in sheet and "no rules" not in sheet
