"""What the player has told their operating system: their languages, and whether to move less."""

import configparser
import locale
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

ASK_SECONDS = 1
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_SPI_GETCLIENTAREAANIMATION = 0x1042


def preferred_languages() -> list[str]:
    """Codes such as `fr_CA`, best first."""
    named = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), None)
    codes = (named or _desktop_language()).split(":")
    return [code.partition(".")[0].partition("@")[0] for code in codes if code]


@cache
def _desktop_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return _ask("defaults", "read", "-g", "AppleLocale") if sys.platform == "darwin" else ""


def prefers_reduced_motion() -> bool:
    """False where the system has no such setting, or it cannot be read."""
    if sys.platform == "win32":
        import ctypes

        animated = ctypes.c_int(1)
        read = ctypes.windll.user32.SystemParametersInfoW
        read(_SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(animated), 0)
        return not animated.value
    if sys.platform == "darwin":
        return _ask("defaults", "read", "com.apple.universalaccess", "reduceMotion") == "1"
    desktop = os.environ.get("XDG_CURRENT_DESKTOP", "")
    if "KDE" in desktop:
        return _kde_is_still()
    key = ("org.gnome.desktop.interface", "enable-animations")
    return bool(desktop) and _ask("gsettings", "get", *key) == "false"


def _kde_is_still() -> bool:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    parser = configparser.ConfigParser(strict=False, interpolation=None, allow_no_value=True)
    try:
        parser.read(folder / "kdeglobals", encoding="utf-8")
        return parser.getfloat("KDE", "AnimationDurationFactor") == 0
    except (configparser.Error, TypeError, ValueError):
        return False


def _ask(*command: str) -> str:
    try:
        answer = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=ASK_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.decode(errors="replace").strip()
