"""The shell: one line from the arguments, and its reply on standard output."""
