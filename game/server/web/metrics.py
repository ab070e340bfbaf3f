"""The services' figures and totals, in Prometheus's text format."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from game.server.web.probe import Probe
from net import wire

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Collector):
    def __init__(self, probe: Probe) -> None:
        self._probe, self._registry = probe, CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        trouble, delay, vitals = self._probe.read()
        yield InfoMetricFamily("parlour", "The version of Parlour.", {"version": wire.VERSION})
        yield GaugeMetricFamily("parlour_healthy", "1 while /healthz says ok.", int(not trouble))
        yield GaugeMetricFamily("parlour_delay_seconds", "The wait for the tables' thread.", delay)
        if vitals is None:
            return
        for name, figure in sorted(vitals.figures.items()):
            yield GaugeMetricFamily(f"parlour_{name}", f"{_words(name)}, now.", figure)
        for name, total in sorted(vitals.totals.items()):
            yield CounterMetricFamily(f"parlour_{name}", f"{_words(name)}, since the start.", total)


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
