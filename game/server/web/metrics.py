"""The services' figures and totals, in Prometheus's text format."""

import re
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector

from game.server.web.probe import Probe
from net import wire

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
FROM_ZERO = ("calls", "faults", "feedback_answers", "links_banned", "links_capped")
"""Totals that are listed before they first grow, so that an alert sees that first step."""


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
            yield GaugeMetricFamily(_name(name), f"{_words(name)}, now.", figure)
        for name, total in sorted((dict.fromkeys(FROM_ZERO, 0) | vitals.totals).items()):
            yield CounterMetricFamily(_name(name), f"{_words(name)}, since the start.", total)


def _name(name: str) -> str:
    return "parlour_" + re.sub("[^a-zA-Z0-9]", "_", name)


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
