"""Reading clocks, fights and factions from what a GM has written."""
