"""The processes that `frames` and `memory` start. Each prints one JSON object."""
