"""Signing in to a real server: at `oidc-provider-mock`, and at our own issuer for what it lacks."""

import json
import shutil
import stat
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
import oidc_provider_mock
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image

from game.cli import main
from game.online.accounts import flows
from game.online.accounts.keeper import Keeper
from game.online.accounts.provider import Provider
from game.online.accounts.words import warning_words
from game.server.stock import ModStock
from game.store.sign_ins import SignInFile
from net.server.accounts.issuer import Declined, NotOnTheWeb
from net.server.accounts.messages import Extend, Policy, SignOut
from net.server.accounts.service import AccountsConfig
from net.server.tables.messages import OpenTable
from tools.gallery.online.community import Community
from tools.gallery.online.issuer import EMAIL, USER_CODE, LoopbackIssuer

SAMPLE = Path(__file__).parents[2] / "samples" / "sign-in-1.json"
LAPSE = "UPDATE account_keys SET expires = 0"


def visit(address, **form):
    """What a browser does, with a form if one is filled in."""
    method = "POST" if form else "GET"
    return httpx.request(method, address, data=form, follow_redirects=True, trust_env=False)


class Player:
    """A keeper whose clock moves only when it is told to."""

    def __init__(self, club, folder):
        self.connection, self.folder = club.player("Ana"), folder
        self.now, self.told = 0.0, []
        self.start()

    def start(self):
        self.keeper = Keeper(self.connection, self.folder, self.told.append, lambda: self.now)
        self.keeper.connected()
        self.keeper.settle()

    def begin(self, way):
        self.keeper.sign_in(way)
        while self.keeper.attempt and not self.keeper.attempt.invitation:
            self.connection.wait(0.01)
            self.keeper.tick()
        return self.keeper.attempt and self.keeper.attempt.invitation

    def sign_in(self, way="browser", **form):
        visit(self.begin(way).address, **form).raise_for_status()
        self.keeper.settle()
        return self.keeper.account

    def after(self, seconds):
        self.now += seconds
        self.keeper.settle()


class Waits(list):
    def wait(self, seconds):
        self.append(seconds)
        return False


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The addresses that were given to a browser. No real one ever starts."""
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    return opened


@pytest.fixture
def issuer(monkeypatch):
    monkeypatch.setattr(flows, "POLL_SECONDS", (0.02, 60))
    with LoopbackIssuer() as issuer:
        issuer.offer["interval"] = 0
        yield issuer


@pytest.fixture(autouse=True)
def no_mods(monkeypatch):
    """Listing the mods is most of a server's start."""
    monkeypatch.setattr(ModStock, "_list", lambda self, game: ())


@pytest.fixture
def club(issuer):
    with Community(AccountsConfig(issuer=issuer.address, required=True)) as club:
        yield club


@pytest.fixture
def ana(club, home):
    ana = Player(club, home)
    yield ana
    ana.keeper.cancel()


def sign_ins(club):
    return club.running.server.counts["sign_ins"]


@pytest.mark.filterwarnings("ignore")
def test_a_whole_life_at_a_provider_that_is_not_ours(home):
    with oidc_provider_mock.run_server_in_thread(require_nonce=True) as provider:
        address = f"http://localhost:{provider.server_port}"
        with Community(AccountsConfig(issuer=address, client_secret="public")) as club:
            ana, ben = Player(club, home), Player(club, home / "ben")
            assert ana.begin("code") is None
            assert "does not offer that way" in ana.keeper.problem
            account = ana.sign_in(sub=EMAIL)
            assert account
            assert EMAIL not in f"{account} {ana.keeper.file.path.read_text()}"
            assert ben.sign_in(sub="ben") not in (None, account)

            # Its refresh gives no ID token, so the access token extends the link.
            asked, ask = [], ana.connection.ask
            ana.connection.ask = lambda call, *rest: (asked.append(call), ask(call, *rest))
            ana.after(3000)
            extension = asked[-1]
            assert isinstance(extension, Extend)
            assert ana.connection.call(extension).account == account
            with pytest.raises(Exception, match="token_replayed"):
                ben.connection.call(extension)

            visit(f"{address}/users/{EMAIL}/revoke-tokens", now="yes")
            ana.after(3000)
            assert ana.keeper.file.load() is None


