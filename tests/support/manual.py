"""Reads the Markdown pages, so that tests use what their readers would copy."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tests.support.paths import ROOT


@cache
def tokens(page):
    """The page's Markdown tokens, the inline ones included. `page` is a path from the repository's root."""
    blocks = MarkdownIt().enable("table").parse((ROOT / page).read_text())
    return [token for block in blocks for token in (block, *(block.children or ()))]


def code_blocks(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def block_with(page, language, words):
    """The page's one block in this language that holds these words."""
    [block] = [block for block in code_blocks(page, language) if words in block]
    return block


def file_name(block):
    """The file that a block names in the comment on its first line."""
    name = re.match(r"# ([\w/]+\.\w+)\n", block)
    assert name, f"This block does not begin with its file's name:\n{block}"
    return name[1]


def write_block(folder, block):
    path = folder / file_name(block)
    path.parent.mkdir(exist_ok=True)
    path.write_text(block)
