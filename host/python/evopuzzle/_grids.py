"""The results of Sudoku and of Frame Sudoku."""

import json
import warnings

import numpy as np

from . import _core
from ._result import Result, result_of
from ._running import SearchWarning

NO_GRIDS = np.zeros((0, 81), np.uint8)

_STATUSES = np.array(["solved", "unsolved", "impossible", "invalid"], object)
_UNIQUENESS = np.array([False, True, None], object)  # -1 is the last


def grids_result(found: _core.SearchResult | _core.SolvedGrids, notes: list[str]) -> Result:
    if isinstance(found, _core.SearchResult):
        return result_of(found, notes)
    status = np.frombuffer(found.status, np.uint8)
    tally = ", ".join(
        f"{count:,} {name}"
        for count, name in zip(np.bincount(status, minlength=4), _STATUSES, strict=True)
        if count
    )
    result = Result(tally, **json.loads(found.json), notes=notes)
    result.errors = {int(row): cause for row, cause in result.errors.items()}
    result.grids = np.frombuffer(found.grids, np.uint8).reshape(len(status), found.cells).copy()
    result.status = _STATUSES[status]
    result.unique = _UNIQUENESS[np.frombuffer(found.unique, np.int8)]
    digits = np.frombuffer(found.signatures, "u8").astype(">u8").tobytes().hex()
    result.signature = np.frombuffer(digits.encode("utf-32-le"), "<U16")
    if len(status) == 1:
        result.status, result.unique, result.signature = (
            result.status[0],
            result.unique[0],
            str(result.signature[0]),
        )
    elif status.any():
        warnings.warn(f"not every puzzle is solved: {tally}; see the result's status", SearchWarning, stacklevel=3)
    return result
