"""The compiled part of the package. host/python/puzzles.h says what each function does."""

import numpy as np
from numpy.typing import NDArray

_Keywords = list[tuple[str, str]]

version: str
most_pixels: int

class Picture:
    def __init__(self, width: int, height: int, channels: int, bits: int, pixels: bytes, /) -> None: ...
    shape: tuple[int, int, int]
    bits: int
    pixels: bytes

class Monitor:
    def stop(self) -> None: ...
    def progress(self) -> str: ...
    notes: list[str]
    warnings: list[str]

class SearchResult:
    json: str
    text: str
    drawing: tuple[str, bytes]
    picture: Picture | None
    placements: list[list[int]]
    columns: int

class SolvedGrids:
    json: str
    cells: int
    grids: bytes
    status: bytes
    unique: bytes
    signatures: bytes

def solve_jigsaw(monitor: Monitor, keywords: _Keywords, pictures: list[Picture], /) -> SearchResult: ...
def shuffle_jigsaw(monitor: Monitor, keywords: _Keywords, photo: Picture | None, /) -> list[Picture]: ...
def assemble_jigsaw(monitor: Monitor, keywords: _Keywords, costs: NDArray[np.float32], /) -> SearchResult: ...
def solve_eternity(monitor: Monitor, keywords: _Keywords, texts: dict[str, str], /) -> SearchResult: ...
def solve_sudoku(
    monitor: Monitor, keywords: _Keywords, framed: bool, grids: NDArray[np.uint8], text: str, /
) -> SearchResult | SolvedGrids: ...
def solve_sliding(monitor: Monitor, keywords: _Keywords, /) -> list[SearchResult]: ...
def train_tetris(monitor: Monitor, keywords: _Keywords, /) -> SearchResult: ...
def evaluate_tetris(monitor: Monitor, keywords: _Keywords, weights: list[list[float]], /) -> list[int]: ...
def evolve_tictactoe(monitor: Monitor, keywords: _Keywords, /) -> SearchResult: ...
def resume(monitor: Monitor, keywords: _Keywords, /) -> SearchResult: ...
def devices() -> str: ...
