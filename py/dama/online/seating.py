"""What a seat remembers of who may sit, watch and move."""

from dataclasses import dataclass


@dataclass
class Seating:
    final: bool
    """Whether the guest's seat is, or only provisional."""
    sitting: int = 0
    """How many times that seat has changed hands."""
    touched: bool = False
    door_open: bool = True
    """To watchers."""
    recoveries: int = 0
    """How many times our seat has been recovered from the opponent."""
    retired: str = ""
    """The latest keys with which the opponent's seat was recovered from us, oldest first."""
