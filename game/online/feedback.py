"""What the window and the terminal share about ratings and the page of answers."""

from urllib.parse import urlsplit

from game.i18n import N_
from game.online.connection import Connection, Refusal
from net.server.feedback.messages import ANY_HOST, AdminLink

RATINGS = (N_("Awful"), N_("Poor"), N_("All right"), N_("Good"), N_("Wonderful"))
THANKS = N_("Thank you. Your rating was sent.")


def page_address(connection: Connection, link: AdminLink) -> str:
    """Raises `Refusal` for anything but a web address, as a browser will be given it."""
    try:
        parts = urlsplit(link.url)
    except ValueError:
        raise Refusal("unreadable") from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise Refusal("unreadable")
    if parts.hostname == ANY_HOST:
        parts = parts._replace(netloc=parts.netloc.replace(ANY_HOST, connection.server.host))
    return parts.geturl()
