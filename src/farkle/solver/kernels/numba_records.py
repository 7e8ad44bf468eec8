"""Named tuples of arrays that Numba passes by address.

Numba would spread each over some hundred arguments, which doubles the time to compile a kernel.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    NativeValue,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, plain: Any) -> None:
        super().__init__(name=f"address({plain})")
        self.plain = plain
        """The type that Numba would have given the tuple."""


register_model(RecordType)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, manager[kind.plain].get_value_type().as_pointer()
    )
)


def pass_by_address(record: type) -> None:
    plain_type = typeof_impl.dispatch(tuple)
    typeof_impl.register(record, lambda value, context: RecordType(plain_type(value, context)))


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return dict(zip(kind.plain.fields, kind.plain, strict=True)).get(name)


def _field(context: Any, builder: Any, kind: RecordType, address: Any, name: str) -> Any:
    place = kind.plain.fields.index(name)
    value = builder.load(cgutils.gep_inbounds(builder, address, 0, place))
    return impl_ret_borrowed(context, builder, kind.plain[place], value)


def _unbox(kind: RecordType, given: Any, call: Any) -> Any:
    """The fields, on the stack of the call. Its caller keeps the arrays alive."""
    builder = call.builder
    python = call.context.subtarget(enable_nrt=False).get_python_api(builder)
    address = cgutils.alloca_once(builder, call.context.get_value_type(kind.plain))
    for place, field in enumerate(kind.plain):
        item = python.tuple_getitem(given, place)
        slot = cgutils.gep_inbounds(builder, address, 0, place)
        if isinstance(field, types.Array):
            python.numba_array_adaptor(item, builder.bitcast(slot, python.voidptr))
        else:
            builder.store(call.unbox(field, item).value, slot)
    return NativeValue(address)


infer_getattr(_Fields)
lower_getattr_generic(RecordType)(_field)
unbox(RecordType)(_unbox)
