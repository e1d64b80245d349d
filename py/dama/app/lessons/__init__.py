"""Short lessons on the real board, one idea each."""
