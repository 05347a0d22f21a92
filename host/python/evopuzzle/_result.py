"""What a search returns."""

import base64
import html
import json
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import _core
from ._pictures import array_of


class Result(SimpleNamespace):
    """Has each field of the command line's JSON, such as `score`, `signature` and `stop`; `vars()` lists them.

    `notes` are what the program would have said of the input. Each puzzle's function names its arrays.
    """

    __slots__ = ("_drawing", "_text")

    def __init__(self, text: str = "", drawing: tuple[str, bytes] = ("", b""), /, **fields: Any) -> None:
        super().__init__(**fields)
        self._text, self._drawing = text, drawing

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self._text, self._drawing), vars(self)

    def __repr__(self) -> str:
        return self._text.rstrip("\n") or super().__repr__()

    def _repr_html_(self) -> str:
        media_type, data = self._drawing
        if not media_type.startswith("image/"):
            return f"<pre>{html.escape(repr(self))}</pre>"
        source = f"data:{media_type};base64,{base64.b64encode(data).decode()}"
        caption = html.escape(self._text.splitlines()[-1])
        return f'<img src="{source}" alt="the result" style="max-width: 100%; max-height: 640px"><p>{caption}</p>'


def result_of(found: _core.SearchResult, notes: list[str]) -> Result:
    result = Result(found.text, found.drawing, **json.loads(found.json), notes=notes)
    if found.picture is not None:
        result.picture = array_of(found.picture)
    if found.placements:
        result.board, result.turns = np.array(found.placements).T.reshape(2, -1, found.columns)
    if getattr(result, "grid", None) is not None:
        result.grids = np.array([result.grid], np.uint8)
    return result
