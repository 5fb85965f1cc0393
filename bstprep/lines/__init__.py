"""The one grammar, which reads a typed line as a command and its arguments."""
