import re
from pathlib import Path

from game.store.history import History
from tests.support.recordings import recorded

PAGE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_examples_of_the_api_page_run(capsys):
    History().add(recorded()[1])
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, {})
    assert re.match(r"The winner is seat [012]\nTurn 1 \w+ \d+\n", capsys.readouterr().out)
