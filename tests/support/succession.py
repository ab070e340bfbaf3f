"""Tables in play, whose host a test is about to lose."""

from net.table.lobby import Timing
from tests.support.table import Table

NAMES = ("Gil", "Ida", "Kit", "Lev", "Mo")

BOT = {"bot": "normal", "pace": 0.1}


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
