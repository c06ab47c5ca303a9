"""Takes the example programs out of the manual, so that the tests run what its readers would copy."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "callers.md"


def write_examples(folder):
    """Writes each Python block to the file that its first line names."""
    for code in re.findall(r"^```python\n(.*?)^```$", PAGE.read_text(), re.DOTALL | re.MULTILINE):
        name = re.match(r"# (\w+\.py)\n", code)
        assert name, f"This example does not begin with its file's name:\n{code}"
        (folder / name[1]).write_text(code)
