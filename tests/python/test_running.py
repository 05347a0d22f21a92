"""Run directories, Ctrl-C, threads, progress, bad input, and the manual."""

import os
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import evopuzzle
from evopuzzle import eternity, frame, jigsaw, sliding, sudoku, tetris, tictactoe

SETTINGS = {"seed": 1, "population": 32, "device": "cpu", "threads": 1}
ENDLESS = {"method": "munoz", "generations": 10**9, **SETTINGS}


def test_a_run_passes_between_python_and_the_program(program, photo):
    puzzle = jigsaw.shuffle(photo, piece=10, seed=1)
    settings = {"piece": 10, "measure": "sharp", **SETTINGS}
    unbroken = jigsaw.solve(puzzle, generations=12, **settings)
    jigsaw.solve(puzzle, generations=8, run_dir="ours", **settings)
    assert Path("ours/best.png").exists()
    assert program("resume ours --generations 4 --json")[0]["signature"] == unbroken.signature

    program("tictactoe evolve --seed 1 --population 32 --generations 2 --run-dir theirs")
    assert (
        evopuzzle.resume("theirs", generations=3).signature
        == tictactoe.evolve(generations=5, **SETTINGS).signature
    )
    assert np.array_equal(evopuzzle.resume(Path("ours")).picture, unbroken.picture)


def test_ctrl_c_keeps_the_best_result(pieces):
    def interrupt(progress):
        if progress.score is not None:
            os.kill(os.getpid(), signal.SIGINT)

    result = eternity.solve(pieces, run_dir="night", on_progress=interrupt, **ENDLESS)
    assert result.stop == "signal"
    assert evopuzzle.resume("night", generations=1).score >= result.score > 0


def test_ctrl_c_abandons_games():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tetris.evaluate("dt20", board=(10, 30), max_pieces="none", on_progress=interrupt)


def test_two_threads_search_at_once_and_a_callbacks_error_stops_each(pieces):
    both_are_searching = threading.Barrier(2, timeout=60)

    def meet(_):
        both_are_searching.wait()
        raise LookupError

    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(eternity.solve, pieces, on_progress=meet, **ENDLESS) for _ in range(2)]
        assert [type(search.exception()) for search in searches] == [LookupError] * 2
        signatures = set(pool.map(lambda _: tictactoe.evolve(generations=20, **SETTINGS).signature, range(4)))
    assert len(signatures) == 1


def test_nothing_is_printed_unless_asked(capfd, photo):
    result = jigsaw.solve(photo[:, :235], piece=40, **SETTINGS)
    assert "left over at the right" in result.notes[0]
    assert capfd.readouterr() == ("", "")
    assert not Path("runs").exists()

    heard = []
    tictactoe.evolve(generations=5, progress=True, on_progress=heard.append, **SETTINGS)
    assert (heard[-1].generations, heard[-1].share) == (5, 1)
    assert "100%|" in capfd.readouterr().err


PICTURE = np.zeros((8, 8, 3), np.uint8)
COSTS = np.ones((4, 4))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: jigsaw.solve(np.zeros(9)), "the puzzle: expected height x width"),
        (lambda: jigsaw.solve(np.zeros((4, 8, 8, 2))), "1, 3 or 4 channels"),
        (lambda: jigsaw.solve(np.zeros((0, 8, 3))), "empty"),
        (lambda: jigsaw.solve(PICTURE * np.nan), "from 0 to 255"),
        (lambda: jigsaw.solve(None), "real numbers"),
        (lambda: jigsaw.solve(PICTURE, piece=9), "make no puzzle"),
        (lambda: jigsaw.solve("nowhere.png"), "nowhere.png"),
        (lambda: jigsaw.solve("data/tetris-10x10.json"), "cannot be read as a picture"),
        (lambda: jigsaw.solve(PICTURE, piece=4, output="solved.doc"), "picture format"),
        (lambda: jigsaw.assemble(COSTS, COSTS[:3], grid=(2, 2)), "below: expected N x N"),
        (lambda: jigsaw.assemble(COSTS, COSTS, grid=(3, 2)), "two tables of 6x6"),
        (lambda: jigsaw.assemble(COSTS, COSTS * np.nan, grid=(2, 2)), "piece 1 below piece 0 is"),
        (lambda: eternity.solve(np.ones((16, 3))), "N x 4"),
        (lambda: eternity.solve(np.ones((7, 4))), "the pieces"),
        (lambda: sudoku.solve(np.zeros((3, 80))), "80 cells"),
        (lambda: sudoku.solve(np.full((3, 81), 10)), "grid 0 has the digit 10"),
        (lambda: sudoku.solve(np.full((3, 81), 256)), "from 0 to 25"),
        (lambda: sudoku.solve(np.full(81, 0.5)), "whole numbers"),
        (lambda: sudoku.solve(np.ones(81)), "the grids: "),
        (lambda: sudoku.solve(np.zeros((2, 81)), run_dir="list"), "single puzzle"),
        (lambda: frame.solve(np.ones(36)), "4 x 9"),
        (lambda: sliding.solve([[1, 1], [2, 0]]), "the tiles given"),
        (lambda: tetris.evaluate([[1] * 9, [np.nan] * 9], features="dt"), "player 1: a weight"),
        (lambda: tetris.evaluate(np.ones((2, 8)), features="dt"), "8 weights for 9 features"),
        (lambda: tetris.train(board=(9, 9)), "--board"),
        (lambda: tictactoe.evolve(populaton=8), "did you mean --population"),
        (lambda: tictactoe.evolve(seed=-1), "--seed"),
        (lambda: tictactoe.evolve(runs=2), "loop over the seeds"),
        (lambda: evopuzzle.resume("nowhere"), "nowhere"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.filterwarnings("ignore::evopuzzle.SearchWarning")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_runs(page):
    Path("photo.jpg").symlink_to("data/picos-de-europa.jpg")
    code = "".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    names = {}
    exec(re.sub(r'time=("\w+"|\d+)', "time=0.5", code), names)
    assert names["result"].confidence > 0.9
