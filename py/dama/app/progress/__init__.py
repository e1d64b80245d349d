"""One page of how the player is getting on."""
