from bstprep.rules.encounters.deck import rules_of as rules_of
