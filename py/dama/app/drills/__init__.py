"""Endgame drills: won positions, to be played out against the tables' best defence."""
