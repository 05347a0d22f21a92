"""The program that the package is held against, and a folder for each test."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").symlink_to(ROOT / "data")


@pytest.fixture
def program():
    """Runs a command, and returns what it prints: as a line of JSON each, if it was asked for those."""

    def run(words):
        done = subprocess.run([os.environ["EVOPUZZLE"], *words.split()], capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()] if "--json" in words else done.stdout

    return run


@pytest.fixture(scope="session")
def photo():
    return np.asarray(Image.open(ROOT / "data/picos-de-europa.jpg").resize((240, 160), Image.Resampling.BOX))


@pytest.fixture
def pieces(program):
    program("eternity generate --size 10x10 --seed 1 -o pieces.txt")
    lines = [line.split() for line in Path("pieces.txt").read_text().splitlines() if not line.startswith("#")]
    return np.array([line for line in lines if len(line) == 4], int)
