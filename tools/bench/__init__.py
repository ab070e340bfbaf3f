"""Benchmarks: `python -m tools.bench [PART] --json`. docs/performance.md has their methods."""
