"""Compiled kernels on disk: checked on every read, and compiled again if anything is wrong.

Numba's own index trusts its files, and notices an edit only in the kernel's own module. Here a
file is named after all the source that went into it, and starts with the checksum of its code.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.serialize import dumps

from farkle.files import replacing
from farkle.solver.kernels import numba_lanes, numba_records

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CodeFiles:
    """Takes the place of Numba's `IndexDataCacheFile` for one kernel.

    Numba's `key` holds the types of the arguments and the kind of processor.
    """

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        self._folder = folder
        self._function = function

    def load(self, key: object) -> object | None:
        try:
            content = self._path(key).read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        return pickle.loads(code) if hashlib.sha256(code).digest() == checksum else None

    def save(self, key: object, compiled: object) -> None:
        code = dumps(compiled)
        with suppress(OSError), replacing(self._path(key)) as file:
            file.write(hashlib.sha256(code).digest() + code)

    def _path(self, key: object) -> Path:
        function = self._function
        source = _fingerprint(sys.modules[function.__module__])
        identity = sys.version, numba.__version__, function.__qualname__, source, key
        digest = hashlib.sha256(repr(identity).encode()).hexdigest()
        return self._folder / f"{function.__name__.strip('<>')}-{digest[:24]}.kernel"


@cache
def _fingerprint(module: ModuleType) -> str:
    """A digest of all that Numba copies into a module's kernels: its source, the numbers that it
    imports, and likewise the modules of the kernels and the named tuples that it imports."""
    sources = map(inspect.getsource, (module, numba_lanes, numba_records))
    digest = hashlib.sha256("".join(sources).encode())
    for name, value in sorted(vars(module).items()):
        if isinstance(value, int | float):
            digest.update(f"{name}={value!r}".encode())
        elif isinstance(value, np.ndarray):
            digest.update(f"{name}={value.tolist()}".encode())
        elif numba.extending.is_jitted(value) or _is_named_tuple(value):
            home = sys.modules[value.__module__]
            if home is not module:
                digest.update(_fingerprint(home).encode())
    return digest.hexdigest()


def _is_named_tuple(value: object) -> bool:
    return isinstance(value, type) and hasattr(value, "_fields")
