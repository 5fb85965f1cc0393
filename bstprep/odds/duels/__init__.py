"""Whole duels of Blood, Sweat & Tears, played many times over."""
