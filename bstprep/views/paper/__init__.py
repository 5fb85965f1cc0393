"""Cards and pages, as HTML and as PDF."""
