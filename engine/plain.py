"""Typed values as the named JSON that scripts read, however compactly the wire packs them."""

from msgspec import Struct


def plain(value: object) -> object:
    """The value in JSON's types: a struct becomes an object, with its tag under `type`."""
    if isinstance(value, Struct):
        tag = value.__struct_config__.tag
        fields = {name: plain(getattr(value, name)) for name in value.__struct_fields__}
        return fields if tag is None else {"type": tag, **fields}
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value
