"""The one reader of typed lines: words in, and ranked calls out."""
