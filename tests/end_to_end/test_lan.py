"""Three computers on one network find a table and finish a game, however poor the Wi-Fi."""

import json
from functools import partial

import pytest

from tests.support.terminal import BOT, SHORT_GAME, join_by_code

LOOKS = 10


@pytest.mark.parametrize(("loss", "bridges"), [(0, 24), (20, 0)], ids=["25 interfaces", "lossy"])
def test_a_listed_table_is_joined_and_every_device_ends_with_one_digest(lan, loss, bridges):
    first, second, third = computers = [lan.host(connected=False) for _ in range(3)]
    for computer in computers:
        for number in range(bridges):
            lan.add_interface(computer, f"br-{number}", f"192.168.{number}.1")
        lan.connect(computer)
    lan.lose(loss)

    host = lan.parlour(
        first, "host", "estates", "--name", "Attic", "--start-at", 3, *SHORT_GAME, *BOT
    )
    lobby = host.event("lobby")
    # A loaded machine may need more than one look. How long one takes is for the bench.
    looks = (json.loads(lan.parlour(second, "list", "--json").line("[")) for _ in range(LOOKS))
    [table] = next(filter(None, looks))
    expected = {"code": lobby["code"], "name": "Attic", "game": "estates", "players": 1}
    assert table.items() >= {**expected, "seats": 6, "started": False}.items()
    assert table["address"] == lobby["address"] == f"{first.address}:7878"

    by_code = join_by_code(partial(lan.parlour, second), table["code"], *BOT)
    directly = lan.parlour(third, "join", lobby["address" if bridges else "invite"], *BOT)
    devices = [host, by_code, directly]
    finished, *others = [device.event("finished") for device in devices]
    assert [other["digest"] for other in others] == [finished["digest"]] * 2
    assert len(finished["winners"]) == 1 and len(finished["digest"]) == 32
    for device in devices:
        assert device.end() == 0
        assert [each["seq"] for each in device.events("update")] == [*range(1, finished["seq"] + 1)]
