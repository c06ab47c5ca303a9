"""The manual's links lead somewhere, its YAML loads, and its commands are the command line's own."""

import re
import shlex
from itertools import pairwise, takewhile
from urllib.parse import unquote, urlsplit

import pytest
import typer

from tests.support.manual import code_blocks, file_name, tokens
from tests.support.paths import ROOT
from threadesk.agents.manager import graph as manager
from threadesk.agents.reviewer import verdict as reviewer
from threadesk.agents.worker import graph as worker
from threadesk.bot.cli import commands
from threadesk.bot.cli.approve import arguments as approve
from threadesk.config.agent import load_agent
from threadesk.config.bot import load_bot

PAGES = sorted(
    str(path.relative_to(ROOT))
    for pattern in ("*.md", "docs/**/*.md", "benchmarks/*.md")
    for path in ROOT.glob(pattern)
)
# The pages whose YAML blocks are whole files, and whose commands are whole commands.
GUIDES = ["README.md"] + [
    f"docs/{name}.md" for name in ("quickstart", "slack", "agents", "callers", "policy", "code-chain")
]
OPTIONS = {"manager": manager.Options, "worker": worker.Options, "reviewer": reviewer.Options}
SOURCE_FOLDERS = ("adapters", "agents", "bot", "config", "benchmarks")


def anchors(page):
    """The anchors of its headings, as GitHub makes them."""
    headings = [title.content for opening, title in pairwise(tokens(page)) if opening.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = ROOT / page
    if address.path:
        target = (target.parent / unquote(address.path)).resolve()
    if not target.exists():
        return False
    return not address.fragment or unquote(address.fragment) in anchors(target)


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_and_anchor_resolves(page):
    links = [token.attrGet("href") or token.attrGet("src") for token in tokens(page)]
    assert [link for link in links if link and not resolves(page, link)] == []


def test_the_source_names_only_pages_that_exist():
    sources = [ROOT / "Makefile"]
    for folder in SOURCE_FOLDERS:
        sources += [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.yaml")]
    mentions = [(path, page) for path in sources for page in re.findall(r"\bdocs/[\w-]+\.md", path.read_text())]
    assert mentions
    assert [(path, page) for path, page in mentions if page not in PAGES] == []


def yaml_blocks():
    for page in GUIDES:
        for number, block in enumerate(code_blocks(page, "yaml"), 1):
            yield pytest.param(block, id=f"{page}-{number}")


@pytest.mark.parametrize("block", list(yaml_blocks()))
def test_each_yaml_block_loads_as_the_file_that_it_names(block, tmp_path, monkeypatch):
    name = file_name(block).removeprefix("threadesk/").removesuffix(".yaml")
    (tmp_path / f"{name}.yaml").write_text(block)
    monkeypatch.setenv("THREADESK_CONFIG", str(tmp_path))
    monkeypatch.delenv("THREADESK_AGENT_URL", raising=False)
    if name == "bot":
        load_bot()
    else:
        OPTIONS[name].model_validate(load_agent(name).options)


def command_lines():
    """The arguments of each `threadesk` command, in a shell block or in a sentence."""
    for page in GUIDES:
        lines = [line for block in code_blocks(page, "sh") for line in block.splitlines()]
        lines += [token.content for token in tokens(page) if token.type == "code_inline"]
        for line in lines:
            command = re.match(r"(?:\w+=\S+ )*threadesk (.+)", line)
            if command:
                words = shlex.split(command[1], comments=True)
                arguments = list(takewhile(lambda word: word not in ("&&", "|", "<", ">"), words))
                yield pytest.param(arguments, id=f"{page}-{arguments[0]}")


@pytest.mark.parametrize("arguments", list(command_lines()))
def test_the_command_line_takes_each_command(arguments):
    name, *rest = arguments
    command = typer.main.get_command(commands.app).commands[name]
    if name == "approve" and rest:
        approve.parse(rest)
    else:
        command.make_context(name, rest)  # parses, and runs nothing
