"""Put a run's figures into docs/performance.md: `python -m tools.bench.refresh FIGURES.json`."""

import json
import re
import sys
from pathlib import Path

from tools.bench.figures import Figures

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
_ROW = re.compile(r"^\| (?P<keys>`[^|]+`) \|[^|]*\|(?P<aim>[^|]*)\|", re.MULTILINE)
_LIMIT = re.compile(r"(?P<side>[≤≥]) (?P<limit>[\d,.]+)")


def refreshed(page: str, figures: Figures) -> str:
    """A row's aim is for the last of its keys. A row that the run did not measure stays."""

    def row(found: re.Match[str]) -> str:
        values = [figures.get(key) for key in re.findall(r"`(\w+)`", found["keys"])]
        if None in values:
            return found[0]
        shown = " / ".join(it if isinstance(it, str) else f"{it:,}" for it in values)
        if (aim := _LIMIT.search(found["aim"])) and isinstance(last := values[-1], int | float):
            limit = float(aim["limit"].replace(",", ""))
            if last > limit if aim["side"] == "≤" else last < limit:
                shown += ": **missed**"
        return f"| {found['keys']} | {shown} |{found['aim']}|"

    return _ROW.sub(row, page)


if __name__ == "__main__":
    run = json.loads(Path(sys.argv[1]).read_bytes())
    PAGE.write_text(refreshed(PAGE.read_text("utf-8"), run), "utf-8")
