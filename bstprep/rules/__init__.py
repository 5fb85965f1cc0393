"""The games as pure functions: a campaign and choices in, a new campaign and events out."""
