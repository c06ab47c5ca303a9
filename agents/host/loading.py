"""Finds what an agent's `graph` setting names, in a module or a file, and opens it.

The factory of a plain graph is called once, at start, with nothing or with a `config`. It may be async, or a context
manager.
"""

import importlib
import inspect
import sys
from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from langgraph.graph import StateGraph
from langgraph.pregel import Pregel
from pydantic import ValidationError

from threadesk.adapters.a2a.wire.card import Skill
from threadesk.agents.host.agent import Agent, ChatAgent
from threadesk.config.agent import AgentConfig, split_graph
from threadesk.config.files import ConfigError, explain, folder


def _make_importable(path: Path) -> None:
    """Adds a folder to the import path: at its end, so that nothing there shadows an installed package."""
    if str(path) not in sys.path:
        sys.path.append(str(path))


def _import_file(path: Path, agent: str) -> ModuleType:
    """Runs the file so that it can import its neighbours: as part of its package, if it is in one."""
    root = path.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    _make_importable(root)
    if root != path.parent:
        return importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
    module = ModuleType(f"_graph_{agent}")
    module.__file__ = str(path)
    # Registered, because LangGraph and dataclasses look a class's annotations up through its module.
    sys.modules[module.__name__] = module
    SourceFileLoader(module.__name__, str(path)).exec_module(module)
    return module


def _find(config: AgentConfig) -> Any:
    source, attribute = split_graph(config.graph)
    _make_importable(folder().absolute())
    if source.endswith(".py"):
        module = _import_file(Path(source).resolve(), config.name)
    else:
        module = importlib.import_module(source)
    return getattr(module, attribute)


def _arguments(factory: Any, options: dict[str, Any]) -> list[Any]:
    """What to call a factory with. LangGraph's take nothing or a RunnableConfig, and ours take the options."""
    first = next(iter(inspect.signature(factory).parameters.values()), None)
    if first is None:
        return []
    if first.name == "config" or "RunnableConfig" in str(first.annotation):
        return [{"configurable": options}]
    if first.name != "options" and first.default is not first.empty:
        return []
    return [options]


async def _build(factory: Any, options: dict[str, Any], stack: AsyncExitStack) -> Any:
    """Calls a factory, which may be a function or a context manager, and either of them async."""
    made = factory(*_arguments(factory, options))
    if inspect.isawaitable(made):
        made = await made
    if isinstance(made, AbstractAsyncContextManager):
        return await stack.enter_async_context(made)
    if isinstance(made, AbstractContextManager):
        return stack.enter_context(made)
    return made


def _chat_agent(config: AgentConfig, graph: object) -> ChatAgent:
    """Wraps a plain graph, after checking that the host can run it."""
    where = f"{config.name}: graph: {config.graph}"
    if not isinstance(graph, Pregel):
        raise ConfigError(f"{where} is a {type(graph).__name__}. Name a graph, an Agent, or a factory of either.")
    if "messages" not in graph.channels:
        raise ConfigError(f"{where} has no `messages` in its state. Add that key, or wrap the graph in an Agent.")
    for each in (graph, *dict(graph.get_subgraphs(recurse=True)).values()):
        if isinstance(each, Pregel) and (each.interrupt_before_nodes or each.interrupt_after_nodes):
            raise ConfigError(
                f"{where} has interrupt_before or interrupt_after, which ask nothing that a person could answer."
                " Call interrupt() in the node."
            )
    description = config.description or f"The {config.name} agent."
    return ChatAgent(description, [Skill(config.name, config.name, description)], graph)


def _cannot_load(config: AgentConfig, error: Exception) -> ConfigError:
    return ConfigError(f"{config.name}: graph: cannot load {config.graph}: {type(error).__name__}: {error}")


async def open_agent(config: AgentConfig, stack: AsyncExitStack) -> Agent | ChatAgent:
    """Loads the agent. Whatever its factory opens stays open until the stack is closed."""
    try:
        found = _find(config)
    except Exception as error:  # the module is the operator's, and a restart would only raise it again
        raise _cannot_load(config, error) from error
    if callable(found) and not isinstance(found, Pregel):
        try:
            found = await _build(found, dict(config.options), stack)
        except ValidationError as error:
            raise explain(error, f"{config.name}.yaml", "options") from None
    if isinstance(found, Agent):
        return found
    if isinstance(found, StateGraph):
        try:
            found = found.compile()
        except ValueError as error:
            raise _cannot_load(config, error) from error
    return _chat_agent(config, found)
