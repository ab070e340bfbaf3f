"""Tables that a server hosts, on the simulated network."""

import shutil

import pytest

from game.server.stock import ModStock
from game.store.mods.cache import FileCache
from game.store.mods.library import SHIPPED
from net import limits, wire
from net.files.courier import Depot
from net.link import Address
from net.server.config import ConfigError
from net.server.service import Refuse, Service
from net.server.showcase import INTERVAL_SECONDS, Showcase, ShowcaseConfig
from net.server.tables.config import TablesConfig
from net.server.tables.messages import (
    FindTable,
    ListGames,
    ListTables,
    OpenTable,
    TablesChanged,
    Ticket,
)
from net.server.tables.orders import Order, Terms
from net.server.tables.service import FAULTS_FORGIVEN, Tables
from net.table import news, requests
from net.table.lobby import Settings, Timing
from tests.support.server import Club
from tests.support.table import Puppet

SHORT = Settings(seats=2, timing=Timing(game=8), pace=0.1)
LONG = Settings(seats=3, timing=Timing(), pace=0.1)
BOT = {"bot": "normal", "pace": 0.1}


class Scorer(Service):
    name = "scorer"
    migrations = ("CREATE TABLE scored (match INTEGER)",)

    def on_finished(self, outcome, now):
        self.db.execute("INSERT INTO scored VALUES (?)", outcome.lobby.match)


@pytest.fixture
def club():
    return Club(services=(Tables, Scorer))


def seated(club, settings=SHORT, game="estates", names=("Ana", "Bo"), visitor=BOT, **how):
    opener = club.member(names[0])
    ticket = opener.ask(OpenTable(game, settings, **how))
    people = [opener.sit(ticket, **visitor), *(club.sit(n, ticket, **visitor) for n in names[1:])]
    return club.server.tables.all[ticket.id], *people


def playing(club, settings=LONG, **how):
    table, first, *others = seated(club, settings, **how)
    assert first.ask(requests.Start(force=True)) is None
    club.run(1)
    return table, first, *others


def test_a_hosted_game_is_finished_and_audited_by_every_player(club):
    table, ana, bo = playing(club, SHORT)
    club.network.run_until(lambda: ana.mirror.finished and bo.mirror.finished)
    for person in (ana, bo):
        assert person.mirror.finished.digest == table.host.ledger.match.digest()
        assert person.mirror.finished.audit == news.Verdict("passed", had_part=True)
    club.restart()
    club.run(10)
    assert club.db.rows("SELECT match FROM scored") == [(1,)]
    assert ana.ask(requests.Rematch()) is None
    assert ana.ask(requests.Start(force=True)) is None
    club.run(20)
    assert club.db.rows("SELECT match FROM scored") == [(1,), (2,)]


def test_a_table_of_cards_is_played_and_restored(club):
    _, ana, bo = playing(club, Settings(seats=2), game="cards")
    club.restart()
    club.run(10)
    assert ana.mirror.lobby.stage == "playing" and not ana.mirror.interrupted
    assert bo.seqs == list(range(1, len(bo.seqs) + 1)) and len(bo.seqs) > 2


def test_only_the_opener_has_the_powers_until_they_leave(club):
    table, ana, bo = seated(club, visitor={})
    assert bo.ask(requests.Configure(title="Mine")) == "host_only"
    assert ana.ask(requests.Configure(title="Ours")) is None
    assert ana.ask(requests.Leave()) is None
    assert ana.reason == "left"
    assert bo.mirror.is_host and bo.device.host is None
    assert table.lobby.settings.title == "Ours"


def test_the_powers_wait_a_while_for_a_holder_who_is_cut_off(club):
    _, ana, bo = playing(club)
    ana.station.kill()
    club.run(limits.AWAY_SECONDS)
    assert not bo.mirror.is_host
    club.run(limits.IDLE_SECONDS + 5)
    assert bo.mirror.is_host


