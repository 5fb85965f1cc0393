"""Prepare, run and print fights for Blades in the Dark night."""

__version__ = "1.0.0"
