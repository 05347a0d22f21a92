"""The compiled part works on a thread of its own, while the caller's shows progress and waits for Ctrl-C."""

import json
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _core
from ._inputs import keywords_of
from ._result import Result, result_of

_Found = TypeVar("_Found")
_SECONDS_BETWEEN_REPORTS = 0.25


class SearchWarning(UserWarning):
    """A result is probably wrong, or a device or a disk gave trouble."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come. It prints as the program's progress line."""

    line: str
    seconds: float
    share: float  # of the budget that is spent, or of a list that is done
    score: float | None = None
    generations: int | None = None
    evaluations: int | None = None

    def __str__(self) -> str:
        return self.line


def _progress_bar(stack: ExitStack) -> Callable[[Progress], None]:
    from tqdm.auto import tqdm  # it looks for a notebook as it loads

    bar = stack.enter_context(tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar}| {desc}"))

    def show(progress: Progress) -> None:
        bar.n = progress.share
        bar.set_description_str(progress.line)

    return show


def run(
    function: Callable[..., _Found], source: str | None, options: dict[str, Any], *data: Any, whole: bool = False
) -> tuple[_Found, list[str]]:
    """Returns what the function does, and its notes. Ctrl-C is raised only for work that must be `whole`."""
    monitor = _core.Monitor()
    on_progress = options.pop("on_progress", None)
    if not (on_progress is None or callable(on_progress)):
        raise ValueError("on_progress: expected a function")
    listeners = [on_progress] if on_progress else []
    wants_bar = options.pop("progress", False)
    keywords = keywords_of(source, options)

    with ExitStack() as stack:
        if wants_bar:
            listeners.append(_progress_bar(stack))
        work = stack.enter_context(ThreadPoolExecutor(1)).submit(function, monitor, keywords, *data)
        stack.callback(monitor.stop)  # whatever is raised, before the wait for that thread
        try:
            done = False
            while not done:
                done = bool(wait([work], _SECONDS_BETWEEN_REPORTS).done)
                if listeners and (fields := monitor.progress()):
                    for listener in listeners:
                        listener(Progress(**json.loads(fields)))
        except KeyboardInterrupt:
            if whole:
                raise
    found = work.result()
    for line in monitor.warnings:
        warnings.warn(line, SearchWarning, stacklevel=4)
    return found, monitor.notes


def search(
    function: Callable[..., _core.SearchResult], source: str | None, options: dict[str, Any], *data: Any
) -> Result:
    return result_of(*run(function, source, options, *data))
