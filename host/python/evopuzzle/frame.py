"""Frame Sudoku, whose clues are the sums of the three cells nearest each side."""

from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._grids import NO_GRIDS, grids_result
from ._inputs import Path, is_path, path_name, whole_numbers, wrong_shape
from ._result import Result
from ._running import run

__all__ = ["solve"]

_SIDES = ("top", "right", "bottom", "left")


def solve(sums: ArrayLike | Path, **options: Any) -> Result:
    """Solves one puzzle or many, with the result of `sudoku.solve`.

    `sums` is a path, or 4 x 9 or N x 4 x 9 numbers: the top, right, bottom and left, each from the left or
    from the top, with 0 where there is none.
    """
    if is_path(sums):
        return grids_result(*run(_core.solve_sudoku, path_name(sums), options, True, NO_GRIDS, ""))
    array = whole_numbers(sums, "the sums", 0, 24)  # type: ignore[arg-type]
    if array.ndim > 3 or array.shape[-2:] != (4, 9):
        raise wrong_shape("the sums", array, "4 x 9 sums, or N x 4 x 9")
    text = "".join(
        f"{_SIDES[line % 4]}: {' '.join(str(each or '.') for each in row)}\n"
        for line, row in enumerate(array.reshape(-1, 9).tolist())
    )
    return grids_result(*run(_core.solve_sudoku, "the sums", options, True, NO_GRIDS, text))
