import pytest

from net.discovery import Announcer, Browser, mdns
from net.link import Address
from tests.support.echo import PATIENCE, Echo, advert, eventually


@pytest.fixture
def echo():
    node = Echo()
    yield node
    node.stop()


def test_a_table_is_found_followed_and_withdrawn(echo):
    with Browser() as early:
        table = echo.announce()
        assert early.find_code(table.code, PATIENCE).advert == table
        with Browser() as late:
            assert late.find_id(table.id, PATIENCE).address == Address(
                "127.0.0.1", echo.network.port
            )
            for players in (2, 1):
                changed = advert(id=table.id, key=table.key, players=players)
                echo.announcer.update(changed)
                eventually(lambda changed=changed: late.find_id(table.id).advert == changed)
            echo.announcer.withdraw()
            eventually(lambda: not early.find_id(table.id) and not late.find_id(table.id))
    assert early.tables() == ()


def test_running_out_of_multicast_memberships_is_a_notice_and_mends_itself(echo, monkeypatch):
    def no_buffer_space(*_):
        raise OSError(105, "No buffer space available")

    real = mdns.Zeroconf
    monkeypatch.setattr(mdns, "Zeroconf", no_buffer_space)
    with Browser() as browser:
        table = echo.announce()
        assert "No buffer space" in eventually(lambda: browser.problem)
        assert "No buffer space" in eventually(lambda: echo.announcer.problem)
        monkeypatch.setattr(mdns, "Zeroconf", real)
        assert browser.find_id(table.id, PATIENCE).advert == table
        assert browser.problem is None


def test_an_update_before_any_announcement_announces_nothing():
    announcer = Announcer()
    announcer.update(advert())
    assert announcer._thread is None
