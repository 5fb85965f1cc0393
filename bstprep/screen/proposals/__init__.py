"""Turns that players make up on their phones, which change nothing until the GM accepts them."""
