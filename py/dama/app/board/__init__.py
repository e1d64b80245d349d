"""The board on the screen: taps to moves, and what stands beside it."""
