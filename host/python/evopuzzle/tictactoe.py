"""Tic-tac-toe."""

from typing import Any

from . import _core
from ._result import Result
from ._running import search

__all__ = ["evolve"]


def evolve(**options: Any) -> Result:
    """Evolves a strategy for 3x3, judged against every line that an opponent can play. `output` saves it."""
    return search(_core.evolve_tictactoe, None, options)
