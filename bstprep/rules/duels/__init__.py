"""Blood, Sweat & Tears."""