@pytest.mark.parametrize("way", ["browser", "code"])
def test_signing_in_keeps_a_private_token_and_signing_out_revokes_it(ana, issuer, way):
    assert issuer.refresh_tokens == set()
    assert ana.sign_in(way).name == "Mara Ito"
    path = ana.keeper.file.path
    assert issuer.refresh_tokens == {ana.keeper.file.load().refresh_token}
    if sys.platform != "win32":
        assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    ana.keeper.sign_out()
    ana.keeper.settle()
    assert (ana.keeper.account, path.exists(), issuer.refresh_tokens) == (None, False, set())


def test_the_browser_is_asked_for_no_email_and_a_stray_caller_is_ignored(ana):
    address = ana.begin("browser").address
    asked = dict(parse_qsl(urlsplit(address).query))
    assert asked["scope"] == "openid profile offline_access"
    assert asked["code_challenge_method"] == "S256"
    for query in ("code=x", "code=x&state=wrong", "error=access_denied&state=é"):
        assert visit(f"{asked['redirect_uri']}?{query}").status_code == 404
    assert "go back to the game" in visit(address).text
    ana.keeper.settle()
    assert ana.keeper.account


def test_a_sign_in_that_is_declined_or_cancelled_links_nothing(ana, issuer):
    asked = dict(parse_qsl(urlsplit(ana.begin("browser").address).query))
    visit(f"{asked['redirect_uri']}?error=access_denied&state={asked['state']}")
    ana.keeper.settle()
    assert ana.keeper.problem == "The sign-in was declined."
    address = ana.begin("code").address
    ana.keeper.cancel()
    visit(address)
    ana.keeper.settle()
    assert (ana.keeper.account, ana.keeper.problem, ana.keeper.file.load()) == (None, "", None)


def test_two_processes_never_spend_one_refresh_token(ana, club):
    ana.sign_in()
    with SignInFile(ana.folder, ana.connection.key).renewing():
        ana.after(3000)
    assert sign_ins(club) == 1
    ana.after(5)
    assert sign_ins(club) == 2


def test_a_code_is_polled_for_as_slowly_as_the_issuer_wishes(issuer):
    provider = Provider(Policy(issuer.address, "parlour"), server_is_local=True)
    issuer.offer |= {"interval": 5, "expires_in": 30}
    issuer.poll_errors = ["authorization_pending", "slow_down"]
    with pytest.raises(Declined, match="expired_token"):
        flows.CodeFlow(provider, "").finish(waits := Waits())
    assert waits == [5, 5, 10, 10]


def test_renewal_outlasts_an_outage_and_never_touches_the_table(ana, club, issuer):
    ana.sign_in()
    session = club.sit(ana.connection, ana.connection.call(OpenTable("estates")))
    while not session.wait(0.1) or len(club.running.server.opened) < 2:
        pass
    links = set(club.running.server.opened)
    ana.after(2000)
    assert sign_ins(club) == 1
    issuer.is_down = True
    ana.after(600)
    assert sign_ins(club) == 1
    issuer.is_down = False
    ana.after(5)
    ana.after(2600)
    assert sign_ins(club) == 3
    assert issuer.refresh_tokens == {ana.keeper.file.load().refresh_token}
    assert (set(club.running.server.opened), ana.told) == (links, [])


def test_the_next_visit_signs_in_by_itself_until_the_issuer_says_no(ana, issuer):
    account = ana.sign_in()
    ana.connection.call(SignOut())
    ana.start()
    assert ana.keeper.account == account
    issuer.refresh_tokens.clear()
    ana.after(3000)
    ana.connection.call(SignOut())
    ana.after(3000)
    assert ana.told == ["Your sign-in at Thursday Club has run out."]
    assert ana.keeper.file.load() is None


