"""A lobby for the stored samples, and messages as a later version might send them."""

import msgpack
from msgspec import Struct
from msgspec.structs import astuple

from engine.files import FileRef
from engine.rules import Setting
from net import wire
from net.table.lobby import FileSet, Lobby, Occupant, Settings, Timing
from tests.support.table import unpack

KEY = bytes(range(32))
TIMING = Timing(3600, 45, {"turn": 12})
FILES = FileSet("mats", FileRef("index", KEY.hex(), 80), 1, 5000, KEY)
LOBBY = Lobby(
    id=KEY[:16],
    code="GOLUR",
    game="estates",
    host=KEY,
    settings=Settings(title="Friday", seats=3, mods=("base",)),
    seats=(Occupant(name="Hana", key=KEY), Occupant(name="Ada", colour=1, bot="normal"), None),
    rules=(Setting("salary", 300, 0, 1000),),
    timing=TIMING,
    files=(FILES,),
)


def with_added_fields(value, packed):
    """What was `packed` from `value`, with one more field in each struct, however deep."""
    if isinstance(value, tuple):
        return [with_added_fields(*pair) for pair in zip(value, packed, strict=True)]
    if not isinstance(value, Struct):
        return packed
    if isinstance(packed, dict):
        known = {k: with_added_fields(getattr(value, k, None), v) for k, v in packed.items()}
        return known | {"added": [1]}
    tag = packed[: value.__struct_config__.tag is not None]
    return [*tag, *with_added_fields(astuple(value), packed[len(tag) :]), {"added": 1}]


def reads_with_added_fields(value):
    newer = with_added_fields(value, unpack(wire.encode(value)))
    return wire.decode(msgpack.packb(newer), type(value)) == value
