"""Exact answers about fights and bids."""
