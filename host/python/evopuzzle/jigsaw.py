"""Picture jigsaws of rectangular pieces."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._inputs import Path, is_path, numbers, path_name, wrong_shape
from ._pictures import array_of, pictures_of, pixels_of
from ._result import Result
from ._running import run, search

__all__ = ["assemble", "shuffle", "solve"]


def solve(puzzle: ArrayLike | Path, **options: Any) -> Result:
    """Puts a shuffled picture together again.

    `puzzle` is a picture (H x W x 3, or grey, or with alpha), its tiles (N x h x w x 3, or grey), or the path of a
    picture or of a folder of tiles. `piece`, `grid=(columns, rows)` and the rest are those of `jigsaw solve`.
    The result has `picture`, `order` and `confidence`.
    """
    if is_path(puzzle):
        return search(_core.solve_jigsaw, path_name(puzzle), options, [])
    pixels = pixels_of(puzzle, "the puzzle")  # type: ignore[arg-type]
    is_one = pixels.ndim < 3 or (pixels.ndim == 3 and pixels.shape[2] in (1, 3, 4))
    return search(
        _core.solve_jigsaw, "the puzzle", options, pictures_of(pixels[None] if is_one else pixels, "the puzzle")
    )


def assemble(right: ArrayLike, below: ArrayLike, *, grid: tuple[int, int], **options: Any) -> Result:
    """Arranges N pieces on a `grid` of (columns, rows), by a measure of your own.

    `right[i, j]` is the cost of piece j to the right of piece i, and `below[i, j]` that of j below i. Lower is
    better, and infinity is worst. The result's `order` has each cell's piece, row by row.
    """
    tables = [numbers(right, "right"), numbers(below, "below")]
    for name, table in zip(("right", "below"), tables, strict=True):
        if table.ndim != 2 or table.shape != (len(tables[0]),) * 2:
            raise wrong_shape(name, table, "N x N costs")
    with np.errstate(over="ignore"):
        costs = np.array(tables, np.float32, order="C")
    return search(_core.assemble_jigsaw, "the costs", {**options, "grid": grid}, costs)


def shuffle(photo: ArrayLike | Path, *, piece: int | tuple[int, int], **options: Any) -> NDArray[Any]:
    """Cuts a picture into pieces of that size, and shuffles them into a picture, or with `missing` into tiles.

    It takes `seed`, `rotate`, `mirror`, `erode` and `noise`, and `key`, a file to write the answer to.
    """
    name = path_name(photo) if is_path(photo) else "the photo"
    given = None if is_path(photo) else pictures_of(pixels_of(photo, name)[None], name)[0]  # type: ignore[arg-type]
    pictures, _ = run(_core.shuffle_jigsaw, name, {**options, "piece": piece}, given, whole=True)
    return array_of(pictures[0]) if len(pictures) == 1 else np.array([array_of(tile) for tile in pictures])
