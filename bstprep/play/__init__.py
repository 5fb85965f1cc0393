"""`bstprep play`: one screen that stays open all night, with one line to type in."""
