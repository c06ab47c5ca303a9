"""Finds an agent's factory, in a module or a file, and opens it."""

import pkgutil
import sys
from contextlib import AsyncExitStack
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

from pydantic import ValidationError

from threadesk.agents.host.agent import Agent
from threadesk.config.agent import AgentConfig
from threadesk.config.files import ConfigError, explain


def _factory(config: AgentConfig) -> Any:
    if not config.graph.endswith(".py"):
        return pkgutil.resolve_name(config.graph)
    # Registered, because LangGraph and dataclasses look a class's annotations up through its module.
    module = sys.modules[f"_graph_{config.name}"] = ModuleType(f"_graph_{config.name}")
    module.__file__ = config.graph
    SourceFileLoader(module.__name__, config.graph).exec_module(module)
    return module.agent


async def open_agent(config: AgentConfig, stack: AsyncExitStack) -> Agent:
    try:
        factory = _factory(config)
    except (ImportError, AttributeError, OSError, SyntaxError) as error:
        raise ConfigError(f"{config.name}: graph: cannot load {config.graph}: {error}") from error
    if isinstance(factory, Agent):
        return factory
    try:
        agent: Agent = await stack.enter_async_context(factory(dict(config.options)))
    except ValidationError as error:
        raise explain(error, f"{config.name}.yaml", "options") from None
    return agent
