"""Prometheus metrics of this process."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.turns = Counter(
            "mydata_turns", "Turns answered", ["platform", "outcome"], registry=registry
        )
        self.seconds = Histogram(
            "mydata_stage_seconds",
            "Time in a whole turn, in search, in finding the early quotation and in the model",
            ["stage"],
            buckets=SECONDS,
            registry=registry,
        )
        self.model_tokens = Counter("mydata_model_tokens", "Chat model tokens", registry=registry)
        self.jobs = Gauge("mydata_jobs", "Unfinished jobs", ["queue"], registry=registry)
