"""Friends and a playgroup from terminals, with a real server that is killed."""

import json

import pytest

from game.cli import main
from tests.support.terminal import serve


@pytest.fixture
def parlour(tmp_path, monkeypatch, capsys):
    """Runs a command as someone. Gives its JSON, or else its complaint."""

    def run(who, *arguments):
        (home := tmp_path / who).mkdir(exist_ok=True)
        (home / "settings.json").write_text(json.dumps({"version": 1, "name": who}))
        monkeypatch.setenv("PARLOUR_HOME", str(home))
        status = main([*arguments, "--json"])
        out, complaint = capsys.readouterr()
        return complaint if status else json.loads(out)

    return run


def test_friends_are_kept_with_no_server(parlour):
    bea, cy = (parlour(who, "friends", "code") for who in ("Bea", "Cy"))
    assert "--server" in parlour("Ana", "friends", "add", bea["code"])
    assert "8 characters" in parlour("Ana", "friends", "add", "nobody")
    for who in (bea, cy):
        parlour("Ana", "friends", "add", who["key"])
        assert parlour("Ana", "friends", "name", who["code"].lower(), "Sis")["nickname"] == "Sis"
    assert cy["code"] in parlour("Ana", "friends", "remove", "sis")
    parlour("Ana", "friends", "remove", cy["code"])
    assert [friend["key"] for friend in parlour("Ana", "friends", "list")["friends"]] == [
        bea["key"]
    ]


def test_friends_and_a_playgroup_with_its_table_outlive_a_killed_server(parlour, start, tmp_path):
    def online(who, *arguments):
        return parlour(who, *arguments, *flag)

    server, port = serve(start, tmp_path / "data")
    flag = ("--server", f"127.0.0.1:{port}")
    assert (
        online("Ana", "friends", "add", online("Bea", "friends", "code")["code"])["name"] == "Bea"
    )
    (asking,) = online("Bea", "friends", "list")["asking"]
    online("Bea", "friends", "add", asking["code"])
    online("Ana", "group", "create", "Pod")
    code = online("Ana", "group", "invite", "pod", "--uses", "3")["code"]
    for who in ("Bea", "Eve"):
        online(who, "group", "join", code)
    online("Ana", "group", "kick", "Pod", "Eve")
    online("Ana", "group", "hand-over", "Pod", "Bea")
    host = start("host", "estates", *flag, "--group", "Pod", "--json", home=tmp_path / "Ana")
    invite = host.event("lobby")["invite"]

    for each in (server, host):
        each.process.kill()
        each.process.wait()
    serve(start, tmp_path / "data", port=port)
    (group,) = online("Bea", "group", "list")
    assert [(m["name"], m["role"]) for m in group["members"]] == [
        ("Bea", "owner"),
        ("Ana", "admin"),
    ]
    assert [(each["code"], each["uses"]) for each in group["invitations"]] == [(code, 1)]
    assert "wrong, has expired" in online("Eve", "group", "join", code)
    assert (len(online("Bea", "list")), online("Eve", "list")) == (1, [])

    waiting = start("friends", "wait", *flag, "--json", home=tmp_path / "Bea")
    assert "Waiting" in waiting.process.stderr.readline()
    assert online("Ana", "friends", "list")["friends"][0]["standing"] == "online"
    online("Ana", "friends", "invite", "Bea", invite)
    assert json.loads(waiting.line("invite"))["name"] == "Ana"