def test_the_holder_of_the_powers_is_held_to_a_guests_limits(club):
    ana = club.member("Ana")
    ticket = ana.ask(OpenTable("estates"))
    puppet = Puppet(club.network, ana.key).call(club.address)
    puppet.say(wire.Hello(wire.PROTOCOL, wire.VERSION, "Ana", table=ticket.id))
    puppet.say(*(wire.Ask(n, 0, requests.Chat("hi")) for n in range(1, 300)))
    assert puppet.reason == "flooding"


def test_a_restart_loses_nothing_that_was_shown_and_nobody_is_elected(club):
    _, *people = playing(club, names=("Ana", "Bo", "Cy"))
    club.run(2)
    club.station.kill()
    club.run(120)
    shown = max(people[0].seqs)
    for person in people:
        assert person.device.host is None
        assert person.mirror.interrupted == news.Paused(("Parlour server",))
    club.start()
    club.run(6)
    for person in people:
        assert not person.mirror.interrupted and len(person.heard(news.Snapshot)) == 1
        assert person.seqs == list(range(1, len(person.seqs) + 1))
        assert max(person.seqs) > shown


def test_a_guest_resumes_from_its_shelf(club):
    table, _, bo = playing(club)
    again = bo.resumed(moved=True)
    club.run(3)
    assert again.mirror.seats == (1,) and again.key in table.present


def test_guests_learn_nothing_of_each_others_addresses(club):
    _, ana, bo = playing(club)
    heard = b"".join(sent.data for sent in club.network.tap if sent.receiver is bo.station)
    assert b"Ana" in heard and ana.station.address.host.encode() not in heard


def test_an_empty_table_closes_after_half_an_hour(club):
    table, ana, bo = seated(club, visitor={})
    bo.cut_off_from(club)
    ana.ask(requests.Leave())
    club.run(limits.IDLE_SECONDS + 5)
    bo.station.kill()
    club.run(29 * 60)
    assert not table.is_closed
    club.run(60)
    assert table.is_closed and not club.db.rows("SELECT * FROM hosted_records")
    again = bo.resumed()
    club.run(2)
    assert again.reason == "table_closed"


def test_tables_are_listed_and_found_by_code(club):
    bo = club.member("Bo")
    assert bo.ask(ListTables()) == ()
    table, _ = seated(club, names=("Ana",), password="sesame")
    club.run(1)
    assert len(bo.heard(TablesChanged)) == 1
    (row,) = bo.ask(ListTables())
    assert bo.ask(FindTable(table.lobby.code.lower())) == row
    assert bo.refusal(FindTable("?")) == "no_such_table"
    assert bo.sit(row.ticket).reason == "password_needed"
    assert bo.sit(row.ticket, password="sesame").names == ["Ana", "Bo"]


def test_a_private_table_does_not_exist_for_strangers():
    announced = []
    club = Club(services=(Tables,), announce=lambda *said: announced.append(said))
    table, _, bo = seated(club, private=True)
    eve = club.member("Eve")
    assert eve.ask(ListTables()) == () and not announced
    assert eve.refusal(FindTable(table.lobby.code)) == "no_such_table"
    for table_id in (table.id, bytes(16)):
        spy = eve.sit(Ticket(table_id, ""), watch=True)
        assert [type(item) for item in spy.news] == [news.Closed]
        assert spy.reason == "no_such_table"
    assert len(club.member("Bo", bo.key).ask(ListTables())) == 1


def test_a_servers_bare_address_says_what_it_is(club):
    assert club.sit("Ana", Address(*club.address)).reason == "a_server"


def test_a_table_with_chosen_players_has_no_powers(club):
    ana, bo = club.member("Ana"), club.member("Bo")
    order = Order(game="estates", terms=Terms(players=(ana.key, bo.key)))
    table = club.server.tables.open(order, club.network.now)
    first, stranger = ana.sit(table.ticket), club.sit("Eve", table.ticket)
    assert stranger.mirror.seats == ()
    assert stranger.ask(requests.Sit()) == first.ask(requests.AddPlayer("Twin")) == "fixed_seats"
    assert first.ask(requests.Start(force=True)) == "host_only"
    assert not club.server.tables.begin(table, club.network.now)
    bo.sit(table.ticket)
    assert club.server.tables.begin(table, club.network.now)
    club.run()
    assert [who.name for who in first.mirror.lobby.players] == ["Ana", "Bo"]
    assert first.mirror.lobby.stage == "playing"


