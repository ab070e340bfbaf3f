"""Installed away from the checkout, from a wheel or from a git URL, `parlour` is whole."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.terminal import ROOT, SHORT_GAME
from tools import environment

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = ["parlour", "engine", "net", "game", "assets", "mods"]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
SYSTEMS = [
    {"sys_platform": platform, "platform_system": system, "os_name": family, "extra": ""}
    for platform, system, family in [
        ("linux", "Linux", "posix"),
        ("darwin", "Darwin", "posix"),
        ("win32", "Windows", "nt"),
    ]
]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def files_under(folder):
    paths = (path for name in PACKAGES for path in (folder / name).rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in paths if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in filter(lambda name: (ROOT / name).exists(), PACKAGES):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.lock")
        )
    for name in ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]:
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init --quiet", "add .", "commit --quiet --no-gpg-sign --message=Copy"]:
        subprocess.run([*git, *step.split()], cwd=folder, check=True)
    return folder


def wheel(repository, folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=repository, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(repository, _folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.linux
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_has_every_file_and_plays_a_game(repository, tmp_path, source):
    site = tmp_path / "site"
    install = [*PIP, "install", *OFFLINE, "--no-compile", "--target", site]
    subprocess.run([*install, source(repository, tmp_path)], check=True)
    assert files_under(site) == files_under(repository)

    # -S leaves out the .pth files, by which an editable checkout could stand in for the install.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    arguments = ["host", "estates", "--mod", "highroller", "--bots", "1", "--start-at", "2"]
    arguments += [*SHORT_GAME, "--bot", "--pace", "0", "--json"]
    output = subprocess.check_output(
        [sys.executable, "-S", site / "bin/parlour", *arguments],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
    )
    lobby, *_, last = map(json.loads, output.splitlines())
    assert lobby["rules"]["starting_balance"] == 3000
    assert last["event"] == "finished"


def test_every_library_and_all_that_it_needs_has_an_exact_pin():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if line and not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    wanted, seen = environment.requirements(["dev"]), set()
    while wanted:
        need = Requirement(wanted.pop())
        name = canonicalize_name(need.name)
        if need.marker is None or any(map(need.marker.evaluate, SYSTEMS)):
            assert need.specifier.contains(pins[name]), need
            if name not in seen and (need.marker is None or need.marker.evaluate({"extra": ""})):
                seen.add(name)
                wanted += requires(name) or []


def test_a_checkout_keeps_its_environment_until_the_pins_change(tmp_path, monkeypatch):
    built = []

    def build(_folder, python, wanted):
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()
        built.append(wanted)

    pins = tmp_path / "constraints.txt"
    monkeypatch.setattr(environment, "_build", build)
    monkeypatch.setattr(environment, "CONSTRAINTS", pins)
    for text, builds in [("rich==1", 1), ("rich==1", 1), ("rich==2", 2)]:
        pins.write_text(text)
        assert Path(environment.ensure(tmp_path / "env")).exists()
        assert built == [PROJECT["project"]["dependencies"]] * builds
