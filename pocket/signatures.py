"""The types with which the app calls each kernel, learnt by running the trials natively."""

import json
import os
import pkgutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from numba import types

from farkle.solver.kernels.numba_records import RecordType
from farkle.web.browser.wasm_kernels import Kind
from pocket.reach import entry_kernels
from pocket.trials import TRIALS


def kind_of(numba_type: Any) -> Kind:
    """Arrays that differ only in layout, or in being writable, are of one kind."""
    numba_type = types.unliteral(numba_type)
    if isinstance(numba_type, RecordType):
        return kind_of(numba_type.plain)
    if isinstance(numba_type, types.Array):
        return {"dtype": str(numba_type.dtype), "ndim": numba_type.ndim}
    if isinstance(numba_type, types.BaseNamedTuple):
        record = numba_type.instance_class
        parts = list(map(kind_of, numba_type))
        return {"parts": parts, "record": f"{record.__module__}.{record.__qualname__}"}
    if isinstance(numba_type, types.BaseTuple):
        return {"parts": list(map(kind_of, numba_type))}
    if isinstance(numba_type, types.Integer | types.Float | types.Boolean):
        return str(numba_type)
    if numba_type == types.none:
        return None
    raise SystemExit(
        f"A kernel of the pocket app cannot take or give {numba_type}. "
        "Use numbers, arrays and tuples, and pass every argument."
    )


def type_of(kind: Kind) -> Any:
    if kind is None:
        return types.none
    if isinstance(kind, str):
        return types.boolean if kind == "bool" else getattr(types, kind)
    if "parts" in kind:
        record = pkgutil.resolve_name(kind["record"]) if "record" in kind else None
        return types.BaseTuple.from_types(list(map(type_of, kind["parts"])), record)
    return types.Array(type_of(kind["dtype"]), kind["ndim"], "C")


def called_signatures() -> dict[str, list[Kind]]:
    """By entry kernel: the kind of each tuple of arguments that it has had in this process."""
    found = {}
    for name in sorted(entry_kernels()):
        signatures = pkgutil.resolve_name(name).signatures
        if not signatures:
            raise SystemExit(
                f"The app can reach {name}, but no trial in pocket/trials.py calls it."
            )
        kinds = {json.dumps({"parts": list(map(kind_of, one))}) for one in signatures}
        found[name] = list(map(json.loads, sorted(kinds)))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["FARKLE_CACHE_DIR"]:
        for trial in TRIALS.values():
            trial()
    Path(sys.argv[1]).write_text(json.dumps(called_signatures()))
