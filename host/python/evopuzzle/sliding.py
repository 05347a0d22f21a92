"""Sliding tiles."""

from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._inputs import Path, is_path, lines_of, path_name, whole_numbers, wrong_shape
from ._result import Result, result_of
from ._running import run

__all__ = ["solve", "solve_all"]


def solve(tiles: ArrayLike | Path, **options: Any) -> Result:
    """Finds a short way from one board to the `goal`.

    `tiles` is an array of rows, or a flat one, with 0 for the blank; or a path; or the tiles as text. The result's
    `moves` are the blank's, as the letters U, D, L and R. If there are none, its `status` and `reason` say why.
    """
    found, notes = run(_core.solve_sliding, _source(tiles, 1, options), options)
    if len(found) > 1:
        raise ValueError(f"{tiles!s} has several boards; solve_all() takes those")
    return result_of(found[0], notes)


def solve_all(boards: ArrayLike | Path, **options: Any) -> list[Result]:
    """The same for an array or a file of boards, which share their tables. After Ctrl-C the list is shorter."""
    found, notes = run(_core.solve_sliding, _source(boards, 2, options), options)
    return [result_of(each, notes) for each in found]


def _source(value: Any, flat_axes: int, options: dict[str, Any]) -> str:
    if is_path(value):
        return path_name(value)
    tiles = whole_numbers(value, "the tiles", 0, 255)
    if tiles.ndim == flat_axes + 1:
        options.setdefault("size", (tiles.shape[-1], tiles.shape[-2]))
    elif tiles.ndim != flat_axes:
        raise wrong_shape("the tiles", tiles, "a board, flat or in rows" if flat_axes == 1 else "N boards")
    return lines_of(tiles.reshape(len(tiles) if flat_axes == 2 else 1, -1)).strip()
