"""Which agents are ours to start, and which settings and tokens each process is given."""

import secrets
from collections.abc import Mapping, Sequence

from threadesk.config import edges
from threadesk.config.agent import OWN_CONFIG, AgentConfig, DelegateConfig, load_agent
from threadesk.config.bot import load_bot
from threadesk.config.card import CARD_URL
from threadesk.config.database import own_url
from threadesk.config.files import ConfigError, locate
from threadesk.config.metrics import METRICS_PORT, metrics_port
from threadesk.config.peers import PeerConfig

BOT = "bot"


def _discover(caller: str, delegates: Sequence[PeerConfig], found: dict[str, AgentConfig]) -> dict[str, AgentConfig]:
    for peer in delegates:
        if isinstance(peer, DelegateConfig) and peer.graph:
            if peer.name in (BOT, *found) or locate(peer.name).exists():
                raise ConfigError(f"{locate(caller)}: delegates: the name {peer.name} is taken by another agent")
            found[peer.name] = peer.as_agent(caller, load_bot().retention_days if caller == BOT else None)
            continue
        if peer.name == BOT or not locate(peer.name).exists():
            continue
        if peer.name not in found:
            found[peer.name] = load_agent(peer.name)
            _discover(peer.name, found[peer.name].delegates, found)
        if caller not in found[peer.name].accepts_from:
            raise ConfigError(f"{locate(peer.name)}: accepts_from: lacks {caller}, which delegates to {peer.name}")
    return found


def own_agents(bot_delegates: Sequence[PeerConfig]) -> dict[str, AgentConfig]:
    """Those with a YAML file or a `graph`, however deep."""
    agents = _discover(BOT, bot_delegates, {})
    currencies = {name: agent.budget.currency for name, agent in agents.items() if agent.model}
    if len(set(currencies.values())) > 1:
        listed = ", ".join(f"{name}.yaml has {currency}" for name, currency in currencies.items())
        raise ConfigError(f"budget.currency: costs are added up, so the agents need one currency, but {listed}")
    return agents


def _may_call_openai(agent: AgentConfig) -> bool:
    """A graph that is named as in langgraph.json builds its own model, so it has no `model` section to say so."""
    if agent.model or ".py:" in agent.graph:
        return True
    return not locate(agent.name).exists() and not agent.graph.endswith(".py")


def environments(
    calls: Mapping[str, Sequence[PeerConfig]],
    agents: Mapping[str, AgentConfig],
    addresses: Mapping[str, str],
    env: Mapping[str, str],
) -> dict[str, dict[str, str]]:
    """Each process's environment. `calls` holds the delegates of every process."""
    of_edges = (edges.token_to(""), edges.token_from(""), edges.url_of(""), "THREADESK_AGENT_")
    named = {peer.token_env for peers in calls.values() for peer in peers}
    private = (own_url(""), "SLACK_", "OPENAI_", CARD_URL, *of_edges)
    common = {k: v for k, v in env.items() if k not in named and not k.startswith(private)}
    own = {name: common | {k: v for k, v in env.items() if k == own_url(name)} for name in calls}
    own[BOT] |= {k: v for k, v in env.items() if k.startswith(("SLACK_", "THREADESK_AGENT_"))}
    if first := metrics_port(env):
        for port, name in enumerate(calls, first):
            own[name][METRICS_PORT] = str(port)
    tokens = {}
    for agent in agents.values():
        if not locate(agent.name).exists():
            own[agent.name][OWN_CONFIG] = agent.model_dump_json()
        if _may_call_openai(agent):
            own[agent.name] |= {k: v for k, v in env.items() if k.startswith("OPENAI_") and k not in named}
        for caller in agent.accepts_from:
            # The operator sets the token of a caller that runs elsewhere.
            given = env.get(edges.token_from(caller)) if caller not in agents else None
            tokens[caller, agent.name] = own[agent.name][edges.token_from(caller)] = given or secrets.token_urlsafe()
    for caller, peers in calls.items():
        for peer in peers:
            token, url = peer.token_env or edges.token_to(peer.name), edges.url_of(peer.name)
            if (caller, peer.name) in tokens:
                own[caller] |= {token: tokens[caller, peer.name], url: addresses[peer.name]}
            else:
                own[caller] |= {variable: env[variable] for variable in (token, url) if variable in env}
    return own
