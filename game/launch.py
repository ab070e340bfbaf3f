"""Opening the window, and running the application in it until it closes."""

import signal
from collections.abc import Callable

from game.screens.app import App
from game.screens.learning.welcome import greet
from game.screens.visit import joining
from game.store.games.recordings import Opened
from game.store.profile import Profile
from game.ui.dice import prepare_dice
from net.invite import Target


def run(
    *,
    windowed: bool = False,
    size: tuple[int, int] | None = None,
    join: Target | None = None,
    link: str | None = None,
    replay: Opened | None = None,
    opening: Callable[[App], object] = greet,
    profile: Profile | None = None,
) -> None:
    """Open the window and play until it closes. Raises `DisplayError`."""
    from game.desktop.window_icon import wear_icon
    from game.ui.window import open_window

    profile = profile or Profile()
    settings = profile.settings
    full_screen = settings.full_screen and not windowed
    window = open_window(size, full_screen, monitor=settings.monitor)

    def remember_window() -> None:
        profile.change(monitor=window.monitor)

    def finish_loading(_dt: float) -> None:
        """The icon, and numpy for the sound, are slow, so they wait for the first frame."""
        if not window.frames_drawn:
            return
        from game.screens.app.soundtrack import Soundtrack
        from game.stage.sound import output

        window.shell.on_tick.remove(finish_loading)
        wear_icon(window)
        if not output.is_switched_off():
            window.push_handlers(Soundtrack(app.shell, profile, app.speaker, app.is_at_table))

    # Being told to stop is leaving on purpose: the table is handed on, and its port closed.
    former = signal.signal(signal.SIGTERM, lambda *_args: window.quit())
    try:
        app = App(window.shell, profile)
        window.shell.on_tick.append(finish_loading)
        prepare_dice(window.shell)
        window.shell.on_quit.append(remember_window)
        if join is not None:
            app.tables.join(join)
        elif link is not None:
            joining.ask_for_target(app, link)
        elif replay is None:
            opening(app)
        if replay is not None:
            from game.screens.replay import open_replay

            open_replay(window.shell, replay)
        window.run()
    finally:
        signal.signal(signal.SIGTERM, former)
        window.close()
