"""The players' view as live web pages: one for a television, and one for each player's phone."""
