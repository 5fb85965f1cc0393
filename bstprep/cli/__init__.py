"""The commands: each reads its arguments, calls a rule and shows the result."""
