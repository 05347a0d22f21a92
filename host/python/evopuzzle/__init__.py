"""Evolves answers to puzzles, on an NVIDIA GPU or on the CPU.

Keywords are the command line's options, with underscores: `seed=1`, `time="10m"`, `run_dir="night"`. A search also
takes `progress=True` for a bar, and `on_progress`, a function that is given each `Progress`. Ctrl-C stops it, and
it then returns its best result. Bad input raises `ValueError`.
"""

import json
from typing import Any

from . import _core, eternity, frame, jigsaw, sliding, sudoku, tetris, tictactoe
from ._inputs import Path, path_name
from ._result import Result
from ._running import Progress, SearchWarning, search

__all__ = [
    "Progress",
    "Result",
    "SearchWarning",
    "devices",
    "eternity",
    "frame",
    "jigsaw",
    "resume",
    "sliding",
    "sudoku",
    "tetris",
    "tictactoe",
]
__version__ = _core.version


def resume(run_dir: Path, **options: Any) -> Result:
    """Continues a run that Python or the program began. `time` and `generations` mean that much more."""
    return search(_core.resume, path_name(run_dir), options)


def devices() -> list[dict[str, Any]]:
    """Lists the GPUs and then the CPU. Each one's "device" is what the keyword of that name takes."""
    return [json.loads(line) for line in _core.devices().splitlines()]
