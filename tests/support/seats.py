"""Tables at which someone knocks, or is away."""

from net.table.lobby import RELAXED
from tests.support.table import Person, Table


def three(**settings):
    table = Table(**settings)
    return table, table.join("Gil"), table.join("Ivy")


def knock(table, name, key=None, **visitor):
    person = Person(table.network, name, key, **visitor)
    person.device.join(table.address, table.network.now)
    table.network.run(0.5)
    return person


def leave(table, puppet):
    puppet.station.close(puppet.link, "left")
    table.network.run(0.1)


def with_pip_away():
    """A relaxed game that waits for Pip. Three devices stay, so the table need not pause."""
    table, _gil, _ivy = three(timing=RELAXED, first=3)
    pip = table.puppet()
    table.start()
    leave(table, pip)
    return table, pip


def watching(person):
    return [who.name for who in person.mirror.lobby.gallery]
