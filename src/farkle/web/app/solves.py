"""Long jobs, which the platform runs while the API goes on answering.

Asking for a result that is not there yet starts its job and raises PendingError, which the API
turns into a 202. The client then asks again.
"""

from collections.abc import Callable, Hashable
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel

Result = TypeVar("Result")


class Progress(BaseModel):
    """A solve that is not finished. Repeat the request to follow it."""

    state: Literal["queued", "running"]
    description: str
    done: float | None = None
    """The share that is done, where it is known."""
    estimate: str = ""
    """For a request for advice: a sentence with the best that can be said meanwhile."""


class PendingError(Exception):
    def __init__(self, progress: Progress) -> None:
        self.progress = progress


class Solves(Protocol):
    def result(
        self,
        description: str,
        function: Callable[..., Result],
        *arguments: Hashable,
        repeat_here: bool = False,
    ) -> Result:
        """What the function returns. Raises PendingError until that is known.

        With `repeat_here`, a job that ran elsewhere must also run in this process, to load what
        it has saved.
        """

    def unfinished(self) -> list[Progress]:
        """The jobs that are running or waiting."""
