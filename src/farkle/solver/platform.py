"""All that a solver asks of the machine: threads, locks, memory and a compiler for its kernels.

The default is an ordinary computer. A build for another platform, such as a browser, calls
`install_platform` before it solves anything. Numba, psutil and filelock are then never imported.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from farkle.errors import InputError
from farkle.progress import listener

Item = TypeVar("Item")
Result = TypeVar("Result")
MAX_THREADS = 256
_FOR_THE_COMPILER = 600e6
"""The addresses that Numba and the threads take, once a job has been let through."""


class Compiler(Protocol):
    """Turns the source of the kernels into callables.

    One with code built ahead of time finds it by the function's name, and never runs the source.
    It then needs nothing real for a lane operation, a record or an inner kernel.
    """

    def kernel(self, function: Callable[..., Any]) -> Callable[..., Any]: ...

    def inner_kernel(self, function: Callable[..., Any]) -> Callable[..., Any]: ...

    def record(self, named_tuple: type) -> None: ...

    def lane_operation(self, name: str) -> Any: ...


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def _file_lock(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        listener().notice("Waiting for another process that is solving the same table.")
        held = lock.acquire()
    with held:
        yield


def _available_memory() -> float:
    import psutil

    free = float(psutil.virtual_memory().available)
    if hasattr(psutil, "RLIMIT_AS"):  # As `ulimit -v` sets it.
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            free = min(free, max(limit - process.memory_info().vms - _FOR_THE_COMPILER, 0))
    return free


def _seconds_allowed() -> float:
    text = os.environ.get("FARKLE_MAX_MINUTES") or "inf"
    try:
        return 60 * float(text)
    except ValueError:
        raise InputError(f"FARKLE_MAX_MINUTES is {text!r}. Give a number of minutes.") from None


def _numba_compiler() -> Compiler:
    from farkle.solver.kernels.numba_compiler import NumbaCompiler

    return NumbaCompiler()


@dataclass(frozen=True)
class Platform:
    """Each part is called only when it is needed, so that reading a table needs none of them."""

    cores: Callable[[], int] = _usable_cores
    executor: Callable[[int], Executor] = ThreadPoolExecutor
    """Makes a pool of that many workers, which share this process's memory."""
    lock: Callable[[Path], AbstractContextManager[object]] = _file_lock
    """Keeps other processes from building the same table, given the path of its lock file."""
    free_memory: Callable[[], float] = _available_memory
    """In bytes."""
    surely_free: float = 20e6
    """A job of fewer bytes is not checked."""
    seconds_allowed: Callable[[], float] = _seconds_allowed
    """The longest that one job may be expected to take on one core of an ordinary computer."""
    compiler: Callable[[], Compiler] = _numba_compiler


_platform = Platform()


def current_platform() -> Platform:
    return _platform


def install_platform(platform: Platform) -> Platform:
    """Use this platform from now on, and give the one before. Imported kernels stay as they are."""
    global _platform
    before = _platform
    _platform = platform
    return before


class InlineExecutor(Executor):
    """For a platform without threads: each job runs as it is submitted."""

    def __init__(self, workers: int = 1) -> None:
        """However many workers are asked for, there is only the caller."""

    def submit(self, job: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(job(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is None:
        return _platform.cores()
    if not 1 <= threads <= MAX_THREADS:
        raise InputError(
            f"Cannot run on {threads} threads. Give 1 to {MAX_THREADS}.", field="threads"
        )
    return threads


class Workers:
    """The platform's threads, for serial kernels that release the GIL.

    Numba's own parallel loops abort on concurrent calls, or break forked children; these do not.
    """

    def __init__(self, threads: int | None) -> None:
        self.threads = thread_count(threads)
        self.executor = _platform.executor(self.threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: object, *details: object) -> None:
        self.executor.shutdown(wait=raised is not KeyboardInterrupt, cancel_futures=True)

    def share(self, pieces: int, job: Callable[[int, int], Result]) -> list[Result]:
        """Run job(worker, workers) on as many threads as there are pieces, this one included."""
        workers = max(1, min(self.threads, pieces))
        others = [self.executor.submit(job, worker, workers) for worker in range(1, workers)]
        return [job(0, workers), *(other.result() for other in others)]

    def waiting_for(self, job: Callable[[], Result]) -> Result:
        """Run one long call on another thread, so that this one still obeys Ctrl-C."""
        return self.executor.submit(job).result()

    def map(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return self.executor.map(job, items)
