"""Prepare, run and print fights for Blades in the Dark night."""

from bstprep import old_paths

__version__ = "2.0.0"

old_paths.install()
