"""The parts of the Linux folder's build that need no download."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.bundle import native
from tools.bundle.__main__ import HERE, pack
from tools.environment import SetupError

pytestmark = pytest.mark.linux

LISTING = """\
/folder/runtime/python:
\tlinux-vdso.so.1 (0x00007f21cba8e000)
\tlibasound.so.2 => /lib/libasound.so.2 (0x00007f21cb943000)
\tlibc.so.6 => /lib/libc.so.6 (0x00007f21cb62a000)
\tlibcrypto.so.3 => /my libs/libcrypto.so.3 (0x00007f21cb62a000)
\tlibstdc++.so.6 => /lib/libstdc++.so.6 (0x00007f21cb200000)
\t/lib64/ld-linux-x86-64.so.2 (0x00007f21cba90000)
"""


def test_what_the_player_s_drivers_need_stays_the_player_s_own():
    assert native.travelling(LISTING) == {"libcrypto.so.3": Path("/my libs/libcrypto.so.3")}
    with pytest.raises(SetupError, match=r"libffi\.so\.8"):
        native.travelling("\tlibffi.so.8 => not found\n")


def test_a_packed_folder_matches_its_checksum_and_starts_through_a_link(tmp_path):
    folder = tmp_path / "My games"
    (folder / "runtime").mkdir(parents=True)
    (folder / "runtime/python").write_text(f"#!{sys.executable}\nimport sys; print(sys.argv[1:])")
    (folder / "runtime/python").chmod(0o755)
    shutil.copyfile(HERE / "parlour.sh", folder / "parlour")
    sums = f"{pack(folder).name}.sha256"
    subprocess.run(["sha256sum", "--check", "--quiet", sums], cwd=tmp_path, check=True)
    (tmp_path / "link").symlink_to(folder / "parlour")
    said = subprocess.check_output(["sh", tmp_path / "link", "two words"], text=True)
    assert said == "['-m', 'game', 'two words']\n"
