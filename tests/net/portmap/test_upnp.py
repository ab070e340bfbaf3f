"""UPnP against routers that misbehave. Each is made here, and listens on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from net.portmap.upnp import MAX_ANSWER_BYTES, Upnp
from tests.support.routers import HERE, fault_of


def description(scpd="/scpd"):
    return f"""<root xmlns="urn:schemas-upnp-org:device-1-0"><device><deviceType>igd</deviceType>
    <UDN>uuid:1</UDN><serviceList><service><serviceId>wan</serviceId>
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>
    <SCPDURL>{scpd}</SCPDURL><controlURL>/control</controlURL><eventSubURL>/events</eventSubURL>
    </service></serviceList></device></root>"""


SCPD = """<scpd xmlns="urn:schemas-upnp-org:service-1-0"><serviceStateTable/>
<actionList><action><name>AddPortMapping</name></action></actionList></scpd>"""


def soap_fault(code):
    return f"""<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><s:Fault>
    <detail><UPnPError xmlns="urn:schemas-upnp-org:control-1-0"><errorCode>{code}</errorCode>
    <errorDescription>No</errorDescription></UPnPError></detail></s:Fault></s:Body></s:Envelope>"""


@contextmanager
def serving(pages, host="127.0.0.1"):
    """Yields its address, and the paths that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, body = pages[self.path]
            self.send_response(status)
            if status == 302:
                self.send_header("Location", body)
            self.end_headers()
            self.wfile.write(body.encode())

        do_POST = do_GET  # noqa: N815

    with HTTPServer((host, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://{host}:{server.server_port}", asked
        server.shutdown()


@pytest.mark.linux
def test_upnp_follows_no_answer_away_from_the_router():
    with serving({}, "127.0.0.2") as (elsewhere, asked):
        assert fault_of(Upnp, HERE, elsewhere) == "nonsense"
        with serving({"/": (302, elsewhere)}) as (url, _asked):
            assert fault_of(Upnp, HERE, url) == "nonsense"
        with serving({"/": (200, description(f"{elsewhere}/scpd"))}) as (url, _asked):
            assert fault_of(Upnp, HERE, url) == "no_router"
    assert asked == []


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<html>",
        description() + " " * MAX_ANSWER_BYTES,
        '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    ],
    ids=["empty", "not XML", "too long", "entities"],
)
def test_a_description_that_is_unfit_is_nonsense(body):
    with serving({"/": (200, body), "/scpd": (200, SCPD)}) as (url, _asked):
        assert fault_of(Upnp, HERE, url) == "nonsense"


@pytest.mark.parametrize(
    ("code", "fault", "tries"), [(718, "taken", 5), (725, "only_for_ever", 1), (606, "refused", 1)]
)
def test_a_upnp_refusal_is_named(code, fault, tries):
    pages = {"/": (200, description()), "/scpd": (200, SCPD), "/control": (500, soap_fault(code))}
    with serving(pages) as (url, asked):
        assert fault_of(Upnp(HERE, url).forward, 7878, 7878, 120) == fault
    assert asked.count("/control") == tries
