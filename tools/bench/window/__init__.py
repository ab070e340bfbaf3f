"""The processes that `tools.bench.frames` starts. Each prints one JSON object."""
