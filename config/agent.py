"""An agent's YAML file: who it is, who may call it, and whom it calls."""

import os
import re
from typing import Any, Self

from pydantic import ConfigDict, Field, model_validator

from threadesk.config.budget import Budget
from threadesk.config.files import ConfigError, Section, load, locate
from threadesk.config.model import ModelConfig
from threadesk.config.peers import PeerConfig

OWN_CONFIG = "THREADESK_OWN_CONFIG"  # from the supervisor, as JSON, to an agent that has no YAML file
_NAME = r"^[\w-]+$"
_GRAPH = r"^(\w[\w.]*:\w+|.+\.py(:\w+)?)$"  # module:attribute, file.py:attribute, or a file that defines `agent`


class DelegateConfig(PeerConfig):
    """An agent that this process may call.

    With `graph`, the line is a whole agent, which `threadesk up` starts for this caller alone.
    """

    model_config = ConfigDict(from_attributes=True)

    url: str = ""
    """The agent's base address, or its card's at any path. Give either this or `graph`."""
    graph: str | None = Field(default=None, pattern=_GRAPH)
    """A LangGraph graph that `threadesk up` runs as a process for this caller alone, written as in an agent's own file.
    It keeps its tasks for the caller's `retention_days`."""
    description: str = ""
    """With `graph`, what the card of a plain LangGraph agent says. A manager with a model routes by it."""
    options: dict[str, Any] = Field(default_factory=dict)
    """With `graph`, the options that the graph is given, as in an agent's own file."""

    @model_validator(mode="after")
    def _check_url_or_graph(self) -> Self:
        if bool(self.url) == bool(self.graph):
            raise ValueError("give either url or graph")
        if self.options and not self.graph:
            raise ValueError("options need a graph")
        if self.description and not self.graph:
            raise ValueError("a description needs a graph")
        if self.graph and not re.fullmatch(_NAME, self.name):
            raise ValueError("the name may hold only letters, digits, _ and -")
        return self

    def as_agent(self, caller: str, retention_days: float | None = None) -> "AgentConfig":
        """The line as an agent's settings. Unless told otherwise, it keeps its tasks as long as its caller does."""
        if retention_days is None:
            retention_days = load_agent(caller).retention_days
        return AgentConfig(
            name=self.name,
            port=0,
            graph=_resolve_graph(caller, self.graph or ""),
            description=self.description,
            accepts_from=(caller,),
            options=self.options,
            retention_days=retention_days,
        )


class AgentConfig(Section):
    """The settings of one agent's process."""

    name: str = Field(pattern=_NAME)
    """The agent's name, which must be that of its file."""
    port: int = Field(ge=0, le=65535)
    """The port that it listens on. Under `threadesk up`, a free one is used when this one is taken."""
    graph: str = Field(pattern=_GRAPH)
    """`module:attribute`, `file.py:attribute`, or a `.py` file that defines `agent`. A path is relative to the YAML
    file. A file can import its neighbours and its own package, and modules are also sought in the configuration
    folder."""
    description: str = ""
    """What the card says, for a plain LangGraph graph. An `Agent` describes itself."""
    accepts_from: tuple[str, ...] = Field(min_length=1)
    """The names of those who may call it. Each is known by its token, `THREADESK_TOKEN_FROM_<NAME>`."""
    delegates: tuple[DelegateConfig, ...] = ()
    """The agents that it may call."""
    model: ModelConfig | None = None
    """The model that it calls when `BRAIN=openai`. `threadesk up` gives the `OPENAI_*` variables to an agent with this
    section, for which `model: {}` will do, and to a graph that is named as `file.py:attribute`,
    or in one line as `module:attribute`."""
    budget: Budget = Budget()
    """Caps on its model use. A task that reaches one ends as `rejected`, and names the cap."""
    retention_days: float = Field(default=90, ge=0)
    """Days after a task's end at which it is deleted. It stays while it has a child to cancel or spending from today,
    or another task of its conversation is open. Checkpoints go about two minutes after the end. 0 keeps everything,
    checkpoints included. A deleted task's message would run again if it were resent, so keep this longer than any
    caller may be down or wait for Retry."""
    options: dict[str, Any] = Field(default_factory=dict)
    """Passed to the factory of an `Agent`, which validates them. A plain graph gets them in `config["configurable"]`,
    and as its runtime context if it has a `context_schema`."""


def split_graph(graph: str) -> tuple[str, str]:
    """The module or file that a `graph` setting names, and the attribute in it."""
    if graph.endswith(".py"):
        return graph, "agent"
    source, _, attribute = graph.rpartition(":")
    return source, attribute


def _resolve_graph(name: str, graph: str) -> str:
    """Makes a graph file's path absolute. It is relative to the YAML file of the process `name`."""
    source, _ = split_graph(graph)
    if not source.endswith(".py"):
        return graph
    return str(locate(name).parent.absolute() / graph)


def load_agent(name: str) -> AgentConfig:
    """An agent's settings: those that the supervisor handed over, or else its YAML file's."""
    handed_over = os.environ.get(OWN_CONFIG)
    if handed_over:
        config = AgentConfig.model_validate_json(handed_over)
        if config.name == name:
            return config
    path = locate(name)
    if not path.exists():
        raise ConfigError(f"There is no agent named {name}: the configuration folder has no {path.name}.")
    config = load(AgentConfig, path)
    if config.name != name:
        raise ConfigError(f"{path}: name: must be {name}, like the file, not {config.name}")
    return config.model_copy(update={"graph": _resolve_graph(name, config.graph)})
