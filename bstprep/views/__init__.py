"""Campaigns, events and odds as words and pages."""
