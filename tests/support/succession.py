"""Tables in play, whose host a test is about to lose."""

from net.table.lobby import RELAXED, Timing
from tests.support.table import Table

NAMES = ("Gil", "Ida", "Kit", "Lev", "Mo")

BOT = {"bot": "normal", "pace": 0.1}
PEOPLE = {"visitor": {}, "timing": RELAXED}
"""For a table at which nothing happens but what the test does."""


def seated(devices, network=None, visitor=BOT, **settings):
    settings = {"timing": Timing(game=15), "pace": 0.1, "seats": 6, **settings}
    table = Table(network, host=visitor, repeatable=False, **settings)
    password = settings.get("password", "")
    guests = [table.join(name, password=password, **visitor) for name in NAMES[: devices - 1]]
    return table, [table.host, *guests]


def playing(devices, network=None, visitor=BOT, **settings):
    table, people = seated(devices, network, visitor, **settings)
    table.start()
    table.network.run(2)
    return table, people


def seconds_until_play_goes_on(people):
    """Until all are shown a lobby with one of them as host, which takes a committed record."""
    network, keys = people[0].network, {person.key for person in people}
    since, mirrors = network.now, [person.mirror for person in people]
    network.run_until(lambda: all(m.lobby and m.lobby.host in keys for m in mirrors), 60)
    return network.now - since


def members(person):
    return len(person.device.memory.log.groups[0])


def finish(*people, audit="passed"):
    people[0].network.run_until(lambda: all(person.mirror.finished for person in people), 120)
    assert len({person.mirror.finished.digest for person in people}) == 1
    for person in people:
        assert person.mirror.finished.audit.outcome == (audit if person.mirror.seats else "none")
        assert person.seqs == sorted(set(person.seqs))
        assert person.mirror.interrupted is None
