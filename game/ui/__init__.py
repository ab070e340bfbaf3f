"""The kit that screens are written with; see docs/screens.md. Only `window` needs Arcade."""

from game.stage.art import BOTTOM_CORNERS, TOP_CORNERS
from game.stage.colour import Colour
from game.stage.geometry import Point, Rect
from game.stage.motion import FADE, POP, RISE, SLIDE, STILL, Motion, MotionProfile, Offstage
from game.ui import theme, widgets
from game.ui.builder import Ui
from game.ui.dialogs import Confirm, Dialog
from game.ui.entry.prompt import Prompt
from game.ui.files.drops import FileKind
from game.ui.files.picker import FilePicker, FolderPicker
from game.ui.input.actions import Action, Device, DeviceKind, Press
from game.ui.input.raw import Modifiers, Stroke, Touch
from game.ui.notice import Notice
from game.ui.screen import Screen
from game.ui.shell import Shell

__all__ = [
    "BOTTOM_CORNERS", "FADE", "POP", "RISE", "SLIDE", "STILL", "TOP_CORNERS",
    "Action", "Colour", "Confirm", "Device", "DeviceKind", "Dialog", "FileKind", "FilePicker",
    "FolderPicker",
    "Modifiers", "Motion", "MotionProfile", "Notice", "Offstage", "Point", "Press", "Prompt",
    "Rect", "Screen", "Shell", "Stroke", "Touch", "Ui", "theme", "widgets",
]  # fmt: skip
