"""How long jobs report progress. They are silent unless a front end is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

Advance = Callable[[float], None]
"""Takes the share of a job that is done, from 0 to 1."""
Report = Callable[[str, float | None], object]
"""Takes what is being done, and the share that is done."""


class Listener:
    """Ignores everything. A front end overrides what it shows."""

    def notice(self, text: str) -> None:
        pass

    @contextmanager
    def task(self, description: str) -> Iterator[Advance]:
        yield lambda done: None

    @contextmanager
    def advising(self, question: Any) -> Iterator[None]:
        """Tasks inside this keep someone waiting for the advice at a question."""
        yield


class Reporter(Listener):
    """Passes progress on to another process or worker, a hundredth at a time."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @contextmanager
    def task(self, description: str) -> Iterator[Advance]:
        told = 0.0

        def advance(done: float) -> None:
            nonlocal told
            if abs(done - told) >= 0.01:
                told = done
                self._report(description, float(done))

        self._report(description, None)
        yield advance


_listener: ContextVar[Listener] = ContextVar("listener")


def listener() -> Listener:
    return _listener.get(Listener())


def task_if(is_long: bool, description: str) -> AbstractContextManager[Advance]:
    """A task that is shown only if it is long enough to notice."""
    return (listener() if is_long else Listener()).task(description)


@contextmanager
def listening(to: Listener) -> Iterator[None]:
    token = _listener.set(to)
    try:
        yield
    finally:
        _listener.reset(token)
