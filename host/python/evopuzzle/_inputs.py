"""From Python's values to what the compiled part reads."""

import datetime
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Path = str | os.PathLike[str]
Keywords = list[tuple[str, str]]

_SIZES = {"board", "box", "grid", "piece", "size"}


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def path_name(value: Any) -> str:
    if not is_path(value):
        raise ValueError(f"expected a path, not {type(value).__name__}")
    return str(os.fspath(value))


def numbers(value: ArrayLike, name: str) -> NDArray[Any]:
    array = np.asarray(value)
    if array.dtype.kind not in "buif":
        raise ValueError(f"{name}: expected an array of real numbers, not of {array.dtype}")
    if array.size == 0:
        raise ValueError(f"{name}: the array is empty")
    return array


def whole_numbers(value: ArrayLike, name: str, least: int, most: int) -> NDArray[Any]:
    array = numbers(value, name)
    is_whole = array.dtype.kind != "f" or np.all(array == np.round(array))
    if not (is_whole and least <= array.min() and array.max() <= most):
        raise ValueError(f"{name}: expected whole numbers from {least} to {most}")
    return array if array.dtype.kind in "ui" else array.astype(np.int64)


def wrong_shape(name: str, array: NDArray[Any], expected: str) -> ValueError:
    return ValueError(f"{name}: expected {expected}, not the shape {array.shape}")


def lines_of(rows: NDArray[Any]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows.tolist())


def _spelt(name: str, value: Any) -> str:
    if is_path(value):
        return path_name(value)
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds():f}"
    if isinstance(value, np.ndarray):
        value = value.ravel().tolist()
    if isinstance(value, Iterable):
        return ("x" if name in _SIZES else ",").join(_spelt(name, item) for item in value)
    return str(value)


def keywords_of(source: str | None, options: Mapping[str, Any]) -> Keywords:
    """The input has no name. `from_` is --from, which may be repeated."""
    keywords = [] if source is None else [("", source)]
    for keyword, value in options.items():
        name = keyword.rstrip("_").replace("_", "-")
        values = value if name == "from" and isinstance(value, list | tuple) else [value]
        keywords += [(name, _spelt(name, each)) for each in values if each is not None]
    return keywords
