"""The private LAN of `tools.namespaces`, as a fixture that skips where there can be none.

from tests.support.namespaces import lan  # noqa: F401

def test_something(lan):
    host, guest = lan.hosts(2)
    lan.lose(20)
    table = lan.parlour(host, "host", "estates", "--json")
"""

from contextlib import closing

import pytest

from tools.environment import ROOT
from tools.namespaces import Lan, Unavailable
from tools.running import PARLOUR, Running

__all__ = ["ROOT", "lan"]


class _SkippingLan(Lan):
    def parlour(self, computer, *arguments, **options):
        return Running(self.popen(computer, [*PARLOUR, *arguments], **options))

    def lose(self, percent, *hosts):
        try:
            super().lose(percent, *hosts)
        except Unavailable as error:
            pytest.skip(str(error))


@pytest.fixture
def lan(tmp_path):
    """An empty LAN. Its processes are killed and its namespaces deleted when the test ends."""
    with closing(_SkippingLan(tmp_path)) as network:
        try:
            network.open()
        except Unavailable as error:
            pytest.skip(str(error))
        yield network
