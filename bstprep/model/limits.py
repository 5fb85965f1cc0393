"""Sizes far above real play. Past them bstprep refuses at once instead of grinding."""

FILE_BYTES = 2_000_000
BACKUP_NIGHTS = 8
BACKUP_MISHAPS = 4
BACKUP_BYTES = 20_000_000
NESTING = 16
# Keys, headers and list items, counted roughly by their punctuation.
VALUES = 150_000
# More than any one table or list may hold.
MEMBERS = 2000
CHARACTERS = 200
ENCOUNTERS = 1000
CLOCKS = 40
TRIGGERS = 12
SEGMENTS = 24
DICE = 20
NAME = 200
TEXT = 10_000
LIST = 100
POOL = 99
COUNT = 999_999
FIGHTERS_IN_ODDS = 12
ROLLS_IN_ODDS = 2000
