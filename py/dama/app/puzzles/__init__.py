"""Puzzles (açmaz), and the player's progress at them."""
