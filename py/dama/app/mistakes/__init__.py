"""My mistakes: what reviews have found in the player's own games, and practice at it."""
