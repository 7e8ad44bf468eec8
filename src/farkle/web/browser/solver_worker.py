"""The second worker, which runs one long job at a time. Cancelling a job ends the worker."""

import pickle
import traceback
from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from typing import Any

from farkle.errors import OUT_OF_MEMORY, FarkleError, UnsolvableError
from farkle.progress import Report, Reporter, listening
from farkle.web.browser.device import Buffer, Device, Host


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: FarkleError | None = None
    is_final: bool = True
    """False for a mishap, which is reported once and may not happen again."""

    @classmethod
    def of_failure(cls, error: Exception) -> "Outcome":
        if isinstance(error, FarkleError):
            return cls(error=error)
        if isinstance(error, MemoryError):
            return cls(error=UnsolvableError(OUT_OF_MEMORY))
        traceback.print_exception(error)
        return cls(error=FarkleError(f"The solve failed: {error!r}."), is_final=False)


class Solver:
    def __init__(self, host: Host) -> None:
        self._device = Device(host)

    async def run(self, job: Buffer, report: Report) -> bytes:
        """Takes a pickled (function, arguments), and gives a pickled `Outcome`."""

        def solve() -> Awaitable[Any]:
            function, arguments = pickle.loads(job.to_bytes())
            return self._device.solving(partial(function, *arguments))

        try:
            with listening(Reporter(report)):
                outcome = Outcome(await self._device.with_all_modules(solve))
        except Exception as error:
            outcome = Outcome.of_failure(error)
        return pickle.dumps(outcome)