def test_someone_put_out_may_come_back(club):
    table, _, bo = seated(club)
    club.server.tables.put_out(table, bo.key, club.network.now)
    club.run()
    assert bo.reason == "expelled"
    assert club.sit("Bo", table.ticket, bo.key).names == ["Ana", "Bo"]


def test_each_table_picks_among_the_servers_mods_over_its_defaults():
    club = Club(TablesConfig(defaults={"estates": Settings(seats=6)}), services=(Tables,))
    ana = club.member("Ana")
    offer = ana.ask(ListGames())[0]
    mod = offer.mods[-1].id
    plain, modded = (ana.sit(ana.ask(OpenTable("estates"))) for _ in range(2))
    assert modded.ask(requests.SetMods((mod,), "not believed")) is None
    assert modded.ask(requests.SetMods(("mods/" + mod,), None)) == "bad_setting"
    assert (plain.mirror.lobby.settings, modded.mirror.lobby.settings.mods) == (
        offer.defaults,
        (mod,),
    )
    assert offer.defaults.seats == 6


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (OpenTable("chess"), "no_such_game"),
        (OpenTable("estates", Settings(mods=("../mods",))), "no_such_mod"),
        (OpenTable("estates", Settings(seats=1)), "bad_table"),
        (OpenTable("estates", bots=("genius",)), "bad_table"),
    ],
)
def test_a_table_that_cannot_be_is_refused(club, call, code):
    assert club.member("Ana").refusal(call) == code
    assert not club.db.rows("SELECT * FROM hosted_tables")


def test_tables_are_limited_for_each_player_and_in_all():
    club = Club(TablesConfig(max_tables=2, per_player=1), services=(Tables,))
    ana, bo, cy = map(club.member, ("Ana", "Bo", "Cy"))
    codes = [each.refusal(OpenTable("estates")) for each in (ana, ana, bo, cy)]
    assert codes == [None, "too_many_tables", None, "server_full"]


def test_defaults_that_cannot_be_played_stop_the_start():
    with pytest.raises(ConfigError, match=r"tables.defaults.estates.*no mod called 'nope'"):
        Club(TablesConfig(defaults={"estates": Settings(mods=("nope",))}), services=(Tables,))


def test_a_failing_table_comes_back_and_disturbs_no_other(club):
    sound, ana, _ = playing(club)
    table, cy, _ = playing(club, names=("Cy", "Di"))
    for fault in range(FAULTS_FORGIVEN + 1):
        assert cy.reason is None and not cy.mirror.interrupted
        club.server.tables.all[table.id].host.tick = lambda now: 1 / 0
        club.run(2)
        assert club.server.counts["table_faults"] == fault + 1
    assert cy.reason == "crashed"
    assert cy.seqs == list(range(1, len(cy.seqs) + 1))
    assert not ana.heard(news.Reconnecting) and list(club.server.tables.all) == [sound.id]
    club.restart()
    assert list(club.server.tables.all) == [sound.id, table.id]


def test_an_unreadable_table_is_left_in_the_database(club):
    broken, sound = (seated(club)[0] for _ in range(2))
    club.db.execute("UPDATE hosted_records SET record = x'00' WHERE table_id = ?", broken.id)
    club.restart()
    assert list(club.server.tables.all) == [sound.id]
    assert club.db.value("SELECT count(*) FROM hosted_tables") == 2


@pytest.mark.parametrize("frame", [b"", b"\xc1", b"\x91\x01", b"\x92\xa3ask\x01"])
def test_nonsense_costs_only_its_own_link(club, frame):
    table, *_ = seated(club)
    before = set(club.server.opened)
    assert Puppet(club.network).call(club.address).say(frame).reason == "nonsense"
    watching = wire.Hello(wire.PROTOCOL, wire.VERSION, "Eve", watch=True, table=table.id)
    assert Puppet(club.network).call(club.address).say(watching, frame).reason == "nonsense"
    assert set(club.server.opened) == before and len(table.present) == 2