@pytest.mark.parametrize("change", [{"issuer": "x"}, {"client_id": "x"}, {"key": bytes(32)}])
def test_a_token_goes_nowhere_once_the_issuer_or_the_key_is_another(ana, issuer, change):
    ana.sign_in()
    ana.connection.call(SignOut())
    ana.keeper.file.save(replace(ana.keeper.file.load(), **change))
    issuer.asked.clear()
    ana.start()
    assert (ana.keeper.account, issuer.asked) == (None, [])


@pytest.mark.parametrize("address", ["file:///tmp/page.html", "steam://run/1", "javascript:1"])
def test_nothing_but_a_web_address_is_opened_or_shown(ana, issuer, opened, address):
    issuer.document["authorization_endpoint"] = issuer.offer["verification_uri"] = address
    for way in ("browser", "code"):
        assert ana.begin(way) is None
        ana.keeper.open_browser()
        assert "will not open" in ana.keeper.problem
    assert opened == []


def test_a_server_elsewhere_cannot_send_the_game_to_this_device(issuer):
    with pytest.raises(NotOnTheWeb):
        Provider(Policy(issuer.address, "parlour"), server_is_local=False)


def test_the_first_format_opens_and_a_damaged_file_is_no_sign_in(home):
    file, other = SignInFile(home, bytes(32)), SignInFile(home, b"other")
    file.path.parent.mkdir(parents=True)
    shutil.copy(SAMPLE, file.path)
    assert file.load().refresh_token == "sample"
    policy = Policy("https://id.example.org", "parlour")
    assert "Another of your servers" in warning_words(policy, other)
    assert warning_words(policy, file) == ""
    file.path.write_bytes(SAMPLE.read_bytes()[:40])
    assert file.load() is None


def test_the_terminal_signs_in_shows_and_signs_out(club, issuer, capsys):
    def account(*arguments):
        assert main(["account", *arguments, "--server", str(club.address)]) == 0
        return capsys.readouterr().out

    assert "You are a guest." in account()
    issuer.is_approved = True
    said = account("sign-in", "--code")
    assert all(each in said for each in (USER_CODE, issuer.address, "Signed in as Mara Ito"))
    assert EMAIL not in said
    club.running.server.world.post(lambda now: club.running.server.db.execute(LAPSE))
    assert main(["list", "--server", str(club.address)]) == 0
    assert sign_ins(club) == 2
    capsys.readouterr()
    assert json.loads(account("--json"))["account"]["name"] == "Mara Ito"
    assert json.loads(account("sign-out", "--json"))["account"] is None


def open_dialog(driver, club):
    app = club.open_app(driver)
    app.show_online()
    driver.wait(lambda: driver.has("account"))
    driver.choose("account")
    return app


def test_a_pad_signs_in_by_a_code_that_scans_and_signs_out(driver, club, issuer):
    app = open_dialog(driver, club)
    assert driver.sees(issuer.address.removeprefix("http://"))
    assert "/device" not in issuer.asked
    driver.pad.press("a")
    driver.wait(lambda: driver.sees(USER_CODE))
    (scanned,) = zxingcpp.read_barcodes(Image.open(driver.shot("code")))
    visit(scanned.text)
    driver.wait(lambda: driver.sees("Signed in as Mara Ito"))
    assert not driver.sees("@")
    assert driver.faults() == []
    driver.choose("sign_out")
    driver.choose("yes")
    driver.wait(lambda: driver.has("code"))
    driver.choose("code")
    driver.wait(lambda: driver.sees("Signed in as"))
    assert list(app.profile.folder.glob("sign-ins/*"))
    app.online.remove(app.online.current)
    assert not list(app.profile.folder.glob("sign-ins/*"))


def test_a_page_at_another_site_opens_only_once_it_has_been_shown(driver, club, issuer, opened):
    site = f"localhost:{issuer.server_port}"
    issuer.document["authorization_endpoint"] = f"http://{site}/authorization"
    open_dialog(driver, club)
    driver.click("browser")
    driver.wait(lambda: driver.sees(site))
    driver.advance(1)
    assert opened == []
    driver.click("open")
    visit(driver.wait(lambda: opened)[0])
    driver.wait(lambda: driver.sees("Signed in as"))
