"""Sizes far above real play. Past them bstprep refuses at once instead of grinding."""

FILE_BYTES = 2_000_000
NESTING = 16
CHARACTERS = 200
ENCOUNTERS = 1000
CLOCKS = 40
SEGMENTS = 24
DICE = 20
NAME = 200
TEXT = 10_000
LIST = 100
POOL = 99
COUNT = 999_999
FIGHTERS_IN_ODDS = 12
ROLLS_IN_ODDS = 2000
