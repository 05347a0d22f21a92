"""Sudoku, from 4x4 to 25x25."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._grids import NO_GRIDS, grids_result
from ._inputs import Path, is_path, path_name, whole_numbers, wrong_shape
from ._result import Result
from ._running import run

__all__ = ["solve"]


def solve(grids: ArrayLike | Path, **options: Any) -> Result:
    """Solves one puzzle or many, and says whether each solution is unique.

    `grids` is N x 81 digits or N x 9 x 9, with 0 for a blank; one such grid; a path; or a puzzle's cells as text.
    The result's `grids` are N x 81. For several,
    `status`, `unique` and `signature` are arrays too, and `errors` says by row why a puzzle is invalid.
    """
    if is_path(grids):
        return grids_result(*run(_core.solve_sudoku, path_name(grids), options, False, NO_GRIDS, ""))
    digits = whole_numbers(grids, "the grids", 0, 25)  # type: ignore[arg-type]
    if not 1 <= digits.ndim <= 3 or (digits.ndim == 3 and digits.shape[1] != digits.shape[2]):
        raise wrong_shape("the grids", digits, "N x 81 digits, or N x 9 x 9")
    is_one = digits.ndim == 1 or (digits.ndim == 2 and _is_one_grid(digits))
    rows = np.ascontiguousarray(digits.reshape(1 if is_one else len(digits), -1), np.uint8)
    return grids_result(*run(_core.solve_sudoku, "the grids", options, False, rows, ""))


def _is_one_grid(digits: Any) -> bool:
    """16 x 16 may also be sixteen 4x4 puzzles, which have no digit past 4."""
    rows, columns = digits.shape
    return bool(rows == columns <= 25 and (columns != 16 or digits.max() > 4))
