"""How a kernel's module reaches the platform's compiler, without naming it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from farkle.solver.platform import current_platform

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record", bound=type)


def kernel(function: Function) -> Function:
    """The compiled form of a function. It is chosen once, as the kernel's module is imported."""
    return cast(Function, current_platform().compiler().kernel(function))


def inner_kernel(function: Function) -> Function:
    """A part of a kernel: only kernels call it, and it neither makes nor returns an array.

    It compiles sooner than a kernel, and a call to it costs less.
    """
    return cast(Function, current_platform().compiler().inner_kernel(function))


def record(named_tuple: Record) -> Record:
    """For a named tuple of numbers and arrays that kernels read by name, and never make."""
    current_platform().compiler().record(named_tuple)
    return named_tuple


def lane_operation(name: str) -> Any:
    """An operation on all lanes at once. Only a kernel can call it."""
    return current_platform().compiler().lane_operation(name)
