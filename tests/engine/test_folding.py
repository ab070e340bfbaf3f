import pytest

from engine.folding import folded


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("Søren ŁUK", "soren luk"),
        ("Zoë, Zoe\u0308", "zoe, zoe"),
        ("Æther’s ﬁre", "aether's fire"),
        ("half\ud800", "half"),
        ("千代", "千代"),
    ],
)
def test_a_name_is_found_as_a_plain_keyboard_types_it(written, key):
    assert folded(written) == key
