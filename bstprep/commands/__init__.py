"""Every command, declared once as a function from a table and its arguments to a reply."""
