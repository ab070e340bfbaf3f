"""Messages with a few bytes changed."""

import msgpack
from hypothesis import settings
from hypothesis import strategies as st

from tests.support.table import unpack

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.integers(-(2**63), 2**64 - 1)
    | st.floats() | st.text(max_size=5) | st.binary(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)  # fmt: skip

FUZZ = settings(max_examples=120)


def mutated(draw, data):
    """The message with one byte changed, or with one of its values replaced."""
    if draw(st.integers(0, 4)) == 0:
        at = draw(st.integers(0, len(data) - 1))
        return data[:at] + draw(st.binary(max_size=2)) + data[at + 1 :]
    message = holder = unpack(data)
    while True:
        key = draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
        if not (isinstance(holder[key], list | dict) and holder[key] and draw(st.integers(0, 5))):
            holder[key] = draw(JUNK)
            return msgpack.packb(message)
        holder = holder[key]
