"""The kernels, compiled ahead of time into a WebAssembly library that shares Python's memory.

An entry point reads its arguments from a row of 8-byte slots, and writes its result to another.
The manifest gives the `Kind` of each value, from which both sides know what the slots hold.
"""

import json
import struct
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LIBRARY = "kernels.so"
MANIFEST = "kernels.json"
RESULT_SLOTS = 256

Kind = Any
"""None, a number's dtype, {"dtype", "ndim"} for an array, or {"parts"} for a tuple."""

_SLOT = 8
_ARRAY_HEAD = 5
"""Numba's array: owner, parent, size, item size and data, and then its shape and its strides."""
_PACKERS = {"float64": struct.Struct("<d").pack, "float32": struct.Struct("<f4x").pack}
_pack_integer = struct.Struct("<q").pack


def kernel_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


class WasmCompiler:
    """The platform's `Compiler`, for a folder with the library and its manifest."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _library(self) -> Any:
        import ctypes

        library = ctypes.CDLL(str(self._folder / LIBRARY))
        library.release.restype = None
        return library

    @cached_property
    def _manifest(self) -> dict[str, list[dict[str, Any]]]:
        manifest: dict[str, Any] = json.loads((self._folder / MANIFEST).read_bytes())
        return manifest

    def lane_operation(self, name: str) -> None:
        """Only kernels call these, and they are compiled already."""

    def inner_kernel(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function

    def kernel(self, function: Callable[..., Any]) -> Callable[..., Any]:
        name = kernel_name(function)

        def call(*arguments: Any) -> Any:
            for entry in self._manifest.get(name, ()):
                if _fits(arguments, entry["arguments"]):
                    return self._call(entry, arguments)
            raise TypeError(f"{name} was not built for these arguments. Add a trial with them.")

        return call

    def _call(self, entry: dict[str, Any], arguments: tuple[Any, ...]) -> Any:
        import ctypes

        given = _Arguments()
        given.add(arguments, entry["arguments"])
        result = ctypes.create_string_buffer(RESULT_SLOTS * _SLOT)
        if getattr(self._library, entry["symbol"])(b"".join(given.slots), result):
            raise MemoryError(f"{entry['symbol']} could not make an array.")
        given.write_back()
        return self._read(
            entry["result"], iter(np.frombuffer(result.raw, np.uint8).reshape(-1, _SLOT))
        )

    def _read(self, kind: Kind, slots: Iterator[NDArray[np.uint8]]) -> Any:
        import ctypes

        if kind is None or isinstance(kind, str):
            slot = next(slots)
            return slot.view(kind)[0].item() if kind else None
        if "parts" in kind:
            return tuple(self._read(part, slots) for part in kind["parts"])
        fields = [int(next(slots).view(np.int64)[0]) for _ in range(_ARRAY_HEAD + 2 * kind["ndim"])]
        owner, _parent, size, item_size, data, *axes = fields
        content = bytearray(ctypes.string_at(data, size * item_size))
        self._library.release(ctypes.c_void_p(owner))
        return np.frombuffer(content, kind["dtype"]).reshape(axes[: kind["ndim"]])


def _fits(value: Any, kind: Kind) -> bool:
    if kind is None:
        return value is None
    if isinstance(kind, str):
        return isinstance(value, int | np.integer | np.bool_) or (
            kind in _PACKERS and isinstance(value, float | np.floating)
        )
    if "parts" in kind:
        parts = kind["parts"]
        return (
            isinstance(value, tuple) and len(value) == len(parts) and all(map(_fits, value, parts))
        )
    return (
        isinstance(value, np.ndarray)
        and value.ndim == kind["ndim"]
        and (value.dtype == kind["dtype"] or _WIDENED.get(value.dtype) == kind["dtype"])
    )


_WIDENED = {np.dtype(np.intp): "int64", np.dtype(np.uintp): "uint64"}
"""Indices have 32 bits here, and had 64 where the kernels were compiled."""


class _Arguments:
    """The slots of one call. A kernel takes contiguous arrays, so any other goes as a copy."""

    def __init__(self) -> None:
        self.slots: list[bytes] = []
        self._copies: dict[int, tuple[NDArray[Any], NDArray[Any]]] = {}

    def add(self, value: Any, kind: Kind) -> None:
        if kind is None:
            self.slots.append(bytes(_SLOT))
        elif isinstance(kind, str):
            pack = _PACKERS.get(kind)
            self.slots.append(pack(value) if pack else _pack_integer(int(value)))
        elif "parts" in kind:
            for part, its_kind in zip(value, kind["parts"], strict=True):
                self.add(part, its_kind)
        else:
            array = np.asarray(value, kind["dtype"], order="C")
            if array is not value:
                _, array = self._copies.setdefault(id(value), (value, array))
            data = array.__array_interface__["data"][0]
            fields = 0, 0, array.size, array.itemsize, data, *array.shape, *array.strides
            self.slots.append(struct.pack(f"<{len(fields)}q", *fields))

    def write_back(self) -> None:
        for original, copy in self._copies.values():
            if original.flags.writeable:
                original[...] = copy
