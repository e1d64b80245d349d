"""The player's rating on this device."""
