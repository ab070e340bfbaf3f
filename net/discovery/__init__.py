"""Tables on the local network: announced through zeroconf, and pinged to see that they live."""

from net.discovery.advert import Advert, Listing
from net.discovery.announcer import Announcer
from net.discovery.browser import Browser

__all__ = ["Advert", "Announcer", "Browser", "Listing"]
