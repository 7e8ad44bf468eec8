"""The kernels, compiled ahead of time into a WebAssembly library that shares Python's memory.

An entry point reads its arguments from a row of 8-byte slots, and writes its result to another.
The manifest gives the `Kind` of each value, from which both sides know what the slots hold.
"""

import json
import struct
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LIBRARY = "kernels.so"
MANIFEST = "kernels.json"
RESULT_SLOTS = 256

Kind = Any
"""None, a number's dtype, {"dtype", "ndim"} for an array, or {"parts"} for a tuple."""

_Records = dict[tuple[int, int], tuple[object, list[bytes]]]
"""The slots of named tuples that were passed with no copy, by the ids of the tuple and its kind.
A solver passes the same graph and workspace hundreds of times in a row."""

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
        self._last_records: _Records = {}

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

    def record(self, named_tuple: type) -> None:
        """The manifest says how each is laid out."""

    def inner_kernel(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return function

    def kernel(self, function: Callable[..., Any]) -> Callable[..., Any]:
        name = kernel_name(function)

        def call(*arguments: Any) -> Any:
            for entry in self._manifest.get(name, ()):
                if _fits(arguments, entry["arguments"], self._last_records):
                    return self._call(entry, arguments)
            raise TypeError(f"{name} was not built for these arguments. Add a trial with them.")

        return call

    def _call(self, entry: dict[str, Any], arguments: tuple[Any, ...]) -> Any:
        import ctypes

        given = _Arguments(self._last_records)
        given.add(arguments, entry["arguments"])
        self._last_records = given.records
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


def _fits(value: Any, kind: Kind, known: _Records) -> bool:
    if (id(value), id(kind)) in known:
        return True
    if kind is None:
        return value is None
    if isinstance(kind, str):
        return isinstance(value, int | np.integer | np.bool_) or (
            kind in _PACKERS and isinstance(value, float | np.floating)
        )
    if "parts" in kind:
        parts = kind["parts"]
        has_parts = isinstance(value, tuple) and len(value) == len(parts)
        return has_parts and all(map(_fits, value, parts, repeat(known)))
    return (
        isinstance(value, np.ndarray)
        and value.ndim == kind["ndim"]
        and (value.dtype == kind["dtype"] or _WIDENED.get(value.dtype) == kind["dtype"])
    )


_WIDENED = {np.dtype(np.intp): "int64", np.dtype(np.uintp): "uint64"}
"""Indices have 32 bits here, and had 64 where the kernels were compiled."""


class _Arguments:
    """The slots of one call. A kernel takes contiguous arrays, so any other goes as a copy."""

    def __init__(self, known: _Records) -> None:
        self.slots: list[bytes] = []
        self.records: _Records = {}
        self._known = known
        self._copied = 0
        self._copies: dict[int, tuple[NDArray[Any], NDArray[Any]]] = {}

    def add(self, value: Any, kind: Kind) -> None:
        if kind is None:
            self.slots.append(bytes(_SLOT))
        elif isinstance(kind, str):
            pack = _PACKERS.get(kind)
            self.slots.append(pack(value) if pack else _pack_integer(int(value)))
        elif "parts" in kind:
            self._add_parts(value, kind)
        else:
            array = np.asarray(value, kind["dtype"], order="C")
            if array is not value:
                self._copied += 1
                _, array = self._copies.setdefault(id(value), (value, array))
            data = array.__array_interface__["data"][0]
            fields = 0, 0, array.size, array.itemsize, data, *array.shape, *array.strides
            self.slots.append(struct.pack(f"<{len(fields)}q", *fields))

    def _add_parts(self, value: tuple[Any, ...], kind: Kind) -> None:
        key = id(value), id(kind)
        first, copied = len(self.slots), self._copied
        if key in self._known:
            self.slots += self._known[key][1]
        else:
            for part, its_kind in zip(value, kind["parts"], strict=True):
                self.add(part, its_kind)
        if "record" in kind and self._copied == copied:
            self.records[key] = value, self.slots[first:]

    def write_back(self) -> None:
        for original, copy in self._copies.values():
            if original.flags.writeable:
                original[...] = copy
