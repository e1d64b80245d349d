"""Winning chances: the share of a point that a score is worth, a draw counting as half.

The curve is logistic. `./build.sh lab coach.calibrate` fits its slope to played games.
"""

import math

#: Log-odds for each man of advantage.
SLOPE = 0.63


def winning_chances(score: int) -> float:
    """From 0 to 1, for a score in hundredths of a man."""
    return (1 + math.tanh(SLOPE * score / 200)) / 2  # unlike exp, tanh cannot overflow
