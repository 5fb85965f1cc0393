"""The campaign and its parts as plain data. Nothing here reads, writes or prints."""
