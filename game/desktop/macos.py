"""An applet in ~/Applications. macOS hands links over as Apple events, which a script can take."""

import json
import plistlib
import shlex
import shutil
from pathlib import Path

from game.desktop import icon, launcher
from game.i18n import _

IDENTIFIER = "local.parlour.launcher"
_REGISTER = (
    "/System/Library/Frameworks/CoreServices.framework"
    "/Frameworks/LaunchServices.framework/Support/lsregister"
)
_SCRIPT = """
on run
    do shell script {command} & " >/dev/null 2>&1 &"
end run
on open location invite
    do shell script {command} & " -- " & quoted form of invite & " >/dev/null 2>&1 &"
end open location
"""


def is_added() -> bool:
    info = _applet() / "Contents/Info.plist"
    return info.exists() and IDENTIFIER.encode() in info.read_bytes()


def add() -> None:
    remove()
    applet = _applet()
    if applet.exists():
        raise launcher.ShortcutError(_("Another program is already at {path}.", path=applet))
    applet.parent.mkdir(exist_ok=True)
    command = json.dumps(shlex.join(launcher.command()), ensure_ascii=False)
    launcher.run_tool("osacompile", "-o", str(applet), "-e", _SCRIPT.format(command=command))
    path = applet / "Contents/Info.plist"
    info = plistlib.loads(path.read_bytes())
    info.pop("CFBundleIconName", None)
    info["CFBundleIdentifier"] = IDENTIFIER
    info["CFBundleURLTypes"] = [
        {"CFBundleURLName": launcher.NAME, "CFBundleURLSchemes": [launcher.SCHEME]}
    ]
    path.write_bytes(plistlib.dumps(info))
    (applet / "Contents/Resources/applet.icns").write_bytes(
        icon.encoded(icon.picture(1024), "ICNS")
    )
    launcher.run_tool("codesign", "--force", "--sign", "-", str(applet))
    launcher.run_tool(_REGISTER, "-f", str(applet))


def remove() -> None:
    if is_added():
        shutil.rmtree(_applet())


def _applet() -> Path:
    return Path.home() / "Applications" / f"{launcher.NAME}.app"
