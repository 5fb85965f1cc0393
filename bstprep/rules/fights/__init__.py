"""Clock combat."""
