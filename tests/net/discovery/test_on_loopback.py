import pytest

from net.discovery import Browser, mdns
from net.link import Address
from tests.support.echo import PATIENCE, Echo, advert
from tests.support.waiting import eventually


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
            assert late.find_code(table.code, PATIENCE).address == Address(
                "127.0.0.1", echo.network.port
            )
            for players in (2, 1):
                changed = advert(id=table.id, code=table.code, key=table.key, players=players)
                echo.announcer.announce([changed], echo.network.port)
                eventually(lambda changed=changed: late.find_code(table.code).advert == changed)
            echo.announcer.withdraw()
            eventually(lambda: not early.find_code(table.code) and not late.find_code(table.code))
    assert early.tables() == ()


def test_one_of_many_tables_is_changed_or_withdrawn_and_the_others_stay(echo):
    attic, cellar, porch = (advert(key=echo.identity.key) for _ in range(3))
    echo.network.answer_pings(attic.id, cellar.id, porch.id)
    fuller = advert(id=attic.id, key=attic.key, players=2)
    with Browser() as browser:
        for tables in ([attic, cellar, porch], [fuller, porch]):
            echo.announcer.announce(tables, echo.network.port)
            wanted = {table.id: table for table in tables}
            eventually(
                lambda wanted=wanted: all(
                    getattr(browser.find_code(each.code), "advert", None) == wanted.get(each.id)
                    for each in (attic, cellar, porch)
                )
            )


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
        assert browser.find_code(table.code, PATIENCE).advert == table
        assert browser.problem is None
