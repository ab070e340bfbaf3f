from types import SimpleNamespace

from game.screens.app import discovery
from game.store.profile import Profile
from net.discovery.advert import Listing
from net.link import Address
from tests.support.echo import advert

HERE = Address("127.0.0.1", 7878)


def test_a_new_table_is_listed_below_those_that_were_there(monkeypatch):
    ada, zoe = (Listing(advert(name=name), HERE, 0.0, (HERE,)) for name in ("Ada", "Zoe"))
    live = [zoe]
    monkeypatch.setattr(discovery, "Browser", lambda: SimpleNamespace(tables=lambda: live))
    profile = Profile()
    profile.change(networking=True)
    nearby = discovery.Discovery(profile)
    nearby.tick()
    assert nearby.tables() == (zoe,)
    live.insert(0, ada)
    assert nearby.tables() == (zoe, ada)
