"""Exact answers about the dice game Farkle, under any house rules."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from farkle.public import *  # noqa: F403
else:
    # The names come on first use, so that a command or a page imports only what it needs.

    def __getattr__(name: str) -> object:
        public = import_module("farkle.public")
        globals().update({name: getattr(public, name) for name in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'farkle' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
