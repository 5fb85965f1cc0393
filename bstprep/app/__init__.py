"""The game behind every front end. It finds, loads and saves campaigns, and knows no terminal."""