def test_a_service_can_keep_someone_from_a_table():
    class Bouncer(Service):
        name = "bouncer"

        def check_entry(self, key, table):
            if key != table.terms.opener:
                raise Refuse("no")

    club = Club(services=(Tables, Bouncer))
    table, _, bo = seated(club)
    assert bo.reason == "no_such_table" and len(table.present) == 1


def test_the_showcase_plays_again_and_gives_way_to_people():
    club = Club(ShowcaseConfig(enabled=True), services=(Tables, Showcase))
    ana = club.member("Ana")
    (row,) = ana.ask(ListTables())
    watcher = ana.sit(row.ticket)
    club.run(5)
    assert row.kind == "showcase" and watcher.mirror.seats == () and watcher.seqs
    club.server.tables.all[row.advert.id].host._dealer._time.game_ends = club.network.now
    club.network.run_until(lambda: watcher.mirror.finished)
    club.run(INTERVAL_SECONDS + 3)
    assert (watcher.mirror.lobby.match, watcher.mirror.lobby.stage) == (2, "playing")
    watcher.ask(requests.Leave())
    _, bo, cy = playing(club, names=("Bo", "Cy"))
    club.run(2)
    assert [row.kind for row in ana.ask(ListTables())] == [""]
    bo.ask(requests.Leave())
    cy.ask(requests.Leave())
    club.run(2)
    club.restart()
    assert sorted(table.terms.kind for table in club.server.tables.all.values()) == ["", "showcase"]


def test_guests_are_sent_a_mods_files_and_may_keep_it_even_once_it_is_removed(tmp_path):
    mod = shutil.copytree(SHIPPED / "far-orbit", tmp_path / "mods" / "ours")
    manifest = mod / "manifest.toml"
    manifest.write_text(manifest.read_text().replace("far-orbit", "ours"))
    stock = ModStock(mod.parent, Depot(FileCache(tmp_path / "server")))
    club = Club(TablesConfig(games=("estates",)), services=(Tables,), stock=stock)
    table, ana = seated(club, names=("Ana",), visitor={})
    assert ana.ask(requests.SetMods(("ours",), None)) is None
    shutil.rmtree(mod)
    club.restart()
    bo = club.sit("Bo", table.ticket, cache=FileCache(tmp_path / "bo"))
    assert bo.ask(requests.KeepMods()) is None
    club.run(2)
    sets = {arrived.named.name: arrived.files for arrived in bo.heard(news.FilesArrived)}
    assert len(sets["content"]) > 10 and [file.name for file in sets["mods"]] == ["ours.zip"]
    assert all(bo.cache.read(file.sha256) for files in sets.values() for file in files)


def test_a_table_goes_on_while_its_mods_load_and_keeps_its_hosts_requests_in_order():
    slow = []
    club = Club(services=(Tables,), spawn=slow.append)
    ana = club.member("Ana")
    order = Order(game="estates", terms=Terms(opener=ana.key))
    ticket = club.server.tables.open(order, club.network.now).ticket
    host, bo = ana.sit(ticket), club.sit("Bo", ticket)
    host.send(requests.SetMods(("highroller",), None))
    host.send(requests.Configure(title="Later"))
    assert bo.ask(requests.Rename("Bob")) is None
    assert (host.names[1], host.mirror.lobby.settings) == ("Bob", Settings())
    slow.pop()()
    club.run()
    assert bo.mirror.lobby.settings == Settings(title="Later", mods=("highroller",))


def test_a_finished_game_passes_the_powers_at_once_and_makes_way_when_everyone_has_gone():
    club = Club(TablesConfig(per_player=1), services=(Tables,))
    table, ana, bo = playing(club, SHORT)
    club.network.run_until(lambda: bo.mirror.finished, 120)
    ana.ask(requests.Leave())
    assert bo.mirror.is_host
    opener = club.member("Ana", ana.key)
    assert opener.refusal(OpenTable("estates")) == "too_many_tables"
    bo.ask(requests.Leave())
    assert opener.ask(ListTables()) == ()
    assert opener.refusal(OpenTable("estates")) is None and table.is_closed
