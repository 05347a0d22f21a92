"""Eternity II, and other edge-matching puzzles."""

from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._inputs import Path, is_path, lines_of, path_name, whole_numbers, wrong_shape
from ._result import Result
from ._running import search

__all__ = ["solve"]


def solve(pieces: ArrayLike | Path, *, clues: ArrayLike | Path | None = None, **options: Any) -> Result:
    """Searches for the board with the most matching edges.

    `pieces` is N x 4 colours, a path, or a viewer link. `clues` may be rows of (piece, row, column, turns), which
    count from 1 as in a file of clues. `from_` is --from. The result has `score` and `url`, and by row and column
    `board`, each piece's index from 0, and `turns`, its clockwise quarter turns.
    """
    texts = {}

    def named(value: Any, name: str) -> str:
        if is_path(value):
            return path_name(value)
        rows = whole_numbers(value, name, -(2**31), 2**31 - 1)
        if rows.ndim != 2 or rows.shape[1] != 4:
            raise wrong_shape(name, rows, "N x 4 numbers")
        texts[name] = lines_of(rows)
        return name

    source = named(pieces, "the pieces")
    options["clues"] = None if clues is None else named(clues, "the clues")
    return search(_core.solve_eternity, source, options, texts)
