"""Takes the example programs out of the manual, so that the tests run what its readers would copy."""

from tests.support.manual import code_blocks, write_block

PAGES = ("docs/agents.md", "docs/callers.md")


def write_examples(folder):
    """Writes each Python block to the file that its first line names."""
    for page in PAGES:
        for block in code_blocks(page, "python"):
            write_block(folder, block)
