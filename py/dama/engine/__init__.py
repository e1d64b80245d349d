"""A strong engine in pure Python. `docs/engine.md` explains how it works."""

from dama.engine.engine import Engine
from dama.engine.players import best_move, choose_move
from dama.engine.report import Limits, Line, Report
from dama.level import Level

__all__ = ["Engine", "Level", "Limits", "Line", "Report", "best_move", "choose_move"]
